//! Folders as input, runs that go on where another stopped, and shards.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::harness::{CRITPAIR, Outcome, Scratch, example};
use crate::prerequisites::has;

/// Five claims: one in each of three files, and two in a fourth.
fn batch() -> Scratch {
    let scratch = Scratch::new();
    for name in ["append.ters", "inline.ters", "streams.trs"] {
        scratch.write(&format!("in/{name}"), example(name));
    }
    scratch.write("in/deep/er/a.TRS", "(RULES a -> b)");
    scratch.write("in/notes.txt", "no source");
    scratch.write("in/.hidden/a.trs", "no source");
    scratch.write("in/claimless.ters", "syntax t ::= a");
    scratch
}

fn reused(outcome: &Outcome) -> Vec<bool> {
    outcome.records().iter().map(|record| record["reused"] == true).collect()
}

#[test]
fn a_folder_gives_its_sources_in_order() {
    let scratch = batch();
    let outcome = scratch.run(&["check", "in", "--json"]);
    assert_eq!((outcome.status, &outcome.err[..]), (1, ""));
    let files = ["append.ters", "deep/er/a.TRS", "inline.ters", "inline.ters", "streams.trs"];
    assert_eq!(outcome.fields("file"), files.map(|file| format!("in/{file}")));
    assert!(scratch.run(&["check", "in"]).out.ends_with("\n5 claims: 3 proved, 2 refuted\n"));
    let verified = scratch.run(&["verify", "critpair-out"]).out;
    assert!(verified.ends_with("\ncritpair-out: the kernel accepted 5 certificates.\n"));
    scratch.write("empty/notes.txt", "");
    scratch.run(&["check", "empty"]).expect(2, &["nothing to check"]);
}

#[test]
fn test_and_strict_take_folders_too() {
    let scratch = batch();
    scratch.write("in/deep/M.hs", "module M where\ndeep :: Bool -> Bool\ndeep b = not b\n");
    let tested = scratch.run(&["test", "in", "--tests", "20", "--seed", "1", "--json"]);
    assert_eq!(tested.fields("file"), ["in/deep/er/a.TRS", "in/streams.trs"]);
    scratch.run(&["test", "in", "--dot", "a.dot"]).expect(2, &["--dot is for one file"]);
    scratch.write("deep/N.hs", "module N where");
    scratch.run(&["test", "deep"]).expect(2, &["no file in that folder"]);
    let analysed = scratch.run(&["strict", "in", "deep", "--json"]);
    assert_eq!([analysed.fields("file"), analysed.fields("name")], [["in/deep/M.hs"], ["deep"]]);
}

#[test]
fn a_second_run_searches_only_where_no_certificate_holds() {
    let scratch = batch();
    let check = |more: &[&str]| scratch.run(&[&["check", "in", "--json"], more].concat());
    let first = check(&[]);
    assert_eq!(reused(&first), [false; 5]);
    assert_eq!(reused(&check(&["--timeout", "0.000001"])), [true; 5]);
    assert_eq!(reused(&check(&["--fresh"])), [false; 5]);

    let paths = first.fields("certificate");
    scratch.write(&paths[0], &scratch.read(&paths[0])[..80]);
    scratch.write("in/deep/er/a.TRS", "(RULES a -> b  a -> c)");
    // A valid certificate, but of the file's other claim.
    scratch.write(&paths[2], scratch.read(&paths[3]));
    let again = check(&[]);
    assert_eq!(reused(&again), [false, false, false, true, true]);
    assert_eq!(again.fields("verdict"), ["proved", "refuted", "refuted", "proved", "refuted"]);
}

#[test]
fn a_haskell_rule_is_searched_again_when_a_definition_changes() {
    let scratch = Scratch::new();
    let check = |body: &str| {
        let rule = "{-# RULES \"r\" forall x. f x = x #-}";
        scratch.write("M.hs", format!("module M where\nf :: Bool -> Bool\nf x = {body}\n{rule}\n"));
        let outcome = scratch.run(&["check", "M.hs", "--claim", "preserves", "--json"]);
        (outcome.fields("verdict").concat(), reused(&outcome)[0])
    };
    assert_eq!(check("x"), ("proved".into(), false));
    assert_eq!(check("x"), ("proved".into(), true));
    assert_eq!(check("not x"), ("refuted".into(), false));
}

#[test]
fn each_claim_falls_to_one_shard() {
    let scratch = batch();
    let claims = |more: &[&str]| {
        let outcome = scratch.run(&[&["check", "in", "--json"], more].concat());
        assert!(outcome.status < 2, "{outcome:?}");
        outcome.fields("certificate")
    };
    let mut whole = claims(&[]);
    whole.sort();
    for of in [2, 5, 9] {
        let shards = (1..=of).flat_map(|number| claims(&["--shard", &format!("{number}/{of}")]));
        let mut parts: Vec<_> = shards.collect();
        parts.sort();
        assert_eq!(parts, whole);
    }
    for bad in ["0/2", "3/2", "1/0", "1", "a/b"] {
        scratch.run(&["check", "in", "--shard", bad]).expect(2, &["expected I/N"]);
    }
}

