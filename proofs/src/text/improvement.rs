//! Proofs and refutations of improvement.

use std::{collections::BTreeMap, slice::from_ref};

use critpair_certs::{
    Case, Coherence, Counterexample, Ending, Evidence, Fact, Goal, Label, Node, Obligation,
    Problem, Term, Valley,
};

use super::printer::{Printer, last};
use super::{Detail, count, diagram, indent};

/// A case that is closed by a join.
type Join<'a> = (&'a Goal, &'a Valley);

/// The joins of coherence, in order.
#[derive(Default)]
pub struct Joins<'a> {
    /// Each overlap with an evaluation rule that can occur, with the cases that it is split into.
    critical: Vec<(&'a Goal, Vec<Join<'a>>)>,
    /// The cases in which evaluation happens inside a metavariable.
    inside: Vec<Join<'a>>,
}

pub fn classify(cases: &[Case]) -> Joins<'_> {
    // Parts come before the cases that are split into them, so this goes from the top down.
    let mut pair_of: Vec<Option<usize>> = vec![None; cases.len()];
    for (index, Case { goal, evidence }) in cases.iter().enumerate().rev() {
        let by_rule = goal.fork.first().is_some_and(|s| matches!(s.label, Label::Evaluation(_)));
        let pair = pair_of[index].or(by_rule.then_some(index));
        pair_of[index] = pair;
        if let Evidence::Split { cases: parts, .. } = evidence {
            for &part in parts.iter().filter(|&&part| (part as usize) < index) {
                pair_of[part as usize] = pair;
            }
        }
    }
    let (mut joins, mut pairs) = (Joins::default(), BTreeMap::<usize, Vec<Join>>::new());
    for (Case { goal, evidence }, pair) in cases.iter().zip(pair_of) {
        if let (Obligation::Coherent, Evidence::Join(valley)) = (goal.obligation, evidence) {
            let group = pair.map_or(&mut joins.inside, |pair| pairs.entry(pair).or_default());
            group.push((goal, valley));
        }
    }
    joins.critical = pairs.into_iter().map(|(pair, parts)| (&cases[pair].goal, parts)).collect();
    joins
}

impl Joins<'_> {
    /// How many of the critical pairs are the claimed rule's.
    pub fn claimed_pairs(&self) -> usize {
        let is_claimed =
            |goal: &Goal| goal.fork.iter().any(|s| matches!(s.label, Label::Refinement(_)));
        self.critical.iter().filter(|(goal, _)| is_claimed(goal)).count()
    }
}

pub fn coherence<'a>(mut printer: Printer<'a>, proof: &'a Coherence) -> Vec<String> {
    printer.lemmas = &proof.lemmas;
    let found = classify(&proof.cases);
    let own = found.claimed_pairs();
    let mut opening = format!("By local coherence, with {}", count(own, "critical pair"));
    if proof.lemmas.is_empty() {
        opening += ".";
    } else {
        let (lemmas, more) = (proof.lemmas.len(), found.critical.len() - own);
        opening += &format!(", and {} with {more} more:", count(lemmas, "lemma"));
        for lemma in &proof.lemmas {
            opening += &format!("\n  {}", printer.lemma(lemma));
        }
    }
    [vec![opening], joins(printer, found), other_cases(printer, proof)].concat()
}

pub fn joins(printer: Printer, Joins { critical, inside }: Joins) -> Vec<String> {
    let label = |goal: &Goal, side: usize| goal.fork.get(side).map(|step| printer.label(step));
    let draw = |&(case, valley): &Join| indent(&goal(printer, case, Some(valley), false));
    let pairs = printer.some(&critical, |number, (pair, parts)| {
        let [evaluation, refinement] = [0, 1].map(|side| label(pair, side).unwrap_or_default());
        let split = if parts.len() > 1 { format!(", in {} cases", parts.len()) } else { "".into() };
        let squares = printer.some(parts, |_, part| draw(part)).join("\n\n");
        format!("critical pair {number}: {evaluation} against {refinement}{split}\n{squares}")
    });
    let inside = printer.some(&inside, |_, join| {
        let refinement = label(join.0, 1).unwrap_or_default();
        format!("a step inside a metavariable, against {refinement}\n{}", draw(join))
    });
    [pairs, inside].concat()
}

/// A goal with its assumptions: a square if it has a join or is `open` for one, and else its steps.
pub fn goal(printer: Printer, goal: &Goal, valley: Option<&Valley>, open: bool) -> String {
    let printer = printer.naming(&goal.names);
    let mut lines = vec![match &goal.fork[..] {
        [one, other] if valley.is_none() && !open => {
            diagram::two_runs(printer, &goal.source, [from_ref(one), from_ref(other)])
        }
        [down, across] => diagram::square(printer, &goal.source, [down, across], valley),
        steps => printer.run(&goal.source, steps),
    }];
    let facts: Vec<String> =
        goal.assumptions.iter().map(|fact| assumption(printer, fact)).collect();
    if !facts.is_empty() {
        lines.push(format!("where {}", facts.join(", ")));
    }
    if let (Obligation::Coherent, Some(Valley { left, right })) = (goal.obligation, valley) {
        let before = 1 + left.iter().filter(|step| step.label.is_evaluation()).count();
        lines.push(format!("{} before refinement, {} after", count(before, "step"), right.len()));
    }
    lines.join("\n")
}

