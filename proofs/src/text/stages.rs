//! Proofs of confluence in stages. Each speaks of the rules that the one before it left.

use std::collections::HashSet;

use critpair_certs::{Derived, Label, Meta, Node, ParallelPair, Rule, Sort, Stage, Step, Valley};

use super::printer::{Printer, last};
use super::{confluence, count, diagram, indent, order, termination};

/// The name of a stage's criterion.
pub fn criterion(stage: &Stage) -> &'static str {
    match stage {
        Stage::Redundant { .. } => "redundant-rules",
        Stage::Orthogonal => "orthogonal",
        Stage::StronglyClosed(_) => "strongly-closed",
        Stage::DevelopmentClosed(_) => "development-closed",
        Stage::KnuthBendix { .. } => "knuth-bendix",
        Stage::Ordered { .. } => "ordered-rewriting",
        Stage::Labelling { .. } => "rule-labelling",
        Stage::PairSystem { .. } => "critical-pair-system",
    }
}

pub fn critical_pairs(stage: &Stage) -> usize {
    match stage {
        Stage::Redundant { .. } | Stage::Orthogonal => 0,
        Stage::StronglyClosed(pairs)
        | Stage::DevelopmentClosed(pairs)
        | Stage::KnuthBendix { pairs, .. }
        | Stage::Ordered { pairs, .. } => pairs.len(),
        Stage::Labelling { pairs, .. } | Stage::PairSystem { pairs, .. } => pairs.len(),
    }
}

/// `rules` are those of the claim.
pub fn stages(printer: Printer, rules: &[Rule], stages: &[Stage]) -> Vec<String> {
    if stages.is_empty() {
        return vec!["There is no rule, and so no step.".into()];
    }
    let (mut paragraphs, mut current) = (Vec::new(), Vec::from_iter(rules));
    for (number, stage) in (1..).zip(stages) {
        let next = remainder(&current, stage);
        let mut own = explain(printer.among(&current), &current, &next, stage);
        if let (Some(first), 2..) = (own.first_mut(), stages.len()) {
            let (all, rules) = (stages.len(), count(current.len(), "rule"));
            *first = format!("Stage {number} of {all}, for {rules}.\n{first}");
        }
        paragraphs.extend(own);
        current = next;
    }
    paragraphs
}

/// The rules whose confluence is enough after `stage`.
fn remainder<'a>(current: &[&'a Rule], stage: &'a Stage) -> Vec<&'a Rule> {
    let rules = current.iter().copied();
    match stage {
        Stage::Redundant { rules, .. } => rules.iter().map(|derived| &derived.rule).collect(),
        Stage::Labelling { labels, .. } => {
            rules.zip(labels).filter_map(|(rule, &label)| (label == 0).then_some(rule)).collect()
        }
        Stage::PairSystem { subsystem, .. } => {
            rules.zip(subsystem).filter_map(|(rule, inside)| inside.then_some(rule)).collect()
        }
        _ => Vec::new(),
    }
}

fn explain(printer: Printer, current: &[&Rule], next: &[&Rule], stage: &Stage) -> Vec<String> {
    match stage {
        Stage::Redundant { rules, joins } => redundant(printer, [current, next], rules, joins),
        Stage::Orthogonal => confluence::orthogonal(),
        Stage::StronglyClosed(pairs) => confluence::strongly_closed(printer, pairs),
        Stage::DevelopmentClosed(pairs) => {
            let opening = "By development closed pairs: left sides are linear, and from the inner \
                           step of a critical pair\none multistep leads to the outer step's \
                           result, or at the root to a reduct of it.";
            [vec![opening.into()], confluence::joins(printer, pairs)].concat()
        }
        Stage::KnuthBendix { termination, pairs } => {
            let opening = vec![confluence::KNUTH_BENDIX.into()];
            let ends = termination::proof(printer, current, current.len(), termination);
            [opening, ends, confluence::joins(printer, pairs)].concat()
        }
        Stage::Ordered { order, pairs } => {
            let opening = format!(
                "By ordered rewriting: all rules decrease but those that permute arguments, and \
                 they join each\ncritical pair up to the laws of commutativity and associativity \
                 among the rules.\n{}",
                order::order(printer, order)
            );
            [vec![opening], confluence::joins(printer, pairs)].concat()
        }
        Stage::Labelling { labels, pairs } => labelling(printer, current, labels, pairs),
        Stage::PairSystem { subsystem, pairs, termination } => {
            let opening = format!(
                "By a critical pair system: left sides are linear, the parallel critical pairs \
                 join, and those\nthat a confluent subsystem does not join cannot follow each \
                 other without end.\nThe subsystem {}",
                match next {
                    [] => "is empty.".into(),
                    _ => format!("is left for the next stage: {}", printer.rule_names(next)),
                }
            );
            let strict = pair_rules(subsystem, pairs);
            let mut paragraphs = [vec![opening], parallel_joins(printer, pairs)].concat();
            if strict.is_empty() {
                paragraphs.push("The subsystem joins every pair.".into());
                return paragraphs;
            }
            let lines = printer.list(&strict, |rule| printer.rule(rule));
            paragraphs.push(format!(
                "These steps from the peaks terminate, relative to the system's rules:\n{lines}"
            ));
            let all = Vec::from_iter(strict.iter().chain(current.iter().copied()));
            [paragraphs, termination::proof(printer, &all, strict.len(), termination)].concat()
        }
    }
}

