//! Whether a term of a higher-order system has a type. A free variable has the first that it needs.

use critpair_certs::Typing;
use rustc_hash::FxHashMap;

use crate::store::{Head, Store, TAINTED, Term};

struct Checker<'a> {
    store: &'a Store,
    typing: &'a Typing,
    /// The types of the variables in scope, innermost last.
    scope: Vec<u32>,
    free: FxHashMap<u32, u32>,
}

/// A tainted term may be huge as a tree, and discards its test anyway. It passes.
pub fn is_typed(store: &Store, typing: &Typing, term: Term) -> bool {
    let Head::Symbol(symbol) = store[term].head() else { return true };
    let mut checker = Checker { store, typing, scope: Vec::new(), free: FxHashMap::default() };
    store[term].classes & TAINTED != 0
        || checker.has_type(term, typing.symbols[symbol as usize].result)
}

impl Checker<'_> {
    fn has_type(&mut self, term: Term, base: u32) -> bool {
        let of = match self.store[term].head() {
            Head::Symbol(symbol) => &self.typing.symbols[symbol as usize],
            Head::Bound(index) => return self.scope.iter().nth_back(index as usize) == Some(&base),
            Head::Free(number) => return *self.free.entry(number).or_insert(base) == base,
            Head::Integer(_) => return false,
        };
        let (outer, arguments) = (self.scope.len(), self.store.arguments(term));
        of.result == base
            && arguments.iter().zip(&of.arguments).all(|(&argument, arrow)| {
                self.scope.extend(&arrow.parameters);
                let fits = self.has_type(argument, arrow.result);
                self.scope.truncate(outer);
                fits
            })
    }
}
