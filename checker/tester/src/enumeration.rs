//! Terms in order of size. Once a size has too many, each production gives an equal share.
//!
//! A size counts symbols, variables and holes. A *scope* is the number of variables that a term
//! may mention.

use std::rc::Rc;

use critpair_certs::Sort;
use critpair_engine::{Bank, Grammar, Head, Pattern, Slot, Substitution, Term};
use rustc_hash::FxHashMap;

/// Enumeration ends here, also for a grammar with few terms of each size.
pub const MAX_SIZE: usize = 40;
/// The most terms that one production gives at one size.
const SHARE: usize = 600;

/// Enumerates the members of classes and of context grammars.
pub struct Enumerator<'a> {
    grammar: &'a Grammar,
    leaves: Vec<Term>,
    members: FxHashMap<(Sort, u32, usize), Rc<[Term]>>,
}

/// Instances of some seeds in contexts, by their scope and by the size that they spend on the
/// context and on metavariables that are more than leaves.
pub(crate) struct Surroundings<'a> {
    pub seeds: &'a [Pattern],
    pub layers: FxHashMap<(u32, usize), Rc<[Term]>>,
    /// The work after which no more contexts are added.
    pub end: u64,
}

impl<'a> Enumerator<'a> {
    /// An enumerator of terms over the signature and the further `leaves`.
    pub fn new(grammar: &'a Grammar, leaves: Vec<Term>) -> Self {
        Self { grammar, leaves, members: FxHashMap::default() }
    }

    /// Members of `sort` that have this scope and size.
    pub fn members(&mut self, bank: &mut Bank, sort: Sort, scope: u32, size: usize) -> Rc<[Term]> {
        bank.budget.spend(2);
        if let Some(known) = self.members.get(&(sort, scope, size)) {
            return Rc::clone(known);
        }
        let mut found = if sort == Sort::Terms && size == 1 { self.leaves.clone() } else { vec![] };
        if let Sort::Contexts(grammar) = sort {
            found.extend((size == 1).then(|| bank.hole()));
            for frame in self.grammar.frames(grammar) {
                let inner = |this: &mut Self, bank: &mut Bank, meta: usize, size: usize| {
                    let scope = scope + frame.binders();
                    (meta == frame.hole as usize).then(|| this.members(bank, sort, scope, size))
                };
                if let Some(rest) = size.checked_sub(own_size(bank, &frame.pattern)) {
                    found.extend(self.instances(bank, &frame.pattern, scope, rest, inner));
                }
            }
        } else {
            for production in self.grammar.productions(sort.class()) {
                if production.is_variable() {
                    found.extend((0..scope).filter(|_| size == 1).map(|index| bank.bound(index)));
                } else if let Some(rest) = size.checked_sub(own_size(bank, production)) {
                    found.extend(self.instances(bank, production, scope, rest, |_, _, _, _| None));
                }
            }
        }
        Rc::clone(self.members.entry((sort, scope, size)).or_insert(found.into()))
    }

    /// Up to `count` of the smallest closed terms.
    pub(crate) fn smallest(&mut self, bank: &mut Bank, count: usize) -> Vec<Term> {
        let layers = (1..=4).flat_map(|size| self.members(bank, Sort::Terms, 0, size).to_vec());
        layers.take(count).collect()
    }

    /// One layer of `around`.
    pub(crate) fn in_context(
        &mut self,
        bank: &mut Bank,
        around: &mut Surroundings,
        scope: u32,
        spent: usize,
    ) -> Rc<[Term]> {
        if let Some(known) = around.layers.get(&(scope, spent)) {
            return Rc::clone(known);
        }
        let mut found = Vec::new();
        for seed in around.seeds {
            let size = seed.slots.len() + spent;
            found.extend(self.instances(bank, seed, scope, size, |_, _, _, _| None));
        }
        let symbols = self.grammar.productions(None).iter().filter(|symbol| !symbol.is_variable());
        for (hole, symbol) in symbols.flat_map(|s| (0..s.slots.len()).map(move |hole| (hole, s))) {
            let (scope_inside, stop) = (scope + symbol.slots[hole].arity, bank.past(around.end));
            // The part that holds the seed counts as one more than it spends.
            let inner = |this: &mut Self, bank: &mut Bank, meta: usize, size: usize| {
                (meta == hole).then(|| this.in_context(bank, around, scope_inside, size - 1))
            };
            if !stop {
                found.extend(self.instances(bank, symbol, scope, spent, inner));
            }
        }
        Rc::clone(around.layers.entry((scope, spent)).or_insert(found.into()))
    }

    /// Instances whose metavariables have `size` in all. For a metavariable and a size, `given` may
    /// have other terms than the members of its sort.
    fn instances(
        &mut self,
        bank: &mut Bank,
        pattern: &Pattern,
        scope: u32,
        size: usize,
        mut given: impl FnMut(&mut Self, &mut Bank, usize, usize) -> Option<Rc<[Term]>>,
    ) -> Vec<Term> {
        // `tuples[n]` holds the choices for the metavariables so far that have the size n.
        let mut tuples: Vec<Vec<Vec<Term>>> = vec![Vec::new(); size + 1];
        tuples[0].push(Vec::new());
        for (meta, &slot) in pattern.slots.iter().enumerate() {
            bank.budget.spend(size / 8);
            let later = pattern.slots.len() - meta - 1;
            let mut longer = vec![Vec::new(); size + 1];
            let totals = longer.iter_mut().enumerate().take((size + 1).saturating_sub(later));
            for (total, extended) in totals.skip(if later == 0 { size } else { 0 }) {
                let splits: Vec<usize> = (meta..total).filter(|&n| !tuples[n].is_empty()).collect();
                for (taken, &used) in splits.iter().enumerate() {
                    if bank.exhausted() {
                        return Vec::new();
                    }
                    let options = given(self, bank, meta, total - used).unwrap_or_else(|| {
                        self.members(bank, slot.sort, scope + slot.variables(), total - used)
                    });
                    let pairs =
                        tuples[used].iter().flat_map(|t| options.iter().map(move |o| (t, o)));
                    let room = pairs.take((SHARE - extended.len()) / (splits.len() - taken));
                    extended.extend(room.map(|(tuple, &last)| [tuple, &[last][..]].concat()));
                }
                bank.budget.spend(extended.len() * (2 + meta));
            }
            tuples = longer;
        }
        let instance = |tuple: Vec<Term>| instance(bank, pattern, &tuple);
        tuples.swap_remove(size).into_iter().map(instance).collect()
    }
}

/// The instance of `pattern` with these members of the sorts of its metavariables.
pub(crate) fn instance(bank: &mut Bank, pattern: &Pattern, members: &[Term]) -> Term {
    let body = |(slot, &member): (&Slot, &Term)| slot.body(bank, member);
    let sigma: Substitution = pattern.slots.iter().zip(members).map(body).collect();
    bank.substitute(pattern.written, &sigma)
}

/// The size that a production adds to that of its metavariables.
fn own_size(bank: &Bank, production: &Pattern) -> usize {
    let counts = |&part: &Term| matches!(bank.head(part), Head::Symbol(_) | Head::Bound(_));
    let parameters: u32 = production.slots.iter().map(|slot| slot.variables()).sum();
    bank.subterms(production.written).filter(counts).count() - parameters as usize
}
