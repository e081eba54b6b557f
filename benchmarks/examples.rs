//! Each example: one process checks it, and another verifies its certificates.

use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, process::Command};

use crate::{CRITPAIR, answers, examples, measure};

pub fn run(scratch: &Path) {
    table(scratch, examples().into_iter().collect());
    if let Some((folder, rows)) = answers("ters") {
        table(scratch, rows[1..].iter().map(|row| folder.join(&row[0])).collect());
    }
}

fn table(scratch: &Path, files: BTreeSet<PathBuf>) {
    println!("| File | Claims | Check and verify, ms | Peak MiB |\n|---|---|---|---|");
    for file in files {
        let check = || {
            let mut command = Command::new(CRITPAIR);
            command.args(["check", "--fresh"]).arg(&file).arg("--out").arg(scratch);
            command
        };
        let records = measure::records(check().arg("--json"));
        let mut verify = Command::new(CRITPAIR);
        verify.arg("verify").arg("--source").arg(&file);
        verify.args(records.iter().map(|record| record["certificate"].as_str().expect("decided")));
        assert!(verify.output().expect("it starts").status.success());
        let (time, memory) =
            (measure::milliseconds(&mut [check(), verify]), measure::memory(&check()));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        println!("| {name} | {} | {time:.1} | {memory} |", records.len());
    }
    println!();
}
