//! Automata that need not be deterministic. Each rejected system is confluent, except for
//! those about the limit on work.

use critpair_certs::{Certificate, Node, Proof, Separation, Symbol, Transition};

use super::super::{accepted, rejected};
use super::{Rules, plain};

const TOGETHER: &str = "[separating] the states do not keep the terms apart";
const TOO_MUCH: &str = "[limit] checking takes too much work";

fn open(rule: u32) -> String {
    format!("[closed] ({rule}): the automaton is not closed under the rule")
}

/// Each is written as its symbol, the states of the arguments, and the state.
fn transitions(s: &Rules, text: &str) -> Vec<Transition> {
    let transition = |text: &str| {
        let mut words = text.split_whitespace();
        let head = Node::Symbol(s.symbol(words.next().unwrap()));
        let mut arguments: Vec<u32> = words.map(|word| word.parse().unwrap()).collect();
        Transition { head, state: arguments.pop().unwrap(), arguments }
    };
    text.split(',').map(transition).collect()
}

/// The first two rules lead from `a` to these terms, which are to have the states 0 and 1.
fn separating(s: &Rules, [left, right]: [&str; 2], transitions: Vec<Transition>) -> Certificate {
    let separation = Separation::Approximation { transitions, states: [0, 1] };
    s.diverging("a", &format!("1 {left} | 2 {right}"), separation)
}

fn claim(sides @ [left, right]: [&str; 2], rules: &str, automaton: &str) -> Certificate {
    let s = plain(&format!("a -> {left}  a -> {right}  {rules}"));
    separating(&s, sides, transitions(&s, automaton))
}

#[test]
fn closed() {
    accepted(&claim(["b", "c"], "b -> g(b)", "b 0, g 0 0, c 1"));
    rejected(&claim(["b", "c"], "b -> g(b)  g(x) -> c", "b 0, g 0 0, c 1"), &open(4));
    rejected(&claim(["b", "c"], "b -> g(b)  g(x) -> c", "b 0, c 1"), &open(3));
}

#[test]
fn separating_states() {
    rejected(&claim(["b", "c"], "b -> c", "b 0, c 0, c 1"), TOGETHER);
    rejected(&claim(["b", "c"], "b -> c", "c 1"), TOGETHER);
    // The shared term shows only after that of the arguments.
    let automaton = "g 2 0, g 3 1, b 2, c 3";
    rejected(&claim(["g(b)", "g(c)"], "b -> c", &format!("{automaton}, c 2")), TOGETHER);
    accepted(&claim(["g(b)", "g(c)"], "", automaton));
}

#[test]
fn a_repeated_variable_may_have_two_states() {
    let (sides, automaton) = (["f(b, c)", "d"], "f 2 3 0, d 1, b 2, c 3");
    rejected(&claim(sides, "f(x, x) -> d  b -> c", &format!("{automaton}, c 2")), &open(3));
    accepted(&claim(sides, "f(x, x) -> d", automaton));
}

#[test]
fn a_variable_only_on_the_right_has_no_state() {
    let rules = "b -> g(x)  g(x) -> c";
    rejected(&claim(["b", "c"], rules, "b 0, c 1, g 2 0"), &open(3));
    accepted(&claim(["b", "c"], "d -> g(x)  g(x) -> c", "b 0, c 1, g 2 0"));
}

#[test]
fn a_variable_has_a_state_that_includes_its_own() {
    rejected(&claim(["g(c)", "c"], "g(x) -> x", "g 1 0, c 1"), &open(3));
    accepted(&claim(["g(c)", "d"], "g(x) -> x", "g 2 0, c 2, c 0, d 1"));
}

#[test]
fn a_transition_has_a_state_for_each_argument() {
    let reason = "[well-formed] a transition has the wrong arity";
    rejected(&claim(["g(b)", "g(c)"], "b -> c", "g 0, g 2 1, c 2"), reason);
}

/// Many states, each with one transition for a constant of its own.
fn add_states(certificate: &mut Certificate, count: u32) -> Vec<Transition> {
    let signature = &mut certificate.problem.signature;
    let constant = |state: u32| {
        signature.push(Symbol { name: format!("k{state}"), binders: vec![], infix: false });
        Transition { head: Node::Symbol(signature.len() as u32 - 1), arguments: vec![], state }
    };
    (2..2 + count).map(constant).collect()
}

fn extended(mut certificate: Certificate, more: Vec<Transition>) -> Certificate {
    if let Proof::Divergence(proof) = &mut certificate.proof
        && let Separation::Approximation { transitions, .. } = &mut proof.separation
    {
        transitions.extend(more);
    }
    certificate
}

#[test]
fn runs_are_charged_at_every_level() {
    let deep = format!("{}h(x){}", "f(".repeat(1_900), ")".repeat(1_900));
    let mut certificate = claim(["b", "c"], &format!("{deep} -> b"), "b 0, c 1, f 0 0");
    let h = Node::Symbol(4);
    let mut more = add_states(&mut certificate, 1_600);
    more.extend((2..1_602).map(|q| Transition { head: h, arguments: vec![q], state: 0 }));
    rejected(&extended(certificate, more), TOO_MUCH);
}

#[test]
fn comparing_two_states_is_charged_by_their_size() {
    let (wide, many) = (vec!["x"; 250].join(", "), vec!["2"; 220_000].join(" "));
    let s = plain(&format!("a -> b  a -> c  g(x) -> h({wide})  w -> w"));
    let automaton = format!("b 0, c 1, g 3 4, b 2, w {many} 3, w {many} 5");
    let mut certificate = separating(&s, ["b", "c"], transitions(&s, &automaton));
    certificate.problem.rules.pop();
    certificate.problem.signature[s.symbol("w") as usize].binders = vec![vec![]; 220_000];
    rejected(&certificate, TOO_MUCH);
}
