//! **By the definition**, a system is not confluent if a term has reducts s and t with no common
//! reduct. Their variables count as constants. They have none if
//!
//! - *normal-forms*: they differ, and no rule applies anywhere in them; or
//! - *tcap*: tcap(s) and tcap(t) do not unify, since every reduct of a term is an instance of its
//!   tcap (Zankl, Felgenhauer and Middeldorp, CADE 2011); or
//! - an automaton separates them, or two finite sets of reducts do.

use critpair_certs::{Divergence, Separation};

use super::{System, automaton, reducts};
use crate::rejection::{Result, any, require};
use crate::term::{Head, Term};

pub fn check(system: &System, proof: &Divergence) -> Result<()> {
    let peak = system.terms.read(&proof.peak)?;
    let (s, t) = (system.rewrite(peak, &proof.left)?, system.rewrite(peak, &proof.right)?);
    match &proof.separation {
        Separation::NormalForms => normal_forms(system, s, t),
        Separation::Tcap => {
            let caps = (tcap(system, s)?, tcap(system, t)?);
            require(system.terms.unifier(&[caps])?.is_none(), "tcap", "the two caps unify")
        }
        Separation::Automaton(transitions) => automaton::check(system, transitions, s, t),
        Separation::Reducts(sets) => reducts::check(system, sets, s, t),
    }
}

fn normal_forms(system: &System, s: Term, t: Term) -> Result<()> {
    require(s != t, "normal-forms", "the two terms are equal")?;
    [s, t].into_iter().try_for_each(|term| {
        system.terms.visit(term, &mut |_, _, part| {
            system.each_rule("normal-forms", "the rule still applies", |rule| {
                Ok(!system.terms.matches(&[(rule.left, part)])?)
            })
        })
    })
}

/// `term` with a fresh variable for each part that might be rewritten at its root.
fn tcap(system: &System, term: Term) -> Result<Term> {
    let terms = system.terms;
    let (head, arguments) = terms.open(term)?;
    if let Head::Meta(index) = head {
        return terms.build(Head::Frozen(index), &[]);
    }
    let arguments = arguments.iter().map(|&argument| tcap(system, argument));
    let cap = terms.build(head, &arguments.collect::<Result<Vec<_>>>()?)?;
    if any(&system.rules, |rule| Ok(terms.unifier(&[(rule.left, cap)])?.is_some()))? {
        return terms.fresh(&[]);
    }
    Ok(cap)
}
