//! One part of a batch or of a test run, and which parts have finished.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, num::NonZeroU64, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{console, journal};

/// The folder in a journal that has an empty file `I-N` for each shard that has finished.
const MARKS: &str = "shards";

/// One of several parts, counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    pub number: NonZeroU64,
    pub of: NonZeroU64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: NonZeroU64::MIN, of: NonZeroU64::MIN }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let shard = numbers.map(|(number, of)| Self { number, of });
        shard.filter(|s| s.number <= s.of).ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl Shard {
    /// Says of one item after another whether it falls to this shard.
    pub fn dealer(self) -> impl FnMut() -> bool {
        let mut turns = (1..=self.of.get()).cycle();
        move || turns.next() == Some(self.number.get())
    }

    /// How many of so many items do.
    pub fn share(self, items: u64) -> u64 {
        items.saturating_sub(self.number.get() - 1).div_ceil(self.of.get())
    }

    /// Leaves a mark in the output `folder`. A whole run removes the marks of earlier shards.
    pub fn mark_finished(self, folder: &Path) {
        let marks = folder.join(journal::FOLDER).join(MARKS);
        // If this fails, a report only warns that the shard may be missing.
        drop(match self.of.get() {
            1 => fs::remove_dir_all(marks),
            of => fs::create_dir_all(&marks)
                .and_then(|()| fs::write(marks.join(format!("{}-{of}", self.number)), "")),
        });
    }
}

/// Warns if the marks among these `files` are those of only some shards of a run.
pub fn warn_of_missing(files: &[PathBuf]) {
    let folder = Path::new(journal::FOLDER).join(MARKS);
    let marks = files.iter().filter(|path| path.parent().is_some_and(|p| p.ends_with(&folder)));
    let read = |path: &PathBuf| path.file_name()?.to_str()?.replace('-', "/").parse::<Shard>().ok();
    let finished =
        BTreeSet::from_iter(marks.filter_map(read).map(|s| (s.of.get(), s.number.get())));
    for run in Vec::from_iter(&finished).chunk_by(|a, b| a.0 == b.0) {
        let of = run[0].0;
        if let Some(first) = (1..=of).find(|&number| !finished.contains(&(of, number))) {
            console::complain(format_args!(
                "critpair: warning: only {} of {of} shards have finished in these folders, so claims \
                 may be missing\n  hint: the first that has not is {first}/{of}",
                run.len()
            ));
        }
    }
}
