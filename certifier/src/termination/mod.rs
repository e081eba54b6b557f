//! Termination of the strict rules of a first-order system, relative to its weak rules.
//!
//! **Theorem** (rule removal; Geser, Relative termination, 1990). Let an order be
//!
//! - *monotone*: a decrease in an active argument is a decrease of the term (Zantema, RTA 1997);
//! - *compatible*: no rule increases; and
//! - *decreasing* for some rules.
//!
//! Then those rules apply only finitely often in any sequence of steps, and can be removed.

mod dependency_pairs;
mod looping;
mod matrices;
pub mod order;
mod path_order;

use std::collections::BTreeMap;

use critpair_certs::{Claim, Proof, Termination};

use crate::clause::Clause;
use crate::rejection::{Result, reject, require};
use crate::system::System;
use order::Order;

pub fn check(system: &System, proof: &Proof) -> Result<()> {
    system.first_order()?;
    let strict = match system.claim {
        Claim::RelativeTermination(count) => count as usize,
        _ => system.rules.len(),
    };
    match proof {
        Proof::Termination(proof) => relative(system, strict, proof),
        Proof::Loop(proof) => looping::check(system, strict, proof),
        _ => Err(reject("claim", "the proof is not about termination")),
    }
}

/// Requires that the first `strict` rules terminate relative to the others.
pub fn relative(system: &System, strict: usize, proof: &Termination) -> Result<()> {
    let mut left: BTreeMap<u32, &Clause> = (0..).zip(&system.rules).collect();
    for removal in &proof.removals {
        let mut order = Order::monotone(system, &removal.order)?;
        for index in &removal.rules {
            let rule = left.remove(index).ok_or_else(|| reject("well-formed", "no such rule"))?;
            order.decreases("decreasing", [rule.left, rule.right], &rule.name)?;
        }
        for rule in left.values() {
            order.does_not_increase([rule.left, rule.right], &rule.name)?;
        }
    }
    if left.keys().all(|&index| index as usize >= strict) {
        return require(proof.cuts.is_empty(), "well-formed", "no dependency pair is left to cut");
    }
    let indices: Vec<u32> = left.keys().copied().collect();
    dependency_pairs::check(&system.with(left.into_values().cloned())?, &indices, &proof.cuts)
}
