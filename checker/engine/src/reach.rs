//! Breadth-first search through the reducts of one term.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{Bank, Rewriter, Step, Term};

/// The reducts of a term that have been found so far, nearest first.
pub struct Reach {
    terms: Vec<Term>,
    /// Each term's predecessor and distance.
    origins: FxHashMap<Term, (Term, usize)>,
    expanded: usize,
    /// The least distance at which a term was left out.
    gap: usize,
}

impl Reach {
    /// A search that has found only `start`.
    pub fn new(start: Term) -> Self {
        let origins = FxHashMap::from_iter([(start, (start, 0))]);
        Self { terms: vec![start], origins, expanded: 0, gap: usize::MAX }
    }

    /// Searches from `start` for at most `steps` steps, until about `terms` terms are found.
    pub fn explore(
        bank: &mut Bank,
        rewriter: &mut Rewriter,
        start: Term,
        steps: usize,
        terms: usize,
    ) -> Self {
        let mut reach = Self::new(start);
        while reach.terms.len() < terms && reach.expand(bank, rewriter, steps) {}
        reach
    }

    /// Adds the reducts of the next term, unless they lie more than `steps` steps away. Returns
    /// whether there was such a term.
    pub fn expand(&mut self, bank: &mut Bank, rewriter: &mut Rewriter, steps: usize) -> bool {
        let Some(&term) = self.terms.get(self.expanded) else { return false };
        let distance = self.origins[&term].1 + 1;
        if distance > steps {
            return false;
        }
        let reducts = rewriter.reducts(bank, term);
        if bank.exhausted() {
            return false;
        }
        self.expanded += 1;
        bank.budget.spend(2 * reducts.len());
        for &reduct in reducts.iter() {
            if bank.is_oversized(reduct) {
                self.gap = self.gap.min(distance);
            } else if let Entry::Vacant(entry) = self.origins.entry(reduct) {
                entry.insert((term, distance));
                self.terms.push(reduct);
            }
        }
        true
    }

    /// The terms found, nearest first.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The least number of steps to `term`, if it has been found.
    pub fn distance(&self, term: Term) -> Option<usize> {
        self.origins.get(&term).map(|origin| origin.1)
    }

    /// Whether every term within `steps` steps has been found.
    pub fn is_complete_within(&self, steps: usize) -> bool {
        let next = self.terms.get(self.expanded);
        steps < self.gap && next.is_none_or(|term| self.origins[term].1 >= steps)
    }

    /// A shortest sequence of steps to `term`, if it has been found.
    pub fn path(
        &self,
        bank: &mut Bank,
        rewriter: &mut Rewriter,
        mut term: Term,
    ) -> Option<Vec<Step>> {
        let mut terms = vec![term];
        while let &(before, 1..) = self.origins.get(&term)? {
            terms.push(before);
            term = before;
        }
        terms.reverse();
        rewriter.steps(bank, &terms)
    }
}
