//! Termination, and the claims about evaluation as a whole: each technique from end to end.

mod evaluation;
mod naive;
mod orders;
mod soundness;

use std::num::NonZeroUsize;

use critpair_certs::{Filter, Measure, Order, Proof, Question, Termination};

use crate::harness::{Scratch, parse};

/// The accepted proof or refutation of termination.
#[track_caller]
fn decide(text: &str) -> Proof {
    let document = parse(text);
    let claim = document.claim(Question::Termination).unwrap();
    let theorem = critpair_prover::decide(&document.problem, claim, None);
    theorem.unwrap_or_else(|unknown| panic!("{unknown:?}\n{text}")).certificate().proof.clone()
}

fn cops(rules: &str) -> String {
    format!("(VAR x y z) (RULES {rules})")
}

fn family(order: &Order) -> String {
    let collapses = |all: &[critpair_certs::Precedence]| {
        all.iter().any(|entry| matches!(entry.filter, Filter::Collapse(_)))
    };
    match order {
        Order::Lexicographic(all) if collapses(all) => "lpo, collapsing".into(),
        Order::Lexicographic(_) => "lpo".into(),
        Order::KnuthBendix(_) => "kbo".into(),
        Order::Matrices { dimension, .. } => format!("dimension {dimension}"),
    }
}

fn techniques(proof: &Termination) -> Vec<String> {
    let removals = proof.removals.iter().map(|r| format!("removal by {}", family(&r.order)));
    let cuts = proof.cuts.iter().map(|cut| match &cut.measure {
        Measure::Subterm(_) => "cut by subterms".into(),
        Measure::Order(order) => format!("cut by {}", family(order)),
    });
    removals.chain(cuts).collect()
}

#[track_caller]
fn proved_by(text: &str, technique: &str) {
    let Proof::Termination(proof) = decide(text) else { panic!("{text} has a loop") };
    let used = techniques(&proof);
    assert!(used.iter().any(|name| name.starts_with(technique)), "{used:?}\n{text}");
}

#[track_caller]
fn refuted(text: &str) {
    assert!(matches!(decide(text), Proof::Loop(_)), "{text}");
}

const DIVISION: &str = "less(x, 0) -> x  less(s(x), s(y)) -> less(x, y)  \
                        over(0, s(y)) -> 0  over(s(x), s(y)) -> s(over(less(x, y), s(y)))";

#[test]
fn rules_are_removed() {
    proved_by(&cops("f(f(x)) -> x"), "removal by dimension 1");
    proved_by(
        &cops("a(s(x), s(y)) -> a(x, a(s(x), y))  a(s(x), 0) -> a(x, s(0))"),
        "removal by lpo",
    );
    // The second argument has to be compared first.
    proved_by(
        &cops("a(s(y), s(x)) -> a(a(y, s(x)), x)  a(0, s(x)) -> a(s(0), x)"),
        "removal by lpo",
    );
}

#[test]
fn dependency_pairs_are_cut() {
    proved_by(&cops(DIVISION), "cut by subterms");
    proved_by(&cops(DIVISION), "cut by dimension 1");
    assert_eq!(decide(&cops("f(f(x)) -> f(g(f(x)))")), Proof::Termination(Termination::default()));
}

#[test]
fn strict_rules_terminate_relative_to_weak_ones() {
    let commutative = "p(x, y) ->= p(y, x)  p(p(x, y), z) ->= p(x, p(y, z))";
    proved_by(&cops(&format!("p(0, x) -> x  {commutative}")), "removal by dimension 1");
    proved_by(&cops("p(s(x), y) -> s(p(x, y))  p(x, y) ->= p(y, x)"), "removal by dimension 1");
    proved_by(&cops("f(f(x)) -> f(g(f(x)))  g(x) ->= g(g(x))"), "removal by dimension 2");
    refuted(&cops(&format!("p(s(x), y) -> p(x, s(y))  {commutative}")));
    // The strict step lies beside the place where the term comes back.
    refuted(&cops("a -> b  c ->= h(a, c)"));
}

#[test]
fn a_replacement_map_decides() {
    let stream = "(RULES from(x) -> cons(x, from(s(x)))  head(cons(x, y)) -> x)";
    proved_by(&format!("(VAR x y) (REPLACEMENT-MAP (cons 1)) {stream}"), "removal");
    refuted(&format!("(VAR x y) (REPLACEMENT-MAP (cons 2)) {stream}"));
    refuted("(VAR x) (REPLACEMENT-MAP (f)) (RULES a -> f(a)  f(x) -> x)");
    let rules = cops(&format!("{DIVISION}  a(s(x), s(y)) -> a(x, a(s(x), y))  a(0, y) -> s(s(y))"));
    proved_by(&format!("(REPLACEMENT-MAP (over 1)) {rules}"), "cut");
}

#[test]
fn loops_are_found() {
    for rules in [
        "f(x) -> g(f(s(x)))",
        "f(a) -> g(x)",
        "f(x, s(y)) -> f(s(x), x)",
        "f(s(x)) -> g(x)  g(x) -> h(s(x))  h(x) -> f(x)",
        "f(a, b, x) -> f(x, x, x)  g(x, y) -> x  g(x, y) -> y",
        "f(a, b, x) -> f(x, x, x)  c -> a  c -> b",
        "a(b(x)) -> b(b(a(a(x))))",
    ] {
        refuted(&cops(rules));
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_certificate() {
    for text in [cops(DIVISION), cops("a(b(x)) -> b(b(a(a(x))))")] {
        let document = parse(&text);
        let (claim, threads) = (document.claim(Question::Termination), NonZeroUsize::new(4));
        let theorem = critpair_prover::decide_in_parallel(
            &document.problem,
            claim.unwrap(),
            None,
            threads.unwrap(),
        );
        assert_eq!(theorem.unwrap().certificate().proof, decide(&text));
    }
}

#[test]
fn the_command_writes_certificates_that_verify() {
    let scratch = Scratch::new();
    scratch.write("yes.trs", cops(DIVISION));
    scratch.write("no.trs", cops("f(x) -> f(s(x))"));
    let outcome = scratch.run(&["check", "yes.trs", "no.trs", "--claim", "termination", "--json"]);
    assert_eq!(outcome.fields("verdict"), ["proved", "refuted"]);
    assert_eq!(outcome.fields("method"), ["dependency-pairs", "loop"]);
    for (certificate, source) in outcome.fields("certificate").iter().zip(["yes.trs", "no.trs"]) {
        scratch.run(&["verify", certificate, "--source", source]).expect(0, &["terminate"]);
    }
}

#[test]
fn an_open_claim_names_the_calls_that_are_left() {
    let scratch = Scratch::new();
    // These rules terminate, since `a` and `b` have no common reduct.
    scratch.write("open.trs", cops("g(g(x)) -> x  f(x, x) -> f(a, b)  a -> c"));
    let outcome = scratch.run(&["check", "open.trs", "--claim", "termination"]);
    outcome.expect(
        3,
        &["open [decreasing]", "increases: (2), (3)", "open [terminating]", "`f(a, b)` in (2)"],
    );
}
