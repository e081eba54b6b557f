//! For each hypothesis of the confluence theorems, a certificate in which it alone fails. It is
//! exported without the kernel, which would stop it, so Coq has to find the fault by itself.

use critpair_certs::{
    Certificate, Claim, CriticalPair, Divergence, Label, Node, Proof, Separation, Sort, Status,
    Step, Term, Transition, Valley,
};
use critpair_syntax::Document;

use super::{Export, installed};
use crate::harness::parse;

fn system(rules: &str) -> Document {
    parse(&format!("(VAR x y) (SIG (a 0) (b 0) (c 0) (d 0) (f 1) (g 1) (h 2)) (RULES {rules})"))
}

fn term(text: &str) -> Term {
    system("").term(text, false).unwrap().term
}

/// Steps at the root, each a rule and a result.
fn run(steps: &[(u32, &str)]) -> Vec<Step> {
    let step = |&(rule, result): &(u32, &str)| Step {
        label: Label::Rule(rule),
        position: vec![],
        result: term(result),
    };
    steps.iter().map(step).collect()
}

/// The overlap of the first two rules at the root.
fn pair(peak: &str, [outer, inner]: [&str; 2], valleys: &[[&[(u32, &str)]; 2]]) -> CriticalPair {
    let [outer, inner] = run(&[(0, outer), (1, inner)]).try_into().unwrap();
    let valleys = valleys.iter().map(|[left, right]| Valley { left: run(left), right: run(right) });
    CriticalPair { names: vec![], peak: term(peak), inner, outer, valleys: valleys.collect() }
}

/// With a > f > g > h > b > c > d.
fn knuth_bendix(pairs: Vec<CriticalPair>, arguments_of_h: &[u32]) -> Proof {
    let places: [&[u32]; 7] = [&[], &[], &[], &[], &[0], &[0], arguments_of_h];
    let statuses = [7, 3, 2, 1, 6, 5, 4].into_iter().zip(places);
    let order = statuses.map(|(rank, places)| Status { rank, arguments: places.into() }).collect();
    Proof::KnuthBendix { order, pairs }
}

/// A divergence of `a` by the first two rules.
fn divergence([left, right]: [&str; 2], separation: Separation) -> Proof {
    let (left, right) = (run(&[(0, left)]), run(&[(1, right)]));
    Proof::Divergence(Divergence { names: vec![], peak: term("a"), left, right, separation })
}

fn claiming(rules: &str, proof: Proof) -> Certificate {
    Certificate { problem: system(rules).problem, claim: Claim::Confluence, proof }
}

/// The kernel and Coq both name `hypothesis`, and Coq names no other.
#[track_caller]
fn lacks(hypothesis: &str, rules: &str, proof: Proof) {
    let certificate = claiming(rules, proof);
    let rejection = critpair_kernel::verify(&certificate.encode()).unwrap_err().to_string();
    assert!(rejection.starts_with(&format!("[{hypothesis}]")), "{rejection}");
    if installed() {
        let name =
            if hypothesis == "step" { "each_step".into() } else { hypothesis.replace('-', "_") };
        Export::unverified(&certificate).expect_rejected(&[&format!("\"[Checker.{name}]\"")]);
    }
}

#[test]
fn orthogonality() {
    lacks("left-linear", "h(x, x) -> a  h(x, g(x)) -> b  c -> g(c)", Proof::Orthogonal);
    for rules in ["a -> b  a -> c", "f(f(x)) -> a", "a -> f(x)"] {
        lacks("trivial-pairs", rules, Proof::Orthogonal);
    }
}

#[test]
fn termination() {
    for arguments in [&[0, 0][..], &[0], &[0, 2]] {
        lacks("path-order", "a -> b", knuth_bendix(vec![], arguments));
    }
    for rules in ["b -> f(b)", "h(x, y) -> h(y, x)", "h(x, g(y)) -> h(g(x), y)"] {
        lacks("terminating", rules, knuth_bendix(vec![], &[0, 1]));
    }
}

