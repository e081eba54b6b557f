//! The rewrite relation of a calculus.
//!
//! Rules speak of named variables, and terms have indices. So whatever a metavariable matches comes
//! with its *scope*, the binders between it and the redex, and is renumbered for the scope in which
//! the right side puts it. That makes all substitution avoid capture.

mod bindings;
mod building;
mod conditions;
mod contexts;
mod matching;
mod scopes;
mod steps;
mod tables;
mod terms;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::store::{Store, Term};
use bindings::Bindings;
pub use steps::Steps;
pub use tables::{Tables, mask};

/// Terms, with all that is remembered about them, and the state of the current match.
#[derive(Clone)]
pub struct Rewriter<'a> {
    pub tables: &'a Tables<'a>,
    pub store: Store,
    redexes: Vec<steps::Redex>,
    /// By context grammar and term, the holes of its deep frames, unless they took too much work.
    holes: FxHashMap<(u32, Term), Option<Arc<[contexts::Path]>>>,
    bindings: Bindings<'a>,
    /// What is left of the work for the current term. At 0, matching gives up.
    work: u32,
    /// The rules that apply at the root of the current term.
    matched: Vec<usize>,
    /// Arguments of the terms that are being built.
    operands: Vec<Term>,
}

impl<'a> Rewriter<'a> {
    pub fn new(tables: &'a Tables<'a>) -> Self {
        let (store, redexes, holes, matched, operands) = Default::default();
        Self {
            tables,
            store,
            redexes,
            holes,
            bindings: Bindings::new(),
            work: 0,
            matched,
            operands,
        }
    }

    /// The memory in use, in units of one node.
    pub fn load(&self) -> usize {
        self.store.len() + self.redexes.len() / 4 + self.holes.len()
    }

    /// Forgets all terms.
    pub fn clear(&mut self) {
        self.store.clear();
        self.redexes.clear();
        self.holes = FxHashMap::default();
    }
}