#[test]
fn shards_under_gnu_parallel_merge_into_the_report_of_one_run() {
    if !has("parallel") {
        return;
    }
    let scratch = batch();
    scratch.run(&["check", "in", "--out", "whole"]);
    scratch.shell("HOME=$PWD parallel -j3 critpair check in --shard {}/3 --out part{} ::: 1 2 3");
    scratch.shell("HOME=$PWD parallel -j3 critpair check in --shard {}/3 --out shared ::: 1 2 3");
    let report = |folders: &str| {
        scratch.shell(&format!("critpair report {folders} --out r.html")).expect(0, &["5 claims"]);
        scratch.text("r.html")
    };
    assert!(report("part3 part1 part2") == report("whole"));
    assert!(report("shared") == report("whole"));
    let warning = |folders| scratch.shell(&format!("critpair report {folders} --out r.html")).err;
    assert_eq!(warning("part?"), "");
    let short = warning("part1 part3");
    assert!(short.contains("only 2 of 3 shards") && short.contains("is 2/3"), "{short}");
    scratch.run(&["check", "in", "--out", "part1"]);
    assert_eq!(warning("part1"), "");
}

#[test]
fn the_shards_of_a_test_run_share_out_its_tests() {
    if !has("parallel") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("a.trs", "(VAR x y) (RULES add(z, y) -> y  add(s(x), y) -> s(add(x, y)))");
    let test = "critpair test a.trs --seed 5 --tests 1000 --json";
    let whole = scratch.shell(test).records();
    let line = format!("HOME=$PWD parallel {test} --shard {{}}/3 --out part{{}} ::: 1 2 3");
    let parts = scratch.shell(&line).records();
    for field in ["/tests", "/fired/1", "/fired/2"] {
        let sum = |records: &[serde_json::Value]| -> u64 {
            records.iter().map(|r| r.pointer(field).unwrap().as_u64().unwrap()).sum()
        };
        assert_eq!(sum(&parts), sum(&whole), "{field}");
    }
    scratch.shell("critpair report part? --out r.html").expect(0, &["1 claim: 1 passed"]);
    assert!(scratch.text("r.html").contains("1000 tests passed, in 3 of 3 shards."));
    scratch.shell("critpair report part1 part3 --out r.html");
    assert!(scratch.text("r.html").contains("667 tests passed, in 2 of 3 shards."));
    scratch.run(&["test", "a.trs", "--shard", "1/2"]).expect(2, &["--seed"]);
}

#[test]
#[cfg(unix)]
fn what_an_interrupted_run_wrote_is_whole() {
    // critpair handles no signal, so TERM does what Ctrl-C does. A background job would ignore INT.
    for signal in ["TERM", "KILL"] {
        let scratch = Scratch::new();
        // The records overfill the pipe, so the run cannot end before the signal.
        let folder = "f".repeat(250);
        for number in 0..300 {
            scratch.write(&format!("in/{folder}/{number}.trs"), format!("(RULES a -> b{number})"));
        }
        let mut command = Command::new(CRITPAIR);
        command.args(["check", "in", "--json"]).current_dir(scratch.path(""));
        let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut records = BufReader::with_capacity(1, run.stdout.take().unwrap()).lines();
        assert_eq!(records.by_ref().take(20).count(), 20);
        scratch.shell(&format!("kill -{signal} {}", run.id())).expect(0, &[]);
        assert!(!run.wait().unwrap().success());

        scratch.run(&["verify", "critpair-out"]).expect(0, &[]);
        let skipped = reused(&scratch.run(&["check", "in", "--json"]));
        assert!(skipped[..20] == [true; 20] && !skipped[299]);
        scratch.run(&["report", "critpair-out", "--out", "r.html"]).expect(0, &["300 proved"]);
    }
}

/// A limit on the size of files makes a write fail part way, as a full disk does.
#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_no_part_of_a_file() {
    let scratch = Scratch::with_examples(&["streams.trs"]);
    let cramped = |line: &str| scratch.shell(&format!("trap '' XFSZ; ulimit -f 1; {line}"));
    let long = format!("(RULES {} -> b)", ["a", "c", "d"].map(|s| s.repeat(400)).join(" -> b  "));
    scratch.write("long.trs", long);
    cramped("critpair check streams.trs long.trs").expect(2, &["cannot write a certificate"]);
    assert_eq!(scratch.list("critpair-out"), ["streams.confluence.cert"]);
    scratch.run(&["report", "critpair-out", "--out", "r.html"]).expect(0, &["1 refuted"]);
    let before = (scratch.tree(""), scratch.read("r.html"));
    cramped("critpair report critpair-out --out r.html").expect(2, &["cannot write the file"]);
    assert!((scratch.tree(""), scratch.read("r.html")) == before);
}
