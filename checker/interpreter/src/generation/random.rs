//! Random terms of about a given size.

use critpair_forks::Random;
use smallvec::SmallVec;

use super::shapes::{NONE, Part, Shape, Shapes};
use crate::rewriting::Rewriter;
use crate::store::Term;

/// The most arguments that a run of the grammar gets.
pub const MAX_RUN: usize = 4;
/// How often a shape is drawn before the smallest is taken.
const DRAWS: usize = 4;
/// One integer in this many is from a wider range than the grammar's.
const WIDE: usize = 8;

pub struct Generator<'g, 'a> {
    pub rewriter: &'g mut Rewriter<'a>,
    pub shapes: &'a Shapes,
    pub random: &'g mut Random,
    /// The numbers of the free variables that a term may mention.
    pub free: SmallVec<[u32; 8]>,
}

impl<'a> Generator<'_, 'a> {
    /// A term of at most `size`, or else the least size, under `bound` binders.
    pub fn term(&mut self, nonterminal: usize, size: usize, bound: u32) -> Option<Term> {
        let variables = bound as usize + self.free.len();
        Some(match self.shape(nonterminal, size, variables > 0)? {
            Shape::Variable => {
                let index = self.random.below(variables);
                match index.checked_sub(bound as usize) {
                    Some(free) => self.rewriter.free(self.free[free]),
                    None => self.rewriter.bound(index as u32),
                }
            }
            Shape::Bound(index) => self.rewriter.bound(*index),
            Shape::Literal(value) => self.rewriter.integer(*value),
            Shape::Apply(symbol, parts) => {
                let arguments = self.arguments(parts, size.saturating_sub(1), bound)?;
                self.rewriter.apply(*symbol, &arguments)
            }
            Shape::Integer | Shape::Alias(_) => {
                let value = match self.random.below(WIDE) {
                    0 => self.random.below(13) as i64 - 4,
                    _ => *self.random.choose(&self.shapes.integers)?,
                };
                self.rewriter.integer(value)
            }
        })
    }

    /// With room for more, a leaf is rare. Half of all leaves are variables, where they can be.
    fn shape(&mut self, nonterminal: usize, size: usize, has_variables: bool) -> Option<&'a Shape> {
        let choices = &self.shapes.nonterminals[nonterminal];
        let (least, smallest) = choices.least[usize::from(has_variables)];
        if least > self.rewriter.tables.max_size.into() {
            return None;
        }
        let leaves = &choices.shapes[..choices.leaves];
        let mut pool = &choices.shapes[..];
        if size > 1 && leaves.len() < pool.len() && self.random.below(8) > 0 {
            pool = &pool[leaves.len()..];
        } else if has_variables && self.random.below(2) == 0 && leaves.contains(&Shape::Variable) {
            return Some(&Shape::Variable);
        }
        for draw in 0..2 * DRAWS {
            let shape = self.random.choose(if draw < DRAWS { pool } else { leaves });
            if shape.is_some_and(|shape| self.shapes.least(shape, has_variables) <= size) {
                return shape;
            }
        }
        Some(&choices.shapes[smallest])
    }

    fn arguments(
        &mut self,
        parts: &[Part],
        size: usize,
        bound: u32,
    ) -> Option<SmallVec<[Term; 4]>> {
        let has_variables = bound > 0 || !self.free.is_empty();
        let least = |part: &Part| self.shapes.least_of_part(part, has_variables);
        let needed: usize = parts.iter().filter(|part| !part.repeated).map(least).sum();
        let (mut spare, mut slots) = (size.saturating_sub(needed), SmallVec::<[&Part; 4]>::new());
        for part in parts {
            let mut times = 1;
            if part.repeated {
                let each = least(part);
                times =
                    if each == NONE { 0 } else { self.random.below(MAX_RUN.min(spare / each) + 1) };
                spare -= times * each;
            }
            slots.extend(std::iter::repeat_n(part, times));
        }
        let mut arguments = SmallVec::new();
        for (done, part) in slots.iter().enumerate() {
            let room = match slots.len() - done {
                1 => spare,
                left => self.random.below(2 * spare / left + 1),
            };
            let least = self.shapes.least_of_part(part, has_variables);
            let argument = self.term(part.nonterminal, least + room, bound + part.binders)?;
            spare = (spare + least).saturating_sub(self.rewriter.store[argument].size.into());
            arguments.push(argument);
        }
        Some(arguments)
    }
}
