//! Terms that reach a value, kept for mutation. Most random terms get stuck, but most small changes
//! to one that runs do not.

use std::collections::BTreeMap;

use critpair_engine::{Bank, Term};
use fastrand::Rng;

use crate::trial::Costs;

/// How many terms are kept of each kind.
const ROOM: usize = 6;

/// Sorted into kinds by their costs, so that rare behaviour gets its turn.
pub struct Archive {
    places: BTreeMap<Costs, usize>,
    cells: Vec<Vec<Term>>,
    rng: Rng,
}

impl Archive {
    pub fn new() -> Self {
        Self { places: BTreeMap::new(), cells: Vec::new(), rng: Rng::with_seed(1) }
    }

    /// Adds `term` in place of the largest of its kind, since most of a large term is never run.
    pub fn add(&mut self, bank: &Bank, costs: Costs, term: Term) {
        let place = *self.places.entry(costs).or_insert(self.cells.len());
        self.cells.resize(self.places.len(), Vec::new());
        let cell = &mut self.cells[place];
        if !cell.contains(&term) {
            cell.insert(cell.partition_point(|&other| bank.size(other) < bank.size(term)), term);
            cell.truncate(ROOM);
        }
    }

    pub fn choose(&mut self) -> Option<Term> {
        let cell = self.rng.choice(&self.cells)?;
        self.rng.choice(cell).copied()
    }
}
