//! Proofs and refutations of termination.

use std::collections::HashSet;

use critpair_certs::notation::{meta_name, rule_name};
use critpair_certs::{Claim, Cut, Loop, Measure, Node, Removal, Rule, Term, Termination};

use super::position::{arguments, subterm};
use super::printer::{Printer, last};
use super::{count, indent, order};

/// A proof of the claim itself, whose `rules` these are.
pub fn claimed(printer: Printer, claim: Claim, rules: &[Rule], of: &Termination) -> Vec<String> {
    let (mut paragraphs, mut strict) = (Vec::new(), rules.len());
    match claim {
        Claim::RelativeTermination(count) => strict = count as usize,
        Claim::Evaluation(_) => paragraphs.push(
            "A wider relation terminates: the rules without their classes, in every argument that \
             is on\nthe way to the hole of a context."
                .into(),
        ),
        _ => {}
    }
    [paragraphs, proof(printer, &Vec::from_iter(rules), strict, of)].concat()
}

/// Why the first `strict` of the `rules` terminate relative to the others.
pub fn proof(printer: Printer, rules: &[&Rule], strict: usize, proof: &Termination) -> Vec<String> {
    let mut paragraphs = printer.some(&proof.removals, |_, Removal { order, rules: removed }| {
        let removed = Vec::from_iter(removed.iter().filter_map(|&i| rules.get(i as usize)));
        format!(
            "By rule removal: in this monotone order no rule increases.\n{}\n\
             These rules decrease, and are removed:\n{}",
            order::order(printer, order),
            printer.list(&removed, |rule| printer.rule(rule))
        )
    });
    let removed: HashSet<u32> = proof.removals.iter().flat_map(|r| &r.rules).copied().collect();
    let mut left = (0..rules.len()).filter(|&index| !removed.contains(&(index as u32))).peekable();
    match left.peek() {
        None => paragraphs.push("No rule is left.".into()),
        Some(&first) if first >= strict => paragraphs.push("Only weak rules are left.".into()),
        Some(_) => {
            let which = if removed.is_empty() { "" } else { " left" };
            let rules_left = count(left.count(), "rule");
            let opening = format!("By the dependency pairs of the {rules_left}{which}");
            if proof.cuts.is_empty() {
                paragraphs.push(format!("{opening}: their graph has no cycle."));
                return paragraphs;
            }
            paragraphs.push(format!("{opening}, in {}.", count(proof.cuts.len(), "cut")));
            paragraphs.extend(printer.some(&proof.cuts, |n, own| cut(printer, rules, n, own)));
            paragraphs.push("The graph of the other dependency pairs has no cycle.".into());
        }
    }
    paragraphs
}

fn cut(printer: Printer, rules: &[&Rule], number: usize, Cut { measure, pairs }: &Cut) -> String {
    let lines = printer.list(pairs, |(rule, position)| {
        let Some(rule) = rules.get(*rule as usize) else { return "?".into() };
        let names = Vec::from_iter(rule.metas.iter().map(|meta| meta.name.clone()));
        let call = subterm(printer.problem, &rule.right, position);
        let [left, call] = [&rule.left, &call].map(|side| marked(printer, &names, side));
        format!("{} {left} -> {call}", rule_name(&rule.name))
    });
    let (others, measure) = match measure {
        Measure::Order(of) => (", and no usable rule", order::order(printer, of)),
        Measure::Subterm(choices) => {
            let choices = printer.some(choices, |_, &(symbol, index)| {
                format!("{} of {}", u64::from(index) + 1, printer.symbol(symbol))
            });
            ("", format!("Subterm criterion, on argument {}", choices.join(", ")))
        }
    };
    format!(
        "cut {number}: these pairs decrease. No pair on a cycle with them increases{others}.\n\
         {lines}\n{}",
        indent(&measure)
    )
}

/// A term with a mark on its root.
fn marked(printer: Printer, names: &[String], term: &Term) -> String {
    let Some(&Node::Symbol(symbol)) = term.0.first() else { return "?".into() };
    let parts = arguments(printer.problem, &term.0)
        .map(|part| printer.pattern(&Term(part.into()), &|index| meta_name(names, index)));
    match Vec::from_iter(parts).join(", ") {
        none if none.is_empty() => format!("{}♯", printer.symbol(symbol)),
        parts => format!("{}♯({parts})", printer.symbol(symbol)),
    }
}

/// The last term of a loop, and the instance of the first in it.
pub fn ends<'a>(printer: Printer, proof: &'a Loop) -> (&'a Term, Term) {
    let end = last(&proof.start, &proof.steps);
    (end, subterm(printer.problem, end, &proof.position))
}

pub fn looping(printer: Printer, claim: Claim, proof: &Loop) -> Vec<String> {
    let (printer, (end, instance)) = (printer.naming(&proof.names), ends(printer, proof));
    let what = if instance == proof.start { "the first" } else { "an instance of the first" };
    let place = if claim.is_about_evaluation() { " in an evaluation context" } else { "" };
    let mut ending = match instance == *end {
        true => format!("The last term is {what}"),
        false => format!("The last term holds {what}{place}: {}", printer.term(&instance)),
    };
    ending += if instance == *end { ".\n" } else { "\n" };
    ending += match claim {
        Claim::RelativeTermination(_) => "So these steps repeat without end, and one is strict.",
        _ => "So these steps repeat without end.",
    };
    let run = indent(&printer.run(&proof.start, &proof.steps));
    vec![format!("A loop of {}:\n{run}", count(proof.steps.len(), "step")), ending]
}
