//! The reducts of a term, by a search that always goes on from the smallest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use critpair_engine::{Bank, Rewriter, Term};
use rustc_hash::FxHashMap;

pub struct Descent {
    terms: Vec<Term>,
    origins: FxHashMap<Term, Option<Term>>,
}

impl Descent {
    /// Searches from `start` until about `count` terms are found.
    pub fn explore(bank: &mut Bank, rewriter: &mut Rewriter, start: Term, count: usize) -> Self {
        let mut this = Self { terms: vec![start], origins: FxHashMap::from_iter([(start, None)]) };
        let mut pending = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, next))) = pending.pop().filter(|_| this.terms.len() < count) {
            let term = this.terms[next];
            for &reduct in rewriter.reducts(bank, term).iter() {
                if !this.origins.contains_key(&reduct) && !bank.is_oversized(reduct) {
                    pending.push(Reverse((bank.size(reduct), this.terms.len())));
                    this.origins.insert(reduct, Some(term));
                    this.terms.push(reduct);
                }
            }
        }
        this
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The terms from the start to `end`, which has been found.
    pub fn path(&self, end: Term) -> Vec<Term> {
        let mut path = Vec::from_iter(std::iter::successors(Some(end), |term| self.origins[term]));
        path.reverse();
        path
    }
}
