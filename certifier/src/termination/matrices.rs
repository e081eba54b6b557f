//! **Theorem** (Endrullis, Waldmann and Zantema, JAR 40, 2008). Read each symbol as a linear function
//! on vectors of natural numbers. A vector is at least another if each entry is, and greater if the
//! first entry is greater too. That makes a reduction pair, which is monotone in each argument whose
//! matrix is positive at the top left. With one dimension, these are linear polynomials.

use std::collections::BTreeMap;

use critpair_certs::Interpretation;

use super::order::{Comparison, Influence, Table};
use crate::rejection::{Result, nth, reject, require};
use crate::term::{Head, Term, Terms};

const MOST_DIMENSIONS: usize = 16;

/// A linear function of a term's variables. The coefficients are keyed by row, and by an entry of a
/// variable or `None` for the constant. Those that are missing are 0.
type Linear = BTreeMap<(usize, Option<(Head, usize)>), u64>;

pub struct Matrices<'a> {
    terms: &'a Terms<'a>,
    dimension: usize,
    pub table: Table<'a, Interpretation>,
}

impl<'a> Matrices<'a> {
    pub fn new(terms: &'a Terms<'a>, dimension: usize, all: &'a [Interpretation]) -> Result<Self> {
        let fits = |Interpretation { matrices, constant, .. }: &Interpretation| {
            constant.len() == dimension && matrices.iter().all(|m| m.len() == dimension * dimension)
        };
        let fits = (1..=MOST_DIMENSIONS).contains(&dimension) && all.iter().all(fits);
        require(fits, "well-formed", "a matrix or a vector has the wrong size")?;
        Ok(Self { terms, dimension, table: Table::new(terms, all, |entry| entry.symbol)? })
    }

    pub fn influence(&self, symbol: u32, argument: u32) -> Result<Influence> {
        let matrix = nth(&self.table.get(symbol)?.matrices, argument, "matrix")?;
        self.terms.spend(matrix.len())?;
        Ok(match matrix.iter().position(|&entry| entry > 0) {
            Some(0) => Influence::Strict,
            Some(_) => Influence::Weak,
            None => Influence::None,
        })
    }

    pub fn compare(&self, s: Term, t: Term) -> Result<Comparison> {
        let (s, t) = (self.value(s)?, self.value(t)?);
        let at = |linear: &Linear, key| linear.get(&key).copied().unwrap_or(0);
        let covers = t.iter().all(|(&key, &coefficient)| at(&s, key) >= coefficient);
        Ok(Comparison::of(covers, at(&s, (0, None)), at(&t, (0, None))))
    }

    fn value(&self, term: Term) -> Result<Linear> {
        let (head, arguments) = self.terms.open(term)?;
        self.terms.spend(8 * self.dimension)?;
        let Head::Symbol(f) = head else {
            return Ok((0..self.dimension).map(|row| ((row, Some((head, row))), 1)).collect());
        };
        let Interpretation { matrices, constant, .. } = self.table.get(f)?;
        let mut sum: Linear =
            (0..).zip(constant).map(|(row, &c)| ((row, None), c.into())).collect();
        for (index, &argument) in (0..).zip(arguments.iter()) {
            if self.influence(f, index)? == Influence::None {
                continue;
            }
            for ((column, key), coefficient) in self.value(argument)? {
                // New entries are paid for by their memory.
                self.terms
                    .spend(self.dimension * if sum.contains_key(&(0, key)) { 4 } else { 24 })?;
                let entries = nth(matrices, index, "matrix")?.iter().skip(column);
                for (row, &entry) in entries.step_by(self.dimension).enumerate() {
                    let total = sum.entry((row, key)).or_default();
                    let new =
                        coefficient.checked_mul(entry.into()).and_then(|p| p.checked_add(*total));
                    *total = new.ok_or_else(|| reject("limit", "a coefficient is too large"))?;
                }
            }
        }
        Ok(sum)
    }
}