fn redundant(
    printer: Printer,
    [current, next]: [&[&Rule]; 2],
    rules: &[Derived],
    joins: &[Valley],
) -> Vec<String> {
    let [before, after] =
        [current, next].map(|rules| HashSet::<_>::from_iter(rules.iter().map(|r| identity(r))));
    let added = Vec::from_iter(rules.iter().filter(|new| !before.contains(&identity(&new.rule))));
    let removed =
        Vec::from_iter(current.iter().zip(joins).filter(|old| !after.contains(&identity(old.0))));
    let opening = format!(
        "By redundant rules: it is enough that another system is confluent, with {} added and {} \
         removed.\nAn added rule abbreviates steps, and the other system joins the sides of a \
         removed one.",
        count(added.len(), "rule"),
        removed.len(),
    );
    let names = |rule: &Rule| Vec::from_iter(rule.metas.iter().map(|meta| meta.name.clone()));
    let added = printer.some(&added, |_, Derived { rule, steps }| {
        let run = printer.naming(&names(rule)).run(&rule.left, steps);
        format!("added: {}\n{}", printer.rule(rule), indent(&run))
    });
    let removed = printer.some(&removed, |_, &(rule, Valley { left, right })| {
        let (names, mut lines) = (names(rule), vec![format!("removed: {}", printer.rule(rule))]);
        for (which, side, steps) in [("left", &rule.left, left), ("right", &rule.right, right)] {
            if !steps.is_empty() {
                let run = indent(&printer.among(next).naming(&names).run(side, steps));
                lines.push(indent(&format!("from its {which} side:\n{run}")));
            }
        }
        lines.join("\n")
    });
    [vec![opening], added, removed].concat()
}

/// What makes two rules one for a reader. The names of bound variables do not.
fn identity(rule: &Rule) -> (&str, Vec<Node>) {
    let unnamed = |&node: &Node| if let Node::Binder(_) = node { Node::Binder(None) } else { node };
    (&rule.name, rule.left.0.iter().chain(&rule.right.0).map(unnamed).collect())
}

fn labelling(
    printer: Printer,
    current: &[&Rule],
    labels: &[u32],
    pairs: &[ParallelPair],
) -> Vec<String> {
    let mut labelled = Vec::from_iter(labels.iter().copied().zip(current.iter().copied()));
    labelled.sort_by_key(|&(label, _)| label);
    let levels = Vec::from_iter(labelled.chunk_by(|a, b| a.0 == b.0));
    let lines = printer.list(&levels, |level| {
        let rules = printer.rule_names(&Vec::from_iter(level.iter().map(|&(_, rule)| rule)));
        match level[0].0 {
            0 => format!("label 0, left for the next stage: {rules}"),
            label => format!("label {label}: {rules}"),
        }
    });
    let opening = "By rule labelling: left sides are linear, and each parallel critical pair has a \
                   decreasing diagram.";
    [vec![format!("{opening}\n{lines}")], parallel_joins(printer, pairs)].concat()
}

fn parallel_joins(printer: Printer, pairs: &[ParallelPair]) -> Vec<String> {
    let paragraph = |number: usize, pair: &ParallelPair| {
        let (printer, Valley { left, right }) = (printer.naming(&pair.names), &pair.valley);
        let inner = Vec::from_iter(pair.inner.iter().map(|step| printer.label(step))).join(" ∥ ");
        let square = pair.inner.split_first().map(|(first, others)| {
            let valley = Valley { left: [others, left].concat(), right: right.clone() };
            diagram::square(printer, &pair.peak, [first, &pair.outer], Some(&valley))
        });
        let (left, right) = (left.len(), count(right.len(), "step"));
        let body = format!("{}\njoined in {left} and {right}", square.unwrap_or_default());
        let outer = printer.label(&pair.outer);
        format!("critical pair {number}: {inner} against {outer}\n{}", indent(&body))
    };
    [vec![count(pairs.len(), "parallel critical pair")], printer.some(pairs, paragraph)].concat()
}

/// Two rules for each pair whose join leaves the subsystem, in the kernel's order.
fn pair_rules(subsystem: &[bool], pairs: &[ParallelPair]) -> Vec<Rule> {
    let is_inside = |step: &Step| match step.label {
        Label::Rule(rule) | Label::Evaluation(rule) => subsystem.get(rule as usize) == Some(&true),
        _ => false,
    };
    let mut rules = Vec::new();
    for (number, ParallelPair { names, peak, inner, outer, valley }) in (1usize..).zip(pairs) {
        if !valley.left.iter().chain(&valley.right).all(is_inside) {
            let meta = |name: &String| Meta { name: name.clone(), sort: Sort::Terms };
            let sides = [("inner", last(peak, inner)), ("outer", &outer.result)];
            rules.extend(sides.map(|(side, right)| Rule {
                name: format!("pair{number}.{side}"),
                metas: names.iter().map(meta).collect(),
                left: peak.clone(),
                right: right.clone(),
            }));
        }
    }
    rules
}
