//! Proofs of improvement.

use std::{collections::BTreeMap, slice::from_ref};

use critpair_certs::{
    Case, Coherence, Evidence, Fact, Goal, Label, Node, Obligation, Observation, Sort, Term, Valley,
};

use super::printer::Printer;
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
        if let Evidence::Split { cases: parts, .. } | Evidence::Induction { cases: parts, .. } =
            evidence
        {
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

/// A proof that evaluation is confluent. A summary has the joins alone.
pub fn diamond(printer: Printer, proof: &Coherence) -> Vec<String> {
    let mut cases = Vec::from_iter(proof.cases.iter().enumerate());
    let is_join = |case: &Case| matches!(case.evidence, Evidence::Join(_));
    let opening = match cases.iter().filter(|(_, case)| is_join(case)).count() {
        0 => "By the diamond property, which holds without a join.".into(),
        joins => format!(
            "By the diamond property: two steps from one term have one result, or meet in one step \
             each.\nIt takes {}.",
            count(joins, "join")
        ),
    };
    cases.retain(|(_, case)| printer.detail == Detail::Full || is_join(case));
    let cases = printer.some(&cases, |_, &(number, case)| other_case(printer, number, case));
    [vec![opening], cases].concat()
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
    let printer = printer.within(goal);
    let mut lines = vec![match &goal.fork[..] {
        [one, other] if valley.is_none() && !open => {
            diagram::two_runs(printer, &goal.source, [from_ref(one), from_ref(other)])
        }
        [down, across] => diagram::square(printer, &goal.source, [down, across], valley),
        steps => printer.run(&goal.source, steps),
    }];
    if let (Obligation::KeepsContext(_), [_, Term(context)], Some(valley)) =
        (goal.obligation, &goal.subjects[..], valley)
    {
        let any_term = Node::Meta { index: goal.names.len() as u32, arity: 0 };
        let filled = context.iter().map(|&node| if node == Node::Hole { any_term } else { node });
        let names = [&goal.names[..], &["•".into()]].concat();
        let steps = printer.naming(&names).run(&Term(filled.collect()), &valley.left);
        lines.push(format!("and with any term • in its hole:\n{steps}"));
    }
    let facts: Vec<String> = goal
        .assumptions
        .iter()
        .filter(|fact| **fact != Fact::Closed)
        .map(|fact| assumption(printer, fact))
        .collect();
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
            format!("{} ∈ {}", printer.term(term), printer.sort(*class))
        }
        Fact::Evaluates(from, to) => format!("{} → {}", printer.term(from), printer.term(to)),
        Fact::Variable(term) => format!("{} is a variable", printer.term(term)),
        Fact::Fills(grammar, whole, context, filler) => {
            let [whole, context, filler] = [whole, context, filler].map(|term| printer.term(term));
            let grammar = printer.sort(Sort::Contexts(*grammar));
            match context.strip_suffix("□]").filter(|start| start.starts_with(&grammar)) {
                Some(start) => format!("{whole} = {start}{filler}]"),
                None => format!("{whole} is {context} ∈ {grammar} around {filler}"),
            }
        }
        Fact::Closed => "the terms are closed".into(),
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
    let shapes =
        if printer.problem.observation == Observation::Shapes { "values' shapes and " } else { "" };
    let mut paragraphs = vec![format!("Refinement keeps {shapes}terms' classes.")];
    if proof.cases.iter().any(|case| matches!(case.goal.obligation, Obligation::KeepsContext(_))) {
        paragraphs[0] += "\nIt keeps the contexts that evaluation looks for.";
    }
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
    let printer = printer.within(&case.goal);
    let name = |class: u32| printer.sort(Some(class));
    let equations = |terms: &[Term]| {
        let sides =
            terms.chunks(2).map(|sides| sides.iter().map(|t| printer.term(t)).collect::<Vec<_>>());
        sides.map(|sides| sides.join(" = ")).collect::<Vec<_>>().join(" and ")
    };
    let claim = match case.goal.obligation {
        Obligation::Coherent => "these steps join at no extra cost".into(),
        Obligation::Diamond => "these steps meet evenly".into(),
        Obligation::Stays(class) => format!("the result is in {}", name(class)),
        Obligation::KeepsShape(class) => format!("the result keeps its shape in {}", name(class)),
        Obligation::Rigid(class) => format!("no member of {} takes this step", name(class)),
        Obligation::Impossible => "no term is like this".into(),
        Obligation::Unique => equations(&case.goal.subjects),
        Obligation::KeepsContext(grammar) => {
            let filler =
                case.goal.subjects.first().map(|term| printer.term(term)).unwrap_or_default();
            format!("the result is in {} around {filler}", printer.sort(Sort::Contexts(grammar)))
        }
        Obligation::KeepsFiller => "no term that evaluation looks for takes this step".into(),
        Obligation::Unambiguous(class) => format!("this has not two parses in {}", name(class)),
    };
    let fact = |index: &u32| {
        let fact = case.goal.assumptions.get(*index as usize);
        fact.map_or("?".into(), |fact| assumption(printer, fact))
    };
    let (valley, reason) = match &case.evidence {
        Evidence::Join(valley) => (Some(valley), "as drawn".into()),
        Evidence::Grammar => (None, "by the grammar".into()),
        Evidence::Induction { case: law, terms, cases } => {
            let part = terms.first().map(|term| printer.term(term)).unwrap_or_default();
            let rest =
                if cases.is_empty() { String::new() } else { format!(", and cases {cases:?}") };
            (None, format!("by case {law} for the smaller term {part}{rest}"))
        }
        Evidence::Split { assumption, cases } if cases.is_empty() => {
            (None, format!("since it cannot be that {}", fact(assumption)))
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
