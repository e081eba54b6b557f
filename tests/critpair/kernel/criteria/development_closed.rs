//! Almost development closed critical pairs.

use critpair_certs::Stage::DevelopmentClosed;

use super::super::{accepted, rejected};
use super::{BETA, COPYING, CYCLE, plain, with_binders};

const LACKING: &str =
    "[development-closed] stage 1: critical pair 1: it lacks a join of the right form";

#[test]
fn below_the_root_two_steps_are_no_multistep() {
    let s = plain(COPYING);
    let pairs = vec![
        s.pair("f(a, a)", "2@0 f(b, a)", "1 c", &["3 f(a, a); 1 c |"]),
        s.pair("f(a, a)", "2@1 f(a, b)", "1 c", &["4 f(a, a); 1 c |"]),
    ];
    rejected(&s.by([DevelopmentClosed(pairs)]), LACKING);

    // These two redexes are nested, but both are there at the start.
    let s = plain("f(a) -> g(d, d)  a -> h(c)  f(h(x)) -> g(x, x)  c -> d");
    accepted(&s.by([DevelopmentClosed(vec![s.pair("f(a)", "2@0 f(h(c))", "1 g(d, d)", &[])])]));
}

/// The claim is true. Whether this direction is always enough is an open problem.
#[test]
fn below_the_root_the_multistep_follows_the_inner_step() {
    let s = plain("f(a) -> c  a -> b  c -> f(b)");
    let pair = s.pair("f(a)", "2@0 f(b)", "1 c", &["| 3 f(b)"]);
    rejected(&s.by([DevelopmentClosed(vec![pair])]), LACKING);
}

#[test]
fn at_the_root_both_sides_need_a_multistep() {
    let s = plain(CYCLE);
    rejected(&s.by([DevelopmentClosed(s.pairs_of_cycle())]), LACKING);
    let s = plain("a -> c  a -> b  b -> d  b -> a");
    let mirrored =
        [s.pair("a", "2 b", "1 c", &["4 a; 1 c |"]), s.pair("b", "4 a", "3 d", &["2 b; 3 d |"])];
    rejected(&s.by([DevelopmentClosed(mirrored.into())]), LACKING);

    let s = plain("a -> b  a -> c  b -> d  d -> c  c -> e  e -> b");
    let pair = s.pair("a", "2 c", "1 b", &["| 3 d; 4 c", "5 e; 6 b |"]);
    accepted(&s.by([DevelopmentClosed(vec![pair])]));
}

#[test]
fn a_pair_at_the_root_does_not_stand_for_one_below() {
    let s = plain("f(a) -> c  a -> b");
    let reason =
        "[development-closed] stage 1: the critical pair of (2) in (1) at [0] is left open";
    rejected(&s.by([DevelopmentClosed(vec![s.pair("f(a)", "1 c", "1 c", &["|"])])]), reason);
}

#[test]
fn a_multistep_substitutes() {
    let claim = |result: &str| {
        let (redex, last) = ("app(lam(v. eq(v, b)), b)", format!("g(a) -> {result}"));
        let s = with_binders(&[BETA, &format!("a -> {redex}"), "b -> c", &last]);
        let pair = s.pair("g(a)", &format!("2@0 g({redex})"), &format!("4 {result}"), &[]);
        s.by([DevelopmentClosed(vec![pair])])
    };
    rejected(&claim("g(eq(c, d))"), LACKING);
    accepted(&claim("g(eq(c, c))"));
}

#[test]
fn an_overlap_under_a_binder_has_the_bound_variable() {
    let reason =
        "[development-closed] stage 1: the critical pair of (2) in (1) at [0, 0] is left open";
    let rules = ["lam(v. g(F[v])) -> a", "g(M) -> s(M)"];
    // The third rule closes the pair only if F ignores its argument.
    let s = with_binders(&[rules[0], rules[1], "lam(v. s(M)) -> a"]);
    let pair = s.pair("lam(v. g(M))", "2@0.0 lam(v. s(M))", "1 a", &[]);
    rejected(&s.by([DevelopmentClosed(vec![pair])]), reason);
    let general = |s: &super::Rules| {
        s.by([DevelopmentClosed(vec![s.pair(
            "lam(v. g(F[v]))",
            "2@0.0 lam(v. s(F[v]))",
            "1 a",
            &[],
        )])])
    };
    rejected(&general(&s), LACKING);
    accepted(&general(&with_binders(&[rules[0], rules[1], "lam(v. s(F[v])) -> a"])));
}

/// The claims are true.
#[test]
fn with_binders_a_multistep_at_the_root_reaches_the_other_side() {
    let claim = |back: &str| {
        let s = with_binders(&["a -> b", "a -> c", "c -> b", back]);
        s.by([DevelopmentClosed(vec![s.pair("a", "2 c", "1 b", &["3 b |"])])])
    };
    rejected(&claim("b -> b"), LACKING);
    accepted(&claim("b -> c"));
}
