//! The certificates in the output folder, and their names.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::{fs, path::Path, path::PathBuf};

use critpair_certs::{Certificate, Claim, FormatError, Problem, limits, read_at_most};
use critpair_kernel::Theorem;

use crate::console::{self, Status, shown};
use crate::journal::Journal;
use crate::writing::write_whole;

/// With two such parts, a name stays within the 255 bytes that file systems allow.
const PART_BYTES: usize = 96;

pub struct Store<'a> {
    folder: &'a Path,
    /// The names given out so far, in lower case since some file systems ignore case.
    given: HashSet<String>,
    pub journal: Journal<'a>,
}

impl<'a> Store<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, given: HashSet::new(), journal: Journal::new(folder) }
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
        let bytes = certificate.encode();
        fs::create_dir_all(self.folder)?;
        for name in names(stem, &certificate.problem, certificate.claim) {
            let path = self.folder.join(&name);
            if !self.given.insert(name.to_lowercase()) {
                continue;
            }
            let old =
                path.is_file().then(|| read_at_most(&path, limits::BINARY_BYTES).ok()).flatten();
            if old.as_ref() == Some(&bytes) {
                return Ok(path);
            }
            match write_whole(
                &path,
                &bytes,
                old.is_some_and(|old| is_superseded(&old, certificate)),
            ) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                outcome => return outcome.map(|()| path),
            }
            // The name may yet be the right one for a later claim.
            self.given.remove(&name.to_lowercase());
        }
        Err(io::Error::other("no name is free"))
    }
}

/// The names that a certificate may have, in the order in which they are tried.
fn names(stem: &str, problem: &Problem, claim: Claim) -> impl Iterator<Item = String> + use<> {
    let rule = claim.rule_name(problem).map_or(String::new(), |name| escape(name) + ".");
    let (stem, ending) = (escape(stem), format!("{rule}{}.cert", claim.kind()));
    let hash = problem.sha256()[..8].to_string();
    (0..).map(move |attempt: u64| match attempt {
        0 => format!("{stem}.{ending}"),
        1 => format!("{stem}-{hash}.{ending}"),
        _ => format!("{stem}-{hash}-{attempt}.{ending}"),
    })
}

/// The theorem of a certificate for this claim that is in `folder` already, if the kernel accepts it.
pub fn earlier(folder: &Path, stem: &str, problem: &Problem, claim: Claim) -> Option<Theorem> {
    let paths = names(stem, problem, claim).map(|name| folder.join(name)).enumerate();
    paths.take_while(|(attempt, path)| *attempt == 0 || path.exists()).find_map(|(_, path)| {
        let bytes = path.is_file().then(|| read_at_most(&path, limits::BINARY_BYTES).ok())??;
        let old = Certificate::decode(&bytes).ok()?;
        (old.problem == *problem && old.claim == claim)
            .then(|| critpair_kernel::verify(&bytes).ok())?
    })
}

/// The line that ends a decided claim, whose certificate was saved at `path`.
pub fn acceptance(path: Option<&Path>) -> String {
    let place = path.map_or(", but it was not saved".into(), |path| format!(": {}", shown(path)));
    format!("The kernel accepted the certificate{place}")
}

/// Whether the `old` bytes are a certificate of the same claim, or a damaged one.
fn is_superseded(old: &[u8], new: &Certificate) -> bool {
    match Certificate::decode(old) {
        Ok(old) => old.problem == new.problem && old.claim == new.claim,
        Err(error) => matches!(error, FormatError::CutOff(_) | FormatError::Altered(_)),
    }
}

/// `text` with each byte but letters, digits, `_` and an inner `-` written as `%XX`.
pub fn escape(text: &str) -> String {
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
