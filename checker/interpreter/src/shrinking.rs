//! Simpler terms to try in place of one that fails.
//!
//! Each candidate is smaller, or has a simpler symbol or leaf in one place, or comes from one of
//! the user's shrink rules. Those that leave the tested class are dropped later.

use std::collections::VecDeque;

use critpair_forks::Reducts;
use rustc_hash::FxHashSet;

use crate::rewriting::Rewriter;
use crate::store::{Head, Term};

/// Beyond this many candidates, deeper parts of a term wait until it has shrunk.
const CANDIDATES: usize = 4_000;
/// A part is replaced by up to this many of its own parts, the outermost first.
const HOISTED: usize = 24;
/// A user's rule, or the calculus, contributes up to this many results at one place.
const RESULTS: usize = 16;

/// A subterm, with the way to it and the number of binders over it.
#[derive(Clone)]
struct Part {
    term: Term,
    path: Vec<usize>,
    depth: u32,
}

pub struct Shrinker<'s, 'a> {
    pub rewriter: &'s mut Rewriter<'a>,
    /// Some of the smallest closed terms of each sort, in order.
    pub atoms: Vec<Term>,
}

impl Shrinker<'_, '_> {
    /// The candidates, the smallest first and the user's last.
    pub fn candidates(&mut self, whole: Term) -> Vec<Term> {
        let (parts, mut found) = (self.parts(whole, usize::MAX), Vec::new());
        for part in &parts {
            let repeats = parts.iter().filter(|other| other.term == part.term).count() > 1;
            for simpler in self.simpler(part) {
                found.push(self.replace(whole, &part.path, simpler));
                // A rule with a repeated metavariable needs the copies to stay equal.
                found.extend(repeats.then(|| self.replace_all(whole, part.term, simpler)));
            }
            if found.len() > CANDIDATES {
                break;
            }
        }
        let steps = self.rewriter.steps(whole).map_or(0, |steps| steps.count().min(RESULTS));
        for index in 0..steps {
            let reduct = self.rewriter.step(whole, index as u32).result;
            found.extend((self.size(reduct) < self.size(whole)).then_some(reduct));
        }
        found.sort_by_key(|&term| self.size(term));
        for rule in &self.rewriter.tables.calculus.shrinks {
            for part in &parts {
                for result in self.rewriter.results(rule, part.term, RESULTS) {
                    found.push(self.replace(whole, &part.path, result));
                }
            }
        }
        let mut seen = FxHashSet::from_iter([whole]);
        found.retain(|&term| seen.insert(term));
        found
    }

    fn size(&self, term: Term) -> u16 {
        self.rewriter.store[term].size
    }

    /// Up to `limit` subterms, breadth first.
    fn parts(&self, term: Term, limit: usize) -> Vec<Part> {
        let mut pending = VecDeque::from([Part { term, path: Vec::new(), depth: 0 }]);
        let mut parts = Vec::new();
        while let Some(part) = pending.pop_front().filter(|_| parts.len() < limit) {
            let Rewriter { store, tables, .. } = &*self.rewriter;
            for (index, &term) in store.arguments(part.term).iter().enumerate() {
                let depth = part.depth + tables.binders(store[part.term].kind, index);
                pending.push_back(Part { term, path: [&part.path[..], &[index]].concat(), depth });
            }
            parts.push(part);
        }
        parts
    }

    /// What may take the place of `part`.
    fn simpler(&mut self, part: &Part) -> Vec<Term> {
        let mut leaves: Vec<Term> =
            (0..part.depth.min(4)).map(|i| self.rewriter.bound(i)).collect();
        leaves.extend(&self.atoms);
        let mut found = Vec::new();
        for inner in self.parts(part.term, HOISTED).iter().skip(1) {
            // A variable that loses its binder becomes another one, or a small term.
            let loses = self.rewriter.store[inner.term].loose.trailing_zeros() < inner.depth;
            for &stand_in in leaves.iter().take(if loses { 6 } else { 0 }) {
                found.push(self.hoist(inner, stand_in));
            }
            found.extend((!loses).then(|| self.hoist(inner, inner.term)));
        }
        let own = leaves.iter().position(|&leaf| leaf == part.term).unwrap_or(leaves.len());
        found.extend(&leaves[..own]);
        found.retain(|&term| self.size(term) <= self.size(part.term));
        match self.rewriter.store[part.term].head() {
            Head::Integer(value) if value != 0 => {
                found.extend([value / 2, value - value.signum()].map(|k| self.rewriter.integer(k)));
            }
            Head::Symbol(symbol) => self.variants(symbol, part.term, &mut found),
            _ => {}
        }
        found
    }

    /// The part, moved out from under its binders.
    fn hoist(&mut self, part: &Part, stand_in: Term) -> Term {
        self.rewriter.map_variables(part.term, 0, &mut |rewriter, head, depth| match head {
            Head::Bound(index) if index < part.depth => rewriter.shift(stand_in, depth),
            Head::Bound(index) => rewriter.bound(index - part.depth + depth),
            _ => rewriter.variable(head, depth),
        })
    }

    /// A list without one element, or the same arguments under an earlier symbol.
    fn variants(&mut self, symbol: u32, term: Term, found: &mut Vec<Term>) {
        let symbols = &self.rewriter.tables.calculus.symbols;
        let (binders, arguments) =
            (&symbols[symbol as usize].binders, self.rewriter.store.arguments(term).to_vec());
        if binders.is_none() {
            for gap in 0..arguments.len() {
                let shorter = [&arguments[..gap], &arguments[gap + 1..]].concat();
                found.push(self.rewriter.apply(symbol, &shorter));
            }
        } else if !arguments.is_empty() {
            let alike = (0..symbol).filter(|&other| symbols[other as usize].binders == *binders);
            found.extend(alike.take(4).map(|other| self.rewriter.apply(other, &arguments)));
        }
    }

    fn replace(&mut self, term: Term, path: &[usize], new: Term) -> Term {
        let [index, inner @ ..] = path else { return new };
        let argument = self.replace(self.rewriter.store.argument(term, *index), inner, new);
        self.rewriter.with_argument(term, *index, argument)
    }

    fn replace_all(&mut self, term: Term, old: Term, new: Term) -> Term {
        fn inside(rewriter: &mut Rewriter, term: Term, old: Term, new: Term) -> Term {
            if rewriter.store[term].size <= rewriter.store[old].size {
                return if term == old { new } else { term };
            }
            rewriter.map_arguments(term, |rewriter, _, argument, _| {
                inside(rewriter, argument, old, new)
            })
        }
        inside(self.rewriter, term, old, new)
    }
}
