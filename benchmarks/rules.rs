//! Haskell rules: how many are decided and how fast, and the time to load a module beside GHC's.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path, process::Command};

use serde_json::Value;

use crate::{CRITPAIR, answers, measure};

const CLAIMS: [&str; 4] = ["preserves", "reflects", "total", "improvement"];

pub fn run(scratch: &Path) {
    loading(scratch);
    let Some((folder, rows)) = answers("haskell") else { return };
    println!("\n| Module | Rules | {} | Median ms | Slowest s | Peak MiB |", CLAIMS.join(" | "));
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut by_file = BTreeMap::<&str, Vec<&[String]>>::new();
    rows[1..].iter().for_each(|row| by_file.entry(&row[0]).or_default().push(row));
    let mut all = Vec::new();
    for (file, rows) in by_file {
        let mut check = Command::new(CRITPAIR);
        check.args(["check", "--fresh", "--json", "--out"]).arg(scratch).arg(folder.join(file));
        let records = measure::records(&mut check);
        let of_rule =
            |row: &[String]| records.iter().filter(|r| r["name"] == row[1]).cloned().collect();
        let rules: Vec<(&[String], Vec<Value>)> =
            rows.into_iter().map(|row| (row, of_rule(row))).collect();
        line(file, &rules, &measure::memory(&check));
        all.extend(rules);
    }
    line("all", &all, "");
}

/// Each cell has the claims proved of those that hold, and those refuted of the others.
fn line(name: &str, rules: &[(&[String], Vec<Value>)], memory: &str) {
    let cells = CLAIMS.iter().enumerate().map(|(index, &claim)| {
        let (mut found, mut known) = ([0, 0], [0, 0]);
        for (row, records) in rules {
            let holds = match claim {
                "preserves" => Some(matches!(&*row[3], "same" | "lazier")),
                "reflects" => Some(matches!(&*row[3], "same" | "stricter")),
                "total" => Some(row[2] == "equal"),
                _ => None,
            };
            let verdict =
                ["proved", "refuted"].iter().position(|v| records[index]["verdict"] == *v);
            assert!(holds.zip(verdict).is_none_or(|(holds, v)| holds == (v == 0)), "{row:?}");
            verdict.into_iter().for_each(|verdict| found[verdict] += 1);
            holds.into_iter().for_each(|holds| known[usize::from(!holds)] += 1);
        }
        match known {
            [0, 0] => format!("{}, {}", found[0], found[1]),
            _ => format!("{}/{}, {}/{}", found[0], known[0], found[1], known[1]),
        }
    });
    let seconds =
        rules.iter().map(|rule| rule.1.iter().map(|r| measure::figure(r, "seconds")).sum::<f64>());
    let (median, slowest) = (measure::median(seconds.clone()) * 1e3, seconds.fold(0.0, f64::max));
    let cells = cells.collect::<Vec<_>>().join(" | ");
    println!("| {name} | {} | {cells} | {median:.0} | {slowest:.1} | {memory} |", rules.len());
}

/// A module of 5,000 lines, in which one rule depends on every definition.
fn large_module() -> String {
    let mut text = String::from("module Large where\nimport Data.List\nimport Data.Maybe\n");
    text += "walk0 :: [Int] -> [Int]\nwalk0 = id\n";
    let mut count = 0;
    while text.lines().count() < 5_000 {
        count += 1;
        let (n, half, before) = (count, count / 2, count - 1);
        write!(
            text,
            "data Shape{n} a = Dot{n} | Pair{n} {{ left{n} :: a, right{n} :: Maybe a }} deriving (Eq, Ord)\n\
             shape{n} :: Int -> Shape{n} Int\n\
             shape{n} x = if x > {n} then Dot{n} else Pair{n} {{ left{n} = x, right{n} = Just {n} }}\n\
             walk{n} :: [Int] -> [Int]\n\
             walk{n} [] = walk{half} []\n\
             walk{n} (x : xs)\n  \
               | shape{n} x == Dot{n} = [y + 1 | y <- rest, y /= x]\n  \
               | otherwise = case shape{n} x of {{ Pair{n} a b -> fromMaybe a b : rest; _ -> sort rest }}\n  \
               where\n    rest = walk{before} xs\n"
        )
        .expect("a string grows");
    }
    text + &format!("{{-# RULES \"all\" forall xs. id (walk{count} xs) = walk{count} xs #-}}\n")
}

fn loading(scratch: &Path) {
    let path = scratch.join("Large.hs");
    fs::write(&path, large_module()).expect("the scratch folder takes a file");
    let mut read = Command::new(CRITPAIR);
    read.arg("run").arg(&path).arg("()");
    let mut check = Command::new(CRITPAIR);
    check.args(["check", "--fresh", "--claim", "preserves", "--out"]).arg(scratch).arg(&path);
    println!("| 5,000 lines | ms | Peak MiB |\n|---|---|---|");
    for (name, command) in [("read", read), ("read, translate all of it, prove one rule", check)] {
        let memory = measure::memory(&command);
        println!("| {name} | {:.0} | {memory} |", measure::milliseconds(&mut [command]));
    }
    let mut ghc = Command::new("ghc");
    ghc.args(["-v0", "-w", "-fno-code"]).arg(&path);
    if ghc.status().is_ok_and(|status| status.success()) {
        let time = measure::median((0..3).map(|_| measure::timed(&mut ghc).1)) * 1e3;
        println!("| `ghc -fno-code` | {time:.0} | {} |", measure::memory(&ghc));
    } else {
        println!("skipped: ghc is not installed");
    }
}
