//! `critpair test` in the relation that the file means.

use super::{scratch, text};
use crate::harness::{Outcome, Scratch};

fn test(text: &str) -> Outcome {
    let scratch = Scratch::new();
    scratch.write("a.trs", text);
    let outcome = scratch.run(&["test", "a.trs", "--seed", "1", "--tests", "2000", "--jobs", "1"]);
    if outcome.status == 1 {
        let verified =
            scratch.run(&["verify", "critpair-out/a.confluence.cert", "--source", "a.trs"]);
        verified.expect(0, &["refuted"]);
    }
    outcome
}

#[test]
fn steps_happen_in_active_arguments_only() {
    test(&text("quote.trs")).expect(1, &["refuted", "quote(now)", "quote(later)"]);
    test(&text("quote.trs").replace("(quote)", "")).expect(0, &["passed"]);
    let overlap = |map: &str| format!("(REPLACEMENT-MAP (f {map})) (RULES f(a, a) -> c  a -> b)");
    test(&overlap("")).expect(0, &["passed"]);
    test(&overlap("2")).expect(1, &["refuted", "f(a, b)"]);
}

#[test]
fn a_fork_under_a_binder_is_certified() {
    test(&text("empty-sum.trs")).expect(1, &["refuted", "sum(none, x. one)"]);
    test(&text("let-pairs.trs")).expect(0, &["passed"]);
    let under = |rules: &str| {
        let symbols = "a : o  b : o  s : o -> o  g : (o -> o) -> (o -> o) -> o";
        format!("(FUN {symbols}) (VAR x : o  X : o  F : o -> o) (RULES {rules})")
    };
    test(&under(r"g (\x. s x) F -> a, s X -> X")).expect(1, &["refuted"]);
    test(&under(r"g (\x. X) F -> a, g (\x. x) F -> b")).expect(0, &["passed"]);
    test(&under(r"g F F -> a, g (\x. x) s -> b")).expect(0, &["passed"]);
    test(&under(r"g F F -> a, g s s -> b")).expect(1, &["refuted"]);
}

#[test]
fn a_term_without_a_type_is_not_tested() {
    let term = ["test", "empty-sum.trs", "--term", "sum(none, i. i)"];
    scratch().run(&term).expect(2, &["the term has no type"]);
}
