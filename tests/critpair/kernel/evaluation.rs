//! The hypotheses of the theorems about evaluation as a whole. Unless a comment says otherwise, the
//! verdict of each rejected certificate is false.

use critpair_certs::Label::Evaluation;
use critpair_certs::{Certificate, Claim, Coherence, Divergence, Proof, Question, Separation};

use super::{System, accepted, rejected};

const CONFLUENCE: Claim = Claim::Evaluation(Question::Confluence);

fn language(frames: &str, rules: &[&str]) -> System {
    let rules: String = (0..).zip(rules).map(|(n, rule)| format!(" (e{n}) {rule}\n")).collect();
    System::new(&format!(
        "syntax t ::= a | b | c | f(t) | h(t, t)\nvalues V ::= b\nclass P ::= c\n\
         contexts E ::= □ {frames}\nevaluation\n{rules}"
    ))
}

fn on_confluence(s: &System, proof: Proof) -> Certificate {
    Certificate { problem: s.0.problem.clone(), claim: CONFLUENCE, proof }
}

/// A fork by the first two rules, at the root.
fn diverging(
    s: &System,
    [peak, left, right]: [&str; 3],
    sets: Option<[&[&str]; 2]>,
) -> Certificate {
    let sets = sets.map(|sets| sets.map(|set| set.iter().map(|text| s.term(text)).collect()));
    let divergence = Divergence {
        names: vec![],
        peak: s.term(peak),
        left: vec![s.step(Evaluation(0), &[], left)],
        right: vec![s.step(Evaluation(1), &[], right)],
        separation: sets.map_or(Separation::NormalForms, Separation::Reducts),
    };
    on_confluence(s, Proof::Divergence(divergence))
}

#[test]
fn diamond() {
    let bare = |s: &System, inclusions| {
        on_confluence(s, Proof::Diamond(Coherence { lemmas: vec![], inclusions, cases: vec![] }))
    };
    accepted(&bare(&language("", &["a -> b", "f(a) -> c"]), vec![]));
    rejected(
        &bare(&language("", &["a -> b", "a -> c"]), vec![]),
        "[diamond] no case for (e0) against (e1)",
    );
    rejected(
        &bare(&language("| f(E)", &["a -> b", "f(a) -> c"]), vec![]),
        "[diamond] no case for (e1) against frame 1",
    );
    // These rules are confluent.
    let reason = "[inclusion] a production is not in the including class";
    rejected(&bare(&language("", &["a -> b"]), vec![(0, 1)]), reason);
}

#[test]
fn the_cases_of_a_diamond_are_checked() {
    let s = language("", &["a -> b", "a -> c", "b -> f(a)", "c -> f(a)"]);
    let mut proof =
        critpair_prover::decide(&s.0.problem, CONFLUENCE, None).unwrap().certificate().clone();
    assert!(matches!(proof.proof, Proof::Diamond(_)));
    proof.problem = language("", &["a -> b", "a -> c", "b -> f(a)", "c -> f(b)"]).0.problem;
    rejected(&proof, "[step] case 0: step 1: not an instance of (e3)");
}

#[test]
fn divergence() {
    let fork = ["a", "b", "c"];
    accepted(&diverging(&language("", &["a -> b", "a -> c"]), fork, None));
    let joining = language("", &["a -> b", "a -> c", "c -> b"]);
    rejected(&diverging(&joining, fork, None), "[normal-forms] a step leaves the set");
    rejected(&diverging(&joining, fork, Some([&["b"], &["c"]])), "[closed] a step leaves the set");
    let apart = "[separating] the sets do not keep the terms apart";
    rejected(&diverging(&joining, fork, Some([&["b"], &["c", "b"]])), apart);
    rejected(&diverging(&joining, fork, Some([&["b"], &["f(a)"]])), apart);
    rejected(&diverging(&joining, fork, Some([&["f(a)"], &["c", "b"]])), apart);
    rejected(&diverging(&language("", &["a -> b", "a -> b"]), ["a", "b", "b"], None), apart);

    // Every closed term evaluates to `a`.
    let s = System::new(
        "syntax t ::= a | f(t)\nvalues V ::= a\ncontexts E ::= □\n\
         evaluation\n (e0) f(M) -> M\n (e1) f(M) -> a",
    );
    let reason = "[closed] the counterexample has a metavariable";
    rejected(&diverging(&s, ["f(M)", "M", "a"], None), reason);
}

#[test]
fn loops() {
    let reason = "[loop] no instance of the term comes back in an evaluation context";
    let growing =
        |frames| language(frames, &["a -> h(c, a)"]).looping("a", &[(0, &[], "h(c, a)")], &[1]);
    accepted(&growing("| h(P, E)"));
    rejected(&growing("| h(V, E)"), reason);
    rejected(&language("", &["a -> b"]).looping("a", &[], &[]), reason);
    rejected(
        &language("", &["f(f(M)) -> f(M)"]).looping("f(f(M))", &[(0, &[], "f(M)")], &[]),
        reason,
    );
    let unfit = language("", &["f(V) -> f(a)"]).looping("f(M)", &[(0, &[], "f(a)")], &[]);
    rejected(&unfit, "[step] step 1: (e0): a term is not known to be in its class");

    // There is no closed term.
    let s = System::new(
        "syntax t ::= f(t)\nvalues V ::= f(t)\ncontexts E ::= □\nevaluation\n (e) f(M) -> f(M)",
    );
    let reason = "[closed] the term is not known to have a closed instance";
    rejected(&s.looping("f(M)", &[(0, &[], "f(M)")], &[]), reason);
}

#[test]
fn a_replacement_map_asks_nothing_of_the_other_arguments() {
    let s = language("| h(V, E)", &["a -> h(c, a)"]);
    let proof = s.looping("a", &[(0, &[], "h(c, a)")], &[1]);
    let proof = Certificate { claim: Claim::ContextSensitive(Question::Termination), ..proof };
    rejected(&proof, "[replacement-map] a frame asks something of its arguments");
}
