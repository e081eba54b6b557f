//! Reduction pairs: a well-founded order and a preorder that absorb each other. Both are closed
//! under substitution, and the preorder under contexts too.

use std::collections::BTreeMap;

use critpair_certs as certs;

use super::matrices::Matrices;
use super::path_order::PathOrder;
use crate::rejection::{Result, all, reject, require};
use crate::system::System;
use crate::term::{Head, Term, Terms};

pub enum Order<'a> {
    Path(PathOrder<'a>),
    Matrices(Matrices<'a>),
}

/// How a term compares with another. Each answer implies those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Comparison {
    Unknown,
    AtLeast,
    Greater,
}

/// What a decrease in an argument does to the whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Influence {
    None,
    Weak,
    Strict,
}

/// What an order says of each symbol.
pub struct Table<'a, T>(pub BTreeMap<u32, &'a T>);

impl<'a, T> Table<'a, T> {
    pub fn new(terms: &Terms, entries: &'a [T], symbol: fn(&T) -> u32) -> Result<Self> {
        terms.spend(8 * entries.len())?;
        let table = BTreeMap::from_iter(entries.iter().map(|entry| (symbol(entry), entry)));
        require(table.len() == entries.len(), "well-formed", "an order lists a symbol twice")?;
        Ok(Self(table))
    }

    pub fn get(&self, symbol: u32) -> Result<&'a T> {
        self.0.get(&symbol).copied().ok_or_else(|| reject("well-formed", "an order lacks a symbol"))
    }
}

impl<'a> Order<'a> {
    pub fn new(terms: &'a Terms<'a>, order: &'a certs::Order) -> Result<Self> {
        Ok(match order {
            certs::Order::Lexicographic(all) => Self::Path(PathOrder::new(terms, all, false)?),
            certs::Order::KnuthBendix(all) => Self::Path(PathOrder::new(terms, all, true)?),
            certs::Order::Matrices { dimension, symbols } => {
                Self::Matrices(Matrices::new(terms, *dimension as usize, symbols)?)
            }
        })
    }

    /// An order that is closed under active contexts. A symbol that it does not list is in no term
    /// that is compared, and may have any monotone meaning.
    pub fn monotone(system: &System<'a>, order: &'a certs::Order) -> Result<Self> {
        let (order, signature) = (Self::new(system.terms, order)?, &system.terms.problem.signature);
        let listed: Vec<u32> = match &order {
            Self::Path(order) => order.table.0.keys().copied().collect(),
            Self::Matrices(order) => order.table.0.keys().copied().collect(),
        };
        let monotone = all(listed, |f| {
            let arity = signature.get(f as usize).map_or(0, |symbol| symbol.binders.len());
            all(0..arity as u32, |index| {
                system.terms.spend(1)?;
                Ok(!system.is_active(Head::Symbol(f), index)
                    || order.influence(f, index)? == Influence::Strict)
            })
        })?;
        require(monotone, "monotone", "the order passes over an active argument")?;
        Ok(order)
    }

    pub fn influence(&self, symbol: u32, argument: u32) -> Result<Influence> {
        match self {
            Self::Path(order) => order.influence(symbol, argument),
            Self::Matrices(order) => order.influence(symbol, argument),
        }
    }

    fn compare(&mut self, [s, t]: [Term; 2]) -> Result<Comparison> {
        match self {
            Self::Path(order) => order.compare(s, t),
            Self::Matrices(order) => order.compare(s, t),
        }
    }

    pub fn decreases(
        &mut self,
        hypothesis: &'static str,
        sides: [Term; 2],
        name: &str,
    ) -> Result<()> {
        let greater = self.compare(sides)? == Comparison::Greater;
        require(greater, hypothesis, "the left side is not greater than the right")
            .map_err(|fault| fault.within(name))
    }

    pub fn does_not_increase(&mut self, sides: [Term; 2], name: &str) -> Result<()> {
        let at_least = self.compare(sides)? >= Comparison::AtLeast;
        require(at_least, "compatible", "the right side may be the greater one")
            .map_err(|fault| fault.within(name))
    }
}

impl Comparison {
    /// Of two linear functions with these constants, if the first `covers` the other's coefficients.
    pub fn of(covers: bool, first: u64, second: u64) -> Self {
        match covers && first >= second {
            true if first > second => Self::Greater,
            true => Self::AtLeast,
            false => Self::Unknown,
        }
    }
}
