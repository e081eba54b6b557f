//! The example modules and the shared cases, against their known answers.

use std::collections::BTreeMap;
use std::{fs, path::Path};

use serde_json::Value;

use crate::harness::{Scratch, list, root, shared_cases};

/// The records by file, rule and claim. Each certificate is verified again, against its source.
fn check(folder: &Path) -> BTreeMap<[String; 3], Value> {
    let (scratch, mut records) = (Scratch::new(), BTreeMap::new());
    for file in list(folder).into_iter().filter(|name| name.ends_with(".hs")) {
        let path = folder.join(&file).display().to_string();
        let found = scratch.run(&["check", &path, "--json", "--timeout", "120"]).records();
        let decided = found.iter().filter(|record| record["verdict"] != "unknown");
        let text = |record: &Value, field: &str| record[field].as_str().unwrap().to_owned();
        let (paths, verdicts): (Vec<_>, Vec<_>) =
            decided.map(|record| (text(record, "certificate"), text(record, "verdict"))).unzip();
        let mut arguments = vec!["verify", "--json", "--source", &path];
        arguments.extend(paths.iter().map(String::as_str));
        assert_eq!(scratch.run(&arguments).fields("verdict"), verdicts);
        for record in found {
            let reason = record["reason"].as_str().unwrap_or_default();
            assert!(!reason.contains("kernel") && !reason.contains("internal"), "{record}");
            records.insert([file.clone(), text(&record, "name"), text(&record, "claim")], record);
        }
    }
    records
}

#[test]
fn the_examples() {
    let records = check(&root().join("examples/haskell"));
    let summaries = records.iter().filter(|(key, _)| key[2] == "preserves");
    let summaries = summaries.map(|(key, record)| (&*key[1], record["summary"].as_str().unwrap()));
    let (equal, others): (Vec<_>, Vec<_>) = summaries.partition(|pair| pair.1 == "equal");
    let expected = [
        ("keep/keep", "stricter"),
        ("toList/push", "wrong"),
        ("toggle/toggle", "unknown"),
        ("isEmpty/insert", "lazier"),
    ];
    assert_eq!((others, equal.len()), (expected.into(), 8));
}

#[test]
fn the_shared_cases_get_no_wrong_answer_and_most_right_ones() {
    let Some(folder) = shared_cases("haskell") else { return };
    let (records, table) =
        (check(&folder), fs::read_to_string(folder.join("answers.tsv")).unwrap());
    let verdict = |file: &str, rule: &str, claim: &str| {
        records[&[file, rule, claim].map(String::from)]["verdict"].as_str().unwrap()
    };
    let mut tallies = BTreeMap::<&str, [usize; 2]>::new();
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (file, rule, total, lazy) = (row[0], row[1], row[2], row[3]);
        let claims = [
            ("preserves", matches!(lazy, "same" | "lazier")),
            ("reflects", matches!(lazy, "same" | "stricter")),
            ("total", total == "equal"),
        ];
        for (claim, holds) in claims {
            let found = verdict(file, rule, claim);
            assert_ne!(found, if holds { "refuted" } else { "proved" }, "{rule}: {claim}");
            assert!(file != "Talk.hs" || found != "unknown", "{rule}: {claim}");
            let group = match (claim, holds) {
                (_, false) => "differences",
                ("total", _) if file == "IsaPlanner.hs" => "IsaPlanner",
                _ => claim,
            };
            let tally = tallies.entry(group).or_default();
            *tally = [tally[0] + usize::from(found != "unknown"), tally[1] + 1];
        }
        assert!(claims[0].1 || verdict(file, rule, "improvement") == "refuted", "{rule}");
    }
    for rule in ["map/map", "append/assoc"] {
        assert_eq!(verdict("Talk.hs", rule, "improvement"), "proved");
    }
    for (group, percent) in [("differences", 100), ("preserves", 90), ("IsaPlanner", 94)] {
        let [decided, all] = tallies[group];
        assert!(100 * decided >= percent * all, "{group}: {decided} of {all}");
    }
}
