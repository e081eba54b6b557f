//! A discrimination tree over the first nodes of each left side.

use smallvec::SmallVec;

use crate::{Bank, Head, Term};

/// Longer keys rarely tell more rules apart.
const KEY_LENGTH: usize = 24;

/// A symbol with its arity, or `None` for a metavariable.
type Key = Option<(Head, usize)>;

/// Rule numbers, in order.
pub type Candidates = SmallVec<[usize; 8]>;

#[derive(Default)]
pub struct Index {
    /// The rules whose key ends here.
    rules: Vec<usize>,
    /// Sorted by key.
    branches: Vec<(Key, Index)>,
}

fn key(bank: &Bank, term: Term) -> Key {
    bank.as_meta(term).is_none().then(|| (bank.head(term), bank.arguments(term).len()))
}

impl Index {
    pub fn insert(&mut self, bank: &Bank, left: Term, rule: usize) {
        let mut node = self;
        let mut pending = vec![left];
        for _ in 0..KEY_LENGTH {
            let Some(term) = pending.pop() else { break };
            let key = key(bank, term);
            pending.extend(bank.arguments(term).iter().rev().filter(|_| key.is_some()));
            let place = node.place(key).unwrap_or_else(|place| {
                node.branches.insert(place, (key, Self::default()));
                place
            });
            node = &mut node.branches[place].1;
        }
        node.rules.push(rule);
    }

    fn place(&self, key: Key) -> Result<usize, usize> {
        self.branches.binary_search_by_key(&key, |branch| branch.0)
    }

    /// The rules whose left side may match `term`, or unify with it if its metavariables are `open`.
    pub fn candidates(&self, bank: &Bank, term: Term, open: bool) -> Candidates {
        let mut found = Candidates::new();
        self.collect(bank, &mut SmallVec::from_elem(term, 1), 0, open, &mut found);
        found.sort_unstable();
        found
    }

    /// Passes over `skip` whole subterms of the keys, then follows the `pending` subterms.
    fn collect(
        &self,
        bank: &Bank,
        pending: &mut SmallVec<[Term; 16]>,
        skip: usize,
        open: bool,
        found: &mut Candidates,
    ) {
        bank.budget.spend(1 + self.rules.len());
        found.extend_from_slice(&self.rules);
        if skip > 0 {
            for (key, branch) in &self.branches {
                branch.collect(bank, pending, skip - 1 + key.map_or(0, |key| key.1), open, found);
            }
            return;
        }
        let Some(term) = pending.pop() else { return };
        let (key, height) = (key(bank, term), pending.len());
        if key.is_none() && open {
            for (key, branch) in &self.branches {
                branch.collect(bank, pending, key.map_or(0, |key| key.1), open, found);
            }
        } else {
            if let Some((None, branch)) = self.branches.first() {
                branch.collect(bank, pending, 0, open, found);
            }
            if let (Some(_), Ok(place)) = (key, self.place(key)) {
                pending.extend(bank.arguments(term).iter().rev().copied());
                self.branches[place].1.collect(bank, pending, 0, open, found);
                pending.truncate(height);
            }
        }
        pending.push(term);
    }
}
