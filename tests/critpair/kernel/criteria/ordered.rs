//! Ordered rewriting with commutative and associative symbols.

use critpair_certs::{Certificate, CriticalPair, Filter, Order, Stage};

use super::super::{accepted, rejected};
use super::{CYCLE, NONLINEAR, Rules, plain};

const COMMUTES: &str = "p(x, y) -> p(y, x)";
const ASSOCIATES: &str = "p(p(x, y), z) -> p(x, p(y, z))";
const SWAPS: &str = "p(x, p(y, z)) -> p(y, p(x, z))";

fn claim(s: &Rules, order: Order, pairs: impl Into<Vec<CriticalPair>>) -> Certificate {
    s.by([Stage::Ordered { order, pairs: pairs.into() }])
}

/// The claims are true. The proof needs one least term among those that are equal up to the laws.
#[test]
fn total() {
    let reason = "[total] stage 1: the order takes distinct terms for equal";
    let matrices = Order::Matrices { dimension: 1, symbols: vec![] };
    rejected(&claim(&plain(COMMUTES), matrices, []), reason);
    let s = plain(&format!("{COMMUTES}  {ASSOCIATES}  {SWAPS}  h(g(x)) -> x"));
    let mut entries = s.precedence(&[]);
    entries[s.symbol("g") as usize].filter = Filter::Collapse(0);
    rejected(&claim(&s, Order::Lexicographic(entries), []), reason);
    accepted(&claim(&s, s.path_order(), []));
    accepted(&claim(&s, Order::KnuthBendix(s.precedence(&[])), []));
}

/// If p weighs its first argument twice, commuting and swapping sort in opposite directions. Then
/// a + (b + c) and c + (b + a) are both less than their neighbours, and may have different results.
#[test]
fn an_order_keeps_each_argument_once() {
    let (mut rules, mut overlaps) = (format!("{COMMUTES}  {SWAPS}  {ASSOCIATES}"), Vec::new());
    for (number, [x, z, result]) in [(4, ["a", "c", "d"]), (8, ["c", "a", "e"])] {
        let least = format!("h(p({x}, p(b, {z})))");
        rules += &format!("  {least} -> {result}");
        let neighbours = [
            ("1@0", format!("h(p(p(b, {z}), {x}))")),
            ("1@0.1", format!("h(p({x}, p({z}, b)))")),
            ("2@0", format!("h(p(b, p({x}, {z})))")),
        ];
        for (back, (step, term)) in (number + 1..).zip(neighbours) {
            rules += &format!("  {term} -> {least}");
            let outer = format!("{number} {result}");
            let valley = format!("{back} {least}; {outer} |");
            overlaps.push([least.clone(), format!("{step} {term}"), outer, valley]);
        }
    }
    let s = plain(&rules);
    let pairs = overlaps.iter().map(|[peak, inner, outer, v]| s.pair(peak, inner, outer, &[v]));
    let mut entries = s.precedence(&[("p", &[1, 0, 0])]);
    for (name, weight) in [("p", 2), ("a", 1), ("c", 1)] {
        entries[s.symbol(name) as usize].weight = weight;
    }
    let reason = "[well-formed] stage 1: a filter keeps an argument twice";
    rejected(&claim(&s, Order::KnuthBendix(entries), Vec::from_iter(pairs)), reason);
}

#[test]
fn terminating() {
    let s = plain(CYCLE);
    let reason = "[terminating] stage 1: (3): the left side is not greater than the right";
    rejected(&claim(&s, s.path_order(), s.pairs_of_cycle()), reason);
}

#[test]
fn monotone() {
    let s = plain(NONLINEAR);
    let mut entries = s.precedence(&[("s", &[])]);
    entries[s.symbol("c") as usize].rank = 100;
    let reason = "[monotone] stage 1: the order passes over an active argument";
    rejected(&claim(&s, Order::Lexicographic(entries), []), reason);
}

#[test]
fn only_the_laws_are_equations() {
    let with = |law: &str| {
        let s = plain(&format!("c -> p(a, b)  c -> p(b, a)  {law}"));
        claim(&s, s.path_order(), [])
    };
    let reason = "[terminating] stage 1: (3): the left side is not greater than the right";
    for law in ["p(x, x) -> p(x, x)", "p(x, y) -> p(x, y)", &format!("{SWAPS}  {ASSOCIATES}")] {
        rejected(&with(law), reason);
    }
    accepted(&with(COMMUTES));
}

#[test]
fn terms_are_equal_only_up_to_the_laws_that_are_rules() {
    let with = |laws: &str| {
        let s = plain(&format!("c -> p(a, p(b, b))  c -> p(b, p(a, b))  {laws}"));
        claim(&s, s.path_order(), [])
    };
    let reason = "[joinable] stage 1: the critical pair of (2) in (1) at [] is left open";
    for laws in [COMMUTES, ASSOCIATES, "q(x, y) -> q(y, x)"] {
        rejected(&with(laws), reason);
    }
    accepted(&with(&format!("{COMMUTES}  {ASSOCIATES}  {SWAPS}")));
}

#[test]
fn a_join_uses_no_equation() {
    let with = |result: &str, [first, second]: [&str; 2]| {
        let s = plain(&format!("p(a, b) -> c  p(b, a) -> {result}  {COMMUTES}"));
        let pairs = [
            s.pair("p(a, b)", "3 p(b, a)", "1 c", &[first]),
            s.pair("p(b, a)", "3 p(a, b)", &format!("2 {result}"), &[second]),
        ];
        claim(&s, s.path_order(), pairs)
    };
    let reason = "[joinable] stage 1: critical pair 1: it lacks a join of the right form";
    rejected(&with("d", ["3 p(a, b); 1 c |", "3 p(b, a); 2 d |"]), reason);
    let reason = "[join] stage 1: critical pair 1: the two sides end in different terms";
    rejected(&with("d", ["2 d |", "1 c |"]), reason);
    accepted(&with("c", ["2 c |", "1 c |"]));
}
