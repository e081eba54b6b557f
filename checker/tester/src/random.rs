//! Random closed terms. Uniform ones mostly get stuck at once, so these are assembled from values,
//! left sides of evaluation rules and frames.

use critpair_certs::Sort;
use critpair_engine::{Bank, Grammar, Pattern, RuleSet, Term};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::enumeration::instance;

/// The most layers around a seed.
const LAYERS: usize = 24;

type Inner<'f, 'a> = dyn FnMut(&mut Generator<'a>, &mut Bank, u32) -> Option<Term> + 'f;

pub struct Generator<'a> {
    grammar: &'a Grammar,
    redexes: Vec<&'a Pattern>,
    /// A small member of each class that has one, with no variable in scope and with one.
    fallbacks: FxHashMap<(Sort, bool), Term>,
    rng: Rng,
}

impl<'a> Generator<'a> {
    pub fn new(bank: &mut Bank, grammar: &'a Grammar, evaluation: &'a RuleSet) -> Self {
        let redexes = evaluation.rules().iter().map(|rule| &rule.redex).collect();
        let mut fallbacks = FxHashMap::default();
        loop {
            let known = fallbacks.len();
            let classes = [None].into_iter().chain(grammar.all_classes().map(Some));
            for (class, open) in classes.flat_map(|class| [(class, false), (class, true)]) {
                let mut members = Vec::new();
                for production in grammar.productions(class) {
                    if production.is_variable() {
                        members.extend(open.then(|| bank.bound(0)));
                        continue;
                    }
                    let parts = production.places(open);
                    let parts =
                        parts.map(|(class, open)| fallbacks.get(&(class.into(), open)).copied());
                    let parts: Option<Vec<Term>> = parts.collect();
                    members.extend(parts.map(|parts| instance(bank, production, &parts)));
                }
                if let Some(&least) = members.iter().min_by_key(|&&term| bank.size(term)) {
                    fallbacks.entry((class.into(), open)).or_insert(least);
                }
            }
            if fallbacks.len() == known {
                return Self { grammar, redexes, fallbacks, rng: Rng::with_seed(1) };
            }
        }
    }

    /// An instance of one of the `seeds`, inside a few random layers.
    pub fn in_context(&mut self, bank: &mut Bank, seeds: &[Pattern], size: usize) -> Option<Term> {
        let (seed, size) = (self.rng.choice(seeds)?, self.rng.usize(..=size));
        let layers = (0..LAYERS).take_while(|_| self.rng.u8(..10) < 6).count();
        self.wrapped(bank, seed, layers, 0, size)
    }

    /// `term` with a few small changes: a subterm becomes a variable or another term, or gets a layer.
    pub fn mutant(&mut self, bank: &mut Bank, mut term: Term) -> Option<Term> {
        for _ in 0..self.rng.usize(1..=2) {
            // A layer around the whole term looks deeper into a lazy value.
            let (position, part) = match self.rng.u8(..5) {
                0 => (Vec::new(), term),
                _ => self.rng.choice(bank.rigid_positions(term))?,
            };
            let (scope, size) = (bank.binders_above(term, &position), self.rng.usize(..3));
            let new = match self.rng.u8(..6) {
                0 | 1 if scope > 0 => bank.bound(self.rng.u32(..scope)),
                0..3 => self.member(bank, None, scope, size)?,
                _ => self.layer(bank, scope, size, &mut |_, bank, binders| {
                    Some(bank.raise(part, binders))
                })?,
            };
            term = bank.replace(term, &position, new);
        }
        Some(term)
    }

    /// An instance of `seed` in so many layers.
    fn wrapped(
        &mut self,
        bank: &mut Bank,
        seed: &Pattern,
        layers: usize,
        scope: u32,
        size: usize,
    ) -> Option<Term> {
        let Some(layers) = layers.checked_sub(1) else {
            return self.instance(bank, seed, scope, size, None);
        };
        self.layer(bank, scope, size, &mut |this, bank, binders| {
            this.wrapped(bank, seed, layers, scope + binders, size)
        })
    }

