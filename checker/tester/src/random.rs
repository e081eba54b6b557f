//! Random closed terms. Uniform ones mostly get stuck at once, so these are assembled from values,
//! left sides of evaluation rules and frames.

use critpair_engine::{Bank, Grammar, Pattern, Rule, RuleSet, Substitution, Term};
use fastrand::Rng;
use rustc_hash::FxHashMap;

pub struct Generator<'a> {
    grammar: &'a Grammar,
    redexes: Vec<Pattern>,
    /// A small member of each class that has one.
    fallbacks: FxHashMap<Option<u32>, Term>,
    rng: Rng,
}

impl<'a> Generator<'a> {
    pub fn new(bank: &mut Bank, grammar: &'a Grammar, evaluation: &RuleSet) -> Self {
        let redexes = evaluation.rules().iter().map(Rule::redex).collect();
        let mut fallbacks = FxHashMap::default();
        loop {
            let known = fallbacks.len();
            for class in [None].into_iter().chain(grammar.all_classes().map(Some)) {
                let mut members = Vec::new();
                for production in grammar.productions(class) {
                    let parts =
                        production.classes.iter().map(|class| fallbacks.get(class).copied());
                    let parts: Option<Substitution> = parts.collect();
                    members.extend(parts.map(|parts| bank.substitute(production.term, &parts)));
                }
                if let Some(&least) = members.iter().min_by_key(|&&term| bank.size(term)) {
                    fallbacks.entry(class).or_insert(least);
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
        let mut term = self.instance(bank, seed, size, None)?;
        while self.rng.u8(..10) < 6 && !bank.is_oversized(term) {
            let beside = self.rng.usize(..=size.min(6));
            term = self.wrap(bank, term, beside)?;
        }
        Some(term)
    }

    /// `inner` in a frame, in a redex or under any symbol.
    fn wrap(&mut self, bank: &mut Bank, inner: Term, size: usize) -> Option<Term> {
        let grammar = self.grammar;
        let outer = match self.rng.u8(..5) {
            0 | 1 if !grammar.frames.is_empty() => {
                let frame = self.rng.choice(&grammar.frames)?;
                return self.instance(bank, &frame.pattern, size, Some((frame.hole, inner)));
            }
            2 | 3 if !self.redexes.is_empty() => self.rng.choice(&self.redexes)?.clone(),
            _ => self.rng.choice(grammar.productions(None))?.clone(),
        };
        let Some((position, part)) = self.rng.choice(bank.positions(outer.term).split_off(1))
        else {
            return Some(inner);
        };
        // Through a metavariable, `inner` reaches all its occurrences.
        let term =
            self.instance(bank, &outer, size, bank.as_meta(part).map(|meta| (meta, inner)))?;
        Some(bank.replace(term, &position, inner))
    }

    fn instance(
        &mut self,
        bank: &mut Bank,
        pattern: &Pattern,
        mut size: usize,
        given: Option<(u32, Term)>,
    ) -> Option<Term> {
        let mut order: Vec<u32> = (0..pattern.classes.len() as u32).collect();
        self.rng.shuffle(&mut order);
        let mut sigma = Substitution::default();
        while let Some(meta) = order.pop() {
            let share = if order.is_empty() { size } else { self.rng.usize(..=size) };
            size -= share;
            let part = match given {
                Some((chosen, term)) if chosen == meta => term,
                _ => self.member(bank, pattern.classes[meta as usize], share)?,
            };
            sigma.bind(meta, part);
        }
        Some(bank.substitute(pattern.term, &sigma))
    }

    fn member(&mut self, bank: &mut Bank, class: Option<u32>, size: usize) -> Option<Term> {
        let grammar = self.grammar;
        let redexes;
        let choices = match self.rng.u8(..10) {
            0..5 if class.is_none() => grammar.productions(grammar.values),
            5..8 if class.is_none() && !self.redexes.is_empty() => {
                redexes = [self.rng.choice(&self.redexes)?.clone()];
                &redexes
            }
            _ => grammar.productions(class),
        };
        // Leaves end a term early, so most of them are put back while there is size to spend.
        let suits = |pattern: &Pattern| pattern.classes.is_empty() == (size == 0);
        let mut tries = (0..3).filter_map(|_| self.rng.choice(choices));
        let pattern = tries.find(|pattern| suits(pattern)).or_else(|| self.rng.choice(choices));
        let found = pattern.filter(|pattern| size > 0 || pattern.classes.is_empty());
        let term = found.and_then(|p| self.instance(bank, p, size.saturating_sub(1), None));
        term.or_else(|| self.fallbacks.get(&class).copied())
    }
}
