//! Proofs of confluence in stages: Coq accepts each criterion, and finds each hypothesis that fails.

use critpair_certs::{
    Certificate, Derived, Filter, Order, ParallelPair, Proof, Removal, Stage, Step, Termination,
    Valley,
};

use super::agrees_with_the_manual;
use super::written::{A, B, C, F, H, at, claiming, holds, lacks_in, pair, precedence, run, term};

fn staged<const N: usize>(rules: &str, stages: [Stage; N]) -> Certificate {
    claiming(rules, Proof::Stages(stages.into()))
}

/// With a > b > c > f > h, where h compares these arguments.
fn path_order(places_of_h: &[u32]) -> Order {
    let places = [(H, places_of_h), (F, &[0]), (C, &[]), (B, &[]), (A, &[])];
    let entry = |(rank, (f, places)): (u32, (u32, &[u32]))| {
        precedence(f, rank, Filter::Keep(places.into()))
    };
    Order::Lexicographic((0..).zip(places).map(entry).collect())
}

fn removing(rules: &[u32]) -> Termination {
    let removal = Removal { order: path_order(&[0, 1]), rules: rules.into() };
    Termination { removals: vec![removal], cuts: vec![] }
}

/// An overlap with the first rule.
fn peak(peak: &str, inner: Vec<Step>, outer: &str, [left, right]: [Vec<Step>; 2]) -> ParallelPair {
    let (outer, valley) = (at(&[], 0, outer), Valley { left, right });
    ParallelPair { names: vec![], peak: term(peak), inner, outer, valley }
}

#[test]
fn redundant_rules() {
    let rules = "a -> b  b -> c  a -> c";
    let with = |steps_of_second: &[(u32, &str)], join_of_third: &[(u32, &str)]| {
        let steps = [run(&[(0, "b")]), run(steps_of_second)];
        let derived = claiming(rules, Proof::Orthogonal).problem.rules.into_iter().zip(steps);
        let joins = [&[(0, "b")], &[(1, "c")], join_of_third];
        Stage::Redundant {
            rules: derived.map(|(rule, steps)| Derived { rule, steps }).collect(),
            joins: joins.map(|left| Valley { left: run(left), right: vec![] }).into(),
        }
    };
    let right = with(&[(1, "c")], &[(0, "b"), (1, "c")]);
    holds(&staged(rules, [right.clone(), Stage::Orthogonal]));
    lacks_in("subsystem", &staged(rules, [right]));
    lacks_in("derived", &staged(rules, [with(&[], &[(0, "b"), (1, "c")]), Stage::Orthogonal]));
    lacks_in("redundant", &staged(rules, [with(&[(1, "c")], &[(0, "b")]), Stage::Orthogonal]));
}

#[test]
fn knuth_bendix_with_a_proof_of_termination() {
    let with = |last: &str, removed| {
        let pairs = vec![pair("a", ["b", "c"], &[[&[], &[(2, "c")]]])];
        let stage = Stage::KnuthBendix { termination: removing(removed), pairs };
        staged(&format!("a -> b  a -> c  b -> c  {last}"), [stage])
    };
    holds(&with("", &[0, 1, 2]));
    lacks_in("terminating", &with("f(x) -> f(x)", &[0, 1, 2]));
}

#[test]
fn ordered_rewriting() {
    let laws = "h(x, y) -> h(y, x)  h(h(x, y), z) -> h(x, h(y, z))  h(x, h(y, z)) -> h(y, h(x, z))";
    let with = |more: &str| {
        let stage = Stage::Ordered { order: path_order(&[0, 1]), pairs: vec![] };
        staged(&format!("{laws}  {more}"), [stage])
    };
    holds(&with("a -> b"));
    lacks_in("terminating", &with("b -> a"));
    lacks_in("joinable", &with("f(h(a, b)) -> c"));
    let order = Order::Lexicographic(vec![precedence(H, 0, Filter::Collapse(0))]);
    lacks_in("total", &staged("h(x, y) -> h(y, x)", [Stage::Ordered { order, pairs: vec![] }]));
}

#[test]
fn rule_labelling() {
    let with = |labels: [u32; 4], rest: &str| {
        let join = [run(&[(3, "g(x)")]), run(&[(2, "g(x)")])];
        let pairs = vec![peak("h(a, x)", vec![at(&[0], 1, "h(b, x)")], "f(x)", join)];
        let mut labels = Vec::from(labels);
        labels.resize(4 + rest.matches("->").count(), 0);
        let rules = format!("h(a, x) -> f(x)  a -> b  f(x) -> g(x)  h(b, x) -> g(x)  {rest}");
        staged(&rules, [Stage::Labelling { labels, pairs }, Stage::Orthogonal])
    };
    holds(&with([7, u32::MAX, 7, 0], "c -> f(c)"));
    // The step from f(x) has the inner step's label, but x is not in the inner redex.
    lacks_in("decreasing", &with([1, 2, 2, 0], ""));
    lacks_in("decreasing", &with([1, 2, 1, 3], ""));
    lacks_in("trivial-pairs", &with([1, 2, 1, 0], "c -> d  c -> b"));
}

#[test]
fn labels_need_the_overlap_with_two_rules_at_once() {
    let with = |count| {
        let (first, second) = (at(&[0], 1, "h(b, a)"), at(&[1], 1, "h(a, b)"));
        let (both, rest) = (|place| at(&[place], 1, "h(b, b)"), run(&[(2, "d"), (3, "c")]));
        let after = |place| [[vec![both(place)], rest.clone()].concat(), vec![]];
        let mut pairs = vec![
            peak("h(a, a)", vec![first.clone()], "c", after(1)),
            peak("h(a, a)", vec![second], "c", after(0)),
            peak("h(a, a)", vec![first, both(1)], "c", [rest.clone(), vec![]]),
        ];
        pairs.truncate(count);
        let stage = Stage::Labelling { labels: vec![2, 1, 1, 1], pairs };
        staged("h(a, a) -> c  a -> b  h(b, b) -> d  d -> c", [stage])
    };
    holds(&with(3));
    lacks_in("decreasing", &with(2));
}

#[test]
fn critical_pair_systems() {
    let with = |count, termination| {
        let pair = peak("a", run(&[(1, "c")]), "b", [vec![], run(&[(2, "c")])]);
        let subsystem = vec![false, false, false, true];
        let stage = Stage::PairSystem { subsystem, pairs: vec![pair; count], termination };
        staged("a -> b  a -> c  b -> c  f(x) -> f(x)", [stage, Stage::Orthogonal])
    };
    holds(&with(1, removing(&[0, 1])));
    lacks_in("terminating", &with(1, removing(&[0])));
    lacks_in("joinable", &with(0, Termination::default()));
}

#[test]
fn development_closed_pairs_are_refused_in_any_stage() {
    let labelling = Stage::Labelling { labels: vec![0], pairs: vec![] };
    let certificate = staged("a -> b", [labelling, Stage::DevelopmentClosed(vec![])]);
    let refusal = critpair_proofs::coq::export(&certificate).unwrap_err().to_string();
    assert!(refusal.ends_with("does not cover development closed pairs"), "{refusal}");
    agrees_with_the_manual(&staged("a -> b", [Stage::DevelopmentClosed(vec![])]));
}
