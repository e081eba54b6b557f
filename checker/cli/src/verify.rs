//! `critpair verify`.

use std::{path::Path, time::Instant};

use critpair_certs::{Problem, limits};
use critpair_haskell::Translation;
use critpair_kernel::Theorem;
use critpair_syntax::Document;

use crate::arguments::Verify;
use crate::console::{self, Status, shown};
use crate::haskell::{self, Shown};
use crate::record::Record;
use crate::source::{self, Unreadable};

/// What a source file lets a certificate be about.
enum Expected {
    System(Box<Document>),
    Rules(Vec<Translation>),
}

impl Expected {
    fn read(path: &Path) -> Result<Self, Unreadable> {
        Ok(match haskell::is_haskell(path) {
            true => Self::Rules(haskell::translations(path)?),
            false => Self::System(Box::new(source::read_by_content(path)?)),
        })
    }
}

pub fn verify(arguments: &Verify) -> Status {
    let source = match &arguments.source {
        Some(path) => match Expected::read(path) {
            Ok(expected) => Some((path.as_path(), expected)),
            Err(unreadable) => return unreadable.report(),
        },
        None => None,
    };
    let statuses = arguments.certificates.iter().map(|path| {
        verify_one(path, source.as_ref(), arguments.json).unwrap_or_else(Unreadable::report)
    });
    statuses.max().unwrap_or(Status::Fine)
}

/// The bytes of a certificate. Windows shells write redirected JSON as UTF-16, which is undone.
pub fn read(path: &Path) -> Result<Vec<u8>, Unreadable> {
    let bytes = source::bytes(path, limits::JSON_BYTES)?;
    let utf16 = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
    Ok(if utf16 { critpair_syntax::decode(&bytes).into_bytes() } else { bytes })
}

pub fn reject(path: &Path, reason: impl std::fmt::Display) -> Status {
    console::complain(format_args!("{}: rejected: {reason}", shown(path)));
    Status::Negative
}

#[tracing::instrument(name = "verify", skip_all, fields(file = %shown(path)))]
fn verify_one(
    path: &Path,
    source: Option<&(&Path, Expected)>,
    json: bool,
) -> Result<Status, Unreadable> {
    let start = Instant::now();
    let outcome = critpair_kernel::verify(&read(path)?)
        .map_err(|rejection| (rejection.hypothesis(), rejection.to_string()))
        .and_then(|theorem| match source {
            Some((file, expected)) => about(theorem, file, expected),
            None => Ok(theorem),
        });
    let status = match &outcome {
        Ok(_) => Status::Fine,
        Err((_, reason)) => reject(path, reason),
    };
    let certificate = Some(path.to_string_lossy().into());
    match outcome {
        Ok(theorem) if json => {
            let claim = theorem.certificate().claim;
            let ending = format!(".{}", claim.kind());
            let own = || source::stem(path).trim_end_matches(&ending).into();
            let stem = source.map_or_else(own, |(file, _)| source::stem(file));
            let statement = Some(theorem.certificate().statement());
            let record = Record::of_theorem(path, stem, &theorem, start.elapsed());
            let haskell = Shown::new(theorem.certificate(), None).map(|shown| shown.fields());
            Record { certificate, statement, witness: haskell.or(record.witness), ..record }
                .print();
        }
        Ok(theorem) => {
            console::say(format_args!("{}: {theorem}", shown(path)));
            if let Some((file, _)) = source {
                console::say(format_args!("  This is the problem in {}.", shown(file)));
            }
        }
        Err((hypothesis, reason)) if json => {
            let record = Record::new(path, "rejected", start.elapsed());
            let (reason, hypotheses) = (Some(reason), vec![hypothesis]);
            Record { certificate, reason, hypotheses, ..record }.print();
        }
        Err(_) => {}
    }
    Ok(status)
}

/// `theorem`, if it is about what is `expected`.
fn about(
    theorem: Theorem,
    file: &Path,
    expected: &Expected,
) -> Result<Theorem, (&'static str, String)> {
    let (found, refutes) = (&theorem.certificate().problem, theorem.certificate().proof.refutes());
    let part = match expected {
        Expected::System(document) => differing_part(found, &document.problem)
            .or((!document.admits(theorem.certificate().claim)).then_some("claims")),
        // A proof about one sample, or a witness with an unknown instance, says nothing of the rule.
        Expected::Rules(rules) => {
            let mut programs =
                rules.iter().flat_map(|r| if refutes { &r.samples } else { &r.general });
            (!programs.any(|p| found.program.as_ref() == Some(p))).then_some("rules or definitions")
        }
    };
    let Some(part) = part else { return Ok(theorem) };
    let file = shown(file);
    Err(("source", format!("[source] valid, but for another problem: the {part} in {file} differ")))
}

fn differing_part(found: &Problem, expected: &Problem) -> Option<&'static str> {
    let parts = [
        (found.signature != expected.signature, "symbols"),
        (found.evaluation != expected.evaluation, "evaluation rules"),
        (found.refinement != expected.refinement, "refinement rules"),
        (found.rules != expected.rules, "rules"),
        (found.typing != expected.typing, "types"),
        (found != expected, "grammars"),
    ];
    parts.into_iter().find(|part| part.0).map(|part| part.1)
}
