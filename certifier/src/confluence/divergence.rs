//! **By the definition**, a system is not confluent if a term has reducts s and t with no common
//! reduct. Their variables count as constants. They have none if
//!
//! - *normal-forms*: they differ, and no rule applies at an active position; or
//! - *tcap*: tcap(s) and tcap(t) do not unify, since every reduct of a term is an instance of its
//!   tcap (Zankl, Felgenhauer and Middeldorp, CADE 2011); or
//! - an automaton separates them, or two finite sets of reducts do.
//!
//! Automata are closed under steps at all positions, which is more than a replacement map needs.

use critpair_certs::{Claim, Divergence, Separation};

use super::{approximation, automaton, reducts};
use crate::rejection::{Result, require};
use crate::system::System;
use crate::term::{Head, Term};
use crate::typing;

pub fn check(system: &System, proof: &Divergence) -> Result<()> {
    let (terms, peak) = (system.terms, system.terms.read(&proof.peak)?);
    let (s, t) = (system.rewrite(peak, &proof.left)?, system.rewrite(peak, &proof.right)?);
    match system.claim {
        Claim::TypedConfluence => {
            require(typing::well_typed(terms, &[peak])?, "typed", "the peak has no type")?
        }
        Claim::Evaluation(_) => {
            require(terms.is_ground(peak)?, "closed", "the peak has a variable")?
        }
        _ => {
            let is_term = terms.counts(peak)?.keys().all(|&(_, arity)| arity == 0);
            require(is_term, "well-formed", "a variable of the peak has arguments")?;
        }
    }
    if !matches!(proof.separation, Separation::NormalForms | Separation::Reducts(_)) {
        system.first_order()?;
    }
    match &proof.separation {
        Separation::NormalForms => normal_forms(system, s, t),
        Separation::Tcap => {
            let caps = (tcap(system, s, true)?, tcap(system, t, true)?);
            require(terms.unifier(&[caps])?.is_none(), "tcap", "the two caps unify")
        }
        Separation::Automaton(transitions) => automaton::check(system, transitions, s, t),
        Separation::Reducts(sets) => reducts::check(system, sets, s, t),
        &Separation::Approximation { ref transitions, states: [p, q] } => {
            approximation::check(system, transitions, [(s, p), (t, q)])
        }
    }
}

fn normal_forms(system: &System, s: Term, t: Term) -> Result<()> {
    require(s != t, "normal-forms", "the two terms are equal")?;
    [s, t].into_iter().try_for_each(|term| {
        system.visit(term, &mut Vec::new(), &mut |_, part| {
            system.each_rule("normal-forms", "the rule still applies", |rule| {
                Ok(system.matcher(rule, part)?.is_none())
            })
        })
    })
}

/// `term` with a fresh variable for each part that might be rewritten at its root.
fn tcap(system: &System, term: Term, is_active: bool) -> Result<Term> {
    let terms = system.terms;
    let (head, arguments) = terms.open(term)?;
    if let Head::Meta(index) = head {
        return terms.build(Head::Frozen(index), &[]);
    }
    let arguments = (0..).zip(arguments.iter());
    let caps =
        arguments.map(|(index, &t)| tcap(system, t, is_active && system.is_active(head, index)));
    let cap = terms.build(head, &caps.collect::<Result<Vec<_>>>()?)?;
    if is_active { system.capped(system.rules.iter(), cap) } else { Ok(cap) }
}
