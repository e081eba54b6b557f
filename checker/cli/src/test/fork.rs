//! A fork as text.

use std::collections::BTreeMap;

use critpair_certs::notation::rule_name;
use critpair_forks::{Branch, Fork, Step};
use critpair_interpreter::{Interpreter, Term};
use critpair_proofs::text::{count, indent};

/// Of a long trace, this many steps are shown at either end.
const ENDS: usize = 25;
/// Of a normal form that loops, this many further terms are shown.
const MEMBERS: usize = 4;

/// The name of a step's rule, in its parentheses.
pub fn label(system: &Interpreter, step: &Step<Term>) -> String {
    rule_name(&system.calculus().rules[step.rule].name)
}

/// A term and the steps from it, one on each line.
pub fn trace(system: &Interpreter, start: Term, steps: &[Step<Term>]) -> String {
    let width = steps.iter().map(|step| label(system, step).chars().count() + 4).max().unwrap_or(0);
    let line = |step: &Step<Term>| {
        format!("\n{:width$}{}", format!("→ {}", label(system, step)), system.show(step.result))
    };
    format!("{:width$}{}", "", system.show(start)) + &steps.iter().map(line).collect::<String>()
}

pub fn paragraphs(system: &Interpreter, fork: &Fork<Term>) -> Vec<String> {
    let [left, right] =
        fork.branches.each_ref().map(|branch| indent(&way(system, fork.term, branch)));
    let loops = fork.branches.iter().any(|branch| branch.component.len() > 1);
    let mut paragraphs = vec![
        format!("one way:\n{left}\nthe other way:\n{right}"),
        match loops {
            true => "These never meet: each reaches only the terms of its own loop.".into(),
            false => "These are two distinct normal forms.".into(),
        },
    ];
    let leaves_grammar = |branch: &Branch<Term>| {
        let step = branch.steps.iter().find(|step| !system.is_well_formed(step.result))?;
        Some(format!("The result of {} is not in the grammar of `syntax`.", label(system, step)))
    };
    paragraphs.extend(fork.branches.iter().find_map(leaves_grammar));
    paragraphs
}

fn way(
    system: &Interpreter,
    start: Term,
    Branch { steps, component, .. }: &Branch<Term>,
) -> String {
    let mut text = match steps.len().checked_sub(2 * ENDS + 1).filter(|&hidden| hidden > 0) {
        Some(hidden) => format!(
            "{}\n… {} …\n{}",
            trace(system, start, &steps[..ENDS]),
            count(hidden + 1, "more step"),
            trace(system, steps[ENDS + hidden].result, &steps[ENDS + hidden + 1..])
        ),
        None => trace(system, start, steps),
    };
    if let [_, others @ ..] = &component[..]
        && !others.is_empty()
    {
        text += &format!("\nwhich loops with {}:", count(others.len(), "other term"));
        others.iter().take(MEMBERS).for_each(|&term| text += &format!("\n  {}", system.show(term)));
        text += if others.len() > MEMBERS { "\n  …" } else { "" };
    }
    text
}

pub fn witness(system: &Interpreter, fork: &Fork<Term>) -> BTreeMap<&'static str, String> {
    let [left, right] = fork.branches.each_ref().map(|branch| branch.component[0]);
    [("term", fork.term), ("left", left), ("right", right)]
        .map(|(role, term)| (role, system.show(term)))
        .into()
}
