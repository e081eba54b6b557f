//! The hypotheses of rule removal, dependency pairs and loops. Unless a comment says otherwise, each
//! rejected proof is about rules that do not terminate, and each rejected loop about rules that do.

use critpair_certs::Filter::{Collapse, Keep};
use critpair_certs::{
    Certificate, Claim, Cut, Filter, Interpretation, Label, Loop, Measure, Order, Precedence,
    Proof, Question, Removal, Termination,
};

use super::{System, accepted, rejected};

const NOT_GREATER: &str = "the left side is not greater than the right";
const MAY_INCREASE: &str = "the right side may be the greater one";
const NOT_MONOTONE: &str = "[monotone] the order passes over an active argument";
const CYCLE: &str = "[terminating] dependency pairs may follow each other for ever";

/// A symbol's name, its matrices and its vector.
type Function<'a> = (&'a str, &'a [&'a [u32]], &'a [u32]);

fn system(rules: &str) -> System {
    System::new(&format!("(VAR x y) (RULES {rules})"))
}

fn restricted(map: &str, rules: &str) -> System {
    System::new(&format!("(VAR x y) (REPLACEMENT-MAP {map}) (RULES {rules})"))
}

impl System {
    /// `f#` is the marked copy of `f`.
    fn symbol(&self, name: &str) -> u32 {
        let signature = &self.0.problem.signature;
        let index = signature.iter().position(|symbol| symbol.name == name.trim_end_matches('#'));
        (index.unwrap() + if name.ends_with('#') { signature.len() } else { 0 }) as u32
    }

    /// Each symbol has a rank, a weight and a filter.
    fn precedence(&self, entries: &[(&str, u32, u32, Filter)]) -> Vec<Precedence> {
        let entry = |(name, rank, weight, filter)| Precedence {
            symbol: self.symbol(name),
            rank,
            weight,
            filter,
        };
        entries.iter().cloned().map(entry).collect()
    }

    /// A path order that keeps all arguments. The first symbol has the highest rank.
    fn descending(&self, names: &[&str]) -> Order {
        let signature = &self.0.problem.signature;
        let entry = |(place, name): (u32, &&str)| {
            let symbol = self.symbol(name);
            let arity = signature[symbol as usize % signature.len()].binders.len() as u32;
            Precedence { symbol, rank: 99 - place, weight: 0, filter: Keep((0..arity).collect()) }
        };
        Order::Lexicographic((0..).zip(names).map(entry).collect())
    }

    fn matrices(&self, functions: &[Function]) -> Order {
        let symbols = functions.iter().map(|&(name, matrices, constant)| Interpretation {
            symbol: self.symbol(name),
            matrices: matrices.iter().map(|matrix| matrix.to_vec()).collect(),
            constant: constant.into(),
        });
        Order::Matrices { dimension: functions[0].2.len() as u32, symbols: symbols.collect() }
    }

    pub fn on_termination(&self, proof: Proof) -> Certificate {
        let claim = self.0.claim(Question::Termination).unwrap();
        Certificate { problem: self.0.problem.clone(), claim, proof }
    }

    fn removing(&self, removals: &[(Order, &[u32])]) -> Certificate {
        let removal = |(order, rules): (Order, &[u32])| Removal { order, rules: rules.into() };
        let removals = removals.iter().cloned().map(removal).collect();
        self.on_termination(Proof::Termination(Termination { removals, cuts: vec![] }))
    }

    /// Each cut is of the call at the root of one rule.
    fn cutting(&self, cuts: &[(Measure, u32)]) -> Certificate {
        let cut = |(measure, rule)| Cut { measure, pairs: vec![(rule, vec![])] };
        let cuts = cuts.iter().cloned().map(cut).collect();
        self.on_termination(Proof::Termination(Termination { removals: vec![], cuts }))
    }

    /// Each step has a rule, a position and a result.
    pub fn looping(&self, start: &str, steps: &[(u32, &[u32], &str)], at: &[u32]) -> Certificate {
        let label = if self.0.problem.rules.is_empty() { Label::Evaluation } else { Label::Rule };
        let steps = steps.iter().map(|&(rule, at, result)| self.step(label(rule), at, result));
        let (start, steps) = (self.term(start), steps.collect());
        self.on_termination(Proof::Loop(Loop { names: vec![], start, steps, position: at.into() }))
    }
}

