//! Valid certificates, altered and hashed again, so that only the kernel's reasoning stands in the
//! way.

use critpair_certs::{
    Certificate, Claim, Derived, Evidence, Label, Obligation, Problem, Proof, Rule, Stage, Step,
    Valley,
};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::{example_certificates, parse};
use crate::naive::Naive;
use crate::random_calculi::calculus;
use crate::random_rules::{
    commutative, context_sensitive, growing, nearly_confluent, second_order,
};
use crate::random_systems::{decided, language, rewrite_system, seed};

fn accepted(certificate: &Certificate) -> bool {
    let outcome = critpair_kernel::verify(&certificate.encode());
    assert!(!outcome.as_ref().is_err_and(|rejection| rejection.hypothesis() == "internal"));
    outcome.is_ok()
}

fn to_value(certificate: &Certificate) -> Value {
    json!([certificate.problem, certificate.claim, certificate.proof])
}

fn from_value(value: Value) -> Option<Certificate> {
    let (problem, claim, proof) = serde_json::from_value(value).ok()?;
    Some(Certificate { problem, claim, proof })
}

/// The JSON pointer of each part of `value`.
fn places(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(i, v)| places(v, format!("{here}/{i}"), found));
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, v)| places(v, format!("{here}/{name}"), found));
        }
        _ => {}
    }
    found.push(here);
}

fn all_places(value: &Value) -> Vec<String> {
    let mut found = Vec::new();
    places(value, String::new(), &mut found);
    found
}

#[test]
fn dropping_any_pair_is_rejected() {
    let mut dropped = 0;
    for certificate in example_certificates() {
        for index in 0.. {
            let mut altered = certificate.clone();
            match &mut altered.proof {
                Proof::KnuthBendix { pairs, .. } | Proof::StronglyClosed(pairs)
                    if index < pairs.len() =>
                {
                    pairs.remove(index);
                }
                Proof::Coherence(proof) if index < proof.cases.len() => {
                    let case = proof.cases.remove(index);
                    if case.goal.obligation != Obligation::Coherent
                        || !matches!(case.evidence, Evidence::Join(_))
                    {
                        continue;
                    }
                    for case in &mut proof.cases {
                        if let Evidence::Induction { case, .. } = &mut case.evidence {
                            *case -= u32::from(*case as usize > index);
                        }
                        if let Evidence::Split { cases, .. } | Evidence::Induction { cases, .. } =
                            &mut case.evidence
                        {
                            cases.retain(|&part| part as usize != index);
                            cases.iter_mut().for_each(|p| *p -= u32::from(*p as usize > index));
                        }
                    }
                }
                _ => break,
            }
            assert!(!accepted(&altered), "{index} of {}", certificate.statement());
            dropped += 1;
        }
    }
    assert!(dropped > 50);
}

#[test]
fn changing_any_step_is_rejected() {
    let mut changed = 0;
    for certificate in example_certificates() {
        let value = to_value(&certificate);
        for place in all_places(&value).iter().filter(|place| place.ends_with("/result")) {
            let step = place.trim_end_matches("/result");
            let mut position = value.pointer(step).unwrap()["position"].as_array().unwrap().clone();
            position.extend([0; 6].map(Value::from));
            for (field, new) in [
                ("result", json!([{"meta": {"index": 99, "arity": 0}}])),
                ("position", position.into()),
                ("label", json!({"lemma": 7})),
            ] {
                let mut altered = value.clone();
                altered.pointer_mut(step).unwrap()[field] = new;
                assert!(!accepted(&from_value(altered).unwrap()), "{field} of {step}");
                changed += 1;
            }
        }
    }
    assert!(changed > 500);
}

#[test]
fn changing_the_claim_or_reversing_the_claimed_rule_is_rejected() {
    for certificate in example_certificates() {
        let claims = (0..4).map(Claim::Improvement).chain([Claim::Confluence]);
        for claim in claims.filter(|&claim| claim != certificate.claim) {
            assert!(!accepted(&Certificate { claim, ..certificate.clone() }));
        }
        if let Claim::Improvement(rule) = certificate.claim {
            let mut altered = certificate.clone();
            let rule = &mut altered.problem.refinement[rule as usize];
            std::mem::swap(&mut rule.left, &mut rule.right);
            // That one is its own reverse.
            let is_symmetric = rule.name == "and-swap";
            assert_eq!(accepted(&altered), is_symmetric, "{}", altered.statement());
        }
    }
}

/// Changes a number, drops, repeats or moves an item, or copies a part from a like place.
fn mutate(rng: &mut Rng, value: &mut Value) {
    let places = all_places(value);
    let place = rng.choice(&places).unwrap();
    let kind = |place: &str| place.replace(|c: char| c.is_ascii_digit(), "");
    let alike: Vec<&String> = places.iter().filter(|other| kind(other) == kind(place)).collect();
    let copy = value.pointer(rng.choice(alike).unwrap()).unwrap().clone();
    match value.pointer_mut(place).unwrap() {
        part @ (Value::Number(_) | Value::Null) => {
            *part = json!(rng.choice([0, 0, 1, 1, 2, 3, 4, 5, 65_535, u32::MAX]).unwrap());
        }
        Value::Array(items) if !items.is_empty() && rng.bool() => {
            let item = items.remove(rng.usize(..items.len()));
            for _ in 0..rng.u8(..3) {
                items.insert(rng.usize(..=items.len()), item.clone());
            }
        }
        part => *part = copy,
    }
}

