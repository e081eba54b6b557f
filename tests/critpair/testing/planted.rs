//! Faults that are planted in confluent systems. Each is found and shrunk, and the system passes
//! without it.

use super::{altered, record};
use crate::harness::example;

const LAMBDA: &str = "variables x y\nsyntax e ::= x | λx. e | e1(e2)\nrules\n\
    (beta) (λx. e1)(e2) -> e1[e2/x]\n(eta) λx. e(x) -> e if x ∉ fvs(e)";

/// Restrictions commute, so these rules loop.
const SCOPES: &str = "infixl 5 ‖\nvariables x y\nsyntax p ::= nil | out(x) | p ‖ p | νx. p\nrules\n\
    (swap) νx. νy. p -> νy. νx. p\n(comm) p1 ‖ p2 -> p2 ‖ p1\n(assoc) (p1 ‖ p2) ‖ p3 -> p1 ‖ (p2 ‖ p3)\n\
    (unit) p ‖ nil -> p\n(gc) νx. p -> p if x ∉ fvs(p)\n(extrude) (νx. p1) ‖ p2 -> νx. p1 ‖ p2";

const GROUP: &str = "infixl 6 *\nsyntax t ::= e | i(t) | t * t\nrules\n\
    (unit-l) e * x -> x\n(unit-r) x * e -> x\n(inv-l) i(x) * x -> e\n(inv-r) x * i(x) -> e\n\
    (assoc) (x * y) * z -> x * (y * z)\n(cancel-l) i(x) * (x * y) -> y\n(cancel-r) x * (i(x) * y) -> y\n\
    (inv-e) i(e) -> e\n(inv-inv) i(i(x)) -> x\n(inv-mul) i(x * y) -> i(y) * i(x)";

/// Each fault is an old text and a new one. Its fork has to be as small as the first that an
/// enumeration finds.
#[track_caller]
fn expect(system: &str, options: &str, verdict: &str, faults: &[(&str, &str)]) {
    let clean = record(system, &format!("--seed 1 --tests 20000 --jobs 1 {options}"));
    assert_eq!(clean["verdict"], "passed", "{clean}");
    assert!(clean["passed"].as_u64().unwrap() > 18_000, "{clean}");
    for (old, new) in faults {
        let faulty = altered(system, old, new);
        let run =
            |more: &str| record(&faulty, &format!("{more} --tests 9000000 --jobs 1 {options}"));
        let smallest = run("--terms exhaustive --fuel 20");
        for found in ["--seed 1", "--seed 2"].map(run) {
            assert_eq!(found["verdict"], verdict, "{old}: {found}");
            assert_eq!(found["size"], smallest["original_size"], "{old}: {}", found["witness"]);
        }
    }
}

#[test]
fn in_a_calculus_with_exceptions() {
    expect(
        &example("exceptions.ters"),
        "",
        "failed",
        &[
            ("if k1 ≥ k2", ""),
            ("if k1 ≤ k2", "if k1 ≤ k2 + 1"),
            ("otherwise", ""),
            ("| v + F", "| e + F"),
            ("| at(v, F)", "| at(v, F) | try(F, x. e)"),
            ("| at(v, F)", "| at(v, F) | λx. F"),
            ("try(v, x. e)            -> v", "try(e1, x. e) -> e1"),
        ],
    );
}

#[test]
fn in_the_lambda_calculus() {
    expect(LAMBDA, "", "failed", &[(" if x ∉ fvs(e)", ""), ("e1[e2/x]", "e1[e2(e2)/x]")]);
}

#[test]
fn in_rules_that_loop() {
    expect(
        SCOPES,
        "--size 12",
        "failed",
        &[
            ("(swap) νx. νy. p -> νy. νx. p\n", ""),
            ("(gc) νx. p -> p if x ∉ fvs(p)", "(gc) νx. nil -> nil"),
        ],
    );
}

#[test]
fn in_the_completed_rules_for_groups() {
    expect(
        GROUP,
        "",
        "refuted",
        &[
            ("(inv-e) i(e) -> e\n", ""),
            ("(cancel-r) x * (i(x) * y) -> y\n", ""),
            ("i(y) * i(x)", "i(x) * i(y)"),
        ],
    );
}

#[test]
fn in_the_verse_calculus_without_variables() {
    expect(
        &example("verse.ters"),
        "--class ground",
        "failed",
        &[
            ("cf; C", "e; C"),
            ("if k1 > k2", ""),
            ("(U-LIT), (U-TUP-0), (U-TUP)", "(U-LIT), (U-TUP)"),
            (
                "(CHOICE-ASSOC)  (e1 ‖ e2) ‖ e3  -> e1 ‖ (e2 ‖ e3)",
                "(CHOICE-ASSOC) (e1 ‖ e2) ‖ e3 -> e2 ‖ (e1 ‖ e3)",
            ),
        ],
    );
}
