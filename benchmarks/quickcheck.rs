//! Beside QuickCheck: random tests of the Verse rules, on one thread and on two.

use std::{path::Path, process::Command};

use crate::{measure, root, test, verse};

const SEEDS: u64 = 5;

/// The largest size of a term, and the number of tests. Small terms seldom run for long.
const LOADS: [(u32, u32); 2] = [(8, 2_000_000), (20, 200_000)];

pub fn run(scratch: &Path) {
    let (peer, mut ghc) = (scratch.join("verse"), Command::new("ghc"));
    ghc.current_dir(root().join("benchmarks/haskell")).args(["-O2", "-v0", "Main.hs"]);
    ghc.arg("-with-rtsopts=-A16m").arg("-outputdir").arg(scratch).arg("-o").arg(&peer);
    if !ghc.status().is_ok_and(|status| status.success()) {
        return println!("skipped: ghc or its QuickCheck is not installed");
    }
    println!("| Size | Program | Tests/s | States a test | Failed | Discarded | Peak MiB |");
    println!("|---|---|---|---|---|---|---|");
    for (size, tests) in LOADS {
        let command = |jobs: u64, seed: u64| match jobs {
            0 => {
                let mut command = Command::new(&peer);
                command.arg("test").args([seed, tests.into(), size.into()].map(|n| n.to_string()));
                command
            }
            _ => {
                let options = format!("--seed {seed} --tests {tests} --size {size} --jobs {jobs}");
                test(&verse(), &(options + " --terms random --keep-going --shrink none"))
            }
        };
        // The three take turns, so that a slow spell of the machine hits all alike.
        let turn = |seed: u64| [0, 1, 2].map(|jobs| measure::timed(&mut command(jobs, seed)));
        let runs: Vec<[(String, f64); 3]> = (1..=SEEDS).map(turn).collect();
        for (jobs, name) in ["QuickCheck", "critpair", "critpair, 2 threads"].iter().enumerate() {
            let seconds: f64 = runs.iter().map(|run| run[jobs].1).sum();
            let total =
                |field: usize| runs.iter().map(|run| counts(&run[jobs].0)[field]).sum::<f64>();
            let all = f64::from(tests) * SEEDS as f64;
            assert_eq!(total(0) + total(1) + total(2), all);
            println!(
                "| {size} | {name} | {:.0} | {:.2} | {} | {} | {} |",
                all / seconds,
                total(3) / all,
                total(1),
                total(2),
                measure::memory(&command(jobs as u64, 1))
            );
        }
    }
}

/// The tests that passed, failed and were discarded, and the states, from either program's output.
fn counts(output: &str) -> Vec<f64> {
    match serde_json::from_str(output) {
        Ok(record) => {
            ["passed", "failed", "discarded", "states"].map(|f| measure::figure(&record, f)).into()
        }
        Err(_) => output.split_whitespace().map(|word| word.parse().expect("a count")).collect(),
    }
}
