//! The claims in some output folders: what their journals note, and any other certificate there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use crate::batch::files_below;
use crate::console::{self, Status, shown};
use crate::journal::{self, Note};
use crate::{shard, source};

/// A note has the text of an open proof, and so may be long.
const NOTE_BYTES: usize = 256 << 20;

/// One claim, of which nothing has been checked yet.
pub struct Item {
    /// There are several for the shards of a test, and none for a certificate on its own.
    pub notes: Vec<Note>,
    pub certificate: Option<PathBuf>,
    /// The copy of the source, and the folder that has it with its imports.
    pub source: Option<(PathBuf, PathBuf)>,
}

/// The claims below `folders`, by source and line. Of one claim's outcomes, a decided one counts.
pub fn gather(folders: &[PathBuf], status: &mut Status) -> Vec<Item> {
    let mut files = Vec::new();
    for folder in folders {
        if folder.is_dir() {
            files.extend(files_below(folder, |name| name == journal::FOLDER, status));
        } else {
            *status = console::fail(format_args!(
                "{}: error: this is no folder\n  hint: give the folder that --out named, by default critpair-out",
                shown(folder)
            ));
        }
    }
    shard::warn_of_missing(&files);
    let ending = |ending: &'static str| {
        files.iter().filter(move |path| path.extension().is_some_and(|e| e == ending))
    };
    let (mut claims, mut noted) = (BTreeMap::<_, Item>::new(), BTreeSet::new());
    for path in ending(journal::NOTE)
        .filter(|path| path.ancestors().nth(3).is_some_and(|p| p.ends_with(journal::FOLDER)))
    {
        let Some(item) = read(path, status) else { continue };
        let Note { file, line, name, claim, .. } = item.notes[0].clone();
        let version = path.parent().and_then(Path::file_name).map(ToOwned::to_owned);
        noted.extend(item.certificate.clone());
        match claims.get_mut(&(file.clone(), version.clone(), line, name.clone(), claim.clone())) {
            Some(known) => known.merge(item),
            None => drop(claims.insert((file, version, line, name, claim), item)),
        }
    }
    let alone = ending("cert").filter(|&path| noted.insert(path.clone()));
    let alone =
        alone.map(|path| Item { notes: Vec::new(), certificate: Some(path.clone()), source: None });
    let items = Vec::from_iter(claims.into_values().chain(alone));
    if items.is_empty() && *status == Status::Fine {
        *status = console::fail(format_args!(
            "{}: error: there is no certificate here, and no record of a run\n  hint: run `critpair check` first",
            shown(&folders[0])
        ));
    }
    items
}

fn read(path: &Path, status: &mut Status) -> Option<Item> {
    let is_inner = |text: &String| {
        Path::new(text).components().all(|part| matches!(part, Component::Normal(_)))
    };
    let bytes =
        source::bytes(path, NOTE_BYTES).map_err(|unreadable| *status = unreadable.report()).ok()?;
    let note = serde_json::from_slice::<Note>(&bytes).ok();
    let Some(note) =
        note.filter(|note| note.certificate.iter().chain([&note.source]).all(is_inner))
    else {
        *status = console::fail(format_args!(
            "{}: error: this record of a claim is damaged\n  hint: run `critpair check` again, or remove it",
            shown(path)
        ));
        return None;
    };
    let (sources, out) = (path.with_file_name(journal::SOURCE), path.ancestors().nth(4)?);
    let certificate = note.certificate.as_ref().map(|name| out.join(name));
    Some(Item {
        certificate,
        source: Some((sources.join(&note.source), sources)),
        notes: vec![note],
    })
}

impl Item {
    /// Takes in another outcome for the same claim.
    fn merge(&mut self, mut other: Self) {
        let is_there = |item: &Self| item.certificate.as_ref().map(|path| path.is_file());
        if is_there(&other) > is_there(self) {
            std::mem::swap(self, &mut other);
        }
        self.notes.extend(other.notes);
    }

    /// The verdict and its details, if there is no certificate.
    pub fn uncertified(&self) -> (String, String) {
        let mut runs =
            Vec::from_iter(self.notes.iter().filter_map(|note| Some((note.tests.as_ref()?, note))));
        runs.sort_by_key(|(tests, _)| (tests.shard.of, tests.shard.number, tests.seed));
        runs.dedup_by_key(|(tests, _)| (tests.shard, tests.seed));
        let has = |verdict: &&str| self.notes.iter().any(|note| note.verdict == *verdict);
        let verdict = ["failed", "passed"].into_iter().find(has).unwrap_or("unknown");
        let checked = self.notes.iter().find(|note| note.tests.is_none());
        let mut paragraphs = Vec::from_iter(checked.map(|note| note.details.clone()));
        for split in runs.chunk_by(|a, b| a.0.shard.of == b.0.shard.of) {
            let (of, present) = (
                split[0].0.shard.of,
                BTreeSet::from_iter(split.iter().map(|run| run.0.shard.number)),
            );
            let passed = split.iter().fold(0, |sum: u64, run| sum.saturating_add(run.0.passed));
            if of.get() > 1 {
                paragraphs
                    .push(format!("{passed} tests passed, in {} of {of} shards.", present.len()));
            }
            paragraphs.extend(split.iter().map(|(tests, note)| match of.get() {
                1 => note.details.clone(),
                _ => format!("Shard {}: {}\n{}", tests.shard.number, note.verdict, note.details),
            }));
        }
        (verdict.into(), paragraphs.join("\n\n"))
    }
}
