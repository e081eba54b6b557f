//! The goals that the kernel will ask for. `docs/theory.md` says why these suffice.

use critpair_certs::{Label, Obligation};
use critpair_engine::{Bank, Fact, Rule, Step, Substitution};
use itertools::Itertools;

use super::goal::{Goal, Oversized, may_unify};
use super::language::{Clause, Language};

pub type Goals = Result<Vec<Goal>, Oversized>;

/// All goals that arise from having `rule` in the set.
pub fn of_rule(bank: &mut Bank, language: &Language, rule: &Rule) -> Goals {
    let rule = Clause::of_rule(bank, rule);
    let mut goals = Vec::new();
    for clause in &language.steps {
        goals.extend(overlaps(bank, language, &rule, clause, Obligation::Coherent)?);
    }
    let rules = language.evaluation.rules().iter();
    let compared = rules.flat_map(|rule| language.compared_classes(bank, rule)).flatten().unique();
    let classes: Vec<(u32, Obligation)> = (compared.map(|c| (c, Obligation::Rigid(c))))
        .chain(language.shaped_classes().into_iter().map(|c| (c, Obligation::KeepsShape(c))))
        .chain(language.required_classes().into_iter().map(|c| (c, Obligation::Stays(c))))
        .collect();
    for (class, obligation) in classes {
        for production in language.productions(bank, Some(class)) {
            goals.extend(overlaps(bank, language, &rule, &production, obligation)?);
        }
    }
    Ok(goals)
}

/// One goal for each symbol in the left side of `clause` at which `rule` may apply.
fn overlaps(
    bank: &mut Bank,
    language: &Language,
    rule: &Clause,
    clause: &Clause,
    obligation: Obligation,
) -> Goals {
    let (clause, mut goals) = (clause.shifted(bank, rule.names.len()), Vec::new());
    let Some(Step { label, result: contractum, .. }) = rule.step else { return Ok(goals) };
    for (position, part) in bank.symbol_positions(clause.left) {
        if bank.exhausted() {
            return Err(Oversized);
        } else if let Some(sigma) = bank.unify(&[(rule.left, part)]) {
            let result = bank.replace(clause.left, &position, contractum);
            let fork = clause.step.iter().cloned().chain([Step { label, position, result }]);
            let goal = joint(obligation, rule, &clause, fork.collect());
            goals.push(goal.instance(bank, language, &sigma)?);
        }
    }
    Ok(goals)
}

/// A goal about the left side of `second`, under the facts of both clauses.
fn joint(obligation: Obligation, first: &Clause, second: &Clause, fork: Vec<Step>) -> Goal {
    Goal {
        obligation,
        names: [&first.names[..], &second.names].concat(),
        facts: [&first.facts[..], &second.facts].concat(),
        source: second.left,
        fork,
    }
}

/// That no member of `class` takes a step.
pub fn inert(bank: &mut Bank, language: &Language, class: u32) -> Goals {
    let goal = |clause: &Clause| {
        let goal = Goal {
            obligation: Obligation::Inert(class),
            names: clause.names.clone(),
            facts: [&[Fact::Member(Some(class), clause.left)], &clause.facts[..]].concat(),
            source: clause.left,
            fork: clause.step.iter().cloned().collect(),
        };
        goal.instance(bank, language, &Substitution::default())
    };
    language.steps.iter().map(goal).collect()
}

/// That any two evaluation steps meet again.
pub fn diamond(bank: &mut Bank, language: &Language) -> Goals {
    root_overlaps(bank, language, &language.steps, Obligation::Diamond)
}

/// That no value has two shapes.
pub fn unambiguous(bank: &mut Bank, language: &Language) -> Goals {
    let mut goals = Vec::new();
    for class in language.shaped_classes() {
        if language.grammar.closure([Some(class)]).contains(&None) {
            let productions = language.productions(bank, Some(class));
            goals.extend(root_overlaps(
                bank,
                language,
                &productions,
                Obligation::Unambiguous(class),
            )?);
        }
    }
    Ok(goals)
}

/// One goal for each two `clauses` whose left sides unify, unless they are frames with one hole.
fn root_overlaps(
    bank: &mut Bank,
    language: &Language,
    clauses: &[Clause],
    obligation: Obligation,
) -> Goals {
    let mut goals = Vec::new();
    for (earlier, later) in clauses.iter().tuple_combinations() {
        let holes = [earlier, later].map(|clause| {
            clause.step.as_ref().filter(|step| step.label == Label::Assumed).map(|s| &s.position)
        });
        if bank.exhausted() {
            return Err(Oversized);
        } else if may_unify(bank, earlier.left, later.left)
            && (holes[0].is_none() || holes[0] != holes[1])
        {
            let later = later.shifted(bank, earlier.names.len());
            if let Some(sigma) = bank.unify(&[(earlier.left, later.left)]) {
                let fork = earlier.step.iter().chain(&later.step).cloned().collect();
                let goal = joint(obligation, earlier, &later, fork);
                goals.push(goal.instance(bank, language, &sigma)?);
            }
        }
    }
    Ok(goals)
}
