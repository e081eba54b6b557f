//! All terms, smallest first. Terms are counted, so that any one can be built from its number.

use rustc_hash::FxHashMap;

use super::shapes::{Part, Shape, Shapes};
use crate::rewriting::Rewriter;
use crate::store::Term;

/// No run gets this far, so larger sizes are not counted.
const ENOUGH: u64 = 1 << 36;

#[derive(Clone)]
pub struct Enumerator<'a> {
    shapes: &'a Shapes,
    free: u32,
    /// By nonterminal, size and variables in scope.
    terms: FxHashMap<(usize, usize, u32), u64>,
    /// By parts, their total size and variables in scope.
    lists: FxHashMap<(&'a [Part], usize, u32), u64>,
}

impl<'a> Enumerator<'a> {
    pub fn new(shapes: &'a Shapes, free: u32) -> Self {
        Self { shapes, free, terms: FxHashMap::default(), lists: FxHashMap::default() }
    }

    /// For each size from 1 to `limit`, how many terms are no larger. It stops at a huge number.
    pub fn totals(&mut self, nonterminal: usize, limit: usize) -> Vec<u64> {
        let mut total = 0u64;
        let totals = (1..=limit).map_while(|size| {
            let more = (total < ENOUGH).then(|| self.count(nonterminal, size, 0))?;
            total = total.saturating_add(more);
            Some(total)
        });
        totals.collect()
    }

    pub fn count(&mut self, nonterminal: usize, size: usize, bound: u32) -> u64 {
        if let Some(&known) = self.terms.get(&(nonterminal, size, bound)) {
            return known;
        }
        let shapes = self.shapes.nonterminals[nonterminal].shapes.iter();
        let count =
            shapes.map(|shape| self.count_shape(shape, size, bound)).fold(0, u64::saturating_add);
        self.terms.insert((nonterminal, size, bound), count);
        count
    }

    fn count_shape(&mut self, shape: &'a Shape, size: usize, bound: u32) -> u64 {
        match shape {
            Shape::Apply(_, parts) => self.count_list(parts, size - 1, bound),
            _ if size > 1 => 0,
            Shape::Variable => u64::from(bound + self.free),
            Shape::Integer => self.shapes.integers.len() as u64,
            _ => 1,
        }
    }

    fn count_list(&mut self, parts: &'a [Part], size: usize, bound: u32) -> u64 {
        let [first, rest @ ..] = parts else { return u64::from(size == 0) };
        if let Some(&known) = self.lists.get(&(parts, size, bound)) {
            return known;
        }
        let mut count = if first.repeated { self.count_list(rest, size, bound) } else { 0 };
        for own in 1..=size {
            let (heads, tails) = self.count_split(parts, own, size, bound);
            count = count.saturating_add(heads.saturating_mul(tails));
        }
        self.lists.insert((parts, size, bound), count);
        count
    }

    /// The first arguments of size `own`, and the ways to go on from one.
    fn count_split(
        &mut self,
        parts: &'a [Part],
        own: usize,
        size: usize,
        bound: u32,
    ) -> (u64, u64) {
        match self.count_list(after_first(parts), size - own, bound) {
            0 => (0, 0),
            tails => (self.count(parts[0].nonterminal, own, bound + parts[0].binders), tails),
        }
    }

    /// The term of this size that has `number` others before it.
    pub fn term(
        &mut self,
        rewriter: &mut Rewriter,
        nonterminal: usize,
        (size, bound): (usize, u32),
        mut number: u64,
    ) -> Option<Term> {
        for shape in &self.shapes.nonterminals[nonterminal].shapes {
            if let Some(later) = number.checked_sub(self.count_shape(shape, size, bound)) {
                number = later;
                continue;
            }
            return Some(match shape {
                Shape::Variable => match (number as u32).checked_sub(bound) {
                    Some(free) => rewriter.free(free),
                    None => rewriter.bound(number as u32),
                },
                Shape::Bound(index) => rewriter.bound(*index),
                Shape::Literal(value) => rewriter.integer(*value),
                Shape::Apply(symbol, parts) => {
                    let arguments = self.list(rewriter, parts, (size - 1, bound), number)?;
                    rewriter.apply(*symbol, &arguments)
                }
                Shape::Integer | Shape::Alias(_) => {
                    rewriter.integer(self.shapes.integers[number as usize])
                }
            });
        }
        None
    }

    fn list(
        &mut self,
        rewriter: &mut Rewriter,
        mut parts: &'a [Part],
        (mut size, bound): (usize, u32),
        mut number: u64,
    ) -> Option<Vec<Term>> {
        let mut arguments = Vec::new();
        'parts: while let [first, rest @ ..] = parts {
            let skipping = if first.repeated { self.count_list(rest, size, bound) } else { 0 };
            let Some(later) = number.checked_sub(skipping) else {
                parts = rest;
                continue;
            };
            number = later;
            let sizes = 1..=size;
            for own in sizes {
                let (heads, tails) = self.count_split(parts, own, size, bound);
                if let Some(later) = number.checked_sub(heads.saturating_mul(tails)) {
                    number = later;
                    continue;
                }
                let place = (own, bound + first.binders);
                arguments.push(self.term(rewriter, first.nonterminal, place, number / tails)?);
                (parts, size, number) = (after_first(parts), size - own, number % tails);
                continue 'parts;
            }
            return None;
        }
        Some(arguments)
    }
}

fn after_first(parts: &[Part]) -> &[Part] {
    if parts[0].repeated { parts } else { &parts[1..] }
}
