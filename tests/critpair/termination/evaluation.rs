//! Confluence and termination of evaluation, with classes, contexts and binders.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use critpair_certs::{Certificate, Claim, Node, Proof, Question};
use critpair_proofs::text::{self, Detail};
use fastrand::Rng;

use crate::harness::{Scratch, example, parse};
use crate::naive::{Naive, terms, tree::Tree};
use crate::{random_calculi, random_systems};

/// The method that decides the question.
#[track_caller]
fn method(text: &str, question: Question) -> &'static str {
    let theorem = critpair_prover::decide(&parse(text).problem, Claim::Evaluation(question), None);
    let theorem = theorem.unwrap_or_else(|unknown| panic!("{unknown:?}\n{text}"));
    assert!(!text::proof(theorem.certificate(), Detail::Full).contains('?'));
    match &theorem.certificate().proof {
        Proof::Termination(_) => "order",
        proof => text::method(proof),
    }
}

fn language(frames: &str, rules: &[&str]) -> String {
    let rules: String = (0..).zip(rules).map(|(n, rule)| format!(" (e{n}) {rule}\n")).collect();
    format!(
        "syntax t ::= a | b | c | f(t) | h(t, t)\nvalues V ::= b | h(V, V)\n\
         contexts E ::= □ {frames}\nevaluation\n{rules}"
    )
}

const CHOICE: &str = "syntax t ::= var | lam(x. t) | app(t, t) | or(t, t)\n\
    values V ::= lam(x. t)\ncontexts E ::= □ | app(E, t) | app(V, E)\nevaluation\n\
    (beta) app(lam(x. M[x]), V) -> M[V]\n (left) or(M, N) -> M\n (right) or(M, N) -> N";

#[test]
fn evaluation_terminates_or_loops() {
    for (text, expected) in [
        (example("append.ters"), "order"),
        (example("take-ones.ters"), "order"),
        (language("| h(E, t)", &["f(M) -> h(M, f(M))"]), "order"),
        (language("| h(t, E)", &["f(M) -> h(M, f(f(M)))"]), "loop"),
        // Only a value lets evaluation go on.
        (language("| h(V, E)", &["f(M) -> h(M, f(M))"]), "loop"),
        // The shortest loop of the wider system is none here.
        (language("| f(E)", &["f(V) -> f(a)", "a -> c", "c -> h(b, b)"]), "loop"),
        (CHOICE.into(), "loop"),
        (example("lambda-need.ters"), "loop"),
        (example("effect-handlers.ters"), "loop"),
        // No closed term comes back.
        (
            "syntax t ::= var | a | s(t) | up(t) | lam(x. t)\nvalues V ::= a\ncontexts E ::= □\n\
             evaluation\n (up) up(M) -> up(s(M))"
                .into(),
            "loop",
        ),
    ] {
        assert_eq!(method(&text, Question::Termination), expected, "{text}");
    }
}

#[test]
fn evaluation_has_the_diamond_property_or_diverges() {
    for (text, expected) in [
        (example("append.ters"), "diamond"),
        (example("lambda-need.ters"), "diamond"),
        (example("effect-handlers.ters"), "diamond"),
        // A value takes a step, which random descent would not allow.
        (language("| h(E, t) | h(t, E)", &["b -> c"]), "diamond"),
        (language("| f(E)", &["f(V) -> a", "b -> c"]), "normal-forms"),
        (language("", &["f(V) -> a", "f(h(M, N)) -> c", "a -> a", "c -> b", "b -> c"]), "reducts"),
        (CHOICE.into(), "normal-forms"),
    ] {
        assert_eq!(method(&text, Question::Confluence), expected, "{text}");
    }
}

#[test]
fn a_loop_is_written_with_the_names_of_the_file() {
    let scratch = Scratch::new();
    scratch.write("choice.ters", CHOICE.replace("x.", "v.").replace("[x]", "[v]"));
    let outcome = scratch.run(&["check", "choice.ters", "--claim", "termination"]);
    outcome.expect(1, &["app(lam(v. app(v, v)), lam(v. app(v, v)))"]);
}

/// Panics if brute force contradicts the verdict.
fn attack(rng: &mut Rng, certificate: &Certificate) {
    let Certificate { problem, claim, proof } = certificate;
    let naive = Naive(problem);
    let lefts = problem.evaluation.iter().cycle().take(40).map(|rule| naive.tree(&rule.left));
    let random = lefts.map(|left| terms::around(rng, problem, &left));
    let mut closed =
        terms::smallest(problem, 0, 100).into_iter().chain(random).filter(|t| t.size() < 16);
    let agrees = match proof {
        Proof::Diamond(_) => closed.all(|term| {
            let next = Vec::from_iter(naive.evaluate(&term).iter().map(|t| naive.evaluate(t)));
            (0..next.len()).all(|i| next[..i].iter().all(|other| !other.is_disjoint(&next[i])))
        }),
        Proof::Termination(_) => closed.all(|term| {
            naive.evaluate(&term).iter().all(|t| !naive.reducts(*claim, t, 20).0.contains(&term))
        }),
        Proof::Loop(proof) => {
            let constant = problem.signature.iter().position(|symbol| symbol.binders.is_empty());
            let mut start = proof.start.clone();
            for node in start.0.iter_mut().filter(|node| matches!(node, Node::Meta { .. })) {
                *node = Node::Symbol(constant.unwrap() as u32);
            }
            let mut layer = BTreeSet::from([naive.tree(&start)]);
            for _ in 0..4 * proof.steps.len() {
                if layer.iter().map(Tree::size).sum::<usize>() < 32 {
                    layer = layer.iter().flat_map(|term| naive.evaluate(term)).collect();
                }
            }
            !layer.is_empty()
        }
        _ => return Naive::agree(certificate, 100),
    };
    assert!(agrees, "wrongly accepted: {}", certificate.statement());
}

#[test]
fn verdicts_about_evaluation_agree_with_brute_force() {
    let (rng, mut methods) =
        (&mut Rng::with_seed(random_systems::seed()), BTreeMap::<_, usize>::new());
    for generate in [random_systems::language, random_calculi::calculus].repeat(50) {
        let text = generate(rng);
        let problem = parse(&text).problem;
        for claim in [Question::Confluence, Question::Termination].map(Claim::Evaluation) {
            match critpair_prover::decide(
                &problem,
                claim,
                Some(Instant::now() + Duration::from_millis(40)),
            ) {
                Ok(theorem) => {
                    attack(&mut Rng::with_seed(1), theorem.certificate());
                    *methods.entry(text::method(&theorem.certificate().proof)).or_default() += 1;
                }
                Err(unknown) => {
                    let reason = unknown.reason;
                    assert!(
                        !reason.contains("kernel") && !reason.contains("internal"),
                        "{reason}\n{text}"
                    );
                }
            }
        }
    }
    println!("{methods:?}");
    for method in ["diamond", "normal-forms", "rule-removal", "loop"] {
        assert!(methods.contains_key(method), "{methods:?}");
    }
}
