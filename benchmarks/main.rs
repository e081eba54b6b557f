//! Whole-process benchmarks. `docs/benchmarks.md` gives the method and the current figures.
//!
//! `cargo bench` runs all parts, and `cargo bench --bench whole_process -- PART` one of them.

mod confluence;
mod coq;
mod examples;
mod measure;
mod peer;

use std::path::{Path, PathBuf};

const CRITPAIR: &str = env!("CARGO_BIN_EXE_critpair");

/// Prints a table, given a scratch folder.
type Part = fn(&Path);

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The rows of an `answers.tsv` among the shared cases, with its header first.
fn answers(folder: &str) -> Option<(PathBuf, Vec<Vec<String>>)> {
    let path = root().join("../shared/cases").join(folder);
    let Ok(table) = std::fs::read_to_string(path.join("answers.tsv")) else {
        println!("skipped: ../shared/cases/{folder} is missing");
        return None;
    };
    Some((path, table.lines().map(|line| line.split('\t').map(String::from).collect()).collect()))
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    let parts: [(&str, Part); 4] = [
        ("examples", examples::run),
        ("peer", peer::run),
        ("confluence", confluence::run),
        ("coq", coq::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            println!("\n## {name}\n");
            run(tempfile::tempdir().expect("a scratch folder").path());
        }
    }
}