fn assumption(printer: Printer, fact: &Fact) -> String {
    match fact {
        Fact::Member(class, term) => {
            format!("{} ∈ {}", printer.term(term), printer.class(*class))
        }
        Fact::Evaluates(from, to) => format!("{} → {}", printer.term(from), printer.term(to)),
    }
}

/// All cases but the joins of coherence. A summary only says what they show.
fn other_cases(printer: Printer, proof: &Coherence) -> Vec<String> {
    let is_drawn = |case: &Case| {
        case.goal.obligation == Obligation::Coherent && matches!(case.evidence, Evidence::Join(_))
    };
    let runs_ahead = proof.cases.iter().filter(|case| is_drawn(case)).any(|case| {
        matches!(&case.evidence, Evidence::Join(v) if v.left.iter().any(|s| s.label.is_evaluation()))
    });
    let mut paragraphs = vec![String::from("Refinement keeps values' shapes and terms' classes.")];
    if runs_ahead {
        paragraphs[0] +=
            "\nValues take no step, and two steps from one term meet in one step each.";
    }
    if printer.detail == Detail::Full {
        let numbered = proof.cases.iter().enumerate().filter(|(_, case)| !is_drawn(case));
        paragraphs.extend(numbered.map(|(number, case)| other_case(printer, number, case)));
    }
    paragraphs
}

fn other_case(printer: Printer, number: usize, case: &Case) -> String {
    let name = |class: u32| printer.class(Some(class));
    let claim = match case.goal.obligation {
        Obligation::Coherent => "these steps join at no extra cost".into(),
        Obligation::Diamond => "these steps meet evenly".into(),
        Obligation::Stays(class) => format!("the result is in {}", name(class)),
        Obligation::KeepsShape(class) => format!("the result keeps its shape in {}", name(class)),
        Obligation::Rigid(class) | Obligation::Inert(class) => {
            format!("no member of {} takes this step", name(class))
        }
        Obligation::Unambiguous(class) => format!("this has not two parses in {}", name(class)),
    };
    let fact = |index: &u32| {
        let fact = case.goal.assumptions.get(*index as usize);
        fact.map_or("?".into(), |fact| assumption(printer.naming(&case.goal.names), fact))
    };
    let (valley, reason) = match &case.evidence {
        Evidence::Join(valley) => (Some(valley), "as drawn".into()),
        Evidence::Grammar => (None, "by the grammar".into()),
        Evidence::Inert(index) => (None, format!("since {} starts in an inert class", fact(index))),
        Evidence::Split { assumption, cases } if cases.is_empty() => {
            (None, format!("since {} cannot hold", fact(assumption)))
        }
        Evidence::Split { assumption, cases } => {
            (None, format!("by cases {cases:?} on {}", fact(assumption)))
        }
    };
    format!(
        "case {number}: {claim}, {reason}\n{}",
        indent(&goal(printer, &case.goal, valley, false))
    )
}

pub fn counterexample(printer: Printer, proof: &Counterexample) -> Vec<String> {
    let Counterexample { source, run, shape, refinement, refined_run, ending } = proof;
    let only_late = refined_run.len() > run.len()
        && fits(printer.problem, shape, last(&refinement.result, refined_run));
    let shape = printer.pattern(shape, &|_| "_".into());
    let (before, after) = (count(run.len(), "step"), count(refined_run.len(), "step"));
    let outcome = match ending {
        Ending::Value if only_late => format!("takes {after}"),
        Ending::Value => format!("reaches a value of another shape in {after}"),
        Ending::Stuck => format!("is stuck after {after}"),
        Ending::Running => format!("is still running after {after}"),
    };
    vec![
        format!(
            "This term reaches a value of the shape {shape} in {before}:\n{}\n\
             Refined by {}, it {outcome}:\n{}",
            indent(&printer.run(source, run)),
            printer.label(refinement),
            indent(&printer.run(&refinement.result, refined_run)),
        ),
        format!("No run of the refined term reaches that shape within {before}."),
    ]
}

/// Whether `value` agrees with all that `shape` spells out.
fn fits(problem: &Problem, shape: &Term, value: &Term) -> bool {
    let mut nodes = value.0.iter();
    shape.0.iter().all(|expected| {
        if let Node::Symbol(_) = expected {
            return nodes.next() == Some(expected);
        }
        let mut skip = 1;
        nodes.any(|&node| {
            skip = skip + problem.arity(node).unwrap_or(0) - 1;
            skip == 0
        })
    })
}
