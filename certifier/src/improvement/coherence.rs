//! **Theorem** (after Muroya and Hamana, FLOPS 2024). Every rule of a set is an improvement if
//!
//! 1. a refined value is a value of the same shape;
//! 2. whenever t ⇒ u and t → t', there are t' →ᵏ t'' ⇒* u' ᵐ← u with m ≤ 1 + k; and
//! 3. k is always 0, or evaluation has random descent.
//!
//! The paper assumes that evaluation is deterministic; 3 takes the place of that.
//!
//! For 2, take the clause that derives t → t' at the root. The refinement redex lies at one of its
//! symbols (*coherence*), in the hole of a frame (induction), in a filled context (`contexts.rs`),
//! or inside another metavariable. In the last two cases the clause still applies to u, by *classes*
//! and *left-linear*, and each copy of the redex in t' is still one, by *substitution*.

use std::collections::BTreeSet;

use critpair_certs::{Coherence, Obligation, Observation};

use super::cases::Cases;
use super::derivation::Assumptions;
use super::goal::Goal;
use super::language::{Language, Place};
use super::{contexts, diamond, grammar};
use crate::clause::Clause;
use crate::rejection::{Result, all, any, require};
use crate::term::Head;

pub fn check(language: &Language, proof: &Coherence) -> Result<()> {
    grammar::inclusions(language)?;
    let cases = Cases::check(language, &proof.cases)?;
    let shaped = values(&cases)?;
    classes(&cases, &shaped)?;
    left_linear(&cases)?;
    substitution(language)?;
    contexts::check(&cases)?;
    coherence(&cases)?;
    if cases.runs_ahead { diamond::check(&cases) } else { Ok(()) }
}

/// A refined value has the same shape. Returns the places that this shows to keep their members.
fn values(cases: &Cases) -> Result<BTreeSet<Place>> {
    let language = cases.language;
    let mut shaped = language.closure(vec![(Some(language.values), false)])?;
    shaped.retain(|&(_, open)| !open && language.terms.problem.observation == Observation::Shapes);
    for class in shaped.iter().filter_map(|&(class, _)| class) {
        grammar::refinements(cases, (class, false), Obligation::KeepsShape(class), "values")?;
        grammar::unambiguous(cases, class)?;
    }
    Ok(shaped)
}

/// A value stays one, and so does a member of any class that an evaluation rule or a frame asks for.
fn classes(cases: &Cases, shaped: &BTreeSet<Place>) -> Result<()> {
    let language = cases.language;
    let mut required = vec![(Some(language.values), false)];
    for clause in language.step_clauses() {
        required.extend(language.places(clause, language.evaluates_open_terms)?);
    }
    if language.step_clauses().any(Clause::has_contexts) {
        for frame in language.all_frames() {
            required.extend(language.places(frame, language.terms.has_variables)?);
        }
    }
    let required = language.closure(required)?;
    for &(class, open) in required.difference(shaped) {
        if let Some(class) = class.filter(|_| open || !required.contains(&(class, true))) {
            grammar::refinements(cases, (class, open), Obligation::Stays(class), "classes")?;
        }
    }
    Ok(())
}

/// A metavariable that an evaluation rule repeats on its left stands for nothing refinable.
fn left_linear(cases: &Cases) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    let mut repeated = Vec::new();
    for rule in &language.evaluation {
        let counts = terms.counts(rule.written)?;
        for (class, meta) in rule.clause.memberships() {
            if terms.counts(meta)?.keys().any(|meta| counts.get(meta) != Some(&1)) {
                repeated.push((class, true));
            }
        }
    }
    let reached = language.closure(repeated)?;
    let fault = "an evaluation rule repeats a metavariable that can hold any term";
    require(!reached.contains(&(None, true)), "left-linear", fault)?;
    for class in reached.into_iter().filter_map(|(class, _)| class) {
        grammar::refinements(cases, (class, true), Obligation::Rigid(class), "left-linear")?;
    }
    Ok(())
}

/// What evaluation substitutes for a variable is in each class with variables that refinement asks
/// for. By the substitution lemma, a redex then stays one.
fn substitution(language: &Language) -> Result<()> {
    let (terms, rules) = (language.terms, || language.refinement.values().map(|rule| &rule.clause));
    let frames = rules().any(Clause::has_contexts).then(|| language.all_frames());
    let classes = language.asking_for_variables(rules().chain(frames.into_iter().flatten()))?;
    for rule in language.rules() {
        let known = Assumptions::new(language, &rule.premises, false);
        for (meta, mut arguments) in terms.occurrences(rule.right)? {
            // What goes into a hole takes no variable's place.
            let contexts = rule.premises.iter().filter_map(|premise| premise.objects.first());
            terms.spend(rule.premises.len())?;
            if any(contexts, |&context| Ok(terms.head(context)? == Head::Meta(meta)))? {
                arguments.pop();
            }
            let kept = all(arguments, |term| all(&classes, |&class| known.member(class, term)))?;
            let fault = "a variable is replaced by a term that may be outside its class";
            require(kept, "substitution", fault).map_err(|fault| fault.within(&rule.name))?;
        }
    }
    Ok(())
}

/// Each overlap of a refinement rule with an evaluation rule or a frame joins, counting steps.
fn coherence(cases: &Cases) -> Result<()> {
    let (obligation, closed) = (Obligation::Coherent, !cases.language.evaluates_open_terms);
    for clause in cases.language.step_clauses() {
        let (terms, facts) = (vec![clause.left, clause.right], clause.premises.clone());
        let goal = Goal { obligation, terms, facts, closed };
        grammar::refine_inside(cases, clause, &goal, &[], "coherence")?;
    }
    Ok(())
}
