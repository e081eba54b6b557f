//! Total values by size, and the partial ones below them.
//!
//! Values are counted and then taken by their index, as in Duregård, Jansson and Wang's Feat
//! (2012). So a size with too many values can be sampled evenly.

use std::cmp::Reverse;

use critpair_oracle::{SortId, Term};
use rustc_hash::FxHashMap;

use crate::grammar::{Grammar, make};
use crate::terms::{self, parts, parts_mut};
use crate::universe::Universe;

/// Each size gets at least this many inputs, if it has them.
const LEAST_QUOTA: usize = 30;

/// The fields of a production from one on, their size in all, and the depth left to them.
type Suffix = (SortId, usize, usize, usize, usize);

pub struct Enumeration<'a> {
    universe: &'a Universe,
    grammar: &'a Grammar,
    counts: FxHashMap<Suffix, u128>,
}

impl<'a> Enumeration<'a> {
    pub fn new(universe: &'a Universe, grammar: &'a Grammar) -> Self {
        Self { universe, grammar, counts: FxHashMap::default() }
    }

    /// About `budget` values of a sort, smallest first. `derive` turns each total value into those
    /// that are wanted. A third of what is left of the budget goes to each size.
    pub fn smallest(
        &mut self,
        sort: SortId,
        depth: usize,
        mut budget: usize,
        derive: impl Fn(Term) -> Vec<Term>,
    ) -> Vec<Term> {
        let (mut random, mut all) = (fastrand::Rng::with_seed(0), Vec::new());
        let least = self.grammar.least(sort).1;
        for size in least..=least + 2 * depth + 2 {
            let (count, quota) = (self.count(sort, size, depth), LEAST_QUOTA.max(budget / 3));
            let mut indices: Vec<u128> = match count <= quota as u128 {
                true => (0..count).collect(),
                false => [0].into_iter().chain((1..quota).map(|_| random.u128(..count))).collect(),
            };
            let mut level = Vec::new();
            random.shuffle(indices.get_mut(1..).unwrap_or_default());
            let mut taken = rustc_hash::FxHashSet::default();
            for index in indices.into_iter().filter(|&index| taken.insert(index)) {
                if level.len() >= quota {
                    break;
                }
                let mut total = self.value(sort, size, depth, index);
                terms::number_tokens(self.universe, &mut total, &mut 0);
                level.extend(derive(total).into_iter().map(|term| (index, term)));
            }
            level.sort_by_cached_key(|(index, term)| (Reverse(partial_argument(term)), *index));
            budget = budget.saturating_sub(level.len());
            all.extend(level.into_iter().map(|(_, term)| term));
        }
        all
    }

    fn count(&mut self, sort: SortId, size: usize, depth: usize) -> u128 {
        let productions = 0..self.grammar.productions[sort].len();
        let counts = productions.filter_map(|index| {
            self.suffix(sort, index, size, depth).map(|suffix| self.count_fields(suffix))
        });
        counts.fold(0, u128::saturating_add)
    }

    fn suffix(&self, sort: SortId, index: usize, size: usize, depth: usize) -> Option<Suffix> {
        let production = &self.grammar.productions[sort][index];
        let depth = depth.checked_sub(usize::from(production.is_recursive))?;
        Some((sort, index, 0, size.checked_sub(production.size)?, depth))
    }

    fn count_fields(&mut self, suffix: Suffix) -> u128 {
        let (sort, index, from, size, depth) = suffix;
        let Some(&field) = self.grammar.productions[sort][index].fields.get(from) else {
            return u128::from(size == 0);
        };
        if let Some(&count) = self.counts.get(&suffix) {
            return count;
        }
        let splits = (0..=size).map(|first| {
            let rest = self.count_fields((sort, index, from + 1, size - first, depth));
            if rest == 0 { 0 } else { self.count(field, first, depth).saturating_mul(rest) }
        });
        let count = splits.fold(0, u128::saturating_add);
        self.counts.insert(suffix, count);
        count
    }

    fn value(&mut self, sort: SortId, size: usize, depth: usize, mut index: u128) -> Term {
        for (at, production) in self.grammar.productions[sort].iter().enumerate() {
            let Some(suffix) = self.suffix(sort, at, size, depth) else { continue };
            match index.checked_sub(self.count_fields(suffix)) {
                Some(later) => index = later,
                None => {
                    return make(self.universe, sort, production.maker, self.fields(suffix, index));
                }
            }
        }
        unreachable!("the index is below the count")
    }

    fn fields(&mut self, (sort, at, _, mut size, depth): Suffix, mut index: u128) -> Vec<Term> {
        let mut values = Vec::new();
        for (from, &field) in self.grammar.productions[sort][at].fields.iter().enumerate() {
            for first in 0.. {
                let rest = self.count_fields((sort, at, from + 1, size - first, depth));
                let here = self.count(field, first, depth).saturating_mul(rest);
                if index < here {
                    values.push(self.value(field, first, depth, index / rest));
                    (size, index) = (size - first, index % rest);
                    break;
                }
                index -= here;
            }
        }
        values
    }
}

/// Which argument holds the hole.
pub fn partial_argument(call: &Term) -> Option<usize> {
    parts(call).into_iter().position(|argument| !terms::holes(argument).is_empty())
}

/// Each way to put a hole in the place of a smallest value within a term, from the right. So each
/// partial term comes from one total term.
///
/// One hole is enough. If a sequential function waits for one of several holes, it also does
/// once the others are filled, and the proposal can only grow by that.
pub fn punch(universe: &Universe, grammar: &Grammar, total: &Term) -> Vec<Term> {
    let (mut all, inner) = (Vec::new(), parts(total));
    for (index, &part) in inner.iter().enumerate().rev() {
        let is_lazy = match total {
            Term::Construct(sort, constructor, _) => !universe.field(*sort, *constructor, index).1,
            // The last clause stands for infinitely many arguments.
            Term::Table(..) if index + 1 == inner.len() => continue,
            _ => true,
        };
        let sort = universe.sort_of(part);
        let mut partial = punch(universe, grammar, part);
        if is_lazy && is_like(universe, part, &grammar.least(sort).0) {
            partial.insert(0, Term::Hole(sort, 0));
        }
        all.extend(partial.into_iter().map(|partial| {
            let mut term = total.clone();
            *parts_mut(&mut term)[index] = partial;
            term
        }));
    }
    all
}

/// Whether two terms are equal but for their tokens.
fn is_like(universe: &Universe, one: &Term, other: &Term) -> bool {
    let numbered = |term: &Term| {
        let mut term = term.clone();
        terms::number_tokens(universe, &mut term, &mut 0);
        term
    };
    terms::size(one) == terms::size(other) && numbered(one) == numbered(other)
}
