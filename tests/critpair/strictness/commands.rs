//! Output, exit status and bad input.

use crate::harness::{Scratch, example};

fn pipeline() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Pipeline.hs", example("strictness/Pipeline.hs"));
    scratch
}

#[test]
fn only_a_function_that_is_too_strict_fails_the_run() {
    let scratch = pipeline();
    let parts = ["Pipeline.hs: 6 functions: 2 no-gap, 1 non-sequential, 3 too-strict"];
    scratch.run(&["strict", "Pipeline.hs"]).expect(1, &parts);
    scratch.run(&["strict", "Pipeline.hs", "both", "stutter", "&&"]).expect(0, &["(&&): non-seq"]);
    scratch
        .run(&["strict", "Pipeline.hs", "mirror"])
        .expect(1, &["too-strict, costly", "second pass"]);
    scratch
        .run(&["strict", "Pipeline.hs", "total", "--timeout", "1e-9"])
        .expect(3, &["time ran out"]);
}

#[test]
fn the_output_does_not_depend_on_the_number_of_jobs() {
    let scratch = pipeline();
    let witnesses = |jobs| {
        let records = scratch.run(&["strict", "Pipeline.hs", "--json", "--jobs", jobs]).records();
        records
            .iter()
            .map(|record| ["name", "witness", "inputs"].map(|f| record[f].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(witnesses("1"), witnesses("4"));
}

#[test]
fn bad_input_is_refused_and_the_rest_is_still_tested() {
    let scratch = pipeline();
    scratch.write("Broken.hs", "f x = x\n{- open\n");
    scratch.write("Unread.hs", "f x = (x\n");
    scratch.write("Effect.hs", "f :: Int -> IO ()\nf = print\n");
    scratch
        .run(&["strict", "Pipeline.hs", "absent", "both"])
        .expect(2, &["`absent`", "both: non-seq"]);
    scratch.run(&["strict", "Broken.hs"]).expect(2, &["Broken.hs:"]);
    scratch.run(&["strict", "Unread.hs"]).expect(3, &["Unread.hs:1:1: syntax error"]);
    scratch.run(&["strict", "Absent.hs"]).expect(2, &["Absent.hs: error: cannot read"]);
    scratch.run(&["strict", "Data.List.inits"]).expect(2, &["add --ghc"]);
    scratch.run(&["strict", "Pipeline.hs", "--depth", "0"]).expect(2, &["--depth"]);
    scratch.run(&["strict", "Effect.hs"]).expect(3, &["f: unknown"]);
    let outcome = scratch.run(&["strict", "Pipeline.hs", "f\u{1b}[31m"]);
    assert!(outcome.status == 2 && !outcome.err.contains('\u{1b}'), "{outcome:?}");
}
