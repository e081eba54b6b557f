//! Greedy shrinking of a failing term.

use critpair_engine::{Bank, Term};

/// The work after which the smallest term so far is good enough.
const WORK: u64 = 20_000_000;

/// Replaces subterms by their own subterms or by `small` terms while the term still `fails`.
pub fn shrink(
    bank: &mut Bank,
    mut term: Term,
    small: &[Term],
    mut fails: impl FnMut(&mut Bank, Term) -> bool,
) -> Term {
    let end = bank.budget.work() + WORK;
    'smaller: loop {
        for (position, part) in bank.positions(term) {
            let mut options: Vec<Term> = bank.subterms(part).chain(small.iter().copied()).collect();
            options.retain(|&option| bank.size(option) < bank.size(part));
            options.sort_by_key(|&option| (bank.size(option), option));
            options.dedup();
            for option in options {
                if bank.past(end) {
                    return term;
                }
                // A rule that repeats a metavariable needs all copies to shrink at once.
                let everywhere = bank.replace_all(term, part, option);
                for candidate in [everywhere, bank.replace(term, &position, option)] {
                    if fails(bank, candidate) {
                        term = candidate;
                        continue 'smaller;
                    }
                }
            }
        }
        return term;
    }
}
