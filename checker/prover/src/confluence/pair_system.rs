//! A subsystem that joins some parallel critical pairs, while the steps of the others terminate
//! relative to the system.

use critpair_certs::{Stage, Termination};
use critpair_engine::{Bank, Term};

use super::criteria::{Criteria, terminates};
use super::join::{Valley, directed};
use super::{System, parallel_pairs::ParallelPair, system::index};

/// Tries no subsystem, and then the rules that join the pairs whose steps may go on for ever.
#[tracing::instrument(name = "pair_system", skip_all)]
pub fn prove(
    bank: &mut Bank,
    system: &System,
    pairs: &[ParallelPair],
    criteria: Criteria,
) -> Option<Vec<Stage>> {
    let (mut rewriter, terms) = (system.rewriter(bank, 0), 60 * criteria.effort);
    let valleys = pairs.iter().map(|pair| directed(bank, &mut rewriter, pair.sides(), terms));
    let valleys: Vec<Valley> = valleys.collect::<Option<_>>()?;
    let mut inside = vec![false; system.len()];
    for (pair, valley) in pairs.iter().zip(&valleys) {
        let is_new = !valley.steps().all(|step| inside[index(step.label)]);
        let returns = |side: Term| {
            super::join::path_to(bank, &mut rewriter, side, |term| term == pair.peak, 1).is_some()
        };
        if is_new && pair.sides().into_iter().any(returns) {
            valley.steps().for_each(|step| inside[index(step.label)] = true);
        }
    }
    if !inside.contains(&false) {
        return None;
    }
    let rules = system.rules.rules().iter().filter(|rule| inside[index(rule.label)]);
    let part = system.among(bank, rules.cloned().collect());
    let mut narrow = part.rewriter(bank, 0);
    let (mut joined, mut strict) = (Vec::new(), Vec::new());
    for (pair, valley) in pairs.iter().zip(valleys) {
        if pair.steps().all(|step| inside[index(step.label)]) {
            continue;
        }
        let valley = directed(bank, &mut narrow, pair.sides(), terms).unwrap_or(valley);
        if !valley.steps().all(|step| inside[index(step.label)]) {
            strict.extend(pair.sides().map(|side| [pair.peak, side]));
        }
        joined.push(pair.export(bank, &valley));
    }
    let rest = criteria.of_part(bank, system, &inside)?;
    let termination = match strict.is_empty() {
        true => Termination::default(),
        false => terminates(bank, system, &strict, criteria.effort)?,
    };
    let stage = Stage::PairSystem { subsystem: inside, pairs: joined, termination };
    Some([vec![stage], rest].concat())
}
