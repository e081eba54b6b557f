//! The examples and the shared cases, against their known answers.

use std::collections::BTreeMap;
use std::{fs, path::Path};

use crate::harness::{Scratch, core_examples, root, shared_cases};

fn rows(folder: &Path) -> Vec<Vec<String>> {
    let table = fs::read_to_string(folder.join("answers.tsv")).unwrap();
    table.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The verdict for each file and name. Each certificate is verified again, against its source.
fn verdicts(folder: &Path, files: &[String], timeout: &str) -> BTreeMap<(String, String), String> {
    let scratch = Scratch::new();
    let paths: Vec<String> = files.iter().map(|f| folder.join(f).display().to_string()).collect();
    let mut arguments = vec!["check", "--json", "--timeout", timeout];
    arguments.extend(paths.iter().map(String::as_str));
    let outcome = scratch.run(&arguments);
    assert_eq!(outcome.err, "");
    let mut verdicts = BTreeMap::new();
    for record in outcome.records() {
        let [file, name, verdict] =
            ["file", "name", "verdict"].map(|f| record[f].as_str().unwrap());
        if verdict == "unknown" {
            let reason = record["reason"].as_str().unwrap();
            assert!(!reason.contains("kernel") && !reason.contains("internal"), "{record}");
        } else {
            let certificate = record["certificate"].as_str().unwrap();
            let again = scratch.run(&["verify", certificate, "--source", file, "--json"]);
            assert_eq!((again.status, again.fields("verdict")), (0, vec![verdict.into()]));
            scratch.run(&["show", certificate]).expect(0, &[verdict]);
        }
        let file = Path::new(file).file_name().unwrap().to_str().unwrap();
        verdicts.insert((file.into(), name.into()), verdict.into());
    }
    verdicts
}

#[test]
fn the_examples() {
    let folder = root().join("examples");
    let found = verdicts(&folder, &core_examples(), "60");
    // Each claim is proved, but for these.
    let others = found.iter().filter(|(_, verdict)| *verdict != "proved");
    let others: Vec<String> = others.map(|((f, n), v)| format!("{f} {n} {v}")).collect();
    let expected = [
        "append-mixed.ters left",
        "clocks.trs clocks",
        "diverge.ters and-swap",
        "effect-handlers.ters eta-v",
        "effect-handlers.ters forget",
        "group-axioms.trs group-axioms",
        "inline.ters inline",
        "lambda-cbv.ters beta",
        "lambda-cbv.ters eta",
        "lambda-computational.ters unit-back",
        "lambda-need.ters assoc-any",
        "lambda-need.ters inline",
        "map-fusion.ters backward",
        "streams.trs streams",
    ];
    assert_eq!(others, expected.map(|claim| format!("{claim} refuted")));
    assert_eq!(found.len(), 49);
}

#[test]
fn every_improvement_claim_gets_its_known_answer() {
    let Some(folder) = shared_cases("ters") else { return };
    let rows = rows(&folder);
    let mut files: Vec<String> = rows.iter().map(|row| row[0].clone()).collect();
    files.dedup();
    let found = verdicts(&folder, &files, "60");
    assert_eq!(found.len(), rows.len());
    for row in &rows {
        let verdict = &found[&(row[0].clone(), row[1].clone())];
        assert_eq!(*verdict, row[3], "{row:?}");
    }
}

#[test]
fn no_confluence_answer_is_wrong() {
    let Some(folder) = shared_cases("confluence") else { return };
    let answers: BTreeMap<String, String> =
        rows(&folder).into_iter().map(|row| (row[0].clone(), row[1].clone())).collect();
    let found = verdicts(&folder, &answers.keys().cloned().collect::<Vec<_>>(), "0.3");
    assert_eq!(found.len(), answers.len());
    for ((file, _), verdict) in &found {
        let wrong = [("YES", "refuted"), ("NO", "proved")];
        assert!(!wrong.contains(&(&answers[file], verdict)), "{file} is {verdict}");
    }
    // The benchmark measures how many are decided. This only keeps the loop from being idle.
    assert!(found.values().filter(|verdict| *verdict != "unknown").count() >= 150);
}
