//! Every verdict on random small systems, against brute force.

use std::{collections::BTreeSet, time::Duration};

use critpair_certs::{Claim, Evidence, Obligation, Proof};
use critpair_proofs::text::{self, Detail};
use fastrand::Rng;

use crate::harness::{example, parse};
use crate::naive::Naive;
use crate::random_calculi::calculus;
use crate::random_rules::{
    commutative, context_sensitive, growing, nearly_confluent, second_order, simultaneous,
};
use crate::random_systems::{decided, decided_within, language, rewrite_system, seed};

#[test]
fn the_naive_interpreter_finds_known_counterexamples() {
    let fails = |name: &str, claim: Claim| {
        Naive(&parse(&example(name)).problem).counterexample(claim, 3_000).is_some()
    };
    assert!(fails("inline.ters", Claim::Improvement(0)));
    assert!(!fails("inline.ters", Claim::Improvement(1)));
    for (file, true_rules, rules) in [("lambda-cbv.ters", 3, 5), ("effect-handlers.ters", 5, 7)] {
        (0..rules).for_each(|n| {
            assert_eq!(fails(file, Claim::Improvement(n)), n >= true_rules, "{file} {n}")
        });
    }
    assert!(fails("clocks.trs", Claim::Confluence));
    assert!(!fails("commutative.trs", Claim::Confluence));
}

#[test]
fn improvement_verdicts_agree_with_brute_force() {
    let (mut joined, mut refuted) = (0, 0);
    for certificate in decided(seed(), 700, language) {
        Naive::agree(&certificate, 1_500);
        assert!(!text::proof(&certificate, Detail::Full).contains('?'));
        match &certificate.proof {
            Proof::Coherence(proof) => {
                joined += usize::from(
                    proof.cases.iter().any(|c| matches!(c.evidence, Evidence::Join(_))),
                );
            }
            _ => refuted += 1,
        }
    }
    assert!(joined >= 50 && refuted >= 50, "{joined} proved by joins, {refuted} refuted");
}

#[test]
fn verdicts_about_binders_and_contexts_agree_with_brute_force() {
    let (mut joined, mut kept, mut refuted) = (0, 0, 0);
    for certificate in decided(seed(), 400, calculus) {
        Naive::agree(&certificate, 400);
        assert!(!text::proof(&certificate, Detail::Full).contains('?'));
        let Proof::Coherence(proof) = &certificate.proof else {
            refuted += 1;
            continue;
        };
        let joins = || proof.cases.iter().filter(|case| matches!(case.evidence, Evidence::Join(_)));
        joined += usize::from(joins().next().is_some());
        kept +=
            usize::from(joins().any(|c| matches!(c.goal.obligation, Obligation::KeepsContext(_))));
    }
    assert!(
        joined >= 40 && kept >= 3 && refuted >= 40,
        "{joined} proved, {kept} with contexts, {refuted} refuted"
    );
}

/// Brute force agrees with each verdict, and the `wanted` criteria and separations are among them.
#[track_caller]
fn agree_and_cover(count: usize, system: fn(&mut Rng) -> String, wanted: &str) {
    let mut methods = BTreeSet::new();
    // Only a slow or busy machine needs the second round.
    for time in [40, 1_000].map(Duration::from_millis) {
        for certificate in decided_within(time, seed(), count, system) {
            Naive::agree(&certificate, 800);
            assert!(!text::proof(&certificate, Detail::Full).contains('?'));
            methods.insert(text::method(&certificate.proof));
            methods.extend(text::criteria(&certificate.proof));
        }
        if wanted.split(' ').all(|method| methods.contains(method)) {
            return;
        }
    }
    panic!("only {methods:?}");
}

#[test]
fn confluence_verdicts_agree_with_brute_force() {
    let wanted = "orthogonal knuth-bendix strongly-closed normal-forms tcap automaton reducts";
    agree_and_cover(400, rewrite_system, wanted);
}

#[test]
fn verdicts_on_systems_that_need_stages_agree_with_brute_force() {
    agree_and_cover(60, commutative, "redundant-rules ordered-rewriting");
    agree_and_cover(40, simultaneous, "development-closed");
    agree_and_cover(150, nearly_confluent, "rule-labelling critical-pair-system");
    agree_and_cover(60, growing, "approximation");
}

#[test]
fn context_sensitive_verdicts_agree_with_brute_force() {
    let wanted = "orthogonal knuth-bendix strongly-closed normal-forms tcap";
    agree_and_cover(200, context_sensitive, wanted);
}

#[test]
fn second_order_verdicts_agree_with_brute_force() {
    agree_and_cover(150, second_order, "orthogonal development-closed normal-forms");
}
