//! The hypotheses of the confluence criteria. Most of these claims are false.

use critpair_certs::Label::Rule;
use critpair_certs::{
    Certificate, CriticalPair, Divergence, Node, Proof, Separation, Transition, Valley,
};

use super::{System, accepted, order, rejected};

fn system(rules: &str) -> System {
    System::new(&format!("(VAR x y) (RULES {rules})"))
}

/// The overlap of two rules at the root of a constant. Each step of a valley is a rule and a result.
fn pair(
    s: &System,
    peak: &str,
    [outer, inner]: [(u32, &str); 2],
    valleys: &[[&[(u32, &str)]; 2]],
) -> CriticalPair {
    let step = |&(rule, result): &(u32, &str)| s.step(Rule(rule), &[], result);
    let valley = |sides: &[&[(u32, &str)]; 2]| {
        let [left, right] = sides.map(|side| side.iter().map(step).collect());
        Valley { left, right }
    };
    let valleys = valleys.iter().map(valley).collect();
    CriticalPair {
        names: vec![],
        peak: s.term(peak),
        inner: step(&inner),
        outer: step(&outer),
        valleys,
    }
}

/// A divergence of `a` by the first two rules.
fn diverging(s: &System, [left, right]: [&str; 2], separation: Separation) -> Certificate {
    let (left, right) = (vec![s.step(Rule(0), &[], left)], vec![s.step(Rule(1), &[], right)]);
    s.claiming(Proof::Divergence(Divergence {
        names: vec![],
        peak: s.term("a"),
        left,
        right,
        separation,
    }))
}

#[test]
fn left_linear() {
    let huet = system("f(x, x) -> a  f(x, g(x)) -> b  c -> g(c)").claiming(Proof::Orthogonal);
    rejected(&huet, "[left-linear] (1): the left side repeats a variable");
}

#[test]
fn trivial_pairs() {
    for (rules, pair) in [
        ("a -> b  a -> c", "(2) in (1) at []"),
        ("f(f(x)) -> a", "(1) in (1) at [0]"),
        ("a -> f(x)", "(1) in (1) at []"),
    ] {
        let reason = format!("[trivial-pairs] the critical pair of {pair} is left open");
        rejected(&system(rules).claiming(Proof::Orthogonal), &reason);
    }
}

#[test]
fn path_order() {
    let s = system("f(x, y) -> a");
    let claim = |order| s.claiming(Proof::KnuthBendix { order, pairs: vec![] });
    accepted(&claim(order(&s)));
    rejected(&claim(order(&s)[..1].into()), "[path-order] each symbol needs one status");
    let mut order = order(&s);
    order[0].arguments = vec![0, 0];
    rejected(&claim(order), "[path-order] a status is not a permutation of the arguments");
}

#[test]
fn terminating() {
    let s = system("a -> b  a -> c  b -> a  b -> d");
    let pairs = vec![
        pair(&s, "a", [(0, "b"), (1, "c")], &[[&[], &[(2, "a"), (1, "c")]]]),
        pair(&s, "b", [(2, "a"), (3, "d")], &[[&[], &[(0, "b"), (3, "d")]]]),
    ];
    let certificate = s.claiming(Proof::KnuthBendix { order: order(&s), pairs: pairs.clone() });
    rejected(&certificate, "[terminating] (3): the left side is not greater than the right");
    // The same joins have at most one step on the left only.
    let reason = "[strongly-closed] critical pair 1: it lacks a join of the right form";
    rejected(&s.claiming(Proof::StronglyClosed(pairs)), reason);
}

#[test]
fn joinable_and_join() {
    let s = system("a -> b  a -> c");
    let claim = |pairs| s.claiming(Proof::KnuthBendix { order: order(&s), pairs });
    let with = |valleys| claim(vec![pair(&s, "a", [(0, "b"), (1, "c")], valleys)]);
    rejected(&claim(vec![]), "[joinable] the critical pair of (2) in (1) at [] is left open");
    rejected(&with(&[]), "[joinable] critical pair 1: it lacks a join of the right form");
    rejected(&with(&[[&[], &[]]]), "[join] critical pair 1: the two sides end in different terms");
    let reason = "[step] critical pair 1: step 1: not an instance of (1)";
    rejected(&with(&[[&[(0, "b")], &[]]]), reason);
}

#[test]
fn an_instance_does_not_stand_for_its_pair() {
    let s = system("f(x) -> g(x)  f(x) -> b  g(a) -> b");
    let pairs = vec![pair(&s, "f(a)", [(0, "g(a)"), (1, "b")], &[[&[], &[(2, "b")]]])];
    let certificate = s.claiming(Proof::KnuthBendix { order: order(&s), pairs });
    rejected(&certificate, "[joinable] the critical pair of (2) in (1) at [] is left open");
}

