//! Joins in which a given side takes one multistep.

use critpair_engine::{Bank, Rewriter, Term};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::join::{Valley, path_to};
use super::{System, pairs::Pair};

/// The kernel lists all multisteps from a side, so a term with more is given up.
const MAX_MULTISTEPS: usize = 2_000;

/// Below the root, the multistep from the inner side to the outer one. At the root, a join for each
/// side, or one that serves for both. With binders that too must be a single multistep.
pub fn close(bank: &mut Bank, system: &System, pair: &Pair, effort: usize) -> Option<Vec<Valley>> {
    let mut rewriter = system.rewriter(bank, pair.names.len());
    let mut valleys = Vec::new();
    for near in if pair.inner.position.is_empty() { 0..2 } else { 0..1 } {
        let (start, far) = (pair.sides()[near], pair.sides()[1 - near]);
        let results = FxHashSet::from_iter(multisteps(bank, &mut rewriter, start)?);
        let is_exact = !pair.inner.position.is_empty() || system.grammar.has_variables;
        if is_exact && !results.contains(&far) {
            return None;
        }
        if valleys.iter().any(|valley: &Valley| results.contains(&valley.ends(pair.sides())[0])) {
            continue;
        }
        let (meeting, long) = path_to(bank, &mut rewriter, far, |t| results.contains(&t), effort)?;
        let (_, short) = path_to(bank, &mut rewriter, start, |t| t == meeting, 10 * effort)?;
        valleys.push(Valley(if near == 0 { [short, long] } else { [long, short] }));
    }
    Some(valleys)
}

/// The results of contracting any set of the redexes of `term`, in a left-linear system.
fn multisteps(bank: &mut Bank, rewriter: &mut Rewriter, term: Term) -> Option<Vec<Term>> {
    if bank.exhausted() {
        return None;
    }
    let arguments = (0..bank.arguments(term).len() as u32).map(|index| vec![index]).collect();
    let mut results = below(bank, rewriter, term, arguments)?;
    for rule in rewriter.rules.matching(bank, term) {
        if rewriter.apply(bank, rule, term).is_empty() {
            continue;
        }
        let parts = bank.rigid_positions(rule.left).into_iter();
        let variables = parts.filter(|(_, part)| bank.as_meta(*part).is_some()).map(|p| p.0);
        let variables = variables.collect();
        for redex in below(bank, rewriter, term, variables)? {
            results.extend(rewriter.apply(bank, rule, redex));
        }
    }
    results.iter().all(|&t| !bank.is_oversized(t)).then(|| results.into_iter().unique().collect())
}

/// `term` after a multistep at each of these disjoint `positions`.
fn below(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    term: Term,
    positions: Vec<Vec<u32>>,
) -> Option<Vec<Term>> {
    positions.iter().try_fold(vec![term], |before, position| {
        let parts = multisteps(bank, rewriter, bank.at(term, position)?)?;
        let choices = before.iter().cartesian_product(&parts);
        (before.len() * parts.len() <= MAX_MULTISTEPS)
            .then(|| choices.map(|(&whole, &part)| bank.replace(whole, position, part)).collect())
    })
}
