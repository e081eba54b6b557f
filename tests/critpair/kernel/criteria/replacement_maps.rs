//! Critical pairs and LH pairs under a replacement map.

use critpair_certs::{Certificate, CriticalPair, Label, Order, Stage};

use super::super::{accepted, rejected};
use super::{CYCLE, NONLINEAR, Rules, removing, with_map};

/// If g is frozen, f(a) has the normal forms g(a) and g(b).
const FREEZING: &str = "f(x) -> g(x)  a -> b";

const INHOMOGENEOUS: &str =
    "[homogeneous] stage 1: (1): a variable is active on the left, and frozen elsewhere";

fn knuth_bendix(s: &Rules, pairs: impl Into<Vec<CriticalPair>>) -> Certificate {
    let termination = removing(s.path_order(), s.0.0.problem.evaluation.len() as u32);
    s.by([Stage::KnuthBendix { termination, pairs: pairs.into() }])
}

#[test]
fn homogeneous() {
    let claims = |map: &str| {
        let s = with_map(map, FREEZING);
        [s.by([Stage::Orthogonal]), s.by([Stage::StronglyClosed(vec![])]), knuth_bendix(&s, [])]
    };
    claims("(g)").iter().for_each(|claim| rejected(claim, INHOMOGENEOUS));
    claims("(g 1)").iter().chain(&claims("(f) (g)")).for_each(accepted);

    let rules = "f(x, x) -> c  a -> b";
    rejected(&knuth_bendix(&with_map("(f 1)", rules), []), INHOMOGENEOUS);
    accepted(&knuth_bendix(&with_map("(f 1 2)", rules), []));
}

#[test]
fn only_active_overlaps_count() {
    let rules = "f(g(a)) -> c  a -> b";
    let reason = "[trivial-pairs] stage 1: the critical pair of (2) in (1) at [0, 0] is left open";
    rejected(&with_map("(f 1)", rules).by([Stage::Orthogonal]), reason);
    for map in ["(f)", "(g)"] {
        accepted(&with_map(map, rules).by([Stage::Orthogonal]));
    }
}

#[test]
fn a_join_takes_active_steps() {
    let claim = |map: &str| {
        let s = with_map(map, "d -> g(a)  d -> g(b)  a -> b");
        knuth_bendix(&s, [s.pair("d", "2 g(b)", "1 g(a)", &["| 3@0 g(b)"])])
    };
    let place = "[step] stage 1: critical pair 1: step 1";
    rejected(&claim("(g)"), &format!("{place}: the redex is not in an evaluation context"));
    accepted(&claim("(g 1)"));
}

#[test]
fn an_assumed_step_is_active_too() {
    let s = with_map("(g)", FREEZING);
    let pair = s.pair("f(x)", "?@0 f(y)", "1 g(x)", &["1 g(y) | ?@0 g(y)"]);
    let reason =
        "[step] stage 1: critical pair 1: step 1: the redex is not in an evaluation context";
    rejected(&knuth_bendix(&s, [pair]), reason);

    let s = with_map("(g)", "f(x) -> g(x)  g(x) -> h(x)  a -> b");
    let pair = s.pair("f(x)", "?@0 f(y)", "1 g(x)", &["1 g(y); 2 h(y) | 2 h(x); ?@0 h(y)"]);
    accepted(&knuth_bendix(&s, [pair]));
}

#[test]
fn only_the_assumed_step_is_assumed() {
    let s = with_map("(g)", FREEZING);
    let pair = s.pair("f(x)", "?@0 f(y)", "1 g(x)", &["?@0 f(x); 1 g(x) |"]);
    let reason =
        "[step] stage 1: critical pair 1: step 1: a step by one of the rules is needed here";
    rejected(&knuth_bendix(&s, [pair]), reason);
    let s = with_map("", "a -> b  a -> c");
    rejected(&knuth_bendix(&s, [s.pair("a", "2 c", "1 b", &["? b |"])]), reason);

    let s = with_map("", "a -> b  a -> c  b -> c");
    let mut pair = s.pair("a", "2 c", "1 b", &["| 3 c"]);
    accepted(&knuth_bendix(&s, [pair.clone()]));
    // The claim is true, but the problem has no such rule.
    pair.valleys[0].right[0].label = Label::Rule(2);
    rejected(&knuth_bendix(&s, [pair]), reason);
}

#[test]
fn an_instance_does_not_stand_for_an_lh_pair() {
    let s = with_map("(g)", FREEZING);
    let pair = s.pair("f(x)", "?@0 f(x)", "1 g(x)", &["1 g(x) |"]);
    rejected(&knuth_bendix(&s, [pair]), INHOMOGENEOUS);
}

#[test]
fn each_active_occurrence_has_its_lh_pair() {
    let claim = |map: &str| {
        let s = with_map(map, "f(x, y) -> g(x, y)  g(x, y) -> h(x, y)  a -> b");
        let valley = "1 g(z, y); 2 h(z, y) | 2 h(x, y); ?@0 h(z, y)";
        knuth_bendix(&s, [s.pair("f(x, y)", "?@0 f(z, y)", "1 g(x, y)", &[valley])])
    };
    rejected(&claim("(g) (h 1)"), INHOMOGENEOUS);
    accepted(&claim("(f 1) (g) (h 1)"));
}

/// The claim is true. No theorem that we know allows LH pairs without termination.
#[test]
fn only_knuth_bendix_takes_lh_pairs() {
    let s = with_map("(g)", "f(x) -> g(x)  g(x) -> f(x)");
    let pair = s.pair("f(x)", "?@0 f(y)", "1 g(x)", &["| 2 f(x); ?@0 f(y)"]);
    let reason = "[homogeneous] stage 1: critical pair 1: this criterion allows no assumed step";
    rejected(&s.by([Stage::StronglyClosed(vec![pair])]), reason);
}

#[test]
fn terminating() {
    let s = with_map("", CYCLE);
    let reason = "[decreasing] stage 1: (3): the left side is not greater than the right";
    rejected(&knuth_bendix(&s, s.pairs_of_cycle()), reason);
    let (termination, pairs) = (Default::default(), s.pairs_of_cycle());
    let reason = "[terminating] stage 1: dependency pairs may follow each other for ever";
    rejected(&s.by([Stage::KnuthBendix { termination, pairs }]), reason);
}

#[test]
fn monotone() {
    let claim = |map: &str| {
        let s = with_map(map, NONLINEAR);
        let mut entries = s.precedence(&[("s", &[])]);
        entries[s.symbol("c") as usize].rank = 100;
        let termination = removing(Order::Lexicographic(entries), 3);
        s.by([Stage::KnuthBendix { termination, pairs: vec![] }])
    };
    rejected(&claim("(s 1)"), "[monotone] stage 1: the order passes over an active argument");
    accepted(&claim("(eq) (s)"));
}
