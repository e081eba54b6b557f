//! **Lemma.** Let evaluation ask for a term E[p], and let a refinement step take it to u. Then the
//! redex lies inside a metavariable of p, or u is E'[p] for a context E' of the same grammar. If
//! need be, also E[h] ⇒* E'[h] for all h.
//!
//! The redex is at no symbol of p (*fillers*). So induct on E, whose outermost frame holds the redex
//! at one of its symbols (*contexts*), in its hole (induction), in a filled context beside the hole
//! (this lemma, for a smaller term), or in another metavariable, which stays in its class.

use critpair_certs::{Obligation, Valley};

use super::cases::Cases;
use super::derivation::Assumptions;
use super::goal::Goal;
use super::grammar::refine_inside;
use crate::clause::{Clause, Relation, follow};
use crate::rejection::{Result, any, reject, require};
use crate::substitution::Substitution;
use crate::term::Term;

pub fn check(cases: &Cases) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    let frames = language.step_clauses().any(Clause::has_contexts).then(|| language.all_frames());
    for clause in language.rules().chain(frames.into_iter().flatten()) {
        for premise in &clause.premises {
            let (Relation::Fills(grammar), &[context, filler]) =
                (premise.relation, &*premise.objects)
            else {
                continue;
            };
            fillers(cases, clause, filler)?;
            // Otherwise E' need only exist: the result has no E, and E' may have every variable of p.
            let head = terms.head(context)?;
            let follows = terms.holds(clause.right, &|other| other == head)?
                || !terms.loose_variables(filler)?.is_subset(&terms.loose_variables(context)?);
            contexts(cases, clause, grammar, filler, follows)?;
        }
    }
    Ok(())
}

/// No refinement applies at a symbol or a variable of `filler`.
fn fillers(cases: &Cases, clause: &Clause, filler: Term) -> Result<()> {
    let terms = cases.language.terms;
    let left = terms.bind(filler, terms.scope(filler)?)?;
    let (obligation, facts) = (Obligation::KeepsFiller, clause.premises.clone());
    let goal = Goal { obligation, terms: vec![left], facts, closed: false };
    refine_inside(cases, &Clause { left, ..clause.clone() }, &goal, &[], "fillers")
}

/// A refinement at a symbol of a frame around `filler` leaves a context around it.
fn contexts(
    cases: &Cases,
    clause: &Clause,
    grammar: u32,
    filler: Term,
    follows: bool,
) -> Result<()> {
    let terms = cases.language.terms;
    let scope = terms.scope(filler)?;
    for frame in cases.language.frames(grammar)? {
        let frame = frame.filling.lift(terms, 2, scope)?;
        let around: Substitution = terms
            .unifier(&[(frame.filler, filler)])?
            .ok_or_else(|| reject("internal", "no filler"))?;
        let premises = frame.premises.iter().map(|fact| fact.map(|t| terms.substitute(t, &around)));
        let facts = [clause.premises.clone(), premises.collect::<Result<_>>()?].concat();
        let any_term = terms.fresh(&terms.variables(scope, 0)?)?;
        let subjects = [filler, any_term, terms.plug(frame.right, any_term)?];
        let subjects = subjects.iter().take(if follows { 3 } else { 1 });
        let subjects: Vec<Term> = subjects.map(|&t| terms.bind(t, scope)).collect::<Result<_>>()?;
        let (left, obligation) =
            (terms.bind(frame.left, scope)?, Obligation::KeepsContext(grammar));
        let goal = Goal { obligation, terms: vec![left], facts, closed: false };
        refine_inside(cases, &Clause { left, ..frame }, &goal, &subjects, "contexts")?;
    }
    Ok(())
}

/// Checks that the first of `terms` is a context E' around the second. If h and E[h] follow, the
/// left steps of `valley` have to lead from E[h] to E'[h].
pub fn kept(known: &Assumptions, grammar: u32, terms: &[Term], valley: &Valley) -> Result<()> {
    let store = known.language.terms;
    let (refined, filler, target) = match *terms {
        [refined, filler, any_term, filled] => {
            let end = follow(filled, &valley.left, |term, step| known.refine(term, step))?;
            (refined, filler, Some((store.body(any_term)?, store.body(end)?)))
        }
        [refined, filler] if valley.left.is_empty() => (refined, filler, None),
        _ => return Err(reject("well-formed", "the evidence does not suit the obligation")),
    };
    let decompositions = known.objects(Relation::Fills(grammar), store.body(refined)?)?;
    let found = any(decompositions, |decomposition| {
        let &[context, found] = decomposition.as_slice() else { return Ok(false) };
        let reached = |(any_term, end)| known.equal(store.plug(context, any_term)?, end);
        Ok(known.equal(found, store.body(filler)?)? && target.map_or(Ok(true), reached)?)
    })?;
    require(found && valley.right.is_empty(), "contexts", "the term is no longer such a context")
}
