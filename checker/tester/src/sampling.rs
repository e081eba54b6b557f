//! The same closed terms, for any other property of evaluation.

use critpair_engine::{Bank, Pattern, Term};

use crate::enumeration::{MAX_SIZE, Surroundings};
use crate::{Effort, Tester, shrink::shrink};

impl Tester<'_> {
    /// A small closed term that `fails`, from among those that hold an instance of a seed.
    pub fn find(
        &mut self,
        bank: &mut Bank,
        seeds: &[Pattern],
        effort: Effort,
        mut fails: impl FnMut(&mut Bank, Term) -> bool,
    ) -> Option<Term> {
        let (half, end) = (bank.budget.work() + effort.work / 2, bank.budget.work() + effort.work);
        let mut around = Surroundings { seeds, layers: Default::default(), end: half };
        let mut found = (0..MAX_SIZE).find_map(|spent| {
            let layer = (!bank.past(half))
                .then(|| self.enumerator.in_context(bank, &mut around, 0, spent))?;
            layer.iter().copied().find(|&term| !bank.past(half) && fails(bank, term))
        });
        while found.is_none() && !bank.past(end) {
            bank.budget.spend(16);
            found = self.generator.in_context(bank, seeds, effort.size).filter(|&t| fails(bank, t));
        }
        let small = self.enumerator.smallest(bank, 24);
        Some(shrink(bank, found?, &small, fails))
    }
}
