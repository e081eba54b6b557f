//! Whole-process benchmarks. `docs/benchmarks.md` gives the method and the current figures.
//!
//! `cargo bench` runs all parts, and `cargo bench --bench whole_process -- PART` one of them.

mod confluence;
mod coq;
mod examples;
mod forks;
mod measure;
mod memory;
mod peer;
mod problem_set;
mod quickcheck;
mod rules;
mod scaling;
mod size;
mod states;
mod strictness;
mod termination;

use std::path::{Path, PathBuf};
use std::process::Command;

use critpair_syntax::{Format, Severity};

const CRITPAIR: &str = env!("CARGO_BIN_EXE_critpair");

/// Prints a table, given a scratch folder.
type Part = fn(&Path);

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The examples that the kernel can express. Only `test` takes the others.
fn examples() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(root().join("examples")).expect("the examples");
    let paths =
        entries.map(|entry| entry.expect("an example").path()).filter(|path| path.is_file());
    let is_core = |path: &PathBuf| {
        let (format, bytes) = (Format::of_path(path).expect("a source"), std::fs::read(path));
        let read = critpair_syntax::parse(format, &bytes.expect("an example"));
        !read.is_err_and(|error| error.severity == Severity::Unsupported)
    };
    paths.filter(is_core).collect()
}

fn verse() -> PathBuf {
    root().join("examples/verse.ters")
}

/// `critpair test` with these options, which prints its record.
fn test(file: &Path, options: &str) -> Command {
    let mut command = Command::new(CRITPAIR);
    command.arg("test").arg(file).arg("--json").args(options.split(' '));
    command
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
    let parts: [(&str, Part); 16] = [
        ("examples", examples::run),
        ("peer", peer::run),
        ("confluence", confluence::first_order),
        ("context-sensitive", confluence::context_sensitive),
        ("higher-order", confluence::higher_order),
        ("timeouts", confluence::timeouts),
        ("termination", termination::run),
        ("rules", rules::run),
        ("strictness", strictness::run),
        ("coq", coq::run),
        ("forks", forks::run),
        ("quickcheck", quickcheck::run),
        ("states", states::run),
        ("memory", memory::run),
        ("scaling", scaling::run),
        ("size", size::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            println!("\n## {name}\n");
            run(tempfile::tempdir().expect("a scratch folder").path());
        }
    }
}
