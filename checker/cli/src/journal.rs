//! What a run records beside its certificates, for `report` and `bundle`: each source as it was
//! checked, and a note on each claim. Nothing here is trusted.
//!
//! `.critpair/FILE/VERSION/` has `source/` and the notes. `FILE` is a hash of the source's path, and
//! `VERSION` one of its content. Each note is a file of its own, so that shards can share a folder.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use critpair_bundle::sha256;
use critpair_certs::read_at_most;
use critpair_haskell::Module;
use serde::{Deserialize, Serialize};

use crate::console::{self, shown};
use crate::record::Record;
use crate::shard::Shard;
use crate::store::escape;
use crate::writing::write_with_folders;

pub const FOLDER: &str = ".critpair";
pub const SOURCE: &str = "source";
pub const NOTE: &str = "note";

/// Later releases read these, so only ever add a field, and let it be optional.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    /// The source's path. Of an absolute one it is the last part, since a report is passed on.
    pub file: String,
    /// Where that is below `source/`.
    pub source: String,
    pub claim: String,
    pub name: String,
    /// The claim's line in the source, which orders the claims.
    pub line: Option<usize>,
    pub verdict: String,
    /// The certificate's name in the output folder.
    pub certificate: Option<String>,
    /// What was said of a claim without one.
    pub details: String,
    pub tests: Option<Tests>,
}

/// A run of `critpair test`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tests {
    pub shard: Shard,
    pub seed: u64,
    pub passed: u64,
}

pub struct Journal<'a> {
    folder: &'a Path,
    /// For each source, its folder and its path below `source/`.
    kept: HashMap<PathBuf, (PathBuf, String)>,
    has_failed: bool,
}

fn short_hash(value: impl Serialize) -> String {
    sha256(&serde_json::to_vec(&value).expect("it is plain data"))[..16].into()
}

impl<'a> Journal<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, kept: HashMap::new(), has_failed: false }
    }

    /// Notes a claim of `file`, which may be a `module`. A failure changes no verdict, and is a warning.
    pub fn add(
        &mut self,
        (file, module): (&Path, Option<&Module>),
        record: &Record,
        details: &str,
        tests: Option<Tests>,
    ) {
        // A certificate that could not be written has had its error.
        if record.method.is_some() && record.certificate.is_none() {
            return;
        }
        let outcome = self.version(file, module).and_then(|(folder, source)| {
            let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into();
            let note = Note {
                file: if file.is_absolute() { name(file) } else { plain(file) },
                source,
                claim: record.claim.unwrap_or_default().into(),
                name: record.name.clone().unwrap_or_default(),
                line: record.line,
                verdict: record.verdict.into(),
                certificate: record.certificate.as_deref().map(Path::new).map(name),
                details: if record.certificate.is_some() { String::new() } else { details.into() },
                tests,
            };
            let key = short_hash((
                &note.claim,
                &note.name,
                note.line,
                note.tests.as_ref().map(|t| t.shard),
            ));
            put(&folder.join(key).with_extension(NOTE), &serde_json::to_vec(&note)?)
        });
        if let Err(error) = outcome
            && !std::mem::replace(&mut self.has_failed, true)
        {
            console::complain(format_args!(
                "{}: warning: cannot record the run there, so a report will lack claims: {error}",
                shown(self.folder)
            ));
        }
    }

    /// Keeps a copy of the source, and drops what was noted of its other versions.
    fn version(&mut self, file: &Path, module: Option<&Module>) -> io::Result<(PathBuf, String)> {
        if let Some(known) = self.kept.get(file) {
            return Ok(known.clone());
        } else if !file.is_file() {
            return Err(io::Error::other(format!("{} is no regular file", shown(file))));
        }
        let part =
            |part: Option<&std::ffi::OsStr>| escape(&part.unwrap_or_default().to_string_lossy());
        let qualifier = module.and_then(|module| module.name().rsplit_once('.'));
        let folders =
            qualifier.map_or(String::new(), |(qualifier, _)| qualifier.replace('.', "/") + "/");
        let main = format!("{folders}{}.{}", part(file.file_stem()), part(file.extension()));
        let imports = module.into_iter().flat_map(Module::siblings);
        let mut files = Vec::from_iter(
            imports.map(|(name, text)| (name.replace('.', "/") + ".hs", text.into())),
        );
        files.push((main.clone(), read_at_most(file, critpair_syntax::limits::FILE_BYTES)?));
        let versions = self.folder.join(FOLDER).join(short_hash(plain(file)));
        let folder = versions.join(short_hash(Vec::from_iter(
            files.iter().map(|(path, bytes)| (path, sha256(bytes))),
        )));
        files.iter().try_for_each(|(path, bytes)| put(&folder.join(SOURCE).join(path), bytes))?;
        for other in fs::read_dir(versions)?.flatten().filter(|entry| entry.path() != folder) {
            // Another shard may be removing it too.
            drop(fs::remove_dir_all(other.path()));
        }
        Ok(self.kept.entry(file.into()).or_insert((folder, main)).clone())
    }
}

/// `a/b.ters` for `./a//b.ters`.
fn plain(path: &Path) -> String {
    PathBuf::from_iter(path.components().filter(|part| *part != Component::CurDir))
        .to_string_lossy()
        .into()
}

fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.is_file() && read_at_most(path, bytes.len()).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write_with_folders(path, bytes, true)
}
