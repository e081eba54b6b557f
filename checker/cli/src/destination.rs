//! The folder of an export. A file in it is replaced only if an earlier export wrote those bytes.
//!
//! A ledger in the folder holds the hash and the path of each such file.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use critpair_certs::read_at_most;
use critpair_proofs::export::File;
use sha2::{Digest, Sha256};

use crate::console::shown;
use crate::writing::write_with_folders;

const LEDGER: &str = ".critpair-export";
const LEDGER_TITLE: &str = "# The files that critpair export wrote here, and may replace.";
const LEDGER_BYTES: usize = 1 << 20;

/// What Coq makes of a `.v` file.
const COMPILED: [&str; 4] = ["vo", "vos", "vok", "glob"];

pub enum Failure {
    InTheWay(PathBuf),
    Io(PathBuf, io::Error),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InTheWay(path) => write!(
                f,
                "{}: error: this is not from an export, or has been changed since\n  \
                 hint: nothing was written; move it away, or give --out another folder",
                shown(path)
            ),
            Self::Io(path, error) => {
                write!(f, "{}: error: cannot write here: {error}", shown(path))
            }
        }
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> Failure {
    |error| Failure::Io(path.into(), error)
}

/// What is at the path of a file of the export.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Nothing,
    Same,
    Outdated,
}

/// Puts `files` into `folder`, and says of each whether it had to be written. What was compiled
/// from a written file or from the `claim` is removed, so that the next check reports on the new one.
pub fn write(folder: &Path, files: &[File], claim: &str) -> Result<Vec<bool>, Failure> {
    let earlier = read_ledger(&folder.join(LEDGER))?;
    let (mut found, mut stale) = (Vec::new(), Vec::new());
    for file in files {
        let state = survey(folder, file, &earlier)?;
        found.push(state);
        if state != Found::Same || file.path == claim {
            let was_ours = state != Found::Nothing || earlier.iter().any(|e| is_about(e, file));
            stale.extend(compiled(&folder.join(&file.path), was_ours)?);
        }
    }

    // The ledger lists both versions meanwhile, so that an interrupted export can be repeated.
    let current: BTreeSet<String> =
        files.iter().map(|f| entry(&f.path, Sha256::digest(&f.text))).collect();
    write_ledger(folder, &(&earlier | &current))?;
    for path in stale {
        fs::remove_file(&path).map_err(at(&path))?;
    }
    for (file, &state) in files.iter().zip(&found).filter(|(_, state)| **state != Found::Same) {
        let path = folder.join(&file.path);
        write_with_folders(&path, file.text.as_bytes(), state == Found::Outdated)
            .map_err(at(&path))?;
    }
    // Files that only an earlier export needed stay, built as they are, for the next of that kind.
    let others =
        earlier.into_iter().filter(|entry| !files.iter().any(|file| is_about(entry, file)));
    write_ledger(folder, &others.chain(current).collect())?;
    Ok(found.into_iter().map(|state| state != Found::Same).collect())
}

/// A line of the ledger, as `sha256sum` writes it.
fn entry(path: &str, hash: impl fmt::LowerHex) -> String {
    format!("{hash:x}  {path}")
}

fn is_about(entry: &str, file: &File) -> bool {
    entry.split_once("  ").is_some_and(|(_, path)| path == file.path)
}

/// Whether there is a plain file. Anything else, such as a link or a pipe, is the user's.
fn exists(path: &Path) -> Result<bool, Failure> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(true),
        Ok(_) => Err(Failure::InTheWay(path.into())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) if error.kind() == ErrorKind::NotADirectory => {
            Err(Failure::Io(path.parent().unwrap_or(path).into(), error))
        }
        Err(error) => Err(Failure::Io(path.into(), error)),
    }
}

fn survey(folder: &Path, file: &File, earlier: &BTreeSet<String>) -> Result<Found, Failure> {
    let (path, mut hasher) = (folder.join(&file.path), Sha256::new());
    if !exists(&path)? {
        return Ok(Found::Nothing);
    }
    fs::File::open(&path).and_then(|mut old| io::copy(&mut old, &mut hasher)).map_err(at(&path))?;
    match hasher.finalize() {
        hash if hash == Sha256::digest(&file.text) => Ok(Found::Same),
        hash if earlier.contains(&entry(&file.path, hash)) => Ok(Found::Outdated),
        _ => Err(Failure::InTheWay(path)),
    }
}

/// What has been compiled from `source`. That is the user's unless the source was an export's.
fn compiled(source: &Path, was_ours: bool) -> Result<Vec<PathBuf>, Failure> {
    let is_coq = source.extension().is_some_and(|ending| ending == "v");
    let mut paths = Vec::new();
    for path in COMPILED.iter().filter(|_| is_coq).map(|ending| source.with_extension(ending)) {
        match exists(&path)? {
            true if was_ours => paths.push(path),
            true => return Err(Failure::InTheWay(path)),
            false => {}
        }
    }
    Ok(paths)
}

fn read_ledger(path: &Path) -> Result<BTreeSet<String>, Failure> {
    if !exists(path)? {
        return Ok(BTreeSet::new());
    }
    let bytes = read_at_most(path, LEDGER_BYTES).map_err(at(path))?;
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.lines();
    let is_ledger = lines.next() == Some(LEDGER_TITLE) && bytes.len() <= LEDGER_BYTES;
    if is_ledger {
        Ok(lines.map(String::from).collect())
    } else {
        Err(Failure::InTheWay(path.into()))
    }
}

fn write_ledger(folder: &Path, entries: &BTreeSet<String>) -> Result<(), Failure> {
    let text = entries.iter().fold(format!("{LEDGER_TITLE}\n"), |text, entry| text + entry + "\n");
    write_with_folders(&folder.join(LEDGER), text.as_bytes(), true).map_err(at(folder))
}
