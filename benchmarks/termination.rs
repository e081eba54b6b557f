//! How many termination problems are decided in 10 seconds each.
//!
//! They come without answers. So each proof is attacked by a long search for a loop in all rules,
//! and each loop by a long search for a proof.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

use critpair_certs::{Node, Problem};
use critpair_engine::{Bank, Budget, Term, isolated};
use critpair_syntax::Format;
use critpair_termination::{System, prove, refute};

use crate::{CRITPAIR, measure, root};

const TIMEOUT: &str = "10";
const ATTACK_EFFORT: usize = 64;

pub fn run(scratch: &Path) {
    for folder in ["termination", "context-sensitive"] {
        let Ok(entries) = fs::read_dir(root().join("../shared/cases").join(folder)) else {
            println!("skipped: ../shared/cases/{folder} is missing");
            continue;
        };
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.expect("a case").path()).collect();
        files.retain(|file| Format::of_path(file).is_some());
        files.sort();
        println!("### {folder}\n");
        table(scratch, &files);
    }
}

fn table(scratch: &Path, files: &[PathBuf]) {
    let (mut methods, mut times) = (BTreeMap::<_, usize>::new(), Vec::new());
    let (mut longest, mut memory, mut contradicted) = (0.0, f64::NAN, Vec::new());
    let (has_time, peak) = (measure::is_installed("time"), scratch.join("peak"));
    for file in files {
        // GNU time measures the memory in the same run, since an open problem takes long.
        let mut check = Command::new(if has_time { "time" } else { CRITPAIR });
        if has_time {
            check.args(["-q", "-f", "%M", "-o"]).arg(&peak).arg(CRITPAIR);
        }
        check.args(["check", "--claim", "termination", "--json", "--timeout", TIMEOUT, "--out"]);
        let (output, seconds) = measure::timed(check.arg(scratch).arg(file));
        let record: serde_json::Value = serde_json::from_str(&output).expect("one record");
        let [verdict, method] =
            ["verdict", "method"].map(|f| record[f].as_str().unwrap_or("").to_owned());
        longest = seconds.max(longest);
        let kibibytes = fs::read_to_string(&peak).unwrap_or_default();
        memory = kibibytes.trim().parse().map_or(memory, |kib: f64| memory.max(kib / 1024.0));
        if verdict != "unknown" {
            times.push(seconds * 1e3);
            let attack = || is_contradicted(file, verdict == "proved");
            contradicted.extend(isolated(attack).expect("the attack ends").then_some(file));
        }
        *methods.entry((verdict, method)).or_default() += 1;
    }
    println!("| Verdict | Method | Problems |\n|---|---|---|");
    for ((verdict, method), count) in methods {
        println!("| {verdict} | {method} | {count} |");
    }
    let (decided, slowest) = (times.len(), times.iter().copied().fold(0.0, f64::max));
    println!(
        "\n{decided} of {} decided, {} contradicted by an attack",
        files.len(),
        contradicted.len()
    );
    println!("decided: median {:.1} ms, slowest {slowest:.0} ms", measure::median(times));
    println!("all: longest run {longest:.2} s, peak memory {memory:.0} MiB\n");
    assert!(contradicted.is_empty(), "{contradicted:?}");
}

/// Whether the search for the opposite verdict finds anything. The kernel has no say in this.
fn is_contradicted(file: &Path, terminates: bool) -> bool {
    let (format, bytes) =
        (Format::of_path(file).expect("a source"), fs::read(file).expect("a case"));
    let problem = &critpair_syntax::parse(format, &bytes).expect("it was read before").problem;
    let bank = &mut Bank::new(Budget::until(None));
    let rules = problem.rules.iter().chain(&problem.evaluation);
    let rules: Vec<[Term; 2]> =
        rules.map(|r| [&r.left, &r.right].map(|t| bank.import(problem, t))).collect();
    let active = replacement_map(problem);
    let system = System { problem, rules: &rules, strict: rules.len(), active: active.as_deref() };
    match terminates {
        true => {
            refute(bank, &system, &Vec::from_iter(0..rules.len() as u32), ATTACK_EFFORT).is_some()
        }
        false => prove(bank, &system, ATTACK_EFFORT).is_some(),
    }
}

/// A context-sensitive system has one frame for each active argument.
fn replacement_map(problem: &Problem) -> Option<Vec<Vec<bool>>> {
    let mut active = Vec::from_iter(problem.signature.iter().map(|s| vec![false; s.binders.len()]));
    for frame in &problem.contexts.first()?.frames {
        let Node::Symbol(symbol) = frame.production.pattern.0[0] else { return None };
        active[symbol as usize][frame.hole as usize] = true;
    }
    Some(active)
}
