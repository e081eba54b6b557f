//! The resident memory of a long run of tests, minute by minute.

use std::{fs, path::Path, process::Stdio, thread, time::Duration};

use crate::{measure, test, verse};

const MINUTES: u64 = 10;

pub fn run(_scratch: &Path) {
    if !Path::new("/proc/self/status").exists() {
        return println!("skipped: there is no /proc");
    }
    let options = format!("--seed 1 --jobs 1 --keep-going --timeout {}", 60 * MINUTES + 1);
    let child = test(&verse(), &options).stdout(Stdio::piped()).spawn().expect("it starts");
    let mebibytes = |field: &str| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).expect("it runs");
        let line = status.lines().find_map(|line| line.strip_prefix(field)).expect("the field");
        line.trim_end_matches("kB").trim().parse::<f64>().expect("a number") / 1024.0
    };
    println!("| Minute | Median MiB | Peak so far, MiB |\n|---|---|---|");
    for minute in 1..=MINUTES {
        let sample = |_| {
            thread::sleep(Duration::from_millis(995));
            mebibytes("VmRSS:")
        };
        let median = measure::median((0..60).map(sample));
        println!("| {minute} | {median:.1} | {:.1} |", mebibytes("VmHWM:"));
    }
    let output = child.wait_with_output().expect("it ends").stdout;
    let record = serde_json::from_slice(&output).expect("JSON");
    println!("\n{} tests", measure::figure(&record, "tests"));
}
