//! Lemmas about classes, each by induction on the size of a member.
//!
//! A member matches a production. A redex in it lies at a symbol of that production, which is an
//! overlap, or inside a metavariable, which is a smaller member of some class.

use critpair_certs::Obligation;

use super::cases::{Cases, Goal};
use super::derivation::Assumptions;
use super::language::Language;
use crate::clause::{Clause, Fact};
use crate::rejection::{Result, require};
use crate::term::Term;

/// Each claimed inclusion holds of every production, given that all hold of its proper parts.
pub fn inclusions(language: &Language) -> Result<()> {
    for &(part, whole) in &language.inclusions {
        for production in language.productions(Some(part))? {
            let known = Assumptions::new(language, &production.premises);
            let included = known.member(whole, production.left)?;
            require(included, "inclusion", "a production is not in the including class")?;
        }
    }
    Ok(())
}

/// No member of these classes takes an evaluation step.
pub fn inert(cases: &Cases, classes: &[u32]) -> Result<()> {
    for &class in classes {
        for clause in cases.language.step_clauses() {
            cases.language.terms.spend(1 + clause.premises.len())?;
            let facts = [clause.premises.as_slice(), &[Fact::Member(Some(class), clause.left)]];
            let (obligation, terms) = (Obligation::Inert(class), vec![clause.left, clause.right]);
            let goal = Goal { obligation, terms, facts: facts.concat() };
            cases.discharge(&goal, "inert", &[clause])?;
        }
    }
    Ok(())
}

/// Each refinement at a symbol of a production of `class` meets the obligation.
pub fn refinements(
    cases: &Cases,
    class: u32,
    obligation: Obligation,
    hypothesis: &'static str,
) -> Result<()> {
    for production in cases.language.productions(Some(class))? {
        refine_inside(cases, production, &[production.left], obligation, hypothesis)?;
    }
    Ok(())
}

/// Discharges one goal for each overlap of a refinement rule with the left side of `clause`.
/// The goal's terms are `fork`, followed by the refined term.
pub fn refine_inside(
    cases: &Cases,
    clause: &Clause,
    fork: &[Term],
    obligation: Obligation,
    hypothesis: &'static str,
) -> Result<()> {
    let terms = cases.language.terms;
    for rule in cases.language.refinement.values() {
        let rule = rule.rename_apart(terms)?;
        clause.overlaps(terms, &rule, &mut |position, sigma| {
            let fork = [fork, &[terms.replace(clause.left, position, rule.right)?]].concat();
            let facts = [clause.premises.as_slice(), &rule.premises];
            let goal = Goal::instance(terms, obligation, &fork, &facts, sigma)?;
            cases.discharge(&goal, hypothesis, &[clause, &rule])
        })?;
    }
    Ok(())
}

/// Any parse of a member of `class` gives its shape: either the shape is the whole term, or no
/// term matches two productions. Otherwise a refinement could make an earlier production match.
pub fn unambiguous(cases: &Cases, class: u32) -> Result<()> {
    let (language, terms) = (cases.language, cases.language.terms);
    if !language.closure(vec![Some(class)])?.contains(&None) {
        return Ok(());
    }
    let productions = language.productions(Some(class))?;
    for (index, later) in productions.iter().enumerate() {
        let later = later.rename_apart(terms)?;
        for earlier in productions.iter().take(index) {
            if let Some(sigma) = terms.unifier(&[(earlier.left, later.left)])? {
                let facts = [earlier.premises.as_slice(), &later.premises];
                let obligation = Obligation::Unambiguous(class);
                let goal = Goal::instance(terms, obligation, &[earlier.left], &facts, &sigma)?;
                cases.discharge(&goal, "unambiguous", &[earlier, &later])?;
            }
        }
    }
    Ok(())
}
