//! The examples of Chitil's talk, and strictness bugs that libraries have had.

use std::{collections::BTreeMap, fs};

use super::{expect_example, named, strict};
use crate::harness::shared_cases;

#[test]
fn each_known_answer_is_given() {
    let Some(folder) = shared_cases("strictness") else { return };
    let table = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    let mut modules = BTreeMap::new();
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let records = modules.entry(row[0]).or_insert_with(|| strict(&folder.join(row[0]), &[]));
        let record = named(records, row[1]);
        match row[2] {
            "least-strict" => assert_eq!(record["verdict"], "no-gap", "{record:#}"),
            "lazier-than-old" => assert_ne!(record["verdict"], "unknown", "{record:#}"),
            verdict => expect_example(record, verdict, [row[3], row[4], row[5]]),
        }
    }
    assert_eq!(modules.len(), 3);
}

#[test]
fn the_talk_is_reproduced() {
    let Some(folder) = shared_cases("strictness") else { return };
    let names = ["unzip2", "bfNum", "rev", "append", "(True:)", "drop 4"];
    let records = strict(&folder.join("Talk.hs"), &names);
    for (name, verdict, input, proposed) in [
        ("unzip2", "too-strict", "undefined", "(undefined, undefined)"),
        ("unzip2", "too-strict", "((0, 0) : undefined)", "(0 : undefined, 0 : undefined)"),
        ("bfNum", "too-strict", "(T E 0 undefined)", "T E 1 undefined"),
        ("bfNum", "too-strict", "(T E 0 (T E 0 undefined))", "T E 1 (T E 2 undefined)"),
        ("rev", "too-strict", "(0 : 0 : undefined)", "undefined : undefined : undefined"),
        ("append", "non-sequential", "undefined [0, 0]", "undefined : undefined : undefined"),
    ] {
        expect_example(named(&records, name), verdict, [input, "undefined", proposed]);
    }
    let costly: Vec<_> = records.iter().filter(|record| record["costly"] == true).collect();
    assert_eq!(costly, [named(&records, "rev")]);
    assert!(records[4..].iter().all(|record| record["verdict"] == "no-gap"));
}