#[test]
fn linear() {
    for rules in ["f(x, x) -> a", "f(x) -> g(x, x)"] {
        let certificate = system(rules).claiming(Proof::StronglyClosed(vec![]));
        rejected(&certificate, "[linear] (1): a side repeats a variable");
    }
}

#[test]
fn normal_forms() {
    let certificate = diverging(&system("a -> b  a -> b"), ["b", "b"], Separation::NormalForms);
    rejected(&certificate, "[normal-forms] the two terms are equal");
    let s = system("a -> f(b)  a -> f(c)  b -> c");
    let certificate = diverging(&s, ["f(b)", "f(c)"], Separation::NormalForms);
    rejected(&certificate, "[normal-forms] (3): the rule still applies");
}

#[test]
fn tcap() {
    // The left is no redex yet, but becomes one.
    let s = system("a -> f(b)  a -> d  b -> c  f(c) -> d");
    rejected(&diverging(&s, ["f(b)", "d"], Separation::Tcap), "[tcap] the two caps unify");
}

#[test]
fn automata() {
    let claim = |rules: &str, states: &[(u32, u32)]| {
        let transition = |&(symbol, state): &(u32, u32)| Transition {
            head: Node::Symbol(symbol),
            arguments: vec![],
            state,
        };
        let separation = Separation::Automaton(states.iter().map(transition).collect());
        diverging(&system(&format!("a -> b  a -> c  {rules}")), ["b", "c"], separation)
    };
    accepted(&claim("", &[(1, 0), (2, 1)]));
    let reason = "[deterministic] two transitions have one left side";
    rejected(&claim("b -> c", &[(1, 1), (1, 0), (2, 0), (2, 1)]), reason);
    let reason = "[closed] (3): the automaton is not closed under the rule";
    rejected(&claim("b -> c", &[(1, 0), (2, 1)]), reason);
    rejected(&claim("b -> x", &[(1, 0), (2, 1)]), reason);
    for states in [&[(1, 0), (2, 0)][..], &[(2, 0)]] {
        rejected(&claim("b -> c", states), "[separating] the terms lack distinct states");
    }
}

#[test]
fn finite_sets_of_reducts() {
    let claim = |rules: &str, sets: [&[&str]; 2]| {
        let s = system(&format!("a -> f(b, b)  a -> c  {rules}"));
        let sets = sets.map(|set| set.iter().map(|term| s.term(term)).collect());
        diverging(&s, ["f(b, b)", "c"], Separation::Reducts(sets))
    };
    let all = ["f(b, b)", "f(d, b)", "f(b, d)", "f(d, d)"];
    accepted(&claim("b -> d  f(d, x) -> f(b, x)", [&all, &["c"]]));
    accepted(&claim("f(x, g(x)) -> c  g(x) -> y", [&all[..1], &["c"]]));
    let reason = "[closed] (3): a step leaves the set";
    for missing in 1..4 {
        let rest = [&all[..missing], &all[missing + 1..]].concat();
        rejected(&claim("b -> d", [&rest, &["c"]]), reason);
    }
    for rule in ["f(x, x) -> c", "c -> f(b, b)", "f(b, b) -> f(x, b)"] {
        rejected(&claim(rule, [&all[..1], &["c"]]), reason);
    }
    let reason = "[separating] the sets do not keep the terms apart";
    rejected(&claim("c -> f(b, b)", [&all[..1], &["c", "f(b, b)"]]), reason);
    rejected(&claim("c -> f(b, b)", [&all[..1], &[]]), reason);
    rejected(&claim("f(x, x) -> c", [&[], &["c"]]), reason);
}

#[test]
fn matching_in_an_automaton_is_charged_at_every_level() {
    let deep = format!("{}h(x, y){}", "f(".repeat(1_500), ")".repeat(1_500));
    let s = system(&format!("a -> b  a -> c  {deep} -> b"));
    let transition =
        |symbol, arguments, state| Transition { head: Node::Symbol(symbol), arguments, state };
    let mut transitions =
        vec![transition(1, vec![], 0), transition(2, vec![], 1), transition(3, vec![0], 0)];
    transitions.extend((0..3_000).map(|state| transition(4, vec![state, 0], 0)));
    let certificate = diverging(&s, ["b", "c"], Separation::Automaton(transitions));
    rejected(&certificate, "[limit] checking takes too much work");
}
