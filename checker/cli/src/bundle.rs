//! `critpair bundle`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use critpair_bundle::{Files, Project, SUMS};
use critpair_report::{Entry, Finding, summary, verdicts};
use serde::{Deserialize, Serialize};

use crate::arguments::Bundle;
use crate::batch::files_below;
use crate::collection::Item;
use crate::console::{self, Status, shown};
use crate::store::escape;
use crate::writing::write_product;
use crate::{report, source};

pub const INDEX: &str = "claims.json";
pub const CERTIFICATES: &str = "certificates/";
pub const SOURCES: &str = "sources/";
const CITATION_BYTES: usize = 1 << 20;

/// A claim in the index. Later releases read it, so only ever add a field, and let it be optional.
#[derive(Default, Serialize, Deserialize)]
pub struct Listed {
    pub file: String,
    pub claim: String,
    pub name: String,
    pub verdict: String,
    pub source: Option<String>,
    pub certificate: Option<String>,
    pub json: Option<String>,
    pub coq: Option<String>,
    pub coq_refusal: Option<String>,
}

#[derive(Default)]
struct Packer {
    files: Files,
    coq: Project,
    /// Where each folder of sources went.
    sources: BTreeMap<PathBuf, String>,
    /// The names given out, in lower case since some file systems ignore case.
    taken: BTreeSet<String>,
}

pub fn bundle(Bundle { folders, out, citation }: &Bundle) -> Status {
    let name = out.to_string_lossy().to_lowercase();
    if !name.ends_with(".tar.gz") && !name.ends_with(".tgz") {
        return console::fail(format_args!(
            "{}: error: a bundle's name ends in .tar.gz",
            shown(out)
        ));
    }
    let citation =
        match citation.as_deref().map(|path| source::bytes(path, CITATION_BYTES)).transpose() {
            Ok(Some(bytes)) if bytes.len() > CITATION_BYTES => {
                return console::fail(
                    "critpair: error: the file of --citation is larger than 1 MiB",
                );
            }
            Ok(citation) => citation,
            Err(unreadable) => return unreadable.report(),
        };
    let (claims, status) = report::verified(folders);
    if status != Status::Fine {
        console::complain(format_args!("{}: error: the bundle was not written", shown(out)));
        return status;
    }
    let (items, mut entries): (Vec<Item>, Vec<Entry>) = claims.into_iter().unzip();
    let bytes = match pack(&items, &mut entries, citation) {
        Ok(bytes) => bytes,
        Err(error) => {
            let reason = console::lines(&error.to_string());
            return console::fail(format_args!(
                "{}: error: cannot make the bundle: {reason}",
                shown(out)
            ));
        }
    };
    let is_bundle = |path: &Path| {
        fs::File::open(path)
            .and_then(Files::unpack)
            .is_ok_and(|old| old.get(SUMS).and(old.get(INDEX)).is_some())
    };
    let status = write_product(out, &bytes, is_bundle);
    if status == Status::Fine {
        let (summary, hash) = (summary(&verdicts(&entries)), critpair_bundle::sha256(&bytes));
        console::say(format_args!("{}: {summary}\n  SHA-256: {hash}", shown(out)));
    }
    status
}

fn pack(items: &[Item], entries: &mut [Entry], citation: Option<Vec<u8>>) -> io::Result<Vec<u8>> {
    let mut packer = Packer { files: Files::common()?, ..Packer::default() };
    let index = items.iter().zip(entries.iter_mut()).map(|(item, entry)| packer.add(item, entry));
    let index: Vec<Listed> = index.collect::<io::Result<_>>()?;
    if index.iter().all(|listed| listed.certificate.is_none()) {
        return Err(io::Error::other("no claim has a certificate"));
    }
    let Packer { mut files, coq, .. } = packer;
    files.extend("coq/", coq.finish());
    files.insert(INDEX, serde_json::to_string_pretty(&index)? + "\n");
    files.insert("report.html", critpair_report::html(entries));
    citation.into_iter().for_each(|bytes| files.insert("CITATION.cff", bytes));
    files.sealed().pack()
}

impl Packer {
    /// Adds a claim's files, and tells its `entry` where they are.
    fn add(&mut self, item: &Item, entry: &mut Entry) -> io::Result<Listed> {
        let (file, claim, name) = (entry.file.clone(), entry.claim.clone(), entry.name.clone());
        let mut listed =
            Listed { file, claim, name, verdict: entry.verdict().into(), ..Listed::default() };
        if let (Some((_, folder)), Some(note)) = (&item.source, item.notes.first()) {
            listed.source = Some(self.sources_in(folder, &note.file)? + &note.source);
        }
        if let (Finding::Certified(theorem), Some(path)) = (&entry.finding, &item.certificate) {
            let parts = Vec::from_iter(
                source::stem(path).split('.').map(|part| escape(part).replace("%25", "%")),
            );
            let (certificate, stem) =
                (theorem.certificate(), self.free(CERTIFICATES, &parts.join(".")));
            let (binary, json, bytes) =
                (format!("{stem}.cert"), format!("{stem}.json"), certificate.encode());
            entry.facts.splice(
                ..2,
                [("Certificate", binary.clone()), ("Its SHA-256", critpair_bundle::sha256(&bytes))],
            );
            self.files.insert(&binary, bytes);
            self.files.insert(&json, certificate.to_json() + "\n");
            (listed.certificate, listed.json) = (Some(binary), Some(json));
            match self.coq.add(certificate) {
                Ok(path) => listed.coq = Some(format!("coq/{path}")),
                Err(refusal) => listed.coq_refusal = Some(refusal.to_string()),
            }
        }
        entry.facts.extend(listed.source.clone().map(|path| ("Source file", path)));
        entry
            .facts
            .extend(listed.coq.clone().or(listed.coq_refusal.clone()).map(|text| ("Coq", text)));
        Ok(listed)
    }

    /// Where the copy of `file` and its imports are, which are in `folder`.
    fn sources_in(&mut self, folder: &Path, file: &str) -> io::Result<String> {
        if let Some(known) = self.sources.get(folder) {
            return Ok(known.clone());
        }
        let (prefix, mut status) =
            (self.free(SOURCES, &escape(&source::stem(Path::new(file)))) + "/", Status::Fine);
        // A temporary file of a run that was killed is hidden.
        for path in files_below(folder, |_| false, &mut status) {
            let inner = path
                .strip_prefix(folder)
                .map_err(io::Error::other)?
                .to_string_lossy()
                .replace('\\', "/");
            self.files.insert(format!("{prefix}{inner}"), fs::read(&path)?);
        }
        self.sources.insert(folder.into(), prefix.clone());
        (status == Status::Fine)
            .then_some(prefix)
            .ok_or_else(|| io::Error::other("a source is missing"))
    }

    /// `name` after `prefix`, with a number if it is taken.
    fn free(&mut self, prefix: &str, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{prefix}{number}-{name}"));
        let mut names = [format!("{prefix}{name}")].into_iter().chain(numbered);
        names.find(|name| self.taken.insert(name.to_lowercase())).expect("the numbers have no end")
    }
}
