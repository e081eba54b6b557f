//! `--ghc`.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::{examples, expect_example, module, strict};
use crate::harness::{Scratch, list, shared_cases};
use crate::prerequisites::has;

fn expect_agreement(file: &Path) {
    let summary = |records: Vec<Value>| {
        let one = |record: &Value| {
            let found = ["too-strict", "non-sequential"].map(|verdict| examples(record, verdict));
            format!("{} {found:?}", Value::from_iter(FIELDS.map(|field| record[field].clone())))
        };
        records.iter().map(one).collect::<Vec<_>>()
    };
    const FIELDS: [&str; 6] = ["name", "line", "verdict", "costly", "type", "abstractions"];
    let (builtin, ghc) = (summary(strict(file, &[])), summary(strict(file, &["--ghc"])));
    builtin.iter().zip(&ghc).for_each(|(builtin, ghc)| assert_eq!(builtin, ghc));
    assert!(!ghc.is_empty() && builtin.len() == ghc.len());
}

#[test]
fn ghc_agrees_on_the_shared_modules() {
    let Some(folder) = shared_cases("strictness").filter(|_| has("ghc")) else { return };
    let modules = list(&folder).into_iter().filter(|name| name.ends_with(".hs"));
    modules.for_each(|name| expect_agreement(&folder.join(name)));
}

#[test]
fn ghc_agrees_on_our_modules() {
    if has("ghc") {
        ["Fine.hs", "Eager.hs", "Sets.hs"].iter().for_each(|name| expect_agreement(&module(name)));
    }
}

#[test]
fn library_functions_need_no_module() {
    if !has("ghc") {
        return;
    }
    let names = [
        "Data.List.inits",
        "Data.List.unzip",
        "(Data.Set.insert :: Int -> Data.Set.Set Int -> Data.Set.Set Int)",
    ];
    let outcome = Scratch::new().run(&[&["strict", "--ghc", "--json"], &names[..]].concat());
    assert_eq!(outcome.fields("verdict"), ["no-gap", "too-strict", "no-gap"], "{outcome:?}");
    let example = ["undefined", "undefined", "(undefined, undefined)"];
    expect_example(&outcome.records()[1], "too-strict", example);
}

#[test]
fn ghc_takes_what_the_front_end_does_not_and_has_a_time_limit() {
    if !has("ghc") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "M.hs",
        "module M where\nimport Control.Concurrent\nimport System.IO.Unsafe\n\
         sleep :: Bool -> Bool\nsleep b = unsafePerformIO (threadDelay 1000000000 >> pure b)\n\
         halve :: Double -> [Double]\nhalve x = if x > 1 then [x / 2] else [x]\n",
    );
    let outcome = scratch.run(&["strict", "M.hs", "sleep", "--ghc", "--timeout", "2"]);
    outcome.expect(3, &["sleep: unknown"]);
    let outcome = scratch.run(&["strict", "M.hs", "halve", "--ghc", "--timeout", "1e-9"]);
    outcome.expect(3, &["halve: unknown", "time"]);
    let record = &strict(&scratch.path("M.hs"), &["halve", "--ghc"])[0];
    expect_example(record, "too-strict", ["undefined", "undefined", "[undefined]"]);
    for record in strict(&module("Loops.hs"), &["--ghc", "slow", "down"]) {
        assert_eq!(record["verdict"], "unknown", "{record:#}");
    }
}

#[test]
fn a_missing_ghc_is_a_clear_error() {
    let mut command = Command::new(crate::harness::CRITPAIR);
    command.args(["strict", "--ghc", "Data.List.inits"]).env("PATH", Scratch::new().path(""));
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains("GHC"), "{message}");
}
