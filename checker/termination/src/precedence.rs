//! The unknown parameters of a path order: ranks, argument filters and orders on arguments.

use std::collections::BTreeMap;

use critpair_certs::{self as certs, Filter};
use critpair_sat::{Circuit, Lit};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::template::Monotone;

/// A symbol with more arguments has them compared from left to right.
pub const PERMUTED_ARITY: usize = 6;

pub struct Status {
    /// Least significant bit first.
    rank: Vec<Lit>,
    /// That the filter leaves one argument, without the symbol.
    pub collapses: Lit,
    pub keeps: Vec<Lit>,
    /// For arguments i < j, whether i is compared before j.
    ascending: FxHashMap<(usize, usize), Lit>,
}

impl Status {
    /// That argument `i` is compared before argument `j`.
    pub fn before(&self, circuit: &Circuit, i: usize, j: usize) -> Lit {
        let ascending = *self.ascending.get(&(i.min(j), i.max(j))).unwrap_or(&circuit.yes);
        if i < j { ascending } else { !ascending }
    }

    fn filter(&self, circuit: &Circuit) -> Filter {
        let mut kept: Vec<usize> = self.keeps.iter().positions(|&l| circuit.holds(l)).collect();
        if circuit.holds(self.collapses) {
            return Filter::Collapse(kept[0] as u32);
        }
        if self.keeps.len() <= PERMUTED_ARITY {
            kept.sort_by_key(|&i| {
                let others = (0..self.keeps.len()).filter(|&j| j != i);
                others.filter(|&j| circuit.holds(self.before(circuit, j, i))).count()
            });
        }
        Filter::Keep(kept.into_iter().map(|i| i as u32).collect())
    }
}

pub struct Precedence<'a> {
    /// What a filter has to keep, if there may be one.
    filters: Option<Monotone<'a>>,
    bits: u32,
    pub statuses: BTreeMap<u32, Status>,
    higher: FxHashMap<(u32, u32), Lit>,
}

impl<'a> Precedence<'a> {
    /// It has enough ranks for a chain of so many `symbols`.
    pub fn new(symbols: usize, filters: Option<Monotone<'a>>) -> Self {
        let (statuses, higher) = Default::default();
        Self { filters, bits: symbols.max(1).ilog2() + 1, statuses, higher }
    }

    pub fn declare(&mut self, circuit: &mut Circuit, symbol: u32, arity: usize) {
        let is_kept = |i: usize| self.filters.is_none_or(|needed| needed.includes(symbol, i));
        let keeps = (0..arity).map(|i| if is_kept(i) { circuit.yes } else { circuit.fresh() });
        let keeps: Vec<Lit> = keeps.collect();
        let may_collapse = self.filters.is_some()
            && arity > 0
            && keeps.iter().filter(|&&kept| kept == circuit.yes).count() <= 1;
        let collapses = if may_collapse { circuit.fresh() } else { !circuit.yes };
        if may_collapse {
            let mut earlier = !circuit.yes;
            for &kept in &keeps {
                circuit.require([!collapses, !earlier, !kept]);
                earlier = circuit.any([earlier, kept]);
            }
            circuit.require([!collapses, earlier]);
        }
        let permuted = if arity <= PERMUTED_ARITY { 0..arity } else { 0..0 };
        let ascending = permuted.clone().tuple_combinations().map(|ij| (ij, !circuit.fresh()));
        let ascending = ascending.collect();
        let rank = (0..self.bits).map(|_| circuit.fresh()).collect();
        let status = Status { rank, collapses, keeps, ascending };
        for (i, j, k) in permuted.tuple_combinations() {
            let cycle = [(i, j), (j, k), (k, i)].map(|(a, b)| status.before(circuit, a, b));
            circuit.require(cycle);
            circuit.require(cycle.map(|literal| !literal));
        }
        self.statuses.insert(symbol, status);
    }

    /// That `f` has a higher rank than `g`.
    pub fn precedes(&mut self, circuit: &mut Circuit, f: u32, g: u32) -> Lit {
        *self.higher.entry((f, g)).or_insert_with(|| {
            let bits = self.statuses[&f].rank.iter().zip(&self.statuses[&g].rank);
            bits.fold(!circuit.yes, |below, (&a, &b)| {
                let higher = circuit.fresh();
                // The majority of the three.
                for (x, y) in [(a, !b), (a, below), (!b, below)] {
                    circuit.require([!higher, x, y]);
                    circuit.require([higher, !x, !y]);
                }
                higher
            })
        })
    }

    /// The parameters in the circuit's model.
    pub fn read(&self, circuit: &Circuit, weight: impl Fn(u32) -> u32) -> Vec<certs::Precedence> {
        let entry = |(&symbol, status): (&u32, &Status)| {
            let bits = status.rank.iter().rev();
            let rank = bits.fold(0, |rank, &bit| 2 * rank + u32::from(circuit.holds(bit)));
            certs::Precedence {
                symbol,
                rank,
                weight: weight(symbol),
                filter: status.filter(circuit),
            }
        };
        self.statuses.iter().map(entry).collect()
    }
}
