//! **Theorem** (compositional rule labelling; Shintani and Hirokawa, Compositional confluence criteria,
//! LMCS 20(1), 2024, with one labelling for both of theirs). Each rule has a number as its label. A
//! parallel step has the label k if no rule in it has a greater one. A *left-linear* system is
//! confluent if the rules with the label 0 are, and each parallel critical pair t ⇷ₖ s →ₘ u other
//! than with k = m = 0 is *decreasing*:
//!
//! - from t come steps below k, a parallel step with the label m, and steps below k or m;
//! - from u come steps below m, a parallel step with the label k, and steps below k or m; and
//! - each variable in a contractum of that last parallel step occurs in one of the redexes of t ⇷ₖ s.
//!
//! At the root the last condition always holds, so one diagram serves a pair and its mirror image.

use std::collections::BTreeSet;

use critpair_certs::{ParallelPair, Step};

use super::parallel_pairs;
use crate::rejection::{Result, all, nth, require};
use crate::substitution::Meta;
use crate::system::System;

pub fn check<'a>(
    system: &System<'a>,
    labels: &[u32],
    pairs: &[ParallelPair],
) -> Result<System<'a>> {
    require(labels.len() == system.rules.len(), "well-formed", "each rule needs one label")?;
    let is_lowest = |rule: u32| labels.get(rule as usize) == Some(&0);
    let sides = parallel_pairs::closed(system, pairs, "decreasing", &is_lowest)?;
    for (number, (pair, [peak, ..])) in (1usize..).zip(pairs.iter().zip(sides)) {
        let (mut k, mut variables) = (0, BTreeSet::new());
        for step in &pair.inner {
            k = k.max(label(system, labels, step)?);
            variables.extend(
                system.terms.counts(system.terms.subterm(peak, &step.position)?.0)?.into_keys(),
            );
        }
        let m = label(system, labels, &pair.outer)?;
        let decreasing = is_decreasing(system, labels, &pair.valley.left, [k, m], None)?
            && is_decreasing(system, labels, &pair.valley.right, [m, k], Some(&variables))?;
        require(decreasing, "decreasing", "a step's label is too high")
            .map_err(|fault| fault.within(format_args!("critical pair {number}")))?;
    }
    system.subsystem(is_lowest)
}

fn label(system: &System, labels: &[u32], step: &Step) -> Result<u32> {
    nth(labels, system.index(step)?, "rule").copied()
}

/// Whether `steps` have the three parts, after a step with the label `own`. Each is as long as it can be.
fn is_decreasing(
    system: &System,
    labels: &[u32],
    steps: &[Step],
    [own, other]: [u32; 2],
    variables: Option<&BTreeSet<Meta>>,
) -> Result<bool> {
    let (terms, mut steps) = (system.terms, steps.iter().peekable());
    while let Some(step) = steps.peek()
        && label(system, labels, step)? < own
    {
        steps.next();
    }
    let mut positions: Vec<&[u32]> = Vec::new();
    while let Some(&step) = steps.peek()
        && label(system, labels, step)? <= other
    {
        terms.spend(positions.len() * (1 + step.position.len()))?;
        let is_disjoint =
            |p: &&[u32]| !p.starts_with(&step.position) && !step.position.starts_with(p);
        let used = terms.counts(terms.subterm(terms.read(&step.result)?, &step.position)?.0)?;
        let is_allowed = variables.is_none_or(|allowed| used.keys().all(|x| allowed.contains(x)));
        if !is_allowed || !positions.iter().all(is_disjoint) {
            break;
        }
        positions.push(&step.position);
        steps.next();
    }
    all(steps, |step| Ok(label(system, labels, step)? < own.max(other)))
}
