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

use super::cases::{Cases, Goal};
use crate::clause::Clause;
use crate::rejection::{Result, require};

pub fn check(cases: &Cases, inert: &[u32]) -> Result<()> {
    let values_inert = inert.contains(&cases.language.values);
    require(values_inert, "values-inert", "values are not shown to take no step")?;
    diamond(cases)
}

fn diamond(cases: &Cases) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    let rules = language.evaluation.iter().map(|rule| (rule, None));
    let frames = language.frames.iter().map(|frame| (&frame.clause, Some(&frame.hole)));
    let clauses: Vec<(&Clause, Option<&Vec<u32>>)> = rules.chain(frames).collect();
    for (index, &(later, later_hole)) in clauses.iter().enumerate() {
        let later = later.rename_apart(terms)?;
        // A rule against itself has one result. Two steps in one hole meet by induction.
        for &(earlier, hole) in clauses.iter().take(index) {
            terms.spend(hole.map_or(0, Vec::len))?;
            if hole.is_some() && hole == later_hole {
                continue;
            }
            if let Some(sigma) = terms.unifier(&[(earlier.left, later.left)])? {
                let fork = [earlier.left, earlier.right, later.right];
                let facts = [earlier.premises.as_slice(), &later.premises];
                let goal = Goal::instance(terms, Obligation::Diamond, &fork, &facts, &sigma)?;
                cases.discharge(&goal, "diamond", &[earlier, &later])?;
            }
        }
    }
    Ok(())
}
