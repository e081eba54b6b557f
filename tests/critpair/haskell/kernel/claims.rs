//! The evidence has to be about the claim, and about all of it.

use critpair_certs::{Claim, Proof};

use super::{altered, lemmas, outcome, program, twins, witness, written};

const NOT_THE_CLAIM: &str = "[claimed] the last lemmas are not the claim";
const TRIVIAL: &str = "lemma |- Bool: True <= True by same";

#[test]
fn the_last_lemma_has_the_claims_sides_in_its_direction() {
    twins(&format!("rule |- Bool: True = {{True/False}} claim preserves {TRIVIAL}"), NOT_THE_CLAIM);
    twins(
        "rule |- Bool: undefined = True claim {preserves/reflects}
         lemma |- Bool: undefined <= True by same",
        NOT_THE_CLAIM,
    );
    twins(
        "rule |- Bool: True = undefined claim {reflects/preserves}
         lemma |- Bool: undefined <= True by same",
        NOT_THE_CLAIM,
    );
}

#[test]
fn the_last_lemma_has_the_claims_relation() {
    twins(
        "rule |- Bool: True = tick True claim {preserves/improvement}
         lemma |- Bool: True <= tick True by unfold right; same",
        NOT_THE_CLAIM,
    );
    twins(
        "rule |- Bool: undefined = True claim {preserves/total}
         lemma |- Bool: undefined <= True by same",
        NOT_THE_CLAIM,
    );
}

#[test]
fn the_last_lemma_assumes_nothing_more_than_the_claim() {
    let rule = "rule (b : Bool) |- Bool: False = {first False b/and b False} claim preserves";
    let proof = "unfold right; same";
    twins(
        &format!(
            "{rule} lemma ({{/defined}} b : Bool) |- Bool: False <= {{first False b/and b False}}
             by {{/split Bool: b; {proof};}} {proof}"
        ),
        NOT_THE_CLAIM,
    );
    twins(
        &format!(
            "{rule} lemma (b : Bool) {{/if Bool: b = True}}
             |- Bool: False <= {{first False b/and b False}} by {{/known 0 right 0;}} {proof}"
        ),
        NOT_THE_CLAIM,
    );
    twins(
        "rule {(v : Void)/} |- Bool: True = False claim total
         lemma (total v : Void) |- Bool: True = False by split Void: v",
        NOT_THE_CLAIM,
    );
}

#[test]
fn total_gives_functions_further_arguments() {
    twins(
        "rule |- (Bool -> Bool): and True = {tick/not} claim total
         lemma (total b : Bool) |- Bool: and True b = tick b by unfold left; unfold right; same",
        NOT_THE_CLAIM,
    );
}

#[test]
fn each_equation_has_its_lemma() {
    for rules in [
        "rule |- Nat: Z = {Z/S Z} rule |- Bool: True = True",
        "{/rule |- Nat: Z = S Z} rule |- Nat: Z = Z rule |- Bool: True = True",
    ] {
        twins(
            &format!("{rules} claim preserves lemma |- Nat: Z <= Z by same {TRIVIAL}"),
            NOT_THE_CLAIM,
        );
    }
    altered(TRIVIAL, |certificate| lemmas(certificate).clear(), NOT_THE_CLAIM);
    let none = "[well-formed] the rule has no equation";
    altered(TRIVIAL, |certificate| program(certificate).equations.clear(), none);
    altered(
        "rule |- Bool: True = False against preserves",
        |certificate| witness(certificate).equation = 1,
        "[well-formed] there is no equation 1",
    );
}

#[test]
fn a_lemma_that_the_claim_does_not_use_is_checked_too() {
    twins(
        &format!("lemma |- Nat: Z = {{Z/S Z}} by same {TRIVIAL}"),
        "[inference] lemma 0: the sides differ",
    );
}

#[test]
fn programs_and_rewrite_systems_do_not_mix() {
    let unfit = "[well-formed] the method does not fit the claim";
    altered(TRIVIAL, |certificate| certificate.proof = Proof::Orthogonal, unfit);
    let symbol = critpair_certs::Symbol { name: "f".into(), infix: false, binders: Vec::new() };
    let more = "[well-formed] the problem has more than a program";
    altered(TRIVIAL, |certificate| certificate.problem.signature.push(symbol), more);
    for text in [TRIVIAL, "rule |- Bool: True = False against preserves"] {
        let mut certificate = written(text);
        (certificate.claim, certificate.problem.program) = (Claim::Confluence, None);
        assert_eq!(outcome(&certificate), Err("[claim] the proof is not about confluence".into()));
    }
}
