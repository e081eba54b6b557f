//! The time to the first failure and to shrink it: by property, and by where the terms come from.

use std::{fs, path::Path};

use serde_json::Value;

use crate::measure::{figure, median, records};
use crate::{test, verse};

const SEEDS: u64 = 10;
const PROPERTIES: [&str; 5] =
    ["all-normal-forms", "two-random", "random-fork", "trace", "one-step"];

/// It lacks the condition k1 > k2.
const PLANTED: &str = "(ONE-GT) one{gt⟨k1, k2⟩ ‖ gt⟨k2, k1⟩} -> k1";

pub fn run(scratch: &Path) {
    header("Verse");
    row("the defaults", &verse(), "--timeout 10", SEEDS);
    for property in PROPERTIES {
        row(
            property,
            &verse(),
            &format!("--timeout 10 --shrink local --property {property}"),
            SEEDS,
        );
    }
    for terms in ["random", "overlaps", "exhaustive"] {
        row(terms, &verse(), &format!("--timeout 10 --shrink local --terms {terms}"), SEEDS);
    }

    let (rules, planted) =
        (fs::read_to_string(verse()).expect("the example"), scratch.join("a.ters"));
    fs::write(&planted, format!("{rules}\nrules\n{PLANTED}")).expect("a scratch file");
    println!();
    header("With a planted rule");
    for (terms, seeds) in [("overlaps", SEEDS), ("random", 3)] {
        let options = format!("--timeout 120 --shrink local --class ground --terms {terms}");
        row(terms, &planted, &options, seeds);
    }
}

fn header(subject: &str) {
    println!(
        "| {subject} | Seeds that fail | Tests | Seconds | worst | Shrinking, ms | worst | Size | worst |\n\
         |---|---|---|---|---|---|---|---|---|"
    );
}

/// The medians over the seeds that find a failure, on one thread.
fn row(name: &str, file: &Path, options: &str, seeds: u64) {
    let run = |seed: u64| records(&mut test(file, &format!("{options} --jobs 1 --seed {seed}")));
    let runs: Vec<Value> = (1..=seeds).flat_map(run).collect();
    let failures: Vec<&Value> = runs.iter().filter(|record| record["failed"] != 0).collect();
    if failures.is_empty() {
        let [tests, seconds] =
            ["tests", "search_seconds"].map(|f| median(runs.iter().map(|r| figure(r, f))));
        return println!("| {name} | 0 of {seeds} | over {tests} | over {seconds:.0} | | | | | |");
    }
    let figures = |field: &'static str| failures.iter().map(move |record| figure(record, field));
    let both = |field: &'static str, scale: f64, digits: usize| {
        let (middle, worst) = (median(figures(field)), figures(field).fold(0.0, f64::max));
        format!("{:.digits$} | {:.digits$}", middle * scale, worst * scale)
    };
    println!(
        "| {name} | {} of {seeds} | {} | {} | {} | {} |",
        failures.len(),
        median(figures("tests")),
        both("search_seconds", 1.0, 3),
        both("shrink_seconds", 1e3, 1),
        both("size", 1.0, 0)
    );
}
