//! Files to and from a `.tar.gz` or a folder. What is written has no time, owner or order of its own.

use std::io::{self, Read};
use std::path::{Component, Path};

use critpair_certs::notation::printable;
use critpair_certs::read_at_most;
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use tar::{Archive, Builder, EntryType, Header};
use walkdir::WalkDir;

use crate::Files;

/// The one folder in an archive.
const TOP: &str = "critpair-bundle";
/// A bundle is held in memory, so it may have this many bytes once it is unpacked.
const MOST_BYTES: usize = 1 << 30;
/// It may have this many files.
const MOST_FILES: usize = 200_000;
/// Some programs warn of a file from 1970. This is the start of the year 2000.
const TIME: u64 = 946_684_800;

fn fault(path: &Path, problem: &str) -> io::Error {
    io::Error::other(format!("{} {problem}", printable(&path.to_string_lossy())))
}

fn too_large() -> io::Error {
    io::Error::other(format!(
        "a bundle may have {} MiB in {MOST_FILES} files at most",
        MOST_BYTES >> 20
    ))
}

/// A path that stays inside the folder that it is joined to, on any system.
fn inner(path: &Path) -> io::Result<Vec<&str>> {
    let parts =
        path.components().filter(|part| *part != Component::CurDir).map(|part| match part {
            Component::Normal(name) => name.to_str().filter(|name| !name.contains(['\\', ':'])),
            _ => None,
        });
    parts.collect::<Option<_>>().ok_or_else(|| fault(path, "is no plain path inside the bundle"))
}

impl Files {
    /// The archive. Equal files give equal bytes.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        // A header takes at most three blocks, with a long name.
        let bytes: usize = self.0.values().map(|bytes| bytes.len() + 2048).sum();
        if bytes > MOST_BYTES || self.0.len() > MOST_FILES {
            return Err(too_large());
        }
        let mut builder = Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (path, bytes) in &self.0 {
            let mut header = Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            header.set_mtime(TIME);
            header.set_uid(0);
            header.set_gid(0);
            builder.append_data(&mut header, format!("{TOP}/{path}"), &bytes[..])?;
        }
        builder.into_inner()?.finish()
    }

    /// The files in the one folder of an archive.
    pub fn unpack(compressed: impl Read) -> io::Result<Self> {
        let mut archive = Archive::new(MultiGzDecoder::new(compressed).take(MOST_BYTES as u64));
        // What follows the end of one archive must not pass unseen.
        archive.set_ignore_zeros(true);
        let files = Self::of_entries(&mut archive);
        if archive.into_inner().limit() == 0 { Err(too_large()) } else { files }
    }

    fn of_entries(archive: &mut Archive<impl Read>) -> io::Result<Self> {
        let (mut files, mut top) = (Self::default(), None);
        for (number, entry) in archive.entries()?.enumerate() {
            let mut entry = entry?;
            let (path, kind) = (entry.path()?.into_owned(), entry.header().entry_type());
            let parts = inner(&path)?;
            if number > 2 * MOST_FILES
                || files.0.len() >= MOST_FILES
                || entry.size() > MOST_BYTES as u64
            {
                return Err(too_large());
            } else if kind == EntryType::Directory {
                continue;
            } else if kind != EntryType::Regular {
                return Err(fault(&path, "is no regular file"));
            } else if parts.len() < 2 || top.get_or_insert_with(|| parts[0].to_string()) != parts[0]
            {
                return Err(fault(&path, "is outside the bundle's folder"));
            }
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            if files.0.insert(parts[1..].join("/"), bytes).is_some() {
                return Err(fault(&path, "is in the archive twice"));
            }
        }
        Ok(files)
    }

    /// All files below `folder`.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let (mut files, mut room) = (Self::default(), MOST_BYTES);
        for entry in WalkDir::new(folder).min_depth(1) {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder).map_err(io::Error::other)?;
            if entry.metadata()?.len() > room as u64 {
                return Err(too_large());
            } else if entry.file_type().is_file() {
                let bytes = read_at_most(entry.path(), room)?;
                room = room
                    .checked_sub(bytes.len())
                    .filter(|_| files.0.len() < MOST_FILES)
                    .ok_or_else(too_large)?;
                files.insert(inner(path)?.join("/"), bytes);
            } else if !entry.file_type().is_dir() {
                return Err(fault(path, "is no regular file"));
            }
        }
        Ok(files)
    }
}