#[test]
fn monotone() {
    let orders = |s: &System| {
        [
            Order::Lexicographic(
                s.precedence(&[("a", 1, 0, Keep(vec![])), ("f", 0, 0, Keep(vec![]))]),
            ),
            Order::KnuthBendix(
                s.precedence(&[("a", 0, 1, Keep(vec![])), ("f", 0, 0, Keep(vec![]))]),
            ),
            s.matrices(&[("a", &[], &[1]), ("f", &[&[0]], &[0])]),
            s.matrices(&[("a", &[], &[1, 0]), ("f", &[&[0, 1, 0, 0]], &[0, 0])]),
        ]
    };
    for s in [system("a -> f(a)"), restricted("(f 1)", "a -> f(a)")] {
        orders(&s)
            .into_iter()
            .for_each(|order| rejected(&s.removing(&[(order, &[0])]), NOT_MONOTONE));
    }
    let s = restricted("(f)", "a -> f(a)");
    orders(&s).into_iter().for_each(|order| accepted(&s.removing(&[(order, &[0])])));

    let s = restricted("(h 2)", "a -> h(b, a)");
    let entries = [("a", 1, 0, Keep(vec![])), ("b", 0, 0, Keep(vec![])), ("h", 0, 0, Collapse(0))];
    rejected(&s.removing(&[(Order::Lexicographic(s.precedence(&entries)), &[0])]), NOT_MONOTONE);
}

#[test]
fn evaluation_is_widened_to_a_replacement_map() {
    let proof = |frames: &str| {
        let s = System::new(&format!(
            "syntax t ::= a | f(t) | g(t)\nvalues V ::= g(t)\ncontexts E ::= □ | {frames}\n\
             evaluation\n (e) a -> f(g(a))"
        ));
        s.removing(&[(
            s.matrices(&[("a", &[], &[1]), ("f", &[&[1]], &[0]), ("g", &[&[0]], &[0])]),
            &[0],
        )])
    };
    accepted(&proof("f(E)"));
    rejected(&proof("f(g(E))"), NOT_MONOTONE);
}

#[test]
fn first_order() {
    let s = System::new(
        "syntax t ::= var | lam(x. t) | app(t, t)\nrules\n (beta) app(lam(x. M[x]), N) -> M[N]",
    );
    let proof = s.removing(&[(s.descending(&["app", "lam"]), &[0])]);
    rejected(&proof, "[first-order] a symbol binds a variable");
}

#[test]
fn compatible() {
    let reason = format!("[compatible] (2): {MAY_INCREASE}");
    let s = system("a -> b  b -> a");
    let [down, up] = [["a", "b"], ["b", "a"]].map(|names| s.descending(&names));
    rejected(&s.removing(&[(down.clone(), &[0]), (up, &[1])]), &reason);
    rejected(&system("a -> b  b ->= a").removing(&[(down.clone(), &[0])]), &reason);
    accepted(&system("a -> b  b ->= b").removing(&[(down.clone(), &[0])]));
    rejected(&system("a -> b  b -> b").removing(&[(down, &[0])]), CYCLE);
}

#[test]
fn decreasing_in_a_path_order() {
    let reason = format!("[decreasing] (1): {NOT_GREATER}");
    for (rule, names) in [
        ("a -> a", &["a"][..]),
        ("f(a) -> g(f(a))", &["f", "g", "a"]),
        ("f(a) -> x", &["f", "a"]),
        ("h(x, y) -> h(y, x)", &["h"]),
        ("h(x, f(y)) -> h(f(x), y)  h(f(x), y) -> h(x, f(y))", &["h", "f"]),
        ("h(f(x), y) -> h(x, h(f(x), y))", &["h", "f"]),
    ] {
        let s = system(rule);
        rejected(&s.removing(&[(s.descending(names), &[0])]), &reason);
    }
    let s = system("a -> b  b -> a");
    let level = s.precedence(&[("a", 0, 0, Keep(vec![])), ("b", 0, 0, Keep(vec![]))]);
    rejected(&s.removing(&[(Order::Lexicographic(level), &[0, 1])]), &reason);
}

