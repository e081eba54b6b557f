//! The goals that the kernel will ask for. `docs/theory.md` says why these suffice.

use critpair_certs::{Label, Obligation};
use critpair_engine::{Bank, Classifier, Fact, Rule, Step, Substitution, Term};
use itertools::Itertools;

use super::goal::{Goal, Oversized};
use super::inversion::may_unify;
use super::language::{Clause, Language};

pub type Goals = Result<Vec<Goal>, Oversized>;

/// All goals that arise from having `rule` in the set.
pub fn of_rule(bank: &mut Bank, language: &Language, rule: &Rule) -> Goals {
    let (rule, mut goals) = (language.rule(bank, rule), Vec::new());
    for start in starts(bank, language)? {
        goals.extend(overlaps(bank, language, &rule, start)?);
    }
    Ok(goals)
}

/// Each goal that lacks only a refinement step at a symbol of its source.
fn starts(bank: &mut Bank, language: &Language) -> Goals {
    let closed = language.evaluates_closed_terms();
    let mut starts: Vec<Goal> = language
        .steps
        .iter()
        .map(|clause| about(language, clause, Obligation::Coherent, closed))
        .collect();
    let compared =
        language.evaluation.rules().iter().flat_map(|rule| language.compared_classes(bank, rule));
    let compared = compared.filter_map(|(class, _)| class).unique();
    let classes: Vec<(u32, Obligation, bool)> = (compared
        .map(|c| (c, Obligation::Rigid(c), false)))
    .chain(language.shaped_classes().into_iter().map(|c| (c, Obligation::KeepsShape(c), true)))
    .chain(
        language.required_classes().into_iter().map(|(c, open)| (c, Obligation::Stays(c), !open)),
    )
    .collect();
    for (class, obligation, closed) in classes {
        let productions = language.productions(bank, Some(class));
        starts.extend(productions.iter().map(|clause| about(language, clause, obligation, closed)));
    }
    starts.extend(in_filled_contexts(bank, language)?);
    Ok(starts)
}

/// A goal about the left side of `clause` and its step.
fn about(language: &Language, clause: &Clause, obligation: Obligation, closed: bool) -> Goal {
    let goal = Goal::new(obligation, clause.names.clone(), clause.facts.clone(), clause.left);
    let closed = closed && language.grammar.has_variables;
    Goal { closed, fork: clause.step.iter().cloned().collect(), ..goal }
}

/// For each filled context that evaluation asks for: its filler, and each frame around that.
fn in_filled_contexts(bank: &mut Bank, language: &Language) -> Goals {
    let frames = language.all_frames(language.evaluation_has_contexts());
    let frames: Vec<Clause> = frames.map(|frame| language.production(bank, frame)).collect();
    let mut starts: Vec<Goal> = Vec::new();
    for clause in language.steps[..language.evaluation.rules().len()].iter().chain(&frames) {
        for &fact in &clause.facts {
            let Fact::Fills(grammar, _, context, filler) = fact else { continue };
            let scope = bank.scope(filler);
            let source = bank.bind(filler, scope);
            let start = Goal::new(
                Obligation::KeepsFiller,
                clause.names.clone(),
                clause.facts.clone(),
                source,
            );
            let (in_result, own) = (
                bank.metas(&Vec::from_iter(clause.step.iter().map(|s| s.result))),
                bank.loose_variables(context),
            );
            let follows = bank.as_meta(context).is_some_and(|meta| in_result.contains(&meta))
                || bank.loose_variables(filler).iter().any(|x| !own.contains(x));
            for frame in language.fillings(bank, grammar).into_iter().skip(1) {
                starts.extend(around(bank, &start, &frame, grammar, follows));
            }
            starts.push(start);
        }
    }
    // Many clauses ask for the same, as the contexts around a variable.
    let tidy =
        starts.into_iter().map(|start| start.instance(bank, language, &Substitution::default()));
    let tidy: Vec<Goal> = tidy.flatten_ok().try_collect()?;
    Ok(tidy
        .into_iter()
        .unique_by(|start| (start.obligation, start.terms(), start.facts.clone()))
        .collect())
}

/// The goal about `frame` around the source of `inner`. A context that `follows` the step is
/// a subject too.
fn around(
    bank: &mut Bank,
    inner: &Goal,
    frame: &Clause,
    grammar: u32,
    follows: bool,
) -> Option<Goal> {
    let filler = bank.body(inner.source);
    let scope = bank.scope(filler);
    let frame = frame.lifted(bank, inner.names.len(), scope);
    let [context, any_filler] = frame.filling?;
    let sigma = bank.unify(&[(any_filler, filler)])?;
    let names = [&inner.names[..], &frame.names].concat();
    let subjects = [filler].into_iter().chain(follows.then_some(context));
    let subjects = subjects.map(|term| bank.bind(term, scope)).collect();
    let facts = frame.facts.iter().map(|fact| fact.map(|term| bank.substitute(term, &sigma)));
    let facts = inner.facts.iter().copied().chain(facts).collect();
    let goal =
        Goal::new(Obligation::KeepsContext(grammar), names, facts, bank.bind(frame.left, scope));
    Some(Goal { subjects, ..goal })
}

