//! **Theorem** (random descent; Newman, Annals of Mathematics 43(2), 1942). Suppose that
//!
//! - *values-inert*: no value takes a step; and
//! - *diamond*: two distinct reducts of a term meet in exactly one step each.
//!
//! If t reaches the value v in n steps and t →ᵏ t', then k ≤ n and t' reaches v in n − k steps.
//!
//! Two steps from one term are derived by two clauses at its root, whose left sides unify. That
//! covers overlaps, steps inside metavariables and steps at disjoint positions alike.

use critpair_certs::Obligation;

use super::cases::Cases;
use super::goal::Goal;
use crate::clause::{Clause, Fact, Relation};
use crate::rejection::Result;
use crate::substitution::Substitution;

pub fn check(cases: &Cases) -> Result<()> {
    values_inert(cases)?;
    diamond(cases)
}

fn values_inert(cases: &Cases) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    let (value, result) = (terms.fresh(&[])?, terms.fresh(&[])?);
    let facts = vec![
        Fact::new(Relation::Member(Some(language.values)), value, &[]),
        Fact::new(Relation::Evaluates, value, &[result]),
    ];
    let goal = Goal { obligation: Obligation::Impossible, terms: vec![value], facts, closed: true };
    let step = Clause::unary("a value that takes a step".into(), value, Vec::new());
    cases.discharge(&goal, &Substitution::new(), "values-inert", &[&step])
}

pub fn diamond(cases: &Cases) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    let rules = language.rules().map(|rule| (rule, None));
    let frames = language.frames(0)?.iter().map(|frame| (&frame.step, Some(&frame.hole)));
    let clauses: Vec<(&Clause, Option<&Vec<u32>>)> = rules.chain(frames).collect();
    for (index, &(later, later_hole)) in clauses.iter().enumerate() {
        let later = later.lift(terms, 1, 0)?;
        // A rule without a context has one result. Two steps in one hole meet by induction.
        for &(earlier, hole) in clauses.iter().take(index + usize::from(later.has_contexts())) {
            terms.spend(hole.map_or(0, Vec::len))?;
            if hole.is_some() && hole == later_hole {
                continue;
            }
            if let Some(sigma) = terms.unifier(&[(earlier.left, later.left)])? {
                let goal = Goal {
                    obligation: Obligation::Diamond,
                    terms: vec![earlier.left, earlier.right, later.right],
                    facts: [earlier.premises.as_slice(), &later.premises].concat(),
                    closed: !language.evaluates_open_terms,
                };
                cases.discharge(&goal, &sigma, "diamond", &[earlier, &later])?;
            }
        }
    }
    Ok(())
}
