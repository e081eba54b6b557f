//! How many of the Confluence Competition's problems are decided in 10 seconds each.
//!
//! A verdict is compared with the known answer. Where there is none, `critpair test` attacks a yes.

use std::collections::BTreeMap;
use std::path::Path;

use crate::problem_set::{self, Outcome};
use crate::{answers, measure, test};

pub fn first_order(scratch: &Path) {
    let Some((_, rows)) = answers("confluence") else { return };
    compare(scratch, "confluence", &rows.iter().map(|row| (&row[0][..], &row[1][..])).collect());
}

pub fn context_sensitive(scratch: &Path) {
    compare(scratch, "context-sensitive", &BTreeMap::new());
}

pub fn higher_order(scratch: &Path) {
    compare(scratch, "higher-order", &BTreeMap::new());
}

/// Checks the problems of `folder`, and holds the verdicts against those that are `known` by name.
fn compare(scratch: &Path, folder: &str, known: &BTreeMap<&str, &str>) {
    let (mut counts, mut wrong) = (BTreeMap::<_, usize>::new(), Vec::new());
    for outcome in problem_set::report(scratch, folder, "confluence") {
        let name = outcome.file.file_name().and_then(|name| name.to_str()).expect("a name");
        let answer = known.get(name).copied();
        let finding = match (answer, outcome.verdict()) {
            (Some(answer @ ("YES" | "NO")), _) => answer.to_string(),
            (_, "proved") => format!("attacked, {}", attack(&outcome)),
            _ => "no known answer".into(),
        };
        if answer == Some("open") && outcome.verdict() != "unknown" {
            println!("open problem {name}: {}", outcome.verdict());
        }
        let key = (outcome.verdict().to_string(), finding);
        let is_wrong = matches!(
            (&key.0[..], &key.1[..]),
            ("refuted", "YES") | ("proved", "NO" | "attacked, refuted" | "attacked, failed")
        );
        wrong.extend(is_wrong.then_some(outcome.file));
        *counts.entry(key).or_default() += 1;
    }
    for ((verdict, finding), count) in counts {
        println!("{verdict}, {finding}: {count}");
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

/// The verdict of random tests.
fn attack(outcome: &Outcome) -> String {
    let records = measure::records(&mut test(&outcome.file, "--tests 20000 --timeout 1"));
    records[0]["verdict"].as_str().expect("a verdict").into()
}

/// How well a short timeout holds on the largest systems.
pub fn timeouts(scratch: &Path) {
    let mut files = problem_set::files("termination");
    let bytes = |file: &Path| file.metadata().expect("a case").len();
    files.sort_by_key(|file| std::cmp::Reverse(bytes(file)));
    println!("| kB | Claim | Verdict | Seconds, of 1 | Peak MiB |\n|---|---|---|---|---|");
    for file in files.iter().take(4) {
        for claim in ["confluence", "termination"] {
            let outcome = problem_set::check(scratch, file, claim, "1");
            let (size, verdict) = (bytes(file) / 1000, outcome.verdict());
            println!(
                "| {size} | {claim} | {verdict} | {:.2} | {:.0} |",
                outcome.seconds, outcome.mebibytes
            );
        }
    }
}
