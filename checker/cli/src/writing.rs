//! Files that appear whole or not at all.

use std::io::{self, ErrorKind, Write};
use std::{fs, path::Path};

use crate::console::{self, Status, shown};

/// Writes what a command makes. It replaces only a file that `is_own`, or an empty one.
pub fn write_product(path: &Path, bytes: &[u8], is_own: impl FnOnce(&Path) -> bool) -> Status {
    let is_replaceable =
        path.is_file() && (path.metadata().is_ok_and(|m| m.len() == 0) || is_own(path));
    match write_with_folders(path, bytes, is_replaceable) {
        Ok(()) => Status::Fine,
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => {
            console::fail(format_args!(
                "{}: error: this is there already, and critpair did not write it\n  \
                 hint: move it away, or give --out another name",
                shown(path)
            ))
        }
        Err(error) => {
            console::fail(format_args!("{}: error: cannot write the file: {error}", shown(path)))
        }
    }
}

/// Writes a file that appears whole or not at all, and that may `replace` one.
pub fn write_whole(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // The error would name a temporary file that the user has never heard of.
    let mut file = temporary(folder.unwrap_or(Path::new("."))).map_err(|error| error.kind())?;
    file.as_file_mut().write_all(bytes)?;
    let outcome = if replace { file.persist(path) } else { file.persist_noclobber(path) };
    outcome.map(drop).map_err(|failure| failure.error)
}

/// The same, after making the folders that lead to it.
pub fn write_with_folders(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_whole(path, bytes, replace)
}

/// A file in `folder` that gets its name once it is whole.
fn temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default. Output gets the usual permissions.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(folder)
}
