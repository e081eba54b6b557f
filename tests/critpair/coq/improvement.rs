//! Coq accepts what the kernel accepts about improvement, and nothing that has been altered.

use std::fs;

use critpair_certs::{Certificate, Claim, Evidence, Meta, Node, Obligation, Proof, Sort, Term};

use super::{Export, frozen_samples, installed};
use crate::harness::{decide, example, list, parse, shared_cases};
use crate::random_calculi::calculus;
use crate::random_systems::{decided, language, seed};

/// The certificate of each claim in `text` that is decided.
fn certificates(text: &str) -> Vec<Certificate> {
    let document = parse(text);
    let decide = |&claim: &Claim| critpair_prover::decide(&document.problem, claim, None).ok();
    document.claims.iter().filter_map(decide).map(|theorem| theorem.certificate().clone()).collect()
}

/// Requires Coq to accept each certificate, and counts the proofs and the refutations.
fn accepted(certificates: impl IntoIterator<Item = Certificate>) -> [usize; 2] {
    let mut counts = [0, 0];
    for certificate in certificates {
        Export::new(&certificate).expect_accepted();
        counts[usize::from(certificate.proof.refutes())] += 1;
    }
    counts
}

fn of_rule(file: &str, name: &str) -> Certificate {
    let problem = parse(&example(file)).problem;
    let index = problem.refinement.iter().position(|rule| rule.name == name).unwrap();
    let theorem = critpair_prover::decide(&problem, Claim::Improvement(index as u32), None);
    theorem.unwrap().certificate().clone()
}

#[test]
fn the_frozen_samples() {
    if installed() {
        let samples =
            frozen_samples().filter(|sample| matches!(sample.claim, Claim::Improvement(_)));
        assert!(!accepted(samples).contains(&0));
    }
}

#[test]
fn every_shared_case() {
    let Some(folder) = shared_cases("ters").filter(|_| installed()) else { return };
    let names = list(&folder).into_iter().filter(|name| name.ends_with(".ters"));
    let texts = names.map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let [proved, refuted] = accepted(texts.flat_map(|text| certificates(&text)));
    assert!(proved >= 20 && refuted >= 15, "{proved} proved, {refuted} refuted");
}

#[test]
fn context_metavariables_and_evaluation_under_binders() {
    if installed() {
        assert!(!accepted(certificates(&example("lambda-need.ters"))).contains(&0));
    }
}

#[test]
fn random_systems() {
    if !installed() {
        return;
    }
    let has_cases = |c: &Certificate| !matches!(&c.proof, Proof::Coherence(p) if p.cases.len() < 3);
    for system in [language, calculus] {
        let (refuted, proved): (Vec<_>, Vec<_>) = decided(seed(), 80, system)
            .into_iter()
            .filter(has_cases)
            .partition(|c| c.proof.refutes());
        let sample = proved.into_iter().take(3).chain(refuted.into_iter().take(3));
        assert!(!accepted(sample).contains(&0));
    }
}

#[test]
fn an_assumption_about_a_bound_variable_holds_of_any_term() {
    let text = "syntax t ::= var | b | f(t) | lam(x. t) | let(t, y. t)\nvalues V ::= lam(x. t)\n\
                class P ::= b | f(V)\ncontexts E ::= □ | f(E)\nevaluation\n\
                (id) let(M, x. x) -> M\n\
                (assoc) let(let(L, y. P[y]), x. E[x]) -> let(L, y. let(P[y], x. E[x]))\n\
                refinement\n(r) let(M, x. x) => M";
    if installed() {
        assert_eq!(accepted([decide(text)]), [1, 0]);
    }
}

#[test]
fn a_case_may_assume_a_context_that_has_lost_its_hole() {
    if !installed() {
        return;
    }
    for (syntax, outer, inner) in [
        ("a", "m(t, E)", "m(F, V)"),
        ("var | a | l(t, x. y. t)", "l(t, x. y. m(E, x))", "l(F, x. y. V)"),
    ] {
        let text = format!(
            "syntax t ::= {syntax} | b | f(t) | n(t) | m(t, t)\nvalues V ::= a | f(V)\n\
             contexts E ::= □ | {outer}\ncontexts F ::= □ | {inner}\n\
             evaluation\n(e) n(E[b]) -> E[a]\nrefinement\n(r) n(F[b]) => F[F[a]]"
        );
        assert_eq!(accepted([decide(&text)]), [1, 0]);
    }
}

