//! What is found, and what is not.

use super::{all, examples, expect_example, module, named, strict};
use crate::harness::Scratch;

#[test]
fn completions_that_are_hard_to_find_raise_no_false_alarm() {
    let records = strict(&module("Fine.hs"), &[]);
    assert_eq!(records.len(), 19);
    for record in records {
        assert!(
            record["verdict"] == "no-gap" || record["verdict"] == "non-sequential",
            "{record:#}"
        );
    }
}

#[test]
fn each_way_to_be_too_strict_is_found_at_its_site() {
    let records = strict(&module("Eager.hs"), &[]);
    for (name, input, proposed, construct, text) in [
        ("wrap", "undefined", "Just undefined", "seq", "seq"),
        ("pair", "undefined 0", "(undefined, 0)", "bang", "!x"),
        ("swap", "undefined", "(undefined, undefined)", "pattern", "(x, y)"),
        ("mapEager", "(\\_ -> 0) (0 : undefined)", "0 : undefined", "pattern", "[]"),
        ("takeLate", "1 (0 : undefined)", "[0]", "pattern", "[]"),
        ("third", "False False undefined", "False", "seq", "seq"),
        ("flatten", "(Node Leaf 0 undefined)", "0 : undefined", "pattern", "Leaf"),
        ("tick", "undefined", "(undefined, undefined)", "call", "<"),
    ] {
        let record = named(&records, name);
        let current = if name == "takeLate" { "0 : undefined" } else { "undefined" };
        expect_example(record, "too-strict", [input, current, proposed]);
        let site = all(&record["findings"][0], "sites").last().unwrap();
        assert_eq!([&site["construct"], &site["text"]], [construct, text], "{name}");
        assert_eq!(record["costly"], false, "{name}");
    }
    assert!(records.iter().all(|record| record["verdict"] == "too-strict"));

    // Infinite results are cut off.
    let [_, _, ones] = examples(named(&records, "ones"), "too-strict")[0];
    assert!(ones.starts_with("1 : 1 : 1") && ones.ends_with('…'), "{ones}");

    for (name, reason) in [("times", "particular numbers"), ("backwards", "second pass")] {
        let record = named(&records, name);
        assert_eq!(record["costly"], true, "{record:#}");
        assert!(record["reason"].as_str().unwrap().contains(reason));
    }
}

#[test]
fn a_proposal_is_sequential_just_if_no_other_input_suffers() {
    let scratch = Scratch::new();
    scratch.write(
        "M.hs",
        "both a b = a && b\n\
         eager a b = a `seq` b `seq` (a && b)\n\
         late a b c = if a then b else c :: Bool\n",
    );
    let records = strict(&scratch.path("M.hs"), &[]);
    expect_example(&records[0], "non-sequential", ["undefined False", "undefined", "False"]);
    // It is strict in both, so it can become lazier in either.
    expect_example(&records[1], "too-strict", ["undefined False", "undefined", "False"]);
    expect_example(&records[1], "too-strict", ["False undefined", "undefined", "False"]);
    expect_example(&records[2], "non-sequential", ["undefined False False", "undefined", "False"]);
}

#[test]
fn running_out_of_fuel_is_never_taken_for_undefined() {
    let records = strict(&module("Loops.hs"), &[]);
    assert_eq!(records.len(), 3);
    for record in records {
        assert_eq!(record["verdict"], "unknown", "{record:#}");
        assert!(record["reason"].as_str().unwrap().contains("fuel"));
    }
}

#[test]
fn abstract_values_are_built_and_viewed_through_exports() {
    let records = strict(&module("Sets.hs"), &["insert", "union", "toList", "halves"]);
    // A set cannot be partial, so `undefined : undefined` is no proposal for one.
    for name in ["insert", "union", "toList"] {
        assert_eq!(named(&records, name)["verdict"], "no-gap", "{name}");
    }
    let sentence = "Set is built with empty, insert, union and is seen through toList";
    assert_eq!(records[0]["abstractions"][0], sentence);
    let input = "(fromJust (positive 1)) undefined";
    expect_example(named(&records, "halves"), "too-strict", [input, "undefined", "10 : undefined"]);
}

#[test]
fn the_depth_limits_the_inputs() {
    let scratch = Scratch::new();
    scratch.write("M.hs", "f :: [a] -> Bool\nf (_:_:_:_:_:_:_:xs) = xs `seq` True\nf _ = False\n");
    let verdict = |depth| strict(&scratch.path("M.hs"), &["--depth", depth])[0]["verdict"].clone();
    assert_eq!([verdict("6"), verdict("7")], ["no-gap", "too-strict"]);
}
