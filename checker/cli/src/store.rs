//! The output folder: a name for each certificate, and each file whole or not at all.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Write};
use std::{fs, path::Path, path::PathBuf};

use critpair_certs::{Certificate, FormatError, limits, read_at_most};

use crate::console::{self, Status, shown};

/// With two such parts, a name stays within the 255 bytes that file systems allow.
const PART_BYTES: usize = 96;

pub struct Store<'a> {
    folder: &'a Path,
    /// The names given out so far, in lower case since some file systems ignore case.
    given: HashSet<String>,
}

impl<'a> Store<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, given: HashSet::new() }
    }

    /// Writes a certificate, or reports why it cannot. The status is that of the claim, or that.
    pub fn save(&mut self, stem: &str, certificate: &Certificate) -> (Option<PathBuf>, Status) {
        let path = self.write(stem, certificate);
        let status = match &path {
            Ok(_) if certificate.proof.refutes() => Status::Negative,
            Ok(_) => Status::Fine,
            Err(error) => console::fail(format_args!(
                "{}: error: cannot write a certificate there: {error}\n  \
                 hint: choose another folder with --out",
                shown(self.folder)
            )),
        };
        (path.ok(), status)
    }

    /// Writes `stem.rule.claim.cert`. If that name holds a certificate about something else, part
    /// of the problem's hash is added to the stem, so that nothing is lost.
    fn write(&mut self, stem: &str, certificate: &Certificate) -> io::Result<PathBuf> {
        let Certificate { problem, claim, .. } = certificate;
        let rule = claim.rule_name(problem).map_or(String::new(), |name| escape(name) + ".");
        let (stem, ending) = (escape(stem), format!("{rule}{}.cert", claim.kind()));
        let hash = &problem.sha256()[..8];
        fs::create_dir_all(self.folder)?;
        let mut file = temporary(self.folder)?;
        file.write_all(&certificate.encode())?;
        for attempt in 0.. {
            let name = match attempt {
                0 => format!("{stem}.{ending}"),
                1 => format!("{stem}-{hash}.{ending}"),
                _ => format!("{stem}-{hash}-{attempt}.{ending}"),
            };
            let path = self.folder.join(&name);
            if !self.given.insert(name.to_lowercase()) {
                continue;
            }
            file = match file.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => failure.file,
                Err(failure) => return Err(failure.error),
            };
            if is_superseded(&path, certificate) {
                return file.persist(&path).map(|_| path).map_err(|failure| failure.error);
            }
            // The name may yet be the right one for a later claim.
            self.given.remove(&name.to_lowercase());
        }
        Err(io::Error::other("no name is free"))
    }
}

/// The line that ends a decided claim, whose certificate was saved at `path`.
pub fn acceptance(path: Option<&Path>) -> String {
    let place = path.map_or(", but it was not saved".into(), |path| format!(": {}", shown(path)));
    format!("The kernel accepted the certificate{place}")
}

/// Writes a file that appears whole or not at all, and that may `replace` one.
pub fn write_whole(path: &Path, text: &str, replace: bool) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // The error would name a temporary file that the user has never heard of.
    let mut file = temporary(folder.unwrap_or(Path::new("."))).map_err(|error| error.kind())?;
    file.as_file_mut().write_all(text.as_bytes())?;
    let outcome = if replace { file.persist(path) } else { file.persist_noclobber(path) };
    outcome.map(drop).map_err(|failure| failure.error)
}

/// A file in `folder` that gets its name once it is whole.
fn temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default. Output gets the usual permissions.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.tempfile_in(folder)
}

/// Whether the file at `path` is a certificate of the same claim, or a damaged one.
fn is_superseded(path: &Path, new: &Certificate) -> bool {
    let bytes = path.is_file().then(|| read_at_most(path, limits::BINARY_BYTES));
    match bytes.map(|bytes| bytes.map(|bytes| Certificate::decode(&bytes))) {
        Some(Ok(Ok(old))) => old.problem == new.problem && old.claim == new.claim,
        Some(Ok(Err(error))) => matches!(error, FormatError::CutOff(_) | FormatError::Altered(_)),
        _ => false,
    }
}

/// `text` with each byte but letters, digits, `_` and an inner `-` written as `%XX`.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if escaped.len() >= PART_BYTES {
            break;
        } else if c.is_alphanumeric() || c == '_' || (c == '-' && !escaped.is_empty()) {
            escaped.push(c);
        } else {
            escaped.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    escaped
}
