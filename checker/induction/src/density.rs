//! When the kernel reads an equation about total values as an inequality about all values.

use std::collections::BTreeSet;

use critpair_certs::haskell::Meaning;

use crate::bank::{Bank, Term, UNDEFINED};
use crate::goal::Conjecture;

impl Bank<'_> {
    pub fn is_dense(&self, conjecture: &Conjecture) -> bool {
        let completes = |&variable: &Term| {
            let (arguments, result) = self.signature(self.head(variable), usize::MAX);
            arguments
                .into_iter()
                .chain([result])
                .all(|of| self.is_data(of) && self.is_inhabited(of))
        };
        let [_, right] = conjecture.sides;
        right != UNDEFINED
            && self.is_least_strict(right)
            && self.is_data(conjecture.of)
            && conjecture.variables.iter().all(completes)
            && self.program.symbols.iter().all(|symbol| symbol.meaning != Meaning::Unknown)
    }

    /// `of`, and the types of all that its data can hold.
    fn parts(&self, of: u32) -> BTreeSet<u32> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![of]);
        while let Some(of) = pending.pop() {
            let constructors = self.constructors(of).filter(|_| found.insert(of));
            found.insert(of);
            pending.extend(
                constructors.into_iter().flatten().flat_map(|&c| &self.symbol(c).parameters),
            );
        }
        found
    }

    /// Whether no value of the type is or holds a function.
    pub fn is_data(&self, of: u32) -> bool {
        self.parts(of).into_iter().all(|part| self.arrow(part).is_none())
    }

    /// Whether each type in `of` has a finite value.
    fn is_inhabited(&self, of: u32) -> bool {
        self.empty_parts(of).is_empty()
    }

    /// The types in `of` that have no finite value.
    pub fn empty_parts(&self, of: u32) -> BTreeSet<u32> {
        let mut empty = self.parts(of);
        loop {
            let before = empty.clone();
            let lacks =
                |&c: &u32| self.symbol(c).parameters.iter().any(|field| before.contains(field));
            empty.retain(|&of| self.constructors(of).is_some_and(|all| all.iter().all(lacks)));
            if empty == before {
                return empty;
            }
        }
    }

    fn is_least_strict(&self, term: Term) -> bool {
        let branches = |of: u32| self.constructors(of).is_none_or(|all| all.len() > 1);
        match self.as_variable(term) {
            Some(variable) => self.parts(variable.of).into_iter().all(branches),
            None if self.is_closed(term) => true,
            None => {
                self.is_constructed(term)
                    && self.arguments(term).iter().all(|&f| self.is_least_strict(f))
            }
        }
    }
}
