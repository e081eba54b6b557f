//! **Theorem** (parallel critical pair systems; Shintani and Hirokawa, Compositional confluence criteria,
//! LMCS 20(1), 2024, after Hirokawa and Middeldorp, JAR 47(4), 2011). A *left-linear* system is
//! confluent if a subsystem is, and
//!
//! - *joinable*: each parallel critical pair t ⇷ s → u has a common reduct; and
//! - *terminating*: the rules s → t and s → u, for the pairs that the subsystem does not join,
//!   terminate relative to the system.

use critpair_certs::{ParallelPair, Termination};

use super::parallel_pairs;
use crate::clause::Clause;
use crate::rejection::{Result, all, require};
use crate::system::System;
use crate::termination;

pub fn check<'a>(
    system: &System<'a>,
    subsystem: &[bool],
    pairs: &[ParallelPair],
    proof: &Termination,
) -> Result<System<'a>> {
    require(subsystem.len() == system.rules.len(), "well-formed", "each rule is in or out")?;
    let is_inside = |rule: u32| subsystem.get(rule as usize) == Some(&true);
    let sides = parallel_pairs::closed(system, pairs, "joinable", &is_inside)?;
    let mut rules = Vec::new();
    for (number, (pair, [peak, left, right])) in (1usize..).zip(pairs.iter().zip(sides)) {
        let steps = pair.valley.left.iter().chain(&pair.valley.right);
        if !all(steps, |step| Ok(is_inside(system.index(step)?)))? {
            let rule = Clause::unary(format!("critical pair {number}"), peak, Vec::new());
            rules.extend([left, right].map(|right| Clause { right, ..rule.clone() }));
        }
    }
    let strict = rules.len();
    termination::relative(&system.with([rules, system.rules.clone()].concat())?, strict, proof)?;
    system.subsystem(is_inside)
}
