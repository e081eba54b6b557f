//! A folder of competition problems, each checked by a process of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

use critpair_syntax::Format;
use serde_json::Value;

use crate::{CRITPAIR, measure, root};

/// One problem's verdict, and what its whole process took.
pub struct Outcome {
    pub file: PathBuf,
    pub record: Value,
    pub seconds: f64,
    pub mebibytes: f64,
}

impl Outcome {
    pub fn verdict(&self) -> &str {
        self.record["verdict"].as_str().expect("a verdict")
    }
}

/// The problems in a folder of the shared cases. There are none if it is missing.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(root().join("../shared/cases").join(folder)) else {
        println!("skipped: ../shared/cases/{folder} is missing");
        return Vec::new();
    };
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.expect("a case").path()).collect();
    files.retain(|file| Format::of_path(file).is_some());
    files.sort();
    files
}

pub fn check(scratch: &Path, file: &Path, claim: &str, timeout: &str) -> Outcome {
    let mut check = Command::new(CRITPAIR);
    check.args(["check", "--fresh", "--json", "--claim", claim, "--timeout", timeout, "--out"]);
    let (output, seconds, mebibytes) = measure::observed(check.arg(scratch).arg(file));
    let record = serde_json::from_str(&output).expect("one record");
    Outcome { file: file.into(), record, seconds, mebibytes }
}

/// Checks each problem of `folder` for 10 seconds, and prints the verdicts, times and memory.
pub fn report(scratch: &Path, folder: &str, claim: &str) -> Vec<Outcome> {
    let check = |file: &PathBuf| check(scratch, file, claim, "10");
    let outcomes: Vec<Outcome> = files(folder).iter().map(check).collect();
    let mut methods = BTreeMap::<_, usize>::new();
    for outcome in &outcomes {
        let stages = outcome.record["stages"].as_array().into_iter().flatten();
        let is_changed = stages.into_iter().any(|stage| stage == "redundant-rules");
        let method = outcome.record["method"].as_str().unwrap_or("");
        *methods.entry((outcome.verdict(), method, is_changed)).or_default() += 1;
    }
    println!("### {folder}\n\n| Verdict | Method | Problems |\n|---|---|---|");
    for ((verdict, method, is_changed), count) in methods {
        let note = if is_changed { ", after redundant-rules" } else { "" };
        println!("| {verdict} | {method}{note} | {count} |");
    }
    let decided = || outcomes.iter().filter(|outcome| outcome.verdict() != "unknown");
    let most = |figures: &mut dyn Iterator<Item = f64>| figures.fold(f64::NAN, f64::max);
    println!(
        "\n{} of {} decided, the slowest in {:.2} s\n\
         of all: median {:.1} ms, longest run {:.2} s, peak memory {:.0} MiB",
        decided().count(),
        outcomes.len(),
        most(&mut decided().map(|outcome| outcome.seconds)),
        measure::median(outcomes.iter().map(|outcome| outcome.seconds * 1e3)),
        most(&mut outcomes.iter().map(|outcome| outcome.seconds)),
        most(&mut outcomes.iter().map(|outcome| outcome.mebibytes)),
    );
    outcomes
}
