//! **Theorem** (after Muroya and Hamana, FLOPS 2024). Every rule of a set is an improvement if
//!
//! 1. a refined value is a value of the same shape;
//! 2. whenever t ⇒ u and t → t', there are t' →ᵏ t'' ⇒* u' ᵐ← u with m ≤ 1 + k; and
//! 3. k is always 0, or evaluation has random descent.
//!
//! The paper assumes that evaluation is deterministic; 3 takes the place of that.
//!
//! For 2, take the clause that derives t → t' at the root. The refinement redex lies at one of its
//! symbols (*coherence*), in the hole of a frame (induction), or inside another metavariable. In
//! the last case the clause still applies to u, by *classes* and *left-linear*.

use critpair_certs::{Coherence, Obligation};

use super::cases::Cases;
use super::language::{Language, memberships};
use super::{diamond, grammar};
use crate::rejection::{Result, require};

pub fn check(language: &Language, proof: &Coherence) -> Result<()> {
    grammar::inclusions(language)?;
    let cases = Cases::check(language, proof)?;
    grammar::inert(&cases, &proof.inert)?;
    values(&cases)?;
    classes(&cases)?;
    left_linear(&cases)?;
    coherence(&cases)?;
    if cases.runs_ahead { diamond::check(&cases, &proof.inert) } else { Ok(()) }
}

/// A refined value is a value of the same shape.
fn values(cases: &Cases) -> Result<()> {
    for class in cases.language.closure(vec![Some(cases.language.values)])?.into_iter().flatten() {
        grammar::refinements(cases, class, Obligation::KeepsShape(class), "values")?;
        grammar::unambiguous(cases, class)?;
    }
    Ok(())
}

/// A term that an evaluation rule or a frame requires to be in a class stays in it.
fn classes(cases: &Cases) -> Result<()> {
    let language = cases.language;
    let required = language.step_clauses().flat_map(memberships).map(|(class, _)| class);
    let shaped = language.closure(vec![Some(language.values)])?;
    for &class in language.closure(required.collect())?.difference(&shaped).flatten() {
        grammar::refinements(cases, class, Obligation::Stays(class), "classes")?;
    }
    Ok(())
}

/// A metavariable that an evaluation rule repeats on its left stands for nothing refinable.
fn left_linear(cases: &Cases) -> Result<()> {
    let language = cases.language;
    let mut repeated = Vec::new();
    for rule in &language.evaluation {
        let counts = language.terms.occurrences(rule.left)?;
        let repeats = memberships(rule).filter(|(_, variable)| counts.get(variable) != Some(&1));
        repeated.extend(repeats.map(|(class, _)| class));
    }
    let reached = language.closure(repeated)?;
    let fault = "an evaluation rule repeats a metavariable that can hold any term";
    require(!reached.contains(&None), "left-linear", fault)?;
    for class in reached.into_iter().flatten() {
        grammar::refinements(cases, class, Obligation::Rigid(class), "left-linear")?;
    }
    Ok(())
}

/// Each overlap of a refinement rule with an evaluation rule or a frame joins, counting steps.
fn coherence(cases: &Cases) -> Result<()> {
    for clause in cases.language.step_clauses() {
        let fork = [clause.left, clause.right];
        grammar::refine_inside(cases, clause, &fork, Obligation::Coherent, "coherence")?;
    }
    Ok(())
}
