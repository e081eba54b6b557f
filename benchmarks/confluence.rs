//! How many of the Confluence Competition's problems are decided in 2 seconds each.

use std::{collections::BTreeMap, path::Path, process::Command};

use crate::{CRITPAIR, answers, measure};

pub fn run(scratch: &Path) {
    let Some((folder, rows)) = answers("confluence") else { return };
    let mut check = Command::new(CRITPAIR);
    check.args(["check", "--json", "--timeout", "2", "--out"]).arg(scratch);
    let records = measure::records(check.args(rows[1..].iter().map(|row| folder.join(&row[0]))));
    assert_eq!(records.len(), rows.len() - 1);
    let (mut methods, mut times, mut wrong) = (BTreeMap::<_, usize>::new(), Vec::new(), 0);
    for (record, row) in records.iter().zip(&rows[1..]) {
        let verdict = record["verdict"].as_str().expect("a verdict");
        *methods.entry((verdict, record["method"].as_str().unwrap_or(""))).or_default() += 1;
        times.extend(record["seconds"].as_f64().filter(|_| verdict != "unknown"));
        wrong += usize::from(matches!((&*row[1], verdict), ("YES", "refuted") | ("NO", "proved")));
    }
    println!("| Verdict | Method | Problems |\n|---|---|---|");
    for ((verdict, method), count) in methods {
        println!("| {verdict} | {method} | {count} |");
    }
    times.sort_by(f64::total_cmp);
    let [median, slowest] = [times.len() / 2, times.len() - 1].map(|index| times[index] * 1e3);
    println!("\n{} of {} decided, {wrong} against the known answers", times.len(), records.len());
    println!("median {median:.1} ms, slowest {slowest:.0} ms");
    assert_eq!(wrong, 0);
}
