//! Greedy shrinking of a failing term.

use critpair_engine::{Bank, Term};

/// The work after which the smallest term so far is good enough.
const WORK: u64 = 20_000_000;

/// Replaces subterms by their own subterms, by variables or by `small` closed terms, while the
/// term still `fails`.
pub fn shrink(
    bank: &mut Bank,
    mut term: Term,
    small: &[Term],
    mut fails: impl FnMut(&mut Bank, Term) -> bool,
) -> Term {
    let end = bank.budget.work() + WORK;
    'smaller: loop {
        for (position, part) in bank.rigid_positions(term) {
            let mut options =
                [small, &bank.variables(bank.binders_above(term, &position))].concat();
            add_parts(bank, part, 0, &mut options);
            options.retain(|&option| bank.size(option) < bank.size(part));
            options.sort_by_key(|&option| (bank.size(option), option));
            options.dedup();
            for option in options {
                if bank.past(end) {
                    return term;
                }
                // A rule that repeats a metavariable needs all copies to shrink at once.
                let closed = bank.scope(part) == 0 && bank.scope(option) == 0;
                let everywhere = closed.then(|| bank.replace_all(term, part, option));
                for candidate in
                    everywhere.into_iter().chain([bank.replace(term, &position, option)])
                {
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

/// Adds the subterms of `term` that can be moved out from under `depth` binders and its own.
fn add_parts(bank: &mut Bank, term: Term, depth: u32, parts: &mut Vec<Term>) {
    bank.budget.spend(1);
    parts.extend(bank.lower(term, depth).filter(|_| !bank.is_binder(term)));
    let (head, arguments) = bank.open(term);
    for argument in arguments {
        add_parts(bank, argument, head.under(depth), parts);
    }
}
