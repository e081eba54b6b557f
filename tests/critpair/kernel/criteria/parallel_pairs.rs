//! Parallel critical pairs, with rule labelling and with pair systems.

use critpair_certs::{Certificate, ParallelPair, Stage, Termination};

use super::super::{accepted, rejected};
use super::{COPYING, CYCLE, Rules, plain, removing};

const OPEN: &str = "stage 1: (1): a parallel critical pair is left open";

fn too_high(pair: u32) -> String {
    format!("[decreasing] stage 1: critical pair {pair}: a step's label is too high")
}

fn labelled(s: &Rules, labels: &[u32], pairs: &[ParallelPair]) -> Certificate {
    s.by([Stage::Labelling { labels: labels.into(), pairs: pairs.into() }, Stage::Orthogonal])
}

/// The subsystem has the rules with these numbers.
fn closing(s: &Rules, inside: &[usize], pairs: &[ParallelPair], by: Termination) -> Certificate {
    let subsystem = (1..=s.0.0.problem.rules.len()).map(|rule| inside.contains(&rule)).collect();
    s.by([Stage::PairSystem { subsystem, pairs: pairs.into(), termination: by }, Stage::Orthogonal])
}

fn pairs_of_cycle(s: &Rules) -> [ParallelPair; 2] {
    [s.parallel("a", "2 c", "1 b", "| 3 a; 2 c"), s.parallel("b", "4 d", "3 a", "| 1 b; 4 d")]
}

#[test]
fn overlaps_at_several_positions_count() {
    let s = plain(COPYING);
    let pairs = [
        s.parallel("f(a, a)", "2@0 f(b, a)", "1 c", "3 f(a, a); 1 c |"),
        s.parallel("f(a, a)", "2@1 f(a, b)", "1 c", "4 f(a, a); 1 c |"),
    ];
    rejected(&labelled(&s, &[1, 2, 1, 1], &pairs), &format!("[decreasing] {OPEN}"));

    let s = plain("f(a, a) -> c  a -> b  f(b, x) -> c  f(x, b) -> c");
    let pairs = [
        s.parallel("f(a, a)", "2@0 f(b, a)", "1 c", "3 c |"),
        s.parallel("f(a, a)", "2@1 f(a, b)", "1 c", "4 c |"),
        s.parallel("f(a, a)", "2@0 f(b, a); 2@1 f(b, b)", "1 c", "3 c |"),
    ];
    accepted(&labelled(&s, &[1, 2, 1, 1], &pairs));
    accepted(&closing(&s, &[3, 4], &pairs, Termination::default()));
}

#[test]
fn each_pair_joins() {
    let s = plain("a -> b  a -> c");
    let claims = |pairs: &[ParallelPair]| {
        [labelled(&s, &[1, 1], pairs), closing(&s, &[], pairs, Termination::default())]
    };
    for (claim, hypothesis) in claims(&[]).iter().zip(["decreasing", "joinable"]) {
        rejected(claim, &format!("[{hypothesis}] {OPEN}"));
    }
    for claim in claims(&[s.parallel("a", "2 c", "1 b", "|")]) {
        rejected(&claim, "[join] stage 1: critical pair 1: the two sides end in different terms");
    }
}

#[test]
fn an_instance_does_not_stand_for_its_pair() {
    let claim = |last: &str, argument: &str| {
        let s = plain(&format!("f(x) -> g(x)  f(x) -> b  {last} -> b"));
        let pair = s.parallel(&format!("f({argument})"), "2 b", &format!("1 {last}"), "| 3 b");
        labelled(&s, &[1, 1, 1], &[pair])
    };
    rejected(&claim("g(a)", "a"), &format!("[decreasing] {OPEN}"));
    accepted(&claim("g(x)", "x"));
}

#[test]
fn a_pair_is_exempt_only_if_all_its_rules_are() {
    let s = plain("f(a) -> c  a -> b");
    for (labels, inside) in [([0, 1], 1), ([1, 0], 2)] {
        rejected(&labelled(&s, &labels, &[]), &format!("[decreasing] {OPEN}"));
        rejected(
            &closing(&s, &[inside], &[], Termination::default()),
            &format!("[joinable] {OPEN}"),
        );
    }
    let s = plain("f(a) -> c  a -> b  f(b) -> c  d -> d");
    let rest = Stage::DevelopmentClosed(vec![s.pair("f(a)", "2@0 f(b)", "1 c", &[])]);
    accepted(&s.by([Stage::Labelling { labels: vec![0, 0, 0, 1], pairs: vec![] }, rest]));
}

