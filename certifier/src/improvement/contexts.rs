//! **Lemma** (ours; `docs/theory.md` has the proof). Let evaluation ask for a term E[p], and let a
//! refinement step take it to u. Then the redex lies inside a metavariable of p, or u is E'[p] for a
//! context E' of the same grammar. If need be, one such E' has E[h] ⇒* E'[h] for all h.
//!
//! The redex is at no symbol of p (*fillers*). So induct on E, whose outermost frame holds the redex
//! at one of its symbols (*contexts*), in its hole (induction), in a filled context beside the hole
//! (this lemma, for a smaller term), or in another metavariable, which stays in its class.

use critpair_certs::{Obligation, Valley};

use super::cases::Cases;
use super::derivation::Assumptions;
use super::goal::Goal;
use super::grammar::refine_inside;
use crate::clause::{Clause, Fact, Relation, follow};
use crate::rejection::{Result, any, reject, require};
use crate::substitution::Substitution;
use crate::term::{Head, Term};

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
    terms.spend(16 * clause.premises.len())?;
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
        terms.spend(16 * clause.premises.len())?;
        let frame = frame.filling.lift(terms, 2, scope)?;
        let around: Substitution = terms
            .unifier(&[(frame.filler, filler)])?
            .ok_or_else(|| reject("internal", "no filler"))?;
        let premises = frame.premises.iter().map(|fact| fact.map(|t| terms.substitute(t, &around)));
        let facts = [clause.premises.clone(), premises.collect::<Result<_>>()?].concat();
        let subjects = [filler].into_iter().chain(follows.then_some(frame.right));
        let subjects: Vec<Term> = subjects.map(|t| terms.bind(t, scope)).collect::<Result<_>>()?;
        let (left, obligation) =
            (terms.bind(frame.left, scope)?, Obligation::KeepsContext(grammar));
        let goal = Goal { obligation, terms: vec![left], facts, closed: false };
        refine_inside(cases, &Clause { left, ..frame }, &goal, &subjects, "contexts")?;
    }
    Ok(())
}

/// Checks that a goal's refined term is a context E' around its filler. If it has the context E too,
/// the left steps of `valley` have to lead from E[h] to E'[h]. Here h is a metavariable that the goal
/// does not have, so no split can have made E' depend on it.
pub fn kept(known: &Assumptions, grammar: u32, terms: &[Term], valley: &Valley) -> Result<()> {
    let store = known.language.terms;
    let (refined, filler, target) = match *terms {
        [_, refined, filler, context] => {
            let mut unused = 0;
            for term in known.facts.iter().flat_map(Fact::terms).chain(terms.iter().copied()) {
                unused = store.counts(term)?.keys().fold(unused, |n, meta| n.max(meta.0 + 1));
            }
            let any_term = store.leaf(Head::Meta(unused))?;
            let filled = store.plug(context, any_term)?;
            let end = follow(filled, &valley.left, |term, step| known.refine(term, step))?;
            (refined, filler, Some((any_term, store.body(end)?)))
        }
        [_, refined, filler] if valley.left.is_empty() => (refined, filler, None),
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
