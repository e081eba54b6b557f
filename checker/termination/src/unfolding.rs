//! The search for a loop: rules are unfolded forwards and backwards, the smallest result first.
//!
//! As with dependency pairs, a result keeps only one call of its last term, and drops the context.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use critpair_certs::Loop;
use critpair_engine::{Bank, Head, Term};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use crate::System;
use crate::definitions::may_unify;
use crate::narrowing::{Derivation, Narrowing, Position, replay};

/// The work for each unit of effort.
const WORK: u64 = 500_000;
/// What a step counts for, beside the sizes of the two ends. A step that unifies with a variable
/// counts for more, since it is possible everywhere and rarely of use.
const STEP_COST: u32 = 1;
const BLIND_STEP_COST: u32 = 6;

/// The first term reaches one with the second at an active position.
struct Unfolding {
    ends: [Term; 2],
    has_strict_step: bool,
    cost: u32,
    parent: Option<usize>,
    /// What was done to the parent's ends.
    step: Narrowing,
    /// Where the second end lies in the result of that.
    focus: Position,
}

struct Search<'a> {
    system: &'a System<'a>,
    /// The rules by the roots of their left sides, and of their right sides. `None` is a variable.
    by_root: [FxHashMap<Option<Head>, Vec<u32>>; 2],
    unfoldings: Vec<Unfolding>,
    seen: FxHashSet<([Term; 2], bool)>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    end: u64,
}

/// Only the `rules` with these indices are used.
#[tracing::instrument(level = "debug", name = "unfolding", skip(bank, system, rules))]
pub fn run(bank: &mut Bank, system: &System, rules: &[u32], effort: usize) -> Option<Loop> {
    let (by_root, unfoldings, seen, queue) = Default::default();
    let end = bank.budget.work() + WORK * effort as u64;
    let mut search = Search { system, by_root, unfoldings, seen, queue, end };
    for &rule in rules {
        for (index, side) in search.by_root.iter_mut().zip(system.rules[rule as usize]) {
            index.entry(root(bank, side)).or_default().push(rule);
        }
    }
    let first = |rule| Narrowing { is_backward: false, rule, position: Position::new() };
    let mut found = rules.iter().find_map(|&rule| search.unfold(bank, None, first(rule), 0));
    while found.is_none() && !bank.past(end) {
        let Reverse((_, parent)) = search.queue.pop()?;
        let mut steps = search.steps(bank, search.unfoldings[parent].ends).into_iter();
        found = steps.find_map(|(step, cost)| search.unfold(bank, Some(parent), step, cost));
    }
    found
}

fn root(bank: &Bank, term: Term) -> Option<Head> {
    bank.as_meta(term).is_none().then(|| bank.head(term))
}

