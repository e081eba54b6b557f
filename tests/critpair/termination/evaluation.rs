//! Confluence and termination of evaluation, with classes, contexts and binders.

use critpair_certs::{Claim, Proof, Question};
use critpair_proofs::text::{self, Detail};

use crate::harness::{Scratch, example, parse};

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
