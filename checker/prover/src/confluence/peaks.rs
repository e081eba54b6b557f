//! Terms other than critical peaks in which a counterexample may start.
//!
//! Without termination, all critical pairs may join and confluence still fail. The witness then
//! needs an instance that enables later steps, or a context that takes part in them.

use std::collections::VecDeque;

use critpair_certs::Sort;
use critpair_engine::{Bank, Term};
use critpair_tester::Enumerator;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{System, pairs::Pair};

/// Larger terms are not extended.
const MAX_SIZE: u32 = 40;

/// Up to `count` terms, each from an earlier one or one of `given` by one extension.
pub fn extended(bank: &mut Bank, system: &System, given: Vec<Term>, count: usize) -> Vec<Term> {
    let end = bank.budget.work() + 2_000 * count as u64;
    let mut seen: FxHashSet<Term> = given.iter().copied().collect();
    let (mut pending, mut found) = (VecDeque::from(given), Vec::new());
    while let Some(term) = pending.pop_front().filter(|_| found.len() < count && !bank.past(end)) {
        if bank.size(term) > MAX_SIZE {
            continue;
        }
        for next in extensions(bank, system, term, end) {
            if bank.size(next) <= 2 * MAX_SIZE {
                let next = bank.renumber(next, Bank::numbering(&bank.metas(&[next])));
                if seen.insert(next) {
                    pending.push_back(next);
                    found.push(next);
                }
            }
        }
    }
    found.sort_by_key(|&term| bank.size(term));
    found
}

/// The most general instances of `term`, or of `term` in part of a left side, in which it or one of
/// its reducts overlaps with a left side. Also its predecessors.
fn extensions(bank: &mut Bank, system: &System, term: Term, end: u64) -> Vec<Term> {
    let offset = bank.next_meta(&[term]);
    let reducts = system.rewriter(bank, offset as usize).reducts(bank, term);
    let small = reducts.iter().copied().filter(|&reduct| bank.size(reduct) <= MAX_SIZE);
    let stages: Vec<Term> = [term].into_iter().chain(small.take(6)).collect();
    let mut found = Vec::new();
    for rule in system.rules.rules() {
        if bank.past(end) {
            break;
        }
        let [left, right] = [rule.left, rule.right].map(|side| bank.shift(side, offset + 1));
        let mut overlaps: Vec<(Term, Term, Term)> = Vec::new();
        for &stage in &stages {
            overlaps.extend(
                bank.symbol_positions(stage).into_iter().map(|(_, part)| (part, left, term)),
            );
            for (position, part) in bank.symbol_positions(left).into_iter().skip(1) {
                overlaps.push((part, stage, bank.replace(left, &position, term)));
            }
        }
        for (position, part) in bank.symbol_positions(term) {
            overlaps.push((part, right, bank.replace(term, &position, left)));
        }
        for (one, other, whole) in overlaps {
            found.extend(bank.unify(&[(one, other)]).map(|sigma| bank.substitute(whole, &sigma)));
        }
    }
    found
}

/// Up to `count` peaks of LH pairs, each with a left side in place of the variable that steps.
pub fn with_redexes(bank: &mut Bank, system: &System, pairs: &[Pair], count: usize) -> Vec<Term> {
    let mut lefts: Vec<Term> = system.rules.rules().iter().map(|rule| rule.left).collect();
    lefts.sort_by_key(|&left| bank.size(left));
    let conditional = pairs.iter().filter(|pair| pair.is_conditional()).collect::<Vec<_>>();
    let instance = |(left, pair): (Term, &&Pair)| {
        let (variable, redex) =
            (bank.at(pair.peak, &pair.inner.position)?, bank.shift(left, pair.names.len() as u32));
        let peak = bank.replace_all(pair.peak, variable, redex);
        Some(bank.renumber(peak, Bank::numbering(&bank.metas(&[peak]))))
    };
    lefts.into_iter().cartesian_product(&conditional).take(count).filter_map(instance).collect()
}

/// Up to `count` of the smallest terms over the signature and two variables.
pub fn enumerated(bank: &mut Bank, system: &System, count: usize) -> Vec<Term> {
    let variables = vec![bank.meta(0), bank.meta(1)];
    let mut enumerator = Enumerator::new(&system.grammar, variables);
    let mut found = Vec::new();
    for size in 1..=12 {
        if found.len() < count && !bank.exhausted() {
            found.extend(enumerator.members(bank, Sort::Terms, 0, size).iter());
        }
    }
    found.truncate(count);
    found
}
