//! Substitution, matching and replacement. The terms here are small enough to walk as trees.

use crate::bank::{Bank, Head, Term};

/// The arguments to go down by.
pub type Path = Vec<u32>;

impl Bank<'_> {
    /// `term` with each variable replaced by the entry at its index.
    pub fn substitute(&mut self, term: Term, values: &[Term]) -> Term {
        if self.is_closed(term) {
            return term;
        }
        let arguments = self.arguments(term);
        let arguments: Vec<Term> = arguments.iter().map(|&a| self.substitute(a, values)).collect();
        match self.head(term) {
            Head::Variable(variable) => self.apply(values[variable.index as usize], &arguments),
            head => self.make(head, &arguments),
        }
    }

    /// Extends `values` so that `pattern` becomes `term`. An applied variable matches a function
    /// that is applied to the same number of last arguments.
    pub fn matches(&mut self, pattern: Term, term: Term, values: &mut [Option<Term>]) -> bool {
        self.work += 1;
        let (wanted, found) = (self.arguments(pattern), self.arguments(term));
        let Some(own) = found.len().checked_sub(wanted.len()) else { return false };
        let heads_fit = match self.head(pattern) {
            Head::Variable(variable) => {
                let value = if wanted.is_empty() {
                    term
                } else {
                    self.make(self.head(term), &found[..own])
                };
                let is_typed =
                    self.head(value) == Head::Undefined || self.type_of(value) == Some(variable.of);
                is_typed && *values[variable.index as usize].get_or_insert(value) == value
            }
            head => head == self.head(term) && own == 0,
        };
        heads_fit && wanted.iter().zip(&found[own..]).all(|(&p, &t)| self.matches(p, t, values))
    }

    /// Each subterm with its path, outer ones first.
    pub fn subterms(&self, term: Term) -> Vec<(Path, Term)> {
        let (mut found, mut pending) = (Vec::new(), vec![(Path::new(), term)]);
        while let Some((path, term)) = pending.pop() {
            let arguments = self.arguments(term);
            let inner = arguments.iter().enumerate().rev();
            pending
                .extend(inner.map(|(index, &part)| ([&path[..], &[index as u32]].concat(), part)));
            found.push((path, term));
        }
        found
    }

    pub fn contains(&self, term: Term, part: Term) -> bool {
        term == part
            || (self.size(term) > self.size(part)
                && self.arguments(term).iter().any(|&argument| self.contains(argument, part)))
    }

    /// Adds the variables of `term` that are new, from left to right.
    pub fn collect_variables(&mut self, term: Term, found: &mut Vec<Term>) {
        if let head @ Head::Variable(_) = self.head(term) {
            let variable = self.make(head, &[]);
            if !found.contains(&variable) {
                found.push(variable);
            }
        }
        if !self.is_closed(term) {
            self.arguments(term).iter().for_each(|&part| self.collect_variables(part, found));
        }
    }

    pub fn replace_all(&mut self, term: Term, old: Term, new: Term) -> Term {
        if self.size(term) <= self.size(old) {
            return if term == old { new } else { term };
        }
        let arguments = self.arguments(term);
        let arguments: Vec<Term> =
            arguments.iter().map(|&a| self.replace_all(a, old, new)).collect();
        self.make(self.head(term), &arguments)
    }

    pub fn at(&self, term: Term, path: &[u32]) -> Term {
        path.iter().fold(term, |term, &index| self.arguments(term)[index as usize])
    }

    pub fn replace_at(&mut self, term: Term, path: &[u32], new: Term) -> Term {
        let Some((&index, rest)) = path.split_first() else { return new };
        let inner = self.replace_at(self.arguments(term)[index as usize], rest, new);
        self.with_argument(term, index as usize, inner)
    }
}