impl Search<'_> {
    /// The active positions of `term`, with the subterms there.
    fn active_parts(&self, bank: &Bank, term: Term) -> Vec<(Position, Term)> {
        let (mut parts, mut next) = (vec![(Position::new(), term)], 0);
        while let Some((position, part)) = parts.get(next).cloned().filter(|_| !bank.past(self.end))
        {
            next += 1;
            let Head::Symbol(f) = bank.head(part) else { continue };
            for (index, &argument) in bank.arguments(part).iter().enumerate() {
                bank.budget.spend(4 + position.len());
                if self.system.monotone().includes(f, index) {
                    parts
                        .push((position.iter().copied().chain([index as u32]).collect(), argument));
                }
            }
        }
        parts
    }

    /// The steps that may extend a derivation with these ends, and their costs.
    fn steps(&self, bank: &Bank, [first, last]: [Term; 2]) -> Vec<(Narrowing, u32)> {
        let occurrences = |term| bank.subterms(term).filter(|&t| root(bank, t).is_none()).counts();
        let (before, after) = (occurrences(first), occurrences(last));
        let forward = self.active_parts(bank, last).into_iter().map(|part| (false, part));
        let backward = self.active_parts(bank, first).into_iter().skip(1).map(|part| (true, part));
        let mut steps = Vec::new();
        for (is_backward, (position, part)) in forward.chain(backward) {
            let (side, own) = (usize::from(is_backward), root(bank, part));
            let rules = |root| self.by_root[side].get(&root).into_iter().flatten();
            let candidates: Vec<(&u32, u32)> = match own {
                _ if bank.past(self.end) => break,
                Some(_) => {
                    let collapsing = rules(None).map(|rule| (rule, BLIND_STEP_COST));
                    rules(own).map(|rule| (rule, STEP_COST)).chain(collapsing).collect()
                }
                // Copies of one term may have to part ways, and a new variable may be any redex.
                None if !is_backward && (after[&part] > 1 || !before.contains_key(&part)) => {
                    let all = self.by_root[side].values().flatten().sorted();
                    all.map(|rule| (rule, BLIND_STEP_COST)).collect()
                }
                None => continue,
            };
            for (&rule, cost) in candidates {
                if may_unify(bank, part, self.system.rules[rule as usize][side]) {
                    bank.budget.spend(8 + position.len());
                    steps.push((Narrowing { is_backward, rule, position: position.clone() }, cost));
                }
            }
        }
        steps
    }

    /// Takes one step, and queues what comes of it unless that is a loop.
    fn unfold(
        &mut self,
        bank: &mut Bank,
        parent: Option<usize>,
        step: Narrowing,
        cost: u32,
    ) -> Option<Loop> {
        if bank.past(self.end) {
            return None;
        }
        let known = parent.map(|parent| &self.unfoldings[parent]);
        let has_strict_step = (step.rule as usize) < self.system.strict
            || known.is_some_and(|known| known.has_strict_step);
        let cost = cost + known.map_or(0, |known| known.cost);
        let derivation =
            known.map_or_else(|| Derivation::empty(bank), |k| Derivation(k.ends[..].into()));
        let [first, last] = derivation.narrow(bank, self.system, &step)?.ends();
        // A strict step may be due beside the place where the start comes back.
        let keeps_whole = self.system.strict < self.system.rules.len();
        for (focus, part) in self.active_parts(bank, last) {
            if bank.past(self.end) {
                break;
            }
            if has_strict_step
                && Derivation(smallvec![first, part]).looping(bank, &[]).is_some()
                && let Some(found) = self.replay(bank, parent, &step, &focus)
            {
                return Some(found);
            }
            if self.by_root[0].contains_key(&root(bank, part)) || keeps_whole && focus.is_empty() {
                let ends = Derivation(smallvec![first, part]).renumbered(bank).ends();
                if self.seen.insert((ends, has_strict_step)) {
                    bank.budget.spend(64);
                    let rank = cost + bank.size(first) + bank.size(part);
                    self.queue.push(Reverse((rank, self.unfoldings.len())));
                    let step = step.clone();
                    self.unfoldings.push(Unfolding {
                        ends,
                        has_strict_step,
                        cost,
                        parent,
                        step,
                        focus,
                    });
                }
            }
        }
        None
    }

    /// Takes the steps again, in the contexts that were dropped.
    fn replay(
        &self,
        bank: &mut Bank,
        parent: Option<usize>,
        step: &Narrowing,
        focus: &Position,
    ) -> Option<Loop> {
        let ancestors = std::iter::successors(parent, |&index| self.unfoldings[index].parent);
        let ancestors = ancestors.map(|index| &self.unfoldings[index]).map(|u| (&u.step, &u.focus));
        let history: Vec<_> = [(step, focus)].into_iter().chain(ancestors).collect();
        let (mut steps, mut above) = (Vec::new(), Position::new());
        for (step, focus) in history.into_iter().rev() {
            let mut step = step.clone();
            if !step.is_backward {
                step.position.insert_from_slice(0, &above);
            }
            steps.push(step);
            above.extend_from_slice(focus);
        }
        replay(bank, self.system, &steps, &above)
    }
}
