//! The search for confluence reaches each method, with one certificate on any number of threads.

use std::num::NonZeroUsize;

use critpair_certs::{Certificate, Claim, Question};
use critpair_proofs::text;
use critpair_prover::decide_in_parallel;

use crate::harness::{Scratch, parse};

/// The stages of the proof, or else its one method.
fn methods(source: &str, claim: Option<Claim>) -> String {
    let document = parse(source);
    let [alone, together]: [Certificate; 2] = [1, 3].map(|threads| {
        let (claim, threads) =
            (claim.unwrap_or_else(|| document.claims[0]), NonZeroUsize::new(threads).unwrap());
        let outcome = decide_in_parallel(&document.problem, claim, None, threads);
        outcome.unwrap_or_else(|unknown| panic!("{source}: {unknown:?}")).certificate().clone()
    });
    assert_eq!(alone, together, "{source}");
    let stages = text::criteria(&alone.proof);
    if stages.is_empty() { text::method(&alone.proof).into() } else { stages.join(" ") }
}

#[track_caller]
fn each(template: &str, claim: Option<Claim>, cases: &[(&str, &str)]) {
    let found =
        cases.iter().map(|&(rules, _)| (rules, methods(&template.replace('…', rules), claim)));
    let expected = cases.iter().map(|&(rules, method)| (rules, method.to_string()));
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn the_basic_methods() {
    let cases = [
        ("", "orthogonal"),
        ("or(t, x) -> t  or(x, t) -> t  loop -> loop", "orthogonal"),
        ("eq(x, x) -> t  eq(s(x), s(y)) -> eq(x, y)", "knuth-bendix"),
        // This one terminates only if the second argument is compared first.
        ("f(x, s(y)) -> f(s(x), y)  e(x, x) -> x", "knuth-bendix"),
        ("f(x, y) -> f(y, x)  f(f(x, y), z) -> f(x, f(y, z))", "strongly-closed"),
        ("a -> b  b -> a  a -> c  b -> c", "strongly-closed"),
        // Locally confluent.
        ("a -> b  b -> a  a -> c  b -> d", "normal-forms"),
        // Huet's system: no critical pairs, but not left-linear.
        ("f(x, x) -> a  f(x, g(x)) -> b  c -> g(c)", "normal-forms"),
        // A variable only on the right makes a rule overlap with itself.
        ("a -> f(x)", "normal-forms"),
        ("a -> f(x)  f(x) -> b", "strongly-closed"),
        ("a -> f(b)  a -> g(b)  b -> b", "tcap"),
        ("a -> b  a -> c  b -> b  c -> c", "automaton"),
    ];
    each("(VAR x y z) (RULES …)", None, &cases);
}

#[test]
fn the_methods_in_stages() {
    let cases = [
        ("f(x, x) -> f(x, x)", "redundant-rules knuth-bendix"),
        (
            "f(a, a) -> f(b, b)  a -> b  d(x) -> p(x, x)  f(a, b) -> f(b, b)  f(b, a) -> f(b, b)  w -> w",
            "development-closed",
        ),
        // No path order shows that this terminates.
        ("f(f(x)) -> f(g(f(x)))  e(x, x) -> x", "knuth-bendix"),
        (
            "m(s(x), y) -> s(m(x, y))  m(x, y) -> m(y, x)  m(m(x, y), z) -> m(x, m(y, z))  twice(x) -> m(x, x)",
            "redundant-rules ordered-rewriting",
        ),
        (
            "same(x, x) -> t  same(x, y) -> same(y, x)  same(s(x), s(y)) -> same(x, y)",
            "redundant-rules ordered-rewriting",
        ),
        (
            "n -> c(n)  t(c(x)) -> x  d(x) -> p(x, x)  i(t(n)) -> t(t(c(i(c(n)))))  i(c(x)) -> c(i(x))",
            "rule-labelling",
        ),
        ("g(b) -> b  b -> f(b, f(b, b))  f(x, b) -> x", "critical-pair-system orthogonal"),
        ("a -> l(n)  a -> r(n)  l(x) -> r(u(x))  r(x) -> l(u(x))", "approximation"),
    ];
    each("(VAR x y z) (RULES …)", None, &cases);
}

#[test]
fn a_replacement_map_changes_the_answer() {
    let cases = [
        // The overlap is frozen.
        ("f(frozen(a)) -> c  a -> b  w -> w", "orthogonal"),
        // A step in x is lost when x is frozen.
        ("f(x) -> frozen(x)  a -> b", "normal-forms"),
        ("f(x) -> frozen(x)  frozen(x) -> g(x)  a -> b", "knuth-bendix"),
        // It terminates only because of the map.
        ("a -> frozen(a)  e(x, x) -> frozen(b)", "knuth-bendix"),
    ];
    each("(VAR x) (REPLACEMENT-MAP (frozen)) (RULES …)", None, &cases);
}

#[test]
fn evaluation_in_plain_contexts_has_the_same_criteria() {
    let cases = [("(r) a -> b\n (s) a -> f(a)\n (t) f(M) -> b", "strongly-closed")];
    let template =
        "syntax t ::= a | b | f(t)\nvalues V ::= b\ncontexts E ::= □ | f(E)\nevaluation\n …";
    each(template, Some(Claim::Evaluation(Question::Confluence)), &cases);
}

#[test]
fn rules_with_binders() {
    const BETA: &str = "(beta) ap(lam(x. M[x]), N) -> M[N]\n";
    let eta = format!("{BETA} (eta) lam(x. ap(M, x)) -> M");
    let erasing = format!("{BETA} (drop) lam(x. ap(M, x)) -> a");
    let cases = [
        (&eta[..], "orthogonal"),
        (&erasing, "normal-forms"),
        (
            "(r) lam(x. ap(a, ap(x, a))) -> lam(x. ap(b, ap(x, b)))\n (s) a -> b",
            "development-closed",
        ),
        // Only an instance of M that uses its argument tells the two sides apart.
        ("(r) lam(x. M[x]) -> M[a]\n (s) lam(x. M[x]) -> M[b]", "normal-forms"),
    ];
    each("syntax t ::= var | a | b | ap(t, t) | lam(x. t)\nrules\n …", None, &cases);
}

#[test]
fn an_unknown_says_what_each_criterion_lacks() {
    let scratch = Scratch::new();
    scratch.write("a.trs", "(VAR x) (RULES same(x, x) -> t  n -> s(n))");
    let parts = ["open [linear]", "open [left-linear]", "open [terminating]"];
    scratch.run(&["check", "a.trs", "--timeout", "1"]).expect(3, &parts);
}