#[test]
fn decreasing_by_weight() {
    let reason = format!("[decreasing] (1): {NOT_GREATER}");
    let proofs = |rule: &str| {
        let s = system(rule);
        let weights = s.precedence(&[("h", 0, 0, Keep(vec![0, 1])), ("a", 0, 1, Keep(vec![]))]);
        let sums = s.matrices(&[("h", &[&[1], &[1]], &[0]), ("a", &[], &[1])]);
        [Order::KnuthBendix(weights), sums].map(|order| s.removing(&[(order, &[0])]))
    };
    proofs("h(a, x) -> x").iter().for_each(accepted);
    for rule in ["h(a, x) -> h(x, x)", "h(a, x) -> h(x, a)", "h(a, x) -> y"] {
        proofs(rule).iter().for_each(|proof| rejected(proof, &reason));
    }
    // The first entry decreases, but the second one grows.
    let s = system("a -> b  f(b) -> f(a)");
    let order =
        s.matrices(&[("a", &[], &[1, 0]), ("b", &[], &[0, 1]), ("f", &[&[1, 2, 0, 0]], &[0, 0])]);
    rejected(&s.removing(&[(order, &[0, 1])]), &reason);
    // Only the second entry decreases, which a context can forget.
    let s = system("a -> f(a)");
    let order = s.matrices(&[("a", &[], &[0, 1]), ("f", &[&[1, 0, 0, 0]], &[0, 0])]);
    rejected(&s.removing(&[(order, &[0])]), &reason);
}

#[test]
fn malformed_orders() {
    let s = system("a -> f(f(f(f(a))))");
    let (a, huge): (Function, Function) = (("a", &[], &[1]), ("f", &[&[1 << 16]], &[0]));
    for (order, reason) in [
        (s.descending(&["a"]), "[well-formed] an order lacks a symbol"),
        (s.descending(&["a", "f", "a"]), "[well-formed] an order lists a symbol twice"),
        (s.matrices(&[a, ("f", &[], &[0])]), "[well-formed] there is no matrix 0"),
        (
            s.matrices(&[a, ("f", &[&[1]], &[])]),
            "[well-formed] a matrix or a vector has the wrong size",
        ),
        // Modulo 2⁶⁴, the right side would be 0.
        (s.matrices(&[a, huge]), "[limit] a coefficient is too large"),
    ] {
        rejected(&s.removing(&[(order, &[0])]), reason);
    }
    let s = system("a -> b  c -> c");
    let twice = s.removing(&[(s.descending(&["a", "b", "c"]), &[0, 0])]);
    rejected(&twice, "[well-formed] no such rule");
}

#[test]
fn variables() {
    rejected(
        &system("a -> x").cutting(&[]),
        "[variables] (1): a variable occurs only on the right",
    );
}

#[test]
fn terminating() {
    for rules in ["f(a) -> f(b)", "f(g(x)) -> g(x)  g(f(x)) -> f(x)", "f(x) -> g(x)  g(a) -> b"] {
        accepted(&system(rules).cutting(&[]));
    }
    for rules in [
        "a -> f(a)",
        "f(x) -> g(x)  g(x) -> f(x)",
        "f(a) -> f(b)  b -> a",
        "f(a, b, x) -> f(x, x, x)  g(x, y) -> x  g(x, y) -> y",
        "f(x, x) -> f(a, b)  a -> b",
        "f(a) -> f(b)  b ->= a",
        "a -> b  c ->= h(a, c)",
    ] {
        rejected(&system(rules).cutting(&[]), CYCLE);
    }
}

#[test]
fn subterm_criterion() {
    let proof = |rules: &str, names: &[&str]| {
        let s = system(rules);
        s.cutting(&[(Measure::Subterm(names.iter().map(|f| (s.symbol(f), 0)).collect()), 0)])
    };
    let fault = "a call's argument is no part of the left side's";
    accepted(&proof("f(s(x)) -> g(x)  g(x) -> f(x)", &["f#", "g#"]));
    rejected(&proof("f(x) -> f(x)", &["f#"]), &format!("[decreasing] {fault}"));
    rejected(&proof("f(x, y) -> f(y, x)", &["f#"]), &format!("[decreasing] {fault}"));
    let growing = "f(s(x)) -> g(x)  g(x) -> f(s(x))";
    rejected(&proof(growing, &["f#", "g#"]), &format!("[compatible] {fault}"));
    rejected(&proof(growing, &["f#"]), "[well-formed] there is no argument 4294967295");
    rejected(&proof("f(s(x)) -> f(x)  f(x) -> f(x)", &["f#"]), CYCLE);
    rejected(&proof("f(s(x)) -> f(x)  a -> a", &["f#"]), CYCLE);
    rejected(&proof("f(x) -> s(f(x))", &["f#"]), "[well-formed] there is no such dependency pair");
}

