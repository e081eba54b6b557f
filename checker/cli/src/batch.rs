//! The files below the folders that a command is given.

use std::path::{Path, PathBuf};

use critpair_syntax::Format;
use walkdir::{DirEntry, WalkDir};

use crate::console::{self, Status, shown};
use crate::haskell::is_haskell;

pub struct Input {
    pub path: PathBuf,
    /// Whether it was found in a folder. Then it is no error if it makes no claim.
    pub is_found: bool,
}

/// The given files, and the sources below the given folders, in the order of their names.
pub fn inputs(paths: &[PathBuf], status: &mut Status) -> Vec<Input> {
    let is_source = |path: &PathBuf| Format::of_path(path).is_some() || is_haskell(path);
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            let sources = files_below(path, |_| false, status).into_iter().filter(is_source);
            inputs.extend(sources.map(|path| Input { path, is_found: true }));
        } else {
            inputs.push(Input { path: path.clone(), is_found: false });
        }
    }
    inputs
}

/// The regular files below `folder`, and links to such. Hidden names are passed over unless they are
/// `wanted`, and so are links to folders.
pub fn files_below(folder: &Path, wanted: fn(&str) -> bool, status: &mut Status) -> Vec<PathBuf> {
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') || wanted(&name)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| path.is_file())),
            Err(error) => {
                let place = shown(error.path().unwrap_or(folder));
                let reason = error.io_error().map(ToString::to_string).unwrap_or_default();
                *status =
                    console::fail(format_args!("{place}: error: cannot read the folder: {reason}"));
            }
        }
    }
    files
}
