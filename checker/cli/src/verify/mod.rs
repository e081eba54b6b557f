//! `critpair verify`.

mod bundle;
mod expected;

use std::path::{Path, PathBuf};
use std::{fmt::Display, time::Instant};

use critpair_certs::limits;
use critpair_kernel::Theorem;
use critpair_proofs::text::count;

use crate::arguments::Verify;
use crate::collection;
use crate::console::{self, Status, shown};
use crate::haskell::Shown;
use crate::record::Record;
use crate::source::{self, Unreadable};
pub use expected::Sources;

/// The name of what failed, and the reason.
pub type Rejection = (&'static str, String);

/// A source file: where it can be read, and what it is called.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    pub name: &'a Path,
}

struct Verifier<'a> {
    /// That of `--source`, which takes the place of all others.
    given: Option<Source<'a>>,
    sources: Sources,
    json: bool,
}

pub fn verify(arguments: &Verify) -> Status {
    let given = arguments.source.as_deref().map(|path| Source { path, name: path });
    let mut verifier =
        Verifier { given, sources: Sources::default(), json: arguments.output.is_records() };
    if let Some(Err(unreadable)) = given.map(|source| verifier.sources.get(source.path)) {
        return console::fail(&unreadable.message);
    }
    let statuses = arguments.certificates.iter().map(|path| match path.is_dir() {
        true if bundle::is_unpacked(path) => {
            verifier.bundle(path, critpair_bundle::Files::read(path))
        }
        true => verifier.folder(path),
        false => match read(path) {
            Ok(bytes) if bundle::is_packed(&bytes) => {
                verifier.bundle(path, critpair_bundle::Files::unpack(&bytes[..]))
            }
            Ok(bytes) => verifier.certificate(path, &bytes, None),
            Err(unreadable) => unreadable.report(),
        },
    });
    statuses.max().unwrap_or(Status::Fine)
}

/// The bytes of a certificate. Windows shells write redirected JSON as UTF-16, which is undone.
pub fn read(path: &Path) -> Result<Vec<u8>, Unreadable> {
    let bytes = source::bytes(path, limits::JSON_BYTES)?;
    let utf16 = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
    Ok(if utf16 { critpair_syntax::decode(&bytes).into_bytes() } else { bytes })
}

/// The same for one that a folder's journal names.
pub fn read_noted(path: &Path) -> Result<Vec<u8>, Rejection> {
    match path.is_file() {
        true => read(path).map_err(|unreadable| ("missing", unreadable.message)),
        false => {
            Err(("missing", "[missing] the run wrote this certificate, and it is gone".into()))
        }
    }
}

pub fn reject(path: &Path, reason: impl Display) -> Status {
    console::complain(format_args!("{}: rejected: {reason}", shown(path)));
    Status::Negative
}

/// The kernel's theorem, if that is about the `source`.
pub fn judge(
    bytes: &[u8],
    source: Option<Source>,
    sources: &mut Sources,
) -> Result<Theorem, Rejection> {
    let theorem =
        critpair_kernel::verify(bytes).map_err(|fault| (fault.hypothesis(), fault.to_string()))?;
    let Some(Source { path, name }) = source else { return Ok(theorem) };
    let file = shown(name);
    let reason = match path.exists().then(|| sources.get(path)) {
        Some(Ok(expected)) => match expected.difference(theorem.certificate()) {
            Some(part) => format!("for another problem: the {part} in {file} differ"),
            None => return Ok(theorem),
        },
        _ => format!("the copy of {file} is missing or damaged"),
    };
    Err(("source", format!("[source] valid, but {reason}")))
}

impl Verifier<'_> {
    /// Each certificate below `folder`, against the source that it was made from if that is recorded.
    fn folder(&mut self, folder: &Path) -> Status {
        let (mut status, mut found) = (Status::Fine, 0);
        for item in collection::gather(&[folder.into()], &mut status) {
            let Some(path) = &item.certificate else { continue };
            let name = item.notes.first().map(|note| PathBuf::from(&note.file));
            let source = item.source.as_ref().zip(name.as_deref());
            let source = source.map(|((path, _), name)| Source { path, name });
            found += 1;
            status = status.max(match read_noted(path) {
                Ok(bytes) => self.certificate(path, &bytes, source),
                Err(rejection) => self.refuse(path, rejection, Instant::now()),
            });
        }
        if found == 0 && status == Status::Fine {
            return console::fail(format_args!(
                "{}: error: there is no certificate here",
                shown(folder)
            ));
        }
        self.conclude(
            folder,
            status,
            &format!("the kernel accepted {}", count(found, "certificate")),
        )
    }

    /// Many statements may have followed a rejection, so the last line gives the outcome.
    fn conclude(&self, path: &Path, status: Status, success: &str) -> Status {
        if !self.json {
            let failure = "FAILED, for the reasons on standard error";
            let outcome = if status == Status::Fine { success } else { failure };
            console::say(format_args!("{}: {outcome}.", shown(path)));
        }
        status
    }

    #[tracing::instrument(name = "verify", skip_all, fields(file = %shown(path)))]
    fn certificate(&mut self, path: &Path, bytes: &[u8], source: Option<Source>) -> Status {
        let (start, source) = (Instant::now(), self.given.or(source));
        let theorem = match judge(bytes, source, &mut self.sources) {
            Ok(theorem) => theorem,
            Err(rejection) => return self.refuse(path, rejection, start),
        };
        if self.json {
            let ending = format!(".{}", theorem.certificate().claim.kind());
            let own = || source::stem(path).trim_end_matches(&ending).into();
            let stem = source.map_or_else(own, |source| source::stem(source.name));
            let (certificate, statement) =
                (Some(path.to_string_lossy().into()), Some(theorem.certificate().statement()));
            let record = Record::of_theorem(path, stem, &theorem, start.elapsed());
            let haskell = Shown::new(theorem.certificate(), None).map(|shown| shown.fields());
            Record { certificate, statement, witness: haskell.or(record.witness), ..record }
                .print();
        } else {
            console::say(format_args!("{}: {theorem}", shown(path)));
            if let Some(source) = source {
                console::say(format_args!("  This is the problem in {}.", shown(source.name)));
            }
        }
        Status::Fine
    }

    fn refuse(&self, path: &Path, (hypothesis, reason): Rejection, start: Instant) -> Status {
        let status = reject(path, &reason);
        if self.json {
            let (certificate, hypotheses) = (Some(path.to_string_lossy().into()), vec![hypothesis]);
            let record = Record::new(path, "rejected", start.elapsed());
            Record { certificate, reason: Some(reason), hypotheses, ..record }.print();
        }
        status
    }
}
