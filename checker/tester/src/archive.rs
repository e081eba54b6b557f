//! Terms that reach a value, kept for mutation. Most random terms get stuck, but most small changes
//! to one that runs do not.

use std::collections::BTreeMap;

use critpair_engine::Term;
use fastrand::Rng;

use crate::trial::Costs;

/// How many terms are kept for each pair of costs.
const ROOM: usize = 6;

/// Sorted by the steps before and after refinement, so that rare behaviour gets its turn.
pub struct Archive {
    places: BTreeMap<Costs, usize>,
    cells: Vec<Vec<Term>>,
    rng: Rng,
}

impl Archive {
    pub fn new() -> Self {
        Self { places: BTreeMap::new(), cells: Vec::new(), rng: Rng::with_seed(1) }
    }

    pub fn add(&mut self, costs: Costs, term: Term) {
        let place = *self.places.entry(costs).or_insert(self.cells.len());
        self.cells.resize(self.places.len(), Vec::new());
        let cell = &mut self.cells[place];
        if cell.len() == ROOM {
            cell.swap_remove(self.rng.usize(..ROOM));
        }
        cell.push(term);
    }

    pub fn choose(&mut self) -> Option<Term> {
        let cell = self.rng.choice(&self.cells)?;
        self.rng.choice(cell).copied()
    }
}
