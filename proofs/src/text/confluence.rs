//! Proofs and refutations of confluence.

use std::cmp::Reverse;

use critpair_certs::notation::name;
use critpair_certs::{
    Claim, CriticalPair, Divergence, Label, Node, Separation, Status, Term, Transition, Valley,
};

use super::position::subterm;
use super::printer::Printer;
use super::{Detail, count, diagram, indent};

pub const KNUTH_BENDIX: &str =
    "By Knuth-Bendix: the rules terminate, and their critical pairs join.";

pub fn orthogonal() -> Vec<String> {
    vec![
        "By orthogonality: left sides are linear, and no critical pair has two distinct sides."
            .into(),
    ]
}

pub fn knuth_bendix(printer: Printer, order: &[Status], pairs: &[CriticalPair]) -> Vec<String> {
    let mut symbols: Vec<_> = order.iter().zip(&printer.problem.signature).collect();
    symbols.sort_by_key(|(status, _)| Reverse(status.rank));
    let levels = symbols.chunk_by(|a, b| a.0.rank == b.0.rank).map(|level| {
        level.iter().map(|(_, symbol)| name(&symbol.name)).collect::<Vec<_>>().join(", ")
    });
    let mut lines = vec![
        KNUTH_BENDIX.into(),
        format!("Lexicographic path order: {}", levels.collect::<Vec<_>>().join(" > ")),
    ];
    for (status, symbol) in symbols.iter().filter(|(status, _)| !status.arguments.is_sorted()) {
        let places: Vec<String> = status.arguments.iter().map(|i| (i + 1).to_string()).collect();
        lines.push(format!("  {} compares arguments {}", name(&symbol.name), places.join(", ")));
    }
    [vec![lines.join("\n")], joins(printer, pairs)].concat()
}

pub fn strongly_closed(printer: Printer, pairs: &[CriticalPair]) -> Vec<String> {
    let opening = "By strongly closed pairs: the rules are linear, and for each side of a critical \
                   pair\nthere is a join in which that side takes at most one step.";
    [vec![opening.into()], joins(printer, pairs)].concat()
}

pub fn joins(printer: Printer, pairs: &[CriticalPair]) -> Vec<String> {
    let paragraph = |number: usize, pair: &CriticalPair| {
        let [inner, outer] = [&pair.inner, &pair.outer].map(|step| printer.label(step));
        let squares = pair.valleys.iter().map(|valley| {
            let (left, right) = (valley.left.len(), count(valley.right.len(), "step"));
            format!("{}\njoined in {left} and {right}", square(printer, pair, Some(valley)))
        });
        let squares = indent(&squares.collect::<Vec<_>>().join("\n\n"));
        if pair.inner.label != Label::Assumed {
            return format!("critical pair {number}: {inner} against {outer}\n{squares}");
        }
        let [from, to] = [&pair.peak, &pair.inner.result].map(|term| {
            printer.naming(&pair.names).term(&subterm(printer.problem, term, &pair.inner.position))
        });
        format!(
            "critical pair {number}: a step {from} → {to}, in a variable that is also frozen, \
             against {outer}\n{squares}"
        )
    };
    [vec![count(pairs.len(), "critical pair")], printer.some(pairs, paragraph)].concat()
}

pub fn square(printer: Printer, pair: &CriticalPair, valley: Option<&Valley>) -> String {
    diagram::square(printer.naming(&pair.names), &pair.peak, [&pair.inner, &pair.outer], valley)
}

pub fn divergence(printer: Printer, claim: Claim, proof: &Divergence) -> Vec<String> {
    let printer = printer.naming(&proof.names);
    let mut paragraphs = vec![diagram::two_runs(printer, &proof.peak, [&proof.left, &proof.right])];
    paragraphs.push(match &proof.separation {
        Separation::NormalForms if claim.is_about_evaluation() => {
            "These are two distinct normal forms: no rule applies in an evaluation context.".into()
        }
        Separation::NormalForms => "These are two distinct normal forms.".into(),
        Separation::Tcap => {
            "These never meet: they differ in a part that no step can change (tcap).".into()
        }
        Separation::Automaton(transitions) => {
            let how = "gives them different states,\nand no step changes a term's state";
            automaton(printer, transitions, how)
        }
        Separation::Reducts(sets) => reducts(printer, sets),
        Separation::Approximation { transitions, states: [first, second] } => {
            let how = format!(
                "gives them the states ⟨{first}⟩ and ⟨{second}⟩.\nNo term has both, and no step \
                 takes a state from a term"
            );
            automaton(printer, transitions, &how)
        }
    });
    paragraphs
}

fn reducts(printer: Printer, sets: &[Vec<Term>; 2]) -> String {
    let [first, second] = sets.each_ref().map(|set| count(set.len(), "term"));
    let mut lines = vec![format!(
        "These never meet: the one stays among {first}, the other among {second}, and none is in both."
    )];
    for (set, side) in sets.iter().zip(["one", "other"]).filter(|_| printer.detail == Detail::Full)
    {
        lines.push(format!("  the {side}:"));
        lines.extend(set.iter().map(|term| format!("    {}", printer.term(term))));
    }
    lines.join("\n")
}

fn automaton(printer: Printer, transitions: &[Transition], how: &str) -> String {
    let mut lines = vec![format!(
        "These never meet: a tree automaton with {} {how}.",
        count(transitions.len(), "transition")
    )];
    let line = |Transition { head, arguments, state }: &Transition| {
        let left = match head {
            Node::Symbol(_) => {
                let states = arguments.iter().map(|&index| Node::Meta { index, arity: 0 });
                let term = Term([*head].into_iter().chain(states).collect());
                printer.pattern(&term, &|state| format!("⟨{state}⟩"))
            }
            _ => printer.term(&Term(vec![*head])),
        };
        format!("  {left} → ⟨{state}⟩")
    };
    lines.extend(transitions.iter().filter(|_| printer.detail == Detail::Full).map(line));
    lines.join("\n")
}