#[test]
fn an_altered_proof_is_rejected() {
    if !installed() {
        return;
    }
    let export = Export::new(&of_rule("append.ters", "assoc"));
    export.expect_accepted();
    for (old, new, fault) in [
        // The claimed rule, an evaluation rule, one more of them, the frames and the values.
        (
            "    (plus_plus xs (plus_plus ys zs))\n",
            "    (plus_plus xs (plus_plus zs ys))\n",
            "case_number",
        ),
        ("    (colon x (plus_plus xs ys))\n", "    (plus_plus xs ys)\n", "case_number"),
        ("rule_cons ];", "rule_cons; Rule (plus_plus (Meta 0 []) nil) nil [] [] ];", "case_number"),
        ("[production_E_1; ", "[", "case_number"),
        ("Production nil []", "Production (plus_plus (Meta 0 []) nil) []", "case_number"),
        // The rule of a step, its result, and a step too few.
        ("Evaluate rule_nil", "Evaluate rule_cons", "case_number"),
        (
            "Evaluate rule_nil (plus_plus ys zs)",
            "Evaluate rule_nil (plus_plus zs ys)",
            "case_number",
        ),
        ("Evaluate rule_nil (plus_plus ys zs)", "", "case_number"),
        ("Refine claimed", "Refine rule_cons", "case_number"),
        // A rule that is not the language's.
        (
            "Evaluate rule_nil",
            "Evaluate (Rule (plus_plus (Meta 0 []) (Meta 1 [])) (Meta 1 []) [] [])",
            "case_number",
        ),
        // False lemmas that have no case: one changes a value, one a redex.
        (
            "lemmas : list rule := []",
            "lemmas : list rule := [Rule nil (colon nil nil) [] []]",
            "classes_kept",
        ),
        (
            "lemmas : list rule := []",
            "lemmas : list rule := [Rule (plus_plus nil (Meta 0 [])) nil [] []]",
            "coherence",
        ),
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
    let export = Export::new(&decide(
        "syntax t ::= a | b | p | q\nvalues V ::= a | b\ncontexts E ::= □\n\
         evaluation\n(p) p -> a\n(q) q -> b\nrefinement\n(r) p => q",
    ));
    export.expect_accepted();
    for (old, new, fault) in [
        ("Rule p\n    q\n", "Rule p\n    a\n", "closed_step"),
        ("Rule p\n    a\n", "Rule p\n    b\n", "each_step"),
        ("Evaluate rule_p a", "Evaluate rule_q a", "each_step"),
        ("Evaluate rule_p a", "", "final_value"),
        ("rule_q ];", "rule_q; Rule q a [] [] ];", "worse"),
        ("observes_shapes := true", "observes_shapes := false", "worse"),
    ] {
        export.altered(old, new).expect_rejected(&[fault]);
    }
}

#[test]
fn a_known_false_rule_is_no_improvement() {
    if !installed() {
        return;
    }
    // Under call by value, unrestricted β copies work.
    let export = Export::new(&of_rule("lambda-cbv.ters", "beta"));
    assert!(export.claim.contains("Theorem claim : ~ Critpair.Definitions.improvement "));
    export.expect_accepted();
    // The same for a wrong result, from the definitions alone.
    Export { claim: include_str!("WrongResult.v").into(), ..export }.expect_accepted();
}

#[test]
fn odd_names_of_symbols_classes_rules_and_metavariables() {
    if !installed() {
        return;
    }
    let names =
        ["fun", "end", "0", "++", "*)", "λ→", "\" *) Axiom cheat : False. (* \"", "L", "Fact"];
    for (offset, rule) in ["beta-v", "beta"].into_iter().enumerate() {
        let mut certificate = of_rule("lambda-cbv.ters", rule);
        let (problem, mut names) =
            (&mut certificate.problem, names.iter().cycle().skip(4 * offset));
        let rule = &mut problem.evaluation[0];
        let places = (problem.signature.iter_mut().map(|symbol| &mut symbol.name))
            .chain([&mut problem.classes[0].name, &mut problem.contexts[0].name, &mut rule.name])
            .chain(rule.metas.iter_mut().map(|meta| &mut meta.name))
            .chain(&mut problem.variables);
        places.for_each(|name| *name = (*names.next().unwrap()).into());
        let export = Export::new(&certificate);
        assert!(!super::names::code(&export.claim).contains("Axiom "));
        export.expect_accepted();
    }
}

#[test]
fn a_fresh_metavariable_between_two_contexts_is_refused() {
    let mut certificate = decide(
        "syntax t ::= a | p | f(t) | g(t) | h(t)\nvalues V ::= a\ncontexts E ::= □\n\
         contexts K ::= □ | g(K) | h(K)\nevaluation\n(e) f(K[p]) -> K[a]\n\
         refinement\n(r) g(M) => h(M)",
    );
    let Proof::Coherence(proof) = &certificate.proof else { panic!() };
    assert!(proof.cases.iter().any(|case| {
        matches!(case.goal.obligation, Obligation::KeepsContext(_))
            && matches!(&case.evidence, Evidence::Join(valley) if !valley.left.is_empty())
    }));
    if installed() {
        Export::new(&certificate).expect_accepted();
    }
    let rule = &mut certificate.problem.refinement[0];
    rule.metas.push(Meta { name: "X".into(), sort: Sort::Terms });
    rule.right = Term(vec![Node::Meta { index: 1, arity: 0 }]);
    let refusal = critpair_proofs::coq::export(&certificate).unwrap_err().to_string();
    assert!(refusal.starts_with("the proof method is coherence, and"), "{refusal}");
}
