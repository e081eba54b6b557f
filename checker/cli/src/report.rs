//! `critpair report`.

use std::path::{Path, PathBuf};

use critpair_bundle::sha256;
use critpair_certs::read_at_most;
use critpair_report::{Entry, Finding, summary, verdicts};

use crate::arguments::Report;
use crate::collection::{self, Item};
use crate::console::{self, Status, shown};
use crate::haskell::Shown;
use crate::source;
use crate::verify::{self, Source, Sources};
use crate::writing::write_product;

pub fn report(Report { folders, out }: &Report) -> Status {
    let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
    let (render, start): (fn(&[Entry]) -> String, _) = match ending.to_str() {
        Some("html" | "htm") => (critpair_report::html, critpair_report::HTML_START),
        Some("tex") => (critpair_report::latex, critpair_report::LATEX_START),
        _ => {
            return console::fail(format_args!(
                "{}: error: a report's name ends in .html or .tex",
                shown(out)
            ));
        }
    };
    let (claims, status) = verified(folders);
    let entries = Vec::from_iter(claims.into_iter().map(|(_, entry)| entry));
    if entries.is_empty() {
        return status;
    }
    let is_report = |path: &Path| {
        read_at_most(path, start.len()).is_ok_and(|old| old.starts_with(start.as_bytes()))
    };
    let written = write_product(out, render(&entries).as_bytes(), is_report);
    if written == Status::Fine {
        console::say(format_args!("{}: {}", shown(out), summary(&verdicts(&entries))));
    }
    status.max(written)
}

/// The claims in `folders`, with each certificate checked again. A rejection is reported.
pub fn verified(folders: &[PathBuf]) -> (Vec<(Item, Entry)>, Status) {
    let (mut status, mut sources) = (Status::Fine, Sources::default());
    let mut claims = Vec::new();
    for item in collection::gather(folders, &mut status) {
        let entry = entry(&item, &mut sources);
        if let (Finding::Rejected(reason), Some(path)) = (&entry.finding, &item.certificate) {
            status = status.max(verify::reject(path, reason));
        }
        claims.push((item, entry));
    }
    (claims, status)
}

fn entry(item: &Item, sources: &mut Sources) -> Entry {
    let note = item.notes.first();
    let copy = item.source.as_ref().map(|(path, _)| path.as_path());
    let source = copy.zip(note).map(|(path, note)| Source { path, name: Path::new(&note.file) });
    let own =
        item.certificate.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let mut facts = Vec::new();
    let finding = match item.certificate.as_deref().map(verify::read_noted) {
        Some(bytes) => {
            facts.push(("Certificate", own.to_string()));
            facts.extend(bytes.iter().map(|bytes| ("Its SHA-256", sha256(bytes))));
            match bytes.and_then(|bytes| verify::judge(&bytes, source, sources)) {
                Ok(theorem) => Finding::Certified(Box::new(theorem)),
                Err((_, reason)) => Finding::Rejected(reason),
            }
        }
        None => {
            let (verdict, details) = item.uncertified();
            Finding::Uncertified { verdict, details }
        }
    };
    let mut entry = match note {
        Some(note) => Entry::new(&note.file, &note.claim, &note.name, finding),
        None => Entry::new(&own, "claim", own.split('.').next().unwrap_or_default(), finding),
    };
    if let Finding::Certified(theorem) = &entry.finding {
        // What the kernel has read counts, and not what was noted.
        let certificate = theorem.certificate();
        entry.claim = certificate.claim.kind().into();
        entry.name =
            certificate.claim.rule_name(&certificate.problem).map_or(entry.name, String::from);
        entry.remarks.extend(Shown::new(certificate, None).map(|witness| witness.text()));
        facts.push(("Problem SHA-256", certificate.problem.sha256()));
        facts.push((
            "Source",
            match source {
                Some(_) => "parsed again, and it has this problem".into(),
                None => "none is recorded: it may have changed since".into(),
            },
        ));
    }
    let bytes = copy
        .filter(|path| path.is_file())
        .and_then(|path| source::bytes(path, critpair_syntax::limits::FILE_BYTES).ok());
    facts.extend(bytes.map(|bytes| ("Source SHA-256", sha256(&bytes))));
    Entry { facts, ..entry }
}
