//! Refutations by automata that approximate the reducts of two terms.

use critpair_certs::Divergence;
use critpair_engine::{Bank, Reach, Term};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::approximation::{Automaton, Precision};
use super::{System, divergence, join::Valley, pairs::Pair, peaks};

/// The work for each unit of effort.
const WORK: u64 = 2_000_000;
const PRECISIONS: [Precision; 5] = [
    Precision { exact: 0, reuses: false, is_local: false },
    Precision { exact: 0, reuses: true, is_local: false },
    Precision { exact: 0, reuses: false, is_local: true },
    Precision { exact: 8, reuses: true, is_local: true },
    Precision { exact: 40, reuses: true, is_local: false },
];

/// Compares the smallest reducts of the critical peaks, and then of some extensions of them.
#[tracing::instrument(name = "approximation", skip_all)]
pub fn search(
    bank: &mut Bank,
    system: &System,
    pairs: &[Pair],
    effort: usize,
) -> Option<Divergence> {
    let (end, root) = (bank.budget.work() + WORK * effort as u64, effort.isqrt());
    let critical = pairs.iter().map(|pair| (pair.peak, &pair.names[..]));
    let lefts = system.rules.rules().iter().map(|rule| rule.left);
    let given: Vec<Term> = pairs.iter().map(|pair| pair.peak).chain(lefts.clone()).collect();
    let further = lefts.chain(peaks::extended(bank, system, given, 10 * effort));
    let mut rewriter = system.rewriter(bank, 0);
    let mut automata: FxHashMap<(Term, usize), Option<Automaton>> = FxHashMap::default();
    let mut compared = FxHashSet::default();
    for peak in critical.chain(further.map(|term| (term, &[][..]))).unique_by(|peak| peak.0) {
        let reach = Reach::explore(bank, &mut rewriter, peak.0, usize::MAX, 30 * root);
        let reducts = reach.terms()[1..].iter().copied();
        let small: Vec<Term> =
            reducts.k_smallest_by_key(4 + 2 * root, |&t| (bank.size(t), t)).collect();
        let below = |&term: &Term| Reach::explore(bank, &mut rewriter, term, usize::MAX, 40 * root);
        let below: Vec<Reach> = small.iter().map(below).collect();
        for ((&s, first), (&t, second)) in small.iter().zip(&below).tuple_combinations() {
            bank.budget.spend(first.terms().len());
            let meets = first.terms().iter().any(|&term| second.distance(term).is_some());
            if bank.past(end) {
                return None;
            } else if meets || !compared.insert((s, t)) {
                continue;
            }
            for (level, precision) in PRECISIONS.into_iter().enumerate() {
                let limit = |bank: &Bank| bank.budget.work() + WORK * root as u64 / 10;
                for term in [s, t] {
                    let build = || Automaton::of(bank, system, term, precision, limit(bank));
                    automata.entry((term, level)).or_insert_with(build);
                }
                let (Some(one), Some(other)) = (&automata[&(s, level)], &automata[&(t, level)])
                else {
                    continue;
                };
                if let Some(separation) = one.apart_from(bank, other, limit(bank)) {
                    let [left, right] = [s, t].map(|term| reach.path(bank, &mut rewriter, term));
                    return Some(divergence::export(
                        bank,
                        system,
                        peak,
                        &Valley([left?, right?]),
                        separation,
                    ));
                }
            }
        }
    }
    None
}
