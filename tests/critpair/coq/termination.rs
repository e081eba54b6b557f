//! Proofs of termination and loops: Coq accepts each kind, and finds each hypothesis that fails.

use critpair_certs::{
    Certificate, Claim, Cut, Filter, Interpretation, Loop, Measure, Order, Proof, Removal,
    Termination,
};

use super::written::{C, F, G, H, MARK, at, claiming, holds, lacks_in, precedence, term};
use super::{Export, installed};
use crate::harness::parse;

fn about(claim: Claim, rules: &str, proof: Proof) -> Certificate {
    Certificate { claim, ..claiming(rules, proof) }
}

/// The first rule is removed.
fn removing(order: Order) -> Proof {
    Proof::Termination(Termination {
        removals: vec![Removal { order, rules: vec![0] }],
        cuts: vec![],
    })
}

/// These calls of the first rule are cut.
fn cutting(measure: Measure, calls: &[&[u32]]) -> Proof {
    let pairs = calls.iter().map(|&position| (0, position.into())).collect();
    Proof::Termination(Termination { removals: vec![], cuts: vec![Cut { measure, pairs }] })
}

/// A symbol, its matrices and its constant.
type Function<'a> = (u32, &'a [&'a [u32]], &'a [u32]);

fn matrices(dimension: u32, functions: &[Function]) -> Order {
    let function = |&(symbol, matrices, constant): &Function| Interpretation {
        symbol,
        matrices: matrices.iter().map(|&matrix| matrix.into()).collect(),
        constant: constant.into(),
    };
    Order::Matrices { dimension, symbols: functions.iter().map(function).collect() }
}

fn keep(places: &[u32]) -> Filter {
    Filter::Keep(places.into())
}

#[test]
fn matrices_remove_rules() {
    let with = |f: &[u32], g: &[u32]| {
        let order = matrices(2, &[(F, &[f], &[0, 1]), (G, &[g], &[0, 0])]);
        about(Claim::Termination, "f(f(x)) -> f(g(f(x)))", removing(order))
    };
    holds(&with(&[1, 1, 0, 0], &[1, 0, 0, 0]));
    lacks_in("monotone", &with(&[1, 1, 0, 0], &[0, 0, 0, 0]));
    lacks_in("decreasing", &with(&[1, 1, 0, 0], &[1, 0, 0, 1]));
}

#[test]
fn weights_remove_rules() {
    let with = |rules, places_of_h| {
        let mut entries = vec![precedence(F, 0, keep(&[0])), precedence(G, 1, keep(&[0]))];
        entries.push(precedence(H, 0, keep(places_of_h)));
        entries[0].weight = 1;
        about(Claim::Termination, rules, removing(Order::KnuthBendix(entries)))
    };
    holds(&with("f(g(x)) -> g(g(x))", &[0, 1]));
    lacks_in("decreasing", &with("f(g(x)) -> h(x, x)", &[0, 1]));
    lacks_in("monotone", &with("f(g(x)) -> h(x, x)", &[0]));
}

#[test]
fn relative_termination() {
    let with = |rules| {
        let order = matrices(1, &[(F, &[&[1]], &[1]), (H, &[&[1], &[1]], &[0])]);
        about(Claim::RelativeTermination(1), rules, removing(order))
    };
    let certificate = with("f(x) -> x  h(x, y) -> h(y, x)");
    holds(&certificate);
    lacks_in("compatible", &with("f(x) -> x  h(x, y) -> h(y, f(x))"));
    lacks_in("terminating", &Certificate { claim: Claim::Termination, ..certificate.clone() });
    let claim = Export::new(&certificate).claim;
    let (system, rest) = claim.split_once("The evidence").unwrap();
    assert!(system.contains("rules : list (term * term) := [\n  rule_1 ]."), "{claim}");
    assert!(system.contains("weak_rules : list (term * term) := [\n  rule_2 ]."), "{claim}");
    assert!(rest.contains("Theorem claim : Critpair.Definitions.terminating_relative "));
}

#[test]
fn the_subterm_criterion() {
    let with = |rules, calls| {
        about(Claim::Termination, rules, cutting(Measure::Subterm(vec![(F + MARK, 0)]), calls))
    };
    holds(&with("f(g(x)) -> h(f(x), f(x))", &[&[0], &[1]]));
    lacks_in("decreasing", &with("f(g(x)) -> h(f(x), f(g(x)))", &[&[0], &[1]]));
    lacks_in("terminating", &with("f(g(x)) -> h(f(x), f(g(x)))", &[&[0]]));
    lacks_in("variables", &with("f(g(x)) -> h(f(x), y)", &[&[0]]));
}

#[test]
fn only_usable_rules_need_the_order() {
    let with = |rules| {
        let order = Order::Lexicographic(vec![
            precedence(F + MARK, 0, keep(&[0])),
            precedence(G, 1, keep(&[0])),
            precedence(H, 0, Filter::Collapse(0)),
            precedence(C, 0, keep(&[])),
        ]);
        about(Claim::Termination, rules, cutting(Measure::Order(order), &[&[]]))
    };
    holds(&with("f(g(x)) -> f(h(x, c))  h(x, y) -> x  c -> g(d)"));
    lacks_in("compatible", &with("f(g(x)) -> f(h(x, c))  h(x, y) -> y  c -> g(d)"));
}

#[test]
fn loops() {
    let with = |claim, rule, position: &[u32]| {
        let steps = vec![at(&[], rule, "g(f(g(x)))")];
        let proof = Loop { names: vec![], start: term("f(x)"), steps, position: position.into() };
        let rules = ["f(x) -> g(f(g(x)))  a -> b", "a -> b  f(x) -> g(f(g(x)))"][rule as usize];
        about(claim, rules, Proof::Loop(proof))
    };
    holds(&with(Claim::Termination, 1, &[0]));
    holds(&with(Claim::RelativeTermination(1), 0, &[0]));
    lacks_in("loop", &with(Claim::RelativeTermination(1), 1, &[0]));
    lacks_in("loop", &with(Claim::Termination, 0, &[0, 0]));
    if installed() {
        let export = Export::new(&with(Claim::Termination, 0, &[0]));
        export.altered("Step rule_1", "Step rule_2").expect_rejected(&["each_step"]);
    }
}

#[test]
fn what_the_search_finds() {
    for rules in [
        "less(x, 0) -> x  less(s(x), s(y)) -> less(x, y)  log(s(x), y) -> s(log(less(x, y), y))",
        "f(x, s(y)) -> g(y, x)  g(x, y) -> s(f(y, s(x)))",
    ] {
        let problem = parse(&format!("(VAR x y) (RULES {rules})")).problem;
        holds(critpair_prover::decide(&problem, Claim::Termination, None).unwrap().certificate());
    }
}