#[test]
fn joins() {
    let with = |valleys| knuth_bendix(vec![pair("a", ["b", "c"], valleys)], &[0, 1]);
    lacks("joinable", "a -> b  a -> c", knuth_bendix(vec![], &[0, 1]));
    lacks("joinable", "a -> b  a -> c", with(&[]));
    lacks("join", "a -> b  a -> c", with(&[[&[], &[]]]));
    lacks("step", "a -> b  a -> c", with(&[[&[(0, "b")], &[]]]));
    let instance = pair("f(d)", ["g(d)", "b"], &[[&[], &[(2, "b")]]]);
    lacks("joinable", "f(x) -> g(x)  f(x) -> b  g(d) -> b", knuth_bendix(vec![instance], &[0, 1]));
}

#[test]
fn strongly_closed_pairs() {
    for rules in ["h(x, x) -> a", "f(x) -> h(x, x)"] {
        lacks("linear", rules, Proof::StronglyClosed(vec![]));
    }
    lacks("strongly-closed", "a -> b  a -> c", Proof::StronglyClosed(vec![]));
    let long = [(2, "d"), (3, "c")];
    let pairs = vec![pair("a", ["b", "c"], &[[&[], &long]])];
    lacks("strongly-closed", "a -> b  a -> c  b -> d  d -> c", Proof::StronglyClosed(pairs));
    let pairs = vec![pair("a", ["c", "b"], &[[&long, &[]]])];
    lacks("strongly-closed", "a -> c  a -> b  b -> d  d -> c", Proof::StronglyClosed(pairs));
}

#[test]
fn normal_forms_and_tcap() {
    lacks("normal-forms", "a -> b  a -> b", divergence(["b", "b"], Separation::NormalForms));
    let reducible = divergence(["f(b)", "f(c)"], Separation::NormalForms);
    lacks("normal-forms", "a -> f(b)  a -> f(c)  b -> c", reducible);
    let later = divergence(["f(b)", "d"], Separation::Tcap);
    lacks("tcap", "a -> f(b)  a -> d  b -> c  f(c) -> d", later);
}

#[test]
fn automata() {
    for (hypothesis, rule, states) in [
        ("deterministic", "", &[(1, 0), (1, 1), (2, 1)][..]),
        ("closed", "b -> c", &[(1, 0), (2, 1)]),
        ("closed", "b -> x", &[(1, 0), (2, 1)]),
        ("separating", "b -> c", &[(1, 0), (2, 0)]),
        ("separating", "b -> c", &[(2, 0)]),
    ] {
        let transition = |&(symbol, state): &(u32, u32)| Transition {
            head: Node::Symbol(symbol),
            arguments: vec![],
            state,
        };
        let automaton = Separation::Automaton(states.iter().map(transition).collect());
        lacks(hypothesis, &format!("a -> b  a -> c  {rule}"), divergence(["b", "c"], automaton));
    }
}

#[test]
fn finite_sets_of_reducts() {
    for (hypothesis, rule, sets) in [
        ("closed", "b -> d", [&["h(b, b)", "h(d, b)", "h(d, d)"][..], &["c"]]),
        ("closed", "h(b, b) -> h(x, b)", [&["h(b, b)"], &["c"]]),
        ("closed", "c -> h(b, b)", [&["h(b, b)"], &["c"]]),
        ("separating", "c -> h(b, b)", [&["h(b, b)"], &["c", "h(b, b)"]]),
        ("separating", "c -> h(b, b)", [&["h(b, b)"], &[]]),
    ] {
        let sets = Separation::Reducts(sets.map(|set| set.iter().copied().map(term).collect()));
        lacks(
            hypothesis,
            &format!("a -> h(b, b)  a -> c  {rule}"),
            divergence(["h(b, b)", "c"], sets),
        );
    }
}

#[test]
fn what_cannot_be_stated_is_refused() {
    let faults: [fn(&mut Certificate); 6] = [
        |c| c.claim = Claim::Improvement(0),
        |c| c.problem.rules[0].metas[0].sort = Sort::Class(0),
        |c| c.problem.rules[0].left.0.truncate(1),
        |c| c.problem.rules[0].left.0[0] = Node::Symbol(99),
        |c| c.problem.rules[0].right.0[0] = Node::Hole,
        |c| c.proof = divergence(["b", "c"], Separation::Tcap),
    ];
    for fault in faults {
        let mut certificate = claiming("f(x) -> x", Proof::Orthogonal);
        fault(&mut certificate);
        let refusal = critpair_proofs::coq::export(&certificate).unwrap_err().to_string();
        assert!(refusal.ends_with("does not cover a malformed certificate"), "{refusal}");
    }
}
