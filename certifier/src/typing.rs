//! The simple types of a higher-order pattern system (Mayr and Nipkow, TCS 192(1), 1998).
//!
//! Its terms in long normal form are the well-typed terms here. If both sides of each rule have one
//! type (*typed*), a step keeps a term well typed. So confluence of all terms implies that of these,
//! and a counterexample counts if its peak is well typed.

use std::collections::BTreeMap;

use critpair_certs::{Arrow, Typing};

use crate::rejection::{Result, all, nth, reject, require};
use crate::substitution::Meta;
use crate::system::System;
use crate::term::{Head, Term, Terms};

pub fn rules(system: &System) -> Result<()> {
    let (typing, signature) = (Checker::new(system.terms)?.typing, &system.terms.problem.signature);
    let is_base = |base: &u32| (*base as usize) < typing.types.len();
    let fits = typing.symbols.len() == signature.len()
        && typing.symbols.iter().zip(signature).all(|(of, symbol)| {
            let arrows = || of.arguments.iter();
            arrows().map(|arrow| arrow.parameters.len()).eq(symbol.binders.iter().map(Vec::len))
                && arrows().all(|a| a.parameters.iter().chain([&a.result]).all(is_base))
                && is_base(&of.result)
        });
    require(fits, "typed", "the types do not fit the symbols")?;
    system.each_rule("typed", "the two sides are not of one type", |rule| {
        well_typed(system.terms, &[rule.left, rule.right])
    })
}

/// Whether all the terms have the type of the first, with one type for each metavariable.
pub fn well_typed(terms: &Terms, all_terms: &[Term]) -> Result<bool> {
    let mut checker = Checker::new(terms)?;
    let first = all_terms.first().map(|&term| checker.known(term)).transpose()?.flatten();
    first.map_or(Ok(false), |base| all(all_terms, |&term| checker.has_type(term, &[], base)))
}

struct Checker<'a> {
    terms: &'a Terms<'a>,
    typing: &'a Typing,
    /// The types of the variables in scope, innermost last.
    scope: Vec<u32>,
    /// The type that each metavariable had where it first occurred.
    metas: BTreeMap<Meta, Arrow>,
}

impl<'a> Checker<'a> {
    fn new(terms: &'a Terms<'a>) -> Result<Self> {
        let typing = terms.problem.typing.as_ref().ok_or_else(|| reject("typed", "no types"))?;
        Ok(Self { terms, typing, scope: Vec::new(), metas: BTreeMap::new() })
    }

    /// The only type that `term` can have, if its head tells.
    fn known(&self, term: Term) -> Result<Option<u32>> {
        Ok(match self.terms.open(term)? {
            (Head::Symbol(f), _) => Some(nth(&self.typing.symbols, f, "type")?.result),
            (Head::Bound(index), _) => self.scope.iter().nth_back(index as usize).copied(),
            (Head::Meta(x), parts) => self.metas.get(&(x, parts.len())).map(|arrow| arrow.result),
            _ => None,
        })
    }

    /// Whether `term` binds variables of these types around a term of the type `base`.
    fn has_type(&mut self, term: Term, parameters: &[u32], base: u32) -> Result<bool> {
        let (outer, term) = (self.scope.len(), self.terms.body(term)?);
        self.scope.extend(parameters);
        let (head, parts) = self.terms.open(term)?;
        let plain = |result: u32| Arrow { parameters: Vec::new(), result };
        let expected: Vec<Arrow> = match head {
            Head::Symbol(f) => nth(&self.typing.symbols, f, "type")?.arguments.clone(),
            Head::Meta(x) => {
                // An argument whose type is still open may as well have this one.
                let found = parts.iter().map(|&part| Ok(self.known(part)?.unwrap_or(base)));
                let first = Arrow { parameters: found.collect::<Result<_>>()?, result: base };
                let arrow = self.metas.entry((x, parts.len())).or_insert(first);
                arrow.parameters.iter().copied().map(plain).collect()
            }
            _ => Vec::new(),
        };
        let holds = self.known(term)? == Some(base)
            && all(parts.iter().zip(&expected), |(&part, arrow)| {
                self.has_type(part, &arrow.parameters, arrow.result)
            })?;
        self.scope.truncate(outer);
        Ok(holds)
    }
}
