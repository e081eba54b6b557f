//! Adding and removing redundant rules.

use critpair_certs::{Certificate, Derived, Stage};

use super::super::{accepted, rejected};
use super::{Rules, plain, with_binders, with_map};

/// The rules of `next`, which has the same symbols, take the place of those of `s`, and are orthogonal.
fn replacing(s: &Rules, next: &Rules, derivations: &[&str], joins: &[&str]) -> Certificate {
    let problem = &next.0.0.problem;
    assert_eq!(problem.signature[..], s.0.0.problem.signature[..problem.signature.len()]);
    let rules = problem.rules.iter().chain(&problem.evaluation).cloned().zip(derivations);
    let rules = rules.map(|(rule, steps)| Derived { rule, steps: s.steps(steps) }).collect();
    let joins = joins.iter().map(|valley| s.valley(valley)).collect();
    s.by([Stage::Redundant { rules, joins }, Stage::Orthogonal])
}

#[test]
fn derived() {
    let (s, next) = (plain("a -> b  a -> c"), plain("a -> b  c -> b"));
    let claim = |steps| replacing(&s, &next, &["1 b", steps], &["1 b |", "1 b | 2 b"]);
    rejected(&claim(""), "[derived] stage 1: (2): the steps do not end in the right side");
    rejected(&claim("1 b"), "[step] stage 1: (2): step 1: not an instance of (1)");
    let (s, joins) = (plain("a -> b  a -> c  c -> b"), ["1 b |", "1 b | 2 b", "2 b |"]);
    accepted(&replacing(&s, &next, &["1 b", "3 b"], &joins));
}

#[test]
fn redundant() {
    let (s, next) = (plain("a -> b  a -> c"), plain("a -> b"));
    let claim = |joins| replacing(&s, &next, &["1 b"], joins);
    let reason = "[redundant] stage 1: (2): the two sides do not join";
    rejected(&claim(&["1 b |"]), reason);
    rejected(&claim(&["1 b |", "1 b |"]), reason);
    rejected(&claim(&["1 b |", "2 c |"]), "[well-formed] stage 1: step 1: there is no rule 1");

    let s = plain("a -> b  a -> b");
    accepted(&replacing(&s, &next, &["1 b"], &["1 b |"; 2]));
    // The claim is true.
    let reason = "[well-formed] stage 1: there are more joins than rules";
    rejected(&replacing(&s, &next, &["1 b"], &["1 b |"; 3]), reason);
}

#[test]
fn derivations_and_joins_take_active_steps() {
    let fault = "step 1: the redex is not in an evaluation context";
    let joining = |map: &str| {
        let s = with_map(map, "a -> b  c -> g(a)  c -> g(b)");
        let joins = ["1 b |", "2 g(b) | 1@0 g(b)", "2 g(b) |"];
        replacing(&s, &with_map(map, "a -> b  c -> g(b)"), &["1 b", "3 g(b)"], &joins)
    };
    rejected(&joining("(g)"), &format!("[step] stage 1: {fault}"));
    accepted(&joining("(g 1)"));
    let deriving = |map: &str| {
        let s = with_map(map, "a -> b  c -> g(a)  c -> g(b)");
        let next = with_map(map, "a -> b  c -> g(b)  g(a) -> g(b)");
        let joins = ["1 b |", "2 g(b) | 3 g(b)", "2 g(b) |"];
        replacing(&s, &next, &["1 b", "3 g(b)", "1@0 g(b)"], &joins)
    };
    rejected(&deriving("(g)"), &format!("[step] stage 1: (3): {fault}"));
    accepted(&deriving("(g 1)"));
}

#[test]
fn a_metavariable_may_mention_its_parameters() {
    let claim = |second: &str| {
        let s = with_binders(&["lam(v. x) -> a", second, "lam(v. v) -> b"]);
        let next = with_binders(&["lam(v. x) -> a", "lam(v. v) -> b"]);
        replacing(&s, &next, &["1 a", "3 b"], &["1 a |", "1 a |", "2 b |"])
    };
    rejected(&claim("lam(v. F[v]) -> a"), "[step] stage 1: step 1: not an instance of (1)");
    accepted(&claim("lam(v. g(M)) -> a"));
}
