//! Beside Maude, on the job that the two have in common: read rules, and trace a term to its
//! normal form.

use std::{fs, path::Path, process::Command};

use crate::{CRITPAIR, measure};

pub const RULES: [(&str, &str); 4] = [
    ("add(z, Y)", "Y"),
    ("add(s(X), Y)", "s(add(X, Y))"),
    ("mul(z, Y)", "z"),
    ("mul(s(X), Y)", "add(Y, mul(X, Y))"),
];

fn numeral(number: usize) -> String {
    format!("{}z{}", "s(".repeat(number), ")".repeat(number))
}

pub fn run(scratch: &Path) {
    if !measure::is_installed("maude") {
        return println!("skipped: maude is not installed");
    }
    let rules = |write: fn(&str, &str) -> String| RULES.map(|(l, r)| write(l, r)).concat();
    let (ours, theirs) = (scratch.join("mul.trs"), scratch.join("mul.maude"));
    let system = format!("(VAR X Y) (RULES {})", rules(|l, r| format!("{l} -> {r}\n")));
    fs::write(&ours, system).expect("a scratch file");
    println!("| Term | Steps | critpair, ms | MiB | Maude, ms | MiB |\n|---|---|---|---|---|---|");
    for factor in [3, 15, 30] {
        let term = format!("mul({0}, {0})", numeral(factor));
        let module = format!(
            "set include BOOL off .\nfmod MUL is sort N . op z : -> N . op s : N -> N .\n\
             ops add mul : N N -> N . vars X Y : N .\n{}endfm\n\
             set trace on .\nset trace whole on .\nset trace substitution off .\n\
             reduce {term} .\nquit\n",
            rules(|l, r| format!("eq {l} = {r} .\n"))
        );
        fs::write(&theirs, module).expect("a scratch file");
        let (mut critpair, mut maude) = (Command::new(CRITPAIR), Command::new("maude"));
        critpair.arg("run").arg(&ours).args([&term, "--steps", "100000"]);
        maude.args(["-no-prelude", "-no-banner", "-no-wrap"]).arg(&theirs);
        let steps = factor * (factor + 2) + 1;
        let result = numeral(factor * factor);
        let trace = measure::output(&mut critpair);
        assert!(trace.contains(&format!(" {result}\na normal form, after {steps} steps")));
        let trace = measure::output(&mut maude);
        assert!(trace.contains(&format!("rewrites: {steps} ")));
        assert!(trace.contains(&format!("result N: {result}")));
        let [ours, theirs] = [critpair, maude].map(|command| {
            let memory = measure::memory(&command);
            format!("{:.1} | {memory}", measure::milliseconds(&mut [command]))
        });
        println!("| {factor} × {factor} | {steps} | {ours} | {theirs} |");
    }
}
