//! `critpair strict`.

mod answers;
mod commands;
mod comments;
mod compare;
mod findings;
mod ghc;
mod repairs;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::harness::{Scratch, root};

/// One of the modules beside these tests.
fn module(name: &str) -> PathBuf {
    root().join("tests/critpair/strictness/modules").join(name)
}

/// The records for a module. The time allows for a busy machine.
fn strict(file: &Path, further: &[&str]) -> Vec<Value> {
    let fixed = ["strict", "--json", "--timeout", "300", file.to_str().unwrap()];
    let outcome = Scratch::new().run(&[&fixed, further].concat());
    assert_ne!(outcome.status, 2, "{}", outcome.err);
    outcome.records()
}

#[track_caller]
fn named<'a>(records: &'a [Value], name: &str) -> &'a Value {
    records.iter().find(|record| record["name"] == name).unwrap()
}

fn all<'a>(value: &'a Value, field: &str) -> &'a [Value] {
    value[field].as_array().unwrap()
}

/// The input, current result and proposal of each example with a verdict.
fn examples<'a>(record: &'a Value, verdict: &str) -> Vec<[&'a str; 3]> {
    let findings = all(record, "findings").iter().filter(|finding| finding["verdict"] == verdict);
    let each = findings.flat_map(|finding| all(finding, "examples"));
    each.map(|one| ["input", "current", "proposed"].map(|field| one[field].as_str().unwrap()))
        .collect()
}

#[track_caller]
fn expect_example(record: &Value, verdict: &str, example: [&str; 3]) {
    assert_eq!(record["verdict"], verdict, "{record:#}");
    assert!(examples(record, verdict).contains(&example), "{example:?} is not in {record:#}");
}