/// One goal for each symbol or variable in the source of `start` at which `rule` may apply.
fn overlaps(bank: &mut Bank, language: &Language, rule: &Clause, mut start: Goal) -> Goals {
    let is_variable = start.facts.contains(&Fact::Variable(start.source));
    let mut sites = bank.rigid_positions(start.source);
    sites.retain(|&(_, part)| {
        (is_variable || bank.as_meta(part).is_none()) && may_unify(bank, rule.left, part)
    });
    let (offset, mut goals) = (rule.names.len() as u32, Vec::new());
    if !sites.is_empty() {
        start.map(|term| bank.shift(term, offset));
    }
    for (position, _) in sites {
        let rule = rule.lifted(bank, 0, bank.binders_above(start.source, &position));
        let (Some(part), Some(step)) = (bank.at(start.source, &position), &rule.step) else {
            continue;
        };
        if bank.exhausted() {
            return Err(Oversized);
        } else if let Some(sigma) = bank.unify(&[(rule.left, part)]) {
            let result = bank.replace(start.source, &position, step.result);
            let mut goal = joint(&rule, start.clone());
            goal.fork.push(Step { label: step.label, position, result });
            goals.extend(goal.instance(bank, language, &sigma)?);
        }
    }
    Ok(goals)
}

/// `goal`, whose metavariables follow those of `first`, under the facts of both.
fn joint(first: &Clause, goal: Goal) -> Goal {
    let names = [&first.names[..], &goal.names].concat();
    Goal { names, facts: [&first.facts[..], &goal.facts].concat(), ..goal }
}

/// That any two evaluation steps meet again.
pub fn diamond(bank: &mut Bank, language: &Language) -> Goals {
    root_overlaps(
        bank,
        language,
        &language.steps,
        Obligation::Diamond,
        language.evaluates_closed_terms(),
    )
}

/// That no value has two shapes.
pub fn unambiguous(bank: &mut Bank, language: &Language) -> Goals {
    let mut goals = Vec::new();
    for class in language.shaped_classes() {
        if language.grammar.closure([(Some(class), false)]).contains(&(None, false)) {
            let (productions, obligation) =
                (language.productions(bank, Some(class)), Obligation::Unambiguous(class));
            goals.extend(root_overlaps(bank, language, &productions, obligation, true)?);
        }
    }
    Ok(goals)
}

/// One goal for each two `clauses` whose left sides unify, unless they are frames with one hole. A
/// rule with a filled context is also taken twice.
fn root_overlaps(
    bank: &mut Bank,
    language: &Language,
    clauses: &[Clause],
    obligation: Obligation,
    closed: bool,
) -> Goals {
    let mut goals = Vec::new();
    let twice =
        clauses.iter().filter(|clause| clause.has_contexts()).map(|clause| (clause, clause));
    for (earlier, later) in clauses.iter().tuple_combinations().chain(twice) {
        let holes = [earlier, later].map(|clause| {
            clause.step.as_ref().filter(|step| step.label == Label::Assumed).map(|s| &s.position)
        });
        if bank.exhausted() {
            return Err(Oversized);
        } else if may_unify(bank, earlier.left, later.left)
            && (holes[0].is_none() || holes[0] != holes[1])
        {
            let later = later.lifted(bank, earlier.names.len(), 0);
            if let Some(sigma) = bank.unify(&[(earlier.left, later.left)]) {
                let mut goal = joint(earlier, about(language, &later, obligation, closed));
                goal.fork.splice(..0, earlier.step.clone());
                goals.extend(goal.instance(bank, language, &sigma)?);
            }
        }
    }
    Ok(goals)
}

/// An evaluation rule that puts a term for a variable which may not be in a class that `rule` asks
/// for, although variables are. Returns its number and that class.
pub fn unsafe_substitution(
    bank: &mut Bank,
    language: &Language,
    rule: &Rule,
) -> Option<(usize, u32)> {
    let grammar = &language.grammar;
    let patterns = language.all_frames(rule.redex.contexts() > 0).chain([&rule.redex]);
    let asked = grammar.asking_for_variables(patterns.flat_map(|pattern| pattern.places(true)));
    language.evaluation.rules().iter().enumerate().find_map(|(number, evaluation)| {
        let substituted = |term: Term| {
            let slot = bank.as_meta(term).map(|meta| evaluation.redex.slots[meta as usize]);
            bank.arguments(term)[..slot.map_or(0, |slot| slot.variables()) as usize].to_vec()
        };
        let terms: Vec<Term> = bank.subterms(evaluation.right).flat_map(substituted).collect();
        let mut classifier = Classifier::new(grammar, &language.steps[number].facts);
        let mut classes = asked.iter().copied();
        Some((
            number,
            classes.find(|&c| terms.iter().any(|&t| !classifier.member(bank, Some(c), t)))?,
        ))
    })
}
