//! For each hypothesis of the confluence theorems, a certificate in which it alone fails. It is
//! exported without the kernel, which would stop it, so Coq has to find the fault by itself.

use critpair_certs::{
    Certificate, Claim, CriticalPair, Divergence, Node, Proof, Question, Separation, Sort, Status,
    Transition,
};

use super::written::{B, C, F, G, claiming, holds, lacks_in, pair, run, term};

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

#[track_caller]
fn lacks(hypothesis: &str, rules: &str, proof: Proof) {
    lacks_in(hypothesis, &claiming(rules, proof));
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
fn approximations() {
    let with = |rules: &str, more: &[(u32, &[u32], u32)]| {
        let transition = |&(symbol, arguments, state): &(u32, &[u32], u32)| Transition {
            head: Node::Symbol(symbol),
            arguments: arguments.into(),
            state,
        };
        // The state 2 has all terms of the state 0.
        let common = [(B, &[][..], 0), (F, &[0], 0), (B, &[], 2), (F, &[0], 2), (C, &[], 1)];
        let transitions = common.iter().chain(more).map(transition).collect();
        let proof =
            divergence(["b", "c"], Separation::Approximation { transitions, states: [2, 1] });
        claiming(&format!("a -> b  a -> c  b -> f(b)  f(x) -> x  {rules}"), proof)
    };
    holds(&with("c -> g(c)", &[(G, &[1], 1)]));
    lacks_in("closed", &with("c -> g(c)", &[]));
    lacks_in("separating", &with("", &[(G, &[0], 1), (G, &[2], 2)]));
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
    let faults: [fn(&mut Certificate); 7] = [
        |c| c.claim = Claim::Improvement(0),
        |c| c.claim = Claim::Termination,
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

#[test]
fn other_claims_are_refused_by_name() {
    type Fault = fn(&mut Certificate);
    let faults: [(Fault, &str); 4] = [
        (
            |c| c.claim = Claim::ContextSensitive(Question::Confluence),
            "context-sensitive rewriting",
        ),
        (|c| c.claim = Claim::Evaluation(Question::Confluence), "termination of evaluation"),
        (|c| c.claim = Claim::TypedConfluence, "typed higher-order systems"),
        (|c| c.problem.signature[F as usize].binders[0].push(0), "rewrite systems with binders"),
    ];
    for (fault, feature) in faults {
        let mut certificate = claiming("a -> b", Proof::Orthogonal);
        fault(&mut certificate);
        let refusal = critpair_proofs::coq::export(&certificate).unwrap_err().to_string();
        assert!(refusal.contains("is orthogonal,") && refusal.ends_with(feature), "{refusal}");
    }
}
