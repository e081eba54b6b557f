//! `critpair verify` on a bundle: each file against its hash, and each certificate against its source.

use std::collections::BTreeMap;
use std::{io, path::Path, time::Instant};

use critpair_bundle::{Discrepancy, Files, SUMS};
use critpair_certs::Certificate;
use critpair_proofs::text::count;

use super::{Source, Verifier};
use crate::bundle::{CERTIFICATES, INDEX, Listed, SOURCES};
use crate::console::{self, Status, shown};

pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1F\x8B")
}

/// One of the two is enough, so that the loss of the other is noticed.
pub fn is_unpacked(folder: &Path) -> bool {
    [SUMS, INDEX].iter().any(|name| folder.join(name).is_file()) && folder.join("kernel").is_dir()
        || [SUMS, INDEX].iter().all(|name| folder.join(name).is_file())
}

impl Verifier<'_> {
    pub(super) fn bundle(&mut self, path: &Path, files: io::Result<Files>) -> Status {
        let start = Instant::now();
        let read = files.and_then(|files| Ok((files.discrepancies()?, files)));
        let (discrepancies, files) = match read {
            Ok(read) => read,
            Err(error) => return self.refuse(path, ("bundle", format!("[bundle] {error}")), start),
        };
        let mut status = Status::Fine;
        for (name, discrepancy) in discrepancies {
            let (hypothesis, reason) = match discrepancy {
                Discrepancy::Missing => ("missing", "lists this file, and it is not there"),
                Discrepancy::Altered => ("altered", "has another hash for this file"),
                Discrepancy::Extra => ("extra", "does not list this file"),
            };
            let reason = format!("[{hypothesis}] {SUMS} {reason}");
            status = self.refuse(&inside(path, &name), (hypothesis, reason), start);
        }
        // A Haskell module's imports are read from files.
        let copy =
            tempfile::tempdir().and_then(|copy| files.write(SOURCES, copy.path()).map(|()| copy));
        let status = status.max(match copy {
            Ok(copy) => self.claims(path, &files, copy.path()),
            Err(error) => console::fail(format_args!(
                "{}: error: cannot unpack the sources: {error}",
                shown(path)
            )),
        });
        let files = count(files.under("").count(), "file");
        let success =
            format!("all {files} are as listed, and the kernel accepted each certificate");
        self.conclude(path, status, &success)
    }

    fn claims(&mut self, path: &Path, files: &Files, copy: &Path) -> Status {
        let start = Instant::now();
        let fault = |name: &str, reason: &str| {
            (inside(path, name), ("bundle", format!("[bundle] {reason}")))
        };
        let index =
            files.get(INDEX).and_then(|bytes| serde_json::from_slice::<Vec<Listed>>(bytes).ok());
        let mut faults = Vec::from_iter(
            index.is_none().then(|| fault(INDEX, "the list of claims cannot be read")),
        );
        let (mut status, mut left) = (Status::Fine, BTreeMap::from_iter(files.under(CERTIFICATES)));
        for listed in index.iter().flatten() {
            let is_decided = matches!(&listed.verdict[..], "proved" | "refuted");
            let found = listed.certificate.as_ref().and_then(|name| left.remove_entry(&name[..]));
            let Some((name, bytes)) = found else {
                faults
                    .extend(is_decided.then(|| fault(INDEX, "a decided claim has no certificate")));
                continue;
            };
            let source = listed.source.as_deref().map(|name| {
                let is_there = name.starts_with(SOURCES) && files.get(name).is_some();
                (copy.join(if is_there { name } else { "missing" }), Path::new(name))
            });
            let source = source.as_ref().map(|(path, name)| Source { path, name });
            status = status.max(self.certificate(&inside(path, name), bytes, source));
            let Ok(certificate) = Certificate::decode(bytes) else { continue };
            let verdict = if certificate.proof.refutes() { "refuted" } else { "proved" };
            if (verdict, certificate.claim.kind()) != (&listed.verdict, &listed.claim) {
                faults.push(fault(
                    name,
                    "the list of claims says something else of this certificate",
                ));
            }
            let twin = listed.json.as_ref().and_then(|name| left.remove_entry(&name[..]));
            if let Some((name, _)) =
                twin.filter(|(_, json)| Certificate::decode(json).ok() != Some(certificate))
            {
                faults.push(fault(name, "this is not the JSON form of its certificate"));
            }
        }
        for (name, bytes) in left {
            status = status.max(self.certificate(&inside(path, name), bytes, None));
        }
        faults
            .into_iter()
            .map(|(path, fault)| self.refuse(&path, fault, start))
            .fold(status, Status::max)
    }
}

/// What a file of a bundle is called. Its name may be anything, so it is not joined as a path.
fn inside(bundle: &Path, name: &str) -> std::path::PathBuf {
    format!("{}/{name}", bundle.to_string_lossy().trim_end_matches('/')).into()
}