    /// A frame, a redex or any symbol around `inner`, which is told how many binders that adds.
    fn layer(
        &mut self,
        bank: &mut Bank,
        scope: u32,
        size: usize,
        inner: &mut Inner<'_, 'a>,
    ) -> Option<Term> {
        let (frames, symbols) = (self.grammar.frames(0), self.grammar.productions(None));
        let (outer, position) = match self.rng.u8(..5) {
            0 | 1 if !frames.is_empty() => self
                .rng
                .choice(frames)
                .map(|frame| (&frame.pattern, Some(frame.position.clone())))?,
            choice => {
                let is_redex = choice < 4 && !self.redexes.is_empty();
                let outer = if is_redex {
                    *self.rng.choice(&self.redexes)?
                } else {
                    self.rng.choice(symbols)?
                };
                let places = bank.rigid_positions(outer.written).split_off(1);
                (outer, self.rng.choice(places).map(|place| place.0))
            }
        };
        let Some(position) = position else { return inner(self, bank, 0) };
        let meta = bank.as_meta(bank.at(outer.written, &position)?);
        let meta =
            meta.filter(|&meta| !matches!(outer.slots[meta as usize].sort, Sort::Contexts(_)));
        let binders = meta.map(|meta| outer.slots[meta as usize].arity);
        let binders = binders.unwrap_or_else(|| bank.binders_above(outer.written, &position));
        let inner = inner(self, bank, binders)?;
        let beside = self.rng.usize(..=size.min(6));
        // Through a metavariable, `inner` reaches all its occurrences.
        let term = self.instance(bank, outer, scope, beside, meta.map(|meta| (meta, inner)))?;
        let term = if meta.is_some() { term } else { bank.replace(term, &position, inner) };
        (!bank.is_oversized(term)).then_some(term)
    }

    fn instance(
        &mut self,
        bank: &mut Bank,
        pattern: &Pattern,
        scope: u32,
        mut size: usize,
        given: Option<(u32, Term)>,
    ) -> Option<Term> {
        if pattern.is_variable() {
            return self.rng.choice(0..scope).map(|index| bank.bound(index));
        }
        let mut order: Vec<usize> = (0..pattern.slots.len()).collect();
        self.rng.shuffle(&mut order);
        let mut members = vec![pattern.term; order.len()];
        while let Some(meta) = order.pop() {
            let share = if order.is_empty() { size } else { self.rng.usize(..=size) };
            let slot = pattern.slots[meta];
            size -= share;
            members[meta] = match (given, slot.sort) {
                (Some((chosen, term)), _) if chosen as usize == meta => term,
                (_, Sort::Contexts(grammar)) => {
                    self.context(bank, grammar, scope + slot.variables(), share)?
                }
                (_, sort) => self.member(bank, sort.class(), scope + slot.arity, share)?,
            };
        }
        Some(instance(bank, pattern, &members))
    }

    fn context(&mut self, bank: &mut Bank, grammar: u32, scope: u32, size: usize) -> Option<Term> {
        let Some(frame) = self.rng.choice(self.grammar.frames(grammar)).filter(|_| size > 0) else {
            return Some(bank.hole());
        };
        let inside = self.rng.usize(..size);
        let inner = self.context(bank, grammar, scope + frame.binders(), inside)?;
        self.instance(bank, &frame.pattern, scope, size - 1 - inside, Some((frame.hole, inner)))
    }

    fn member(
        &mut self,
        bank: &mut Bank,
        class: Option<u32>,
        scope: u32,
        size: usize,
    ) -> Option<Term> {
        let grammar = self.grammar;
        let choices = match self.rng.u8(..10) {
            0..5 if class.is_none() && (size > 0 || scope == 0) => {
                grammar.productions(grammar.values)
            }
            5..8 if class.is_none() && size > 0 && !self.redexes.is_empty() => {
                std::slice::from_ref(*self.rng.choice(&self.redexes)?)
            }
            _ => grammar.productions(class),
        };
        // Leaves end a term early, so most of them are put back while there is size to spend.
        let is_leaf = |pattern: &Pattern| pattern.slots.is_empty() || pattern.is_variable();
        let mut tries = (0..3).filter_map(|_| self.rng.choice(choices));
        let pattern = tries.find(|pattern| is_leaf(pattern) == (size == 0));
        let pattern = pattern.or_else(|| self.rng.choice(choices));
        let found = pattern.filter(|pattern| size > 0 || is_leaf(pattern));
        let term = found.and_then(|p| self.instance(bank, p, scope, size.saturating_sub(1), None));
        term.or_else(|| self.fallbacks.get(&(class.into(), scope > 0)).copied())
    }
}
