//! **Theorem** (Knuth and Bendix, 1970; with a replacement map, Lucas, Vítores and Gutiérrez, JLAMP
//! 126, 2022). A first-order system is confluent if it is
//!
//! - *terminating*; and
//! - *joinable*: each critical pair has a common reduct, and so has each LH pair under its assumption.

use critpair_certs::{
    self as certs, CriticalPair, Filter, Precedence, Status, Termination, Valley,
};

use super::critical_pairs::{Criterion, closed};
use crate::rejection::{Result, require};
use crate::system::System;
use crate::term::Term;
use crate::termination::{self, order::Order};

struct Joinable;

impl Criterion for Joinable {
    const HYPOTHESIS: &'static str = "joinable";
    const IS_CONDITIONAL: bool = true;

    fn is_enough(&self, _: [Term; 2], _: bool, valleys: &[(&Valley, Term)]) -> Result<bool> {
        Ok(!valleys.is_empty())
    }
}

pub fn check(system: &System, termination: &Termination, pairs: &[CriticalPair]) -> Result<()> {
    system.first_order()?;
    termination::relative(system, system.rules.len(), termination)?;
    closed(system, pairs, &Joinable)
}

/// The same, where one lexicographic path order shows termination.
pub fn by_path_order(system: &System, statuses: &[Status], pairs: &[CriticalPair]) -> Result<()> {
    system.first_order()?;
    let (signature, mut entries) = (&system.terms.problem.signature, Vec::new());
    require(statuses.len() == signature.len(), "path-order", "each symbol needs one status")?;
    for (symbol, (Status { rank, arguments }, declared)) in
        (0..).zip(statuses.iter().zip(signature))
    {
        let mut sorted = arguments.clone();
        sorted.sort_unstable();
        let permutes = sorted.iter().map(|&index| index as usize).eq(0..declared.binders.len());
        require(permutes, "path-order", "a status is not a permutation of the arguments")?;
        entries.push(Precedence {
            symbol,
            rank: *rank,
            weight: 0,
            filter: Filter::Keep(arguments.clone()),
        });
    }
    let order = certs::Order::Lexicographic(entries);
    let mut order = Order::monotone(system, &order)?;
    for rule in &system.rules {
        order.decreases("terminating", [rule.left, rule.right], &rule.name)?;
    }
    closed(system, pairs, &Joinable)
}
