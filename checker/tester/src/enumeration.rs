//! Terms in order of size. Once a size has too many, each production gives an equal share.

use std::rc::Rc;

use critpair_engine::{Bank, Grammar, Pattern, Substitution, Term};
use rustc_hash::FxHashMap;

/// Enumeration ends here, also for a grammar with few terms of each size.
pub const MAX_SIZE: usize = 40;
/// The most terms that one production gives at one size.
const SHARE: usize = 600;

/// Enumerates the members of classes.
pub struct Enumerator<'a> {
    grammar: &'a Grammar,
    leaves: Vec<Term>,
    members: FxHashMap<(Option<u32>, usize), Rc<[Term]>>,
}

impl<'a> Enumerator<'a> {
    /// An enumerator of terms over the signature and the further `leaves`.
    pub fn new(grammar: &'a Grammar, leaves: Vec<Term>) -> Self {
        Self { grammar, leaves, members: FxHashMap::default() }
    }

    /// Members of `class` with `size` nodes.
    pub fn members(&mut self, bank: &mut Bank, class: Option<u32>, size: usize) -> Rc<[Term]> {
        bank.budget.spend(2);
        if let Some(known) = self.members.get(&(class, size)) {
            return Rc::clone(known);
        }
        let mut found = if class.is_none() && size == 1 { self.leaves.clone() } else { Vec::new() };
        for production in self.grammar.productions(class) {
            let own = bank.size(production.term) as usize - production.classes.len();
            if let Some(rest) = size.checked_sub(own) {
                found.extend(self.instances(bank, production, rest, None));
            }
        }
        let found: Rc<[Term]> = found.into();
        self.members.insert((class, size), Rc::clone(&found));
        found
    }

    /// Up to `count` of the smallest terms.
    pub(crate) fn smallest(&mut self, bank: &mut Bank, count: usize) -> Vec<Term> {
        let layers = (1..=4).flat_map(|size| self.members(bank, None, size).to_vec());
        layers.take(count).collect()
    }

    /// The next of the `layers`: instances of the `seeds` in contexts, where layer n spends n nodes
    /// on the context and on metavariables that are more than constants.
    pub(crate) fn next_in_context(
        &mut self,
        bank: &mut Bank,
        seeds: &[Pattern],
        layers: &[Vec<Term>],
        end: u64,
    ) -> Vec<Term> {
        let mut found = Vec::new();
        for seed in seeds {
            found.extend(self.instances(bank, seed, seed.classes.len() + layers.len(), None));
        }
        for (spent, inner) in layers.iter().enumerate().rev() {
            for symbol in self.grammar.productions(None) {
                let Some(beside) = (layers.len() - spent).checked_sub(1) else { continue };
                for hole in 0..symbol.classes.len() {
                    if !inner.is_empty() && !bank.past(end) {
                        found.extend(self.instances(bank, symbol, beside, Some((hole, inner))));
                    }
                }
            }
        }
        found
    }

    /// Instances whose metavariables take `size` nodes in all, not counting a `given` one that
    /// takes its terms from a list.
    fn instances(
        &mut self,
        bank: &mut Bank,
        pattern: &Pattern,
        size: usize,
        given: Option<(usize, &[Term])>,
    ) -> Vec<Term> {
        // `tuples[n]` holds the choices for the metavariables so far that take n nodes.
        let mut tuples: Vec<Vec<Vec<Term>>> = vec![Vec::new(); size + 1];
        tuples[0].push(Vec::new());
        for (meta, &class) in pattern.classes.iter().enumerate() {
            let is_free = |other: &usize| given.is_none_or(|given| given.0 != *other);
            let later = (meta + 1..pattern.classes.len()).filter(is_free).count();
            let mut longer = vec![Vec::new(); size + 1];
            let totals = longer.iter_mut().enumerate().take((size + 1).saturating_sub(later));
            for (total, extended) in totals.skip(if later == 0 { size } else { 0 }) {
                for used in (0..=total).filter(|&used| !tuples[used].is_empty()) {
                    let options: Rc<[Term]> = match given.filter(|given| given.0 == meta) {
                        _ if bank.exhausted() => return Vec::new(),
                        Some((_, terms)) if used == total => {
                            terms.iter().take(SHARE).copied().collect()
                        }
                        None if used < total => self.members(bank, class, total - used),
                        _ => continue,
                    };
                    let pairs =
                        tuples[used].iter().flat_map(|t| options.iter().map(move |o| (t, o)));
                    let room = pairs.take(SHARE - extended.len());
                    extended.extend(room.map(|(tuple, &last)| [tuple, &[last][..]].concat()));
                }
                bank.budget.spend(extended.len() * (2 + meta));
            }
            tuples = longer;
        }
        let instance =
            |tuple: Vec<Term>| bank.substitute(pattern.term, &Substitution::from_iter(tuple));
        tuples.swap_remove(size).into_iter().map(instance).collect()
    }
}