fn originals() -> Vec<Certificate> {
    let random = [language, calculus, rewrite_system].map(|system| decided(seed(), 50, system));
    let families = [commutative, context_sensitive, growing, nearly_confluent, second_order];
    let further = families.map(|system| decided(seed(), 12, system));
    [example_certificates(), random.concat(), further.concat()].concat()
}

#[test]
fn a_randomly_altered_certificate_is_rejected_or_still_true() {
    let (mut rng, mut counts) = (Rng::with_seed(seed()), [0, 0]);
    for certificate in originals() {
        let original = to_value(&certificate);
        for _ in 0..50 {
            let mut value = original.clone();
            (0..rng.u8(1..3)).for_each(|_| mutate(&mut rng, &mut value));
            let Some(altered) = from_value(value).filter(|c| *c != certificate) else { continue };
            let survives = accepted(&altered);
            if survives {
                Naive::agree(&altered, 200);
            }
            counts[usize::from(survives)] += 1;
        }
    }
    assert!(counts[0] > 1_500 && counts[1] > 50, "{counts:?}");
}

/// The search never offers a proof of what tests refute, so this is how the kernel gets to see one.
#[test]
fn a_proof_is_rejected_once_a_changed_rule_or_grammar_makes_its_claim_false() {
    let (mut rng, mut falsified) = (Rng::with_seed(seed() + 1), 0);
    for system in [language, calculus, rewrite_system] {
        for certificate in decided(seed(), 150, system).iter().filter(|c| !c.proof.refutes()) {
            for _ in 0..16 {
                let (mut altered, mut donor) =
                    (certificate.clone(), parse(&system(&mut rng)).problem);
                let problem = &mut altered.problem;
                donor.evaluation.iter_mut().chain(&mut donor.rules).for_each(|r| r.name += "'");
                let grammar = rng.usize(..problem.contexts.len().max(1));
                problem.variables.extend(donor.variables);
                match rng.u8(..7) {
                    _ if problem.values.is_none() => problem.rules.extend(donor.rules.pop()),
                    0 => problem.evaluation.extend(donor.evaluation.pop()),
                    1 => drop(problem.evaluation.pop()),
                    2 => problem.contexts[grammar]
                        .frames
                        .extend(donor.contexts[grammar].frames.pop()),
                    3 => drop(problem.contexts[grammar].frames.pop()),
                    4 => problem.classes[0] = donor.classes[0].clone(),
                    5 => problem.observation = donor.observation,
                    _ => problem.classes[1] = donor.classes[1].clone(),
                }
                if Naive(problem).counterexample(altered.claim, 250).is_some() {
                    assert!(!accepted(&altered), "{}", altered.to_json());
                    falsified += 1;
                }
            }
        }
    }
    assert!(falsified > 100, "{falsified}");
}

/// Gives the stages of a proof one more rule, which they treat like the first.
fn with_further_rule(mut certificate: Certificate, rule: Rule) -> Certificate {
    let is_evaluation = certificate.claim.is_about_evaluation();
    let Problem { evaluation, rules: plain, .. } = &mut certificate.problem;
    let block = if is_evaluation { evaluation } else { plain };
    let (mut index, name) = (block.len() as u32, "further".to_string());
    let rule = Rule { name, ..rule };
    block.push(rule.clone());
    let step = |index: u32| Step {
        label: if is_evaluation { Label::Evaluation(index) } else { Label::Rule(index) },
        position: Vec::new(),
        result: rule.right.clone(),
    };
    let Proof::Stages(stages) = &mut certificate.proof else { return certificate };
    for stage in stages {
        match stage {
            Stage::Redundant { rules, joins } => {
                rules.push(Derived { rule: rule.clone(), steps: vec![step(index)] });
                index = rules.len() as u32 - 1;
                joins.push(Valley { left: vec![step(index)], right: Vec::new() });
                continue;
            }
            Stage::Labelling { labels, .. } => labels.push(1),
            Stage::PairSystem { subsystem, .. } => subsystem.push(false),
            Stage::KnuthBendix { termination, .. } => {
                termination
                    .removals
                    .iter_mut()
                    .take(1)
                    .for_each(|removal| removal.rules.push(index));
            }
            _ => {}
        }
        break;
    }
    certificate
}

#[test]
fn a_proof_in_stages_is_rejected_once_a_further_rule_breaks_confluence() {
    let (mut rng, mut falsified, mut kept) = (Rng::with_seed(seed() + 2), 0, 0);
    for system in [commutative, context_sensitive, nearly_confluent, second_order] {
        for certificate in decided(seed(), 40, system).iter().filter(|c| !c.proof.refutes()) {
            for _ in 0..8 {
                let donor = parse(&system(&mut rng)).problem;
                let rule = rng.choice([donor.evaluation, donor.rules].concat()).unwrap();
                let mut altered = with_further_rule(certificate.clone(), rule);
                altered.problem.variables.extend(donor.variables);
                let is_false = Naive(&altered.problem).counterexample(altered.claim, 250).is_some();
                assert!(!(is_false && accepted(&altered)), "{}", altered.to_json());
                falsified += usize::from(is_false);
                kept +=
                    usize::from(matches!(altered.proof, Proof::Stages(_)) && accepted(&altered));
            }
        }
    }
    assert!(falsified > 50 && kept > 5, "{falsified} false, {kept} accepted");
}