#[test]
fn each_rule_has_a_label_and_a_place() {
    let s = plain("a -> b  a -> c");
    rejected(&labelled(&s, &[0], &[]), "[well-formed] stage 1: each rule needs one label");
    let (subsystem, termination) = (vec![true], Termination::default());
    let stage = Stage::PairSystem { subsystem, pairs: vec![], termination };
    rejected(&s.by([stage]), "[well-formed] stage 1: each rule is in or out");
}

#[test]
fn no_labelling_makes_a_cycle_decreasing() {
    let (s, mirror) = (plain(CYCLE), plain("a -> c  a -> b  b -> d  b -> a"));
    let mirrored = [
        mirror.parallel("a", "2 b", "1 c", "4 a; 1 c |"),
        mirror.parallel("b", "4 a", "3 d", "2 b; 3 d |"),
    ];
    let pairs = pairs_of_cycle(&s);
    for code in 0..81 {
        let [ab, ac, ba, bd] = [1, 3, 9, 27].map(|unit| 1 + code / unit % 3);
        // The way back to a is below the step from it, or else takes the place of the parallel step.
        let first_decreases = ba < ab || ba <= ac && ac < ab;
        let reason = too_high(if first_decreases { 2 } else { 1 });
        rejected(&labelled(&s, &[ab, ac, ba, bd], &pairs), &reason);
        rejected(&labelled(&mirror, &[ac, ab, bd, ba], &mirrored), &reason);
    }
    accepted(&labelled(&plain("a -> b  a -> c  b -> a"), &[2, 1, 1], &pairs[..1]));
}

#[test]
fn a_parallel_step_has_disjoint_positions() {
    let s = plain("a -> b  a -> c  b -> g(b, b)  g(x, y) -> c");
    let claim = |valley| labelled(&s, &[1; 4], &[s.parallel("a", "2 c", "1 b", valley)]);
    // The claim is true. In the cycle above, such steps prove a false one.
    rejected(&claim("| 3 g(b, b); 4 c"), &too_high(1));
    let s = plain("a -> g(b, b)  a -> g(c, c)  b -> c");
    let pair = s.parallel("a", "2 g(c, c)", "1 g(b, b)", "| 3@0 g(c, b); 3@1 g(c, c)");
    accepted(&labelled(&s, &[1; 3], &[pair]));
}

/// The claim is true. We know no system that the other conditions take for confluent in error.
#[test]
fn the_parallel_step_keeps_to_the_variables_of_the_inner_redexes() {
    let s = plain("f(a, x) -> g(x)  a -> b  g(x) -> f(b, x)");
    let pairs = [s.parallel("f(a, x)", "2@0 f(b, x)", "1 g(x)", "| 3 f(b, x)")];
    rejected(&labelled(&s, &[1, 1, 1], &pairs), &too_high(1));
    accepted(&labelled(&s, &[2, 1, 1], &pairs));
    let s = plain("f(h(x)) -> g(x)  h(x) -> k(x)  g(x) -> f(k(x))");
    let pairs = [s.parallel("f(h(x))", "2@0 f(k(x))", "1 g(x)", "| 3 f(k(x))")];
    accepted(&labelled(&s, &[1, 1, 1], &pairs));
}

#[test]
fn a_pair_that_the_subsystem_does_not_join_makes_rules() {
    let s = plain(CYCLE);
    let reason = "[terminating] stage 1: dependency pairs may follow each other for ever";
    for inside in [&[][..], &[1, 3], &[2, 3]] {
        rejected(&closing(&s, inside, &pairs_of_cycle(&s), Termination::default()), reason);
    }
    let s = plain("a -> b  a -> c  b -> a");
    let pairs = [s.parallel("a", "2 c", "1 b", "| 3 a; 2 c")];
    accepted(&closing(&s, &[2, 3], &pairs, Termination::default()));
}

#[test]
fn those_rules_terminate_relative_to_the_system() {
    // The four rules from the peaks a and e decrease. The way from e back to a does not.
    let s = plain("a -> b  a -> c  b -> e  e -> f  e -> d  f -> a");
    let pairs = [
        s.parallel("a", "2 c", "1 b", "| 3 e; 4 f; 6 a; 2 c"),
        s.parallel("e", "5 d", "4 f", "| 6 a; 1 b; 3 e; 5 d"),
    ];
    let reason = "[compatible] stage 1: (6): the right side may be the greater one";
    rejected(&closing(&s, &[], &pairs, removing(s.path_order(), 4)), reason);

    let s = plain("a -> b  a -> c  b -> c  c -> c");
    let pairs = [s.parallel("a", "2 c", "1 b", "| 3 c")];
    accepted(&closing(&s, &[], &pairs, removing(s.path_order(), 2)));
}