#[test]
fn reduction_pairs() {
    let proof = |rules: &str, names: &[&str]| {
        let s = system(rules);
        s.cutting(&[(Measure::Order(s.descending(names)), 0)])
    };
    let reason = format!("[decreasing] a dependency pair: {NOT_GREATER}");
    rejected(&proof("f(x) -> f(x)", &["f#"]), &reason);
    let reason = format!("[compatible] a dependency pair: {MAY_INCREASE}");
    rejected(&proof("f(x) -> g(x)  g(x) -> f(x)", &["f#", "g#"]), &reason);
}

#[test]
fn usable_rules() {
    let proof = |rules: &str| {
        let s = system(&format!("f(s(x)) -> f(g(x))  {rules}"));
        s.cutting(&[(Measure::Order(s.descending(&["f#", "s", "g", "k"])), 0)])
    };
    let reason = |rule: u32| format!("[compatible] ({rule}): {MAY_INCREASE}");
    accepted(&proof("g(x) -> x  k(x) -> s(x)"));
    rejected(&proof("g(x) -> s(x)  k(x) -> x"), &reason(2));
    rejected(&proof("g(x) -> k(x)  k(x) -> s(x)"), &reason(3));

    // The order sees an argument by any entry of its matrix.
    let s = system("f(s(x)) -> f(g(x))  g(x) -> s(x)");
    let zero: &[&[u32]] = &[&[0; 4]];
    let order = s.matrices(&[
        ("f#", &[&[0, 1, 0, 0]], &[0, 0]),
        ("s", zero, &[0, 1]),
        ("g", zero, &[0, 0]),
    ]);
    rejected(&s.cutting(&[(Measure::Order(order), 0)]), &reason(2));

    // It does not see the second argument here, and these rules terminate.
    let s = system("h(s(x), y) -> h(x, g(y))  g(x) -> s(x)");
    let order = s.precedence(&[("h#", 0, 0, Collapse(0)), ("s", 0, 0, Keep(vec![0]))]);
    accepted(&s.cutting(&[(Measure::Order(Order::Lexicographic(order)), 0)]));
}

#[test]
fn loops() {
    let (no_instance, no_step) =
        ("[loop] no instance of the term comes back", "[loop] no step is by a strict rule");
    accepted(&system("f(x) -> g(f(s(x)))").looping("f(x)", &[(0, &[], "g(f(s(x)))")], &[0]));
    rejected(&system("f(s(x)) -> f(x)").looping("f(s(x))", &[(0, &[], "f(x)")], &[]), no_instance);
    rejected(
        &system("h(x, x) -> h(a, b)").looping("h(x, x)", &[(0, &[], "h(a, b)")], &[]),
        no_instance,
    );
    rejected(&system("a -> b").looping("a", &[], &[]), no_step);
    rejected(&system("a -> b  c ->= c").looping("c", &[(1, &[], "c")], &[]), no_step);
    let wrong = system("a -> b").looping("a", &[(0, &[], "a")], &[]);
    rejected(&wrong, "[step] step 1: not an instance of (1)");
    let confluence = Certificate {
        claim: Claim::Confluence,
        ..system("a -> a").looping("a", &[(0, &[], "a")], &[])
    };
    rejected(&confluence, "[claim] the proof is not about confluence");
}

#[test]
fn loops_under_a_replacement_map() {
    let growing = |map| restricted(map, "a -> f(a)").looping("a", &[(0, &[], "f(a)")], &[0]);
    accepted(&growing("(f 1)"));
    rejected(&growing("(f)"), "[loop] the instance is not active");
    let steps: [(u32, &[u32], &str); 2] = [(0, &[], "f(b)"), (1, &[0], "f(a)")];
    let inner = |map| restricted(map, "f(a) -> f(b)  b -> a").looping("f(a)", &steps, &[]);
    accepted(&inner("(f 1)"));
    rejected(&inner("(f)"), "[step] step 2: the redex is not in an evaluation context");
}
