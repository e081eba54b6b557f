//! `critpair strict`: the time for each function, in the built-in evaluator and in GHC.

use std::collections::BTreeSet;
use std::{path::Path, process::Command};

use serde_json::Value;

use crate::{CRITPAIR, answers, measure};

pub fn run(_: &Path) {
    let Some((folder, rows)) = answers("strictness") else { return };
    let has_ghc = measure::is_installed("ghc");
    println!(
        "| Module | Evaluator | Functions | Too strict | Certified | Repaired | Proved | Median ms | \
         Slowest ms | Process s |\n|---|---|---|---|---|---|---|---|---|---|"
    );
    for file in rows[1..].iter().map(|row| &row[0]).collect::<BTreeSet<_>>() {
        for is_ghc in [false, true].into_iter().filter(|&is_ghc| has_ghc || !is_ghc) {
            let mut strict = Command::new(CRITPAIR);
            strict.args(["strict", "--json", "--jobs", "1"]).arg(folder.join(file));
            let (output, seconds) = measure::timed(strict.args(is_ghc.then_some("--ghc")));
            let records = output.lines().map(|line| serde_json::from_str(line).expect("JSON"));
            let evaluator = if is_ghc { "GHC" } else { "built-in" };
            println!(
                "| {file} | {evaluator} | {} | {seconds:.1} |",
                cells(&records.collect::<Vec<_>>())
            );
        }
    }
    if !has_ghc {
        println!("skipped: ghc is not installed");
    }
}

fn cells(records: &[Value]) -> String {
    let strict: Vec<_> =
        records.iter().filter(|record| record["verdict"] == "too-strict").collect();
    let findings = |record: &'_ Value| record["findings"].as_array().cloned().unwrap_or_default();
    let having = |wanted: fn(&Value) -> bool| {
        strict.iter().filter(|record| findings(record).iter().any(wanted)).count()
    };
    let times = records.iter().map(|record| measure::figure(record, "seconds") * 1e3);
    format!(
        "{} | {} | {} | {} | {} | {:.0} | {:.0}",
        records.len(),
        strict.len(),
        having(|finding| finding["evidence"] == "certified"),
        having(|finding| !finding["repair"].is_null()),
        having(|finding| (0..2).all(|at| finding["repair"]["claims"][at]["verdict"] == "proved")),
        measure::median(times.clone()),
        times.fold(0.0, f64::max),
    )
}
