//! The size-change test, which says whether a lemma under way may be used.

use rustc_hash::FxHashSet;

use crate::bank::{Bank, Term};
use crate::goal::Goal;

/// The measure of the left side's steps. Any other number is that of a variable.
const STEPS: usize = usize::MAX;

/// The second measure is at most the first; and whether it is smaller.
pub type Arc = (usize, usize, bool);

/// A use of one lemma in the proof of another.
pub struct Appeal {
    pub from: usize,
    pub to: usize,
    pub arcs: Vec<Arc>,
}

/// What is no larger in a lemma's instance with these values than in the goal's lemma.
pub fn arcs(bank: &Bank, goal: &Goal, values: &[Term], cheaper: Option<bool>) -> Vec<Arc> {
    let mut arcs = Vec::new();
    for (from, &pattern) in goal.patterns.iter().enumerate() {
        let parts = values.iter().enumerate().filter(|(_, value)| bank.contains(pattern, **value));
        arcs.extend(parts.map(|(to, &value)| (from, to, value != pattern)));
    }
    arcs.extend(cheaper.map(|fewer| (STEPS, STEPS, fewer)));
    arcs
}

/// Whether every cycle through the last appeal descends. Those without it are known to.
pub fn holds(appeals: &[Appeal], work: &mut u64) -> bool {
    let Some(first) = appeals.last() else { return true };
    let (mut seen, mut pending) = (FxHashSet::default(), vec![(first.to, first.arcs.clone())]);
    while let Some((at, arcs)) = pending.pop() {
        *work += 4;
        if !seen.insert((at, arcs.clone())) {
            continue;
        }
        let lowers = arcs.iter().any(|&(from, to, smaller)| from == to && smaller);
        if seen.len() > 500 || (at == first.from && !lowers && compose(&arcs, &arcs) == arcs) {
            return false;
        }
        let onward = appeals.iter().filter(|next| next.from == at);
        pending.extend(onward.map(|next| (next.to, compose(&arcs, &next.arcs))));
    }
    true
}

fn compose(first: &[Arc], second: &[Arc]) -> Vec<Arc> {
    let mut arcs = Vec::new();
    for &(from, middle, early) in first {
        let onward = second.iter().filter(|arc| arc.0 == middle);
        arcs.extend(onward.map(|&(_, to, late)| (from, to, early || late)));
    }
    arcs.sort_unstable_by_key(|&(from, to, smaller)| (from, to, !smaller));
    arcs.dedup_by_key(|arc| (arc.0, arc.1));
    arcs
}
