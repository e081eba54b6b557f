//! Coq accepts what the kernel accepts about confluence, and nothing that has been altered.

use std::collections::BTreeSet;
use std::fs;

use critpair_certs::{Certificate, Claim};
use critpair_proofs::coq;
use critpair_proofs::text::{criteria, method};

use super::{Export, frozen_samples, installed};
use crate::harness::{decide, example, shared_cases};
use crate::random_systems::{decided, rewrite_system, seed};

/// Requires Coq to accept each certificate, and returns their methods.
fn accepted(certificates: impl IntoIterator<Item = Certificate>) -> BTreeSet<&'static str> {
    let check = |certificate: Certificate| {
        Export::new(&certificate).expect_accepted();
        method(&certificate.proof)
    };
    certificates.into_iter().map(check).collect()
}

#[test]
fn the_frozen_samples() {
    if !installed() {
        return;
    }
    let is_covered = |sample: &Certificate| {
        !matches!(sample.claim, Claim::Improvement(_)) && coq::export(sample).is_ok()
    };
    assert_eq!(accepted(frozen_samples().filter(is_covered)).len(), 14);
}

#[test]
fn a_sample_of_the_competition() {
    let Some(folder) = shared_cases("confluence").filter(|_| installed()) else { return };
    let problems = [10, 1009, 113, 486, 29, 833, 205, 174, 21, 111, 204, 16, 1606, 23, 795, 981];
    let read = |number: u32| fs::read_to_string(folder.join(format!("{number}.ari"))).unwrap();
    assert_eq!(accepted(problems.map(|number| decide(&read(number)))).len(), 7);
}

#[test]
fn what_the_search_finds_with_stages_or_an_approximation() {
    let Some(folder) = shared_cases("confluence").filter(|_| installed()) else { return };
    let read = |number: u32| fs::read_to_string(folder.join(format!("{number}.ari"))).unwrap();
    let methods = accepted([103, 109, 1001].map(|number| decide(&read(number))));
    assert_eq!(Vec::from_iter(methods), ["approximation", "ordered-rewriting", "rule-labelling"]);
}

#[test]
fn random_systems() {
    if installed() {
        let is_covered =
            |found: &Certificate| !criteria(&found.proof).contains(&"development-closed");
        let certificates = decided(seed(), 16, rewrite_system).into_iter().filter(is_covered);
        assert!(accepted(certificates).len() > 1);
    }
}

#[test]
fn the_edges_of_each_method() {
    if !installed() {
        return;
    }
    for (rules, expected) in [
        ("", "orthogonal"),
        ("or(t, x) -> t  or(x, t) -> t  a -> or(a, a)", "orthogonal"),
        // The path order has to compare the second arguments first.
        ("f(x, f(y, z)) -> f(f(x, y), z)  g(x, x) -> x", "knuth-bendix"),
        // A variable only on the right makes a rule overlap with itself at the root.
        ("a -> f(x)  f(x) -> b", "strongly-closed"),
        ("a -> f(x)", "normal-forms"),
        // The two places of x have caps that clash.
        ("a -> h(f(d), g(d))  a -> b  d -> d  h(x, x) -> b", "tcap"),
        // The two loops share a part that rewrites, so no automaton tells them apart.
        ("a -> b  f(b, b) -> f(a, b)  f(x, a) -> f(a, b)", "reducts"),
    ] {
        let text = format!("(VAR x y z) (RULES {rules})");
        let mut certificate = decide(&text);
        if expected == "orthogonal" {
            certificate.proof = critpair_certs::Proof::Orthogonal;
        }
        assert_eq!(Vec::from_iter(accepted([certificate])), [expected], "{rules}");
    }
}

#[test]
fn deep_terms_are_cut_up_and_repeated_ones_written_once() {
    let deep = |core: &str| format!("{}{core}{}", "s(".repeat(1_500), ")".repeat(1_500));
    let export = Export::new(&decide(&format!(
        "(VAR x) (RULES a -> f({0}, b)  a -> f({0}, c)  g({1}) -> x)",
        deep("z"),
        deep("k(x)")
    )));
    let (_, evidence) = export.claim.split_once("The evidence").unwrap();
    assert_eq!(evidence.matches("(s ").count() + evidence.matches(":= s ").count(), 1_500);
    assert!(export.claim.lines().filter(|line| !line.starts_with("(*")).all(|l| l.len() < 2_000));
    if installed() {
        export.expect_accepted();
    }
}

#[test]
fn a_rule_may_have_many_variables() {
    let variables = Vec::from_iter((0..60).map(|index| format!("x{index}")));
    let text = format!("(VAR {}) (RULES f({}) -> x0)", variables.join(" "), variables.join(", "));
    let export = Export::new(&decide(&text));
    // Without the type, Coq would never finish.
    assert!(export.claim.contains("Definition rule_1 : term * term :="));
    if installed() {
        export.expect_accepted();
    }
}

#[test]
fn an_altered_proof_is_rejected() {
    if !installed() {
        return;
    }
    let export =
        Export::new(&decide("(VAR x y z) (RULES f(f(x, y), z) -> f(x, f(y, z))  f(e, x) -> x)"));
    export.expect_accepted();
    for (old, new, fault) in [
        ("(f e x, x)", "(f e x, e)", "each_step"),
        ("Step rule_2 [0]", "Step rule_1 [0]", "each_step"),
        ("Step rule_2 [0]", "Step rule_2 [1]", "each_step"),
        ("Step rule_2 [] (f y z)", "Step rule_2 [] (f z y)", "each_step"),
        ("Step rule_2 [] (f y z)", "Step (f e (f y z), f y z) [] (f y z)", "each_step"),
        ("Peak (f (f e y) z)", "Peak (f (f y y) z)", "each_step"),
        (";\n  rule_2 ]", " ]", "each_step"),
        (";\n  rule_2 ]", "; rule_2; (f (Meta 0 []) e, e) ]", "joinable"),
        (";\n  pair_2 ]", " ]", "joinable"),
        ("(0%N, [0; 0])", "(0%N, [0; 1])", "well_formed"),
        ("claim : ", "claim : ~ ", "Unable to unify"),
    ] {
        export.altered(old, new).expect_rejected(&[fault]);
    }
}

#[test]
fn an_altered_refutation_is_rejected() {
    if !installed() {
        return;
    }
    let export = Export::new(&decide("(RULES a -> b  a -> c)"));
    export.altered("(a, c)", "(a, b)").expect_rejected(&["each_step"]);
    export.altered("Step rule_2", "Step rule_1").expect_rejected(&["each_step"]);
    export.altered("rule_2 ]", "rule_2; (b, c) ]").expect_rejected(&["normal_forms"]);
    export.altered("(2%N, [])", "(3%N, [])").expect_rejected(&["well_formed"]);
}

#[test]
fn the_system_comes_before_the_library_is_loaded() {
    let claim = Export::new(&decide(&example("group.ari"))).claim;
    let (system, rest) = claim.split_once("Definition rules").unwrap();
    let loads = Vec::from_iter(system.lines().filter(|line| line.contains("Require")));
    let expected =
        ["From Coq Require Import List NArith.", "From Critpair Require Import Definitions."];
    assert_eq!(loads, expected);
    assert!(rest.lines().all(|line| !line.contains("Import") || line.ends_with(").")));
    assert!(rest.ends_with("Qed.\n\nPrint Assumptions claim.\n"));
}
