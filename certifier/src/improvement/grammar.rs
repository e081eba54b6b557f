//! Lemmas about classes, each by induction on the size of a member.
//!
//! A member matches a production. A redex in it lies at a symbol of that production, which is an
//! overlap, or inside a metavariable, which is a smaller member of some class.

use critpair_certs::Obligation;

use super::cases::Cases;
use super::derivation::Assumptions;
use super::goal::Goal;
use super::language::Language;
use crate::clause::Clause;
use crate::rejection::{Result, require};
use crate::term::Term;

/// Each claimed inclusion holds of every production, given that all hold of its proper parts.
pub fn inclusions(language: &Language) -> Result<()> {
    for &(part, whole) in &language.inclusions {
        for production in language.productions(Some(part))? {
            let known = Assumptions::new(language, &production.premises, false);
            let included = known.member(whole, production.left)?;
            require(included, "inclusion", "a production is not in the including class")?;
        }
    }
    Ok(())
}

/// Each refinement at a symbol of a production of `class` meets the obligation.
pub fn refinements(
    cases: &Cases,
    (class, open): (u32, bool),
    obligation: Obligation,
    hypothesis: &'static str,
) -> Result<()> {
    for production in cases.language.productions(Some(class))? {
        let (terms, facts) = (vec![production.left], production.premises.clone());
        let goal = Goal { obligation, terms, facts, closed: !open };
        refine_inside(cases, production, &goal, &[], hypothesis)?;
    }
    Ok(())
}

/// Discharges one goal for each overlap of a refinement rule with the left side of `clause`. It
/// has the terms of `start`, then the refined term, then the `subjects`.
pub fn refine_inside(
    cases: &Cases,
    clause: &Clause,
    start: &Goal,
    subjects: &[Term],
    hypothesis: &'static str,
) -> Result<()> {
    let terms = cases.language.terms;
    for rule in cases.language.refinement.values() {
        clause.overlaps(terms, &rule.clause.lift(terms, 1, 0)?, &mut |position, rule, sigma| {
            terms.spend(16 * (start.facts.len() + rule.premises.len()))?;
            let mut goal = start.clone();
            goal.terms.push(terms.replace(clause.left, position, rule.right)?);
            goal.terms.extend(subjects);
            goal.facts.extend_from_slice(&rule.premises);
            cases.discharge(&goal, sigma, hypothesis, &[clause, rule])
        })?;
    }
    Ok(())
}

/// Any parse of a closed member of `class` gives its shape: either the shape is the whole term down
/// to its binders, or no term matches two productions. Otherwise a refinement could make an earlier
/// production match.
pub fn unambiguous(cases: &Cases, class: u32) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    if !language.closure(vec![(Some(class), false)])?.contains(&(None, false)) {
        return Ok(());
    }
    let productions = language.productions(Some(class))?;
    for (index, later) in productions.iter().enumerate() {
        let later = later.lift(terms, 1, 0)?;
        for earlier in productions.iter().take(index) {
            if let Some(sigma) = terms.unifier(&[(earlier.left, later.left)])? {
                let facts = [earlier.premises.as_slice(), &later.premises].concat();
                let obligation = Obligation::Unambiguous(class);
                let goal = Goal { obligation, terms: vec![earlier.left], facts, closed: true };
                cases.discharge(&goal, &sigma, "unambiguous", &[earlier, &later])?;
            }
        }
    }
    Ok(())
}
