//! Substitution for metavariables, and matching of patterns.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Arguments, Bank, Head, Term};

/// A body for each of some metavariables. Its first variables are the metavariable's parameters,
/// last first, and the others are loose in the whole instance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Substitution(SmallVec<[Option<Term>; 8]>);

impl Substitution {
    /// The term for `meta`, if it has one.
    pub fn get(&self, meta: u32) -> Option<Term> {
        self.0.get(meta as usize).copied().flatten()
    }

    /// Makes `term` the one for `meta`.
    pub fn bind(&mut self, meta: u32, term: Term) {
        if self.0.len() <= meta as usize {
            self.0.resize(meta as usize + 1, None);
        }
        self.0[meta as usize] = Some(term);
    }
}

/// Gives the terms to the metavariables 0, 1, and so on.
impl FromIterator<Term> for Substitution {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        Self(terms.into_iter().map(Some).collect())
    }
}

impl Bank {
    /// `term`, which lies under `depth` binders, with each metavariable rebuilt from its index,
    /// its rebuilt arguments and the binders above it.
    pub fn rebuild_metas(
        &mut self,
        term: Term,
        depth: u32,
        image: &mut impl FnMut(&mut Self, u32, Arguments, u32) -> Term,
    ) -> Term {
        if self.is_ground(term) {
            return term;
        }
        let (head, mut arguments) = self.open(term);
        for argument in &mut arguments {
            *argument = self.rebuild_metas(*argument, head.under(depth), image);
        }
        match head {
            Head::Meta(meta) => image(self, meta, arguments, depth),
            _ => self.build(head, &arguments),
        }
    }

    /// `body` applied to `arguments`, under `depth` binders of the pattern that they come from.
    pub(crate) fn apply(&mut self, body: Term, arguments: &[Term], depth: u32) -> Term {
        let in_order = arguments.iter().rev().map(|&argument| self.head(argument));
        if self.scope(body) == 0 || in_order.eq((0..depth).map(Head::Bound)) {
            return body;
        }
        let mut image = |bank: &mut Self, index: u32| {
            let argument = arguments.iter().nth_back(index as usize).copied();
            Some(argument.unwrap_or_else(|| bank.bound(index - arguments.len() as u32 + depth)))
        };
        self.rebind(body, 0, None, &mut image).unwrap_or(body)
    }

    /// `term` with each metavariable replaced by its body, if it has one.
    pub fn map(
        &mut self,
        term: Term,
        body: &mut impl FnMut(&mut Self, u32) -> Option<Term>,
    ) -> Term {
        self.map_under(term, 0, body)
    }

    pub(crate) fn map_under(
        &mut self,
        term: Term,
        depth: u32,
        body: &mut impl FnMut(&mut Self, u32) -> Option<Term>,
    ) -> Term {
        self.rebuild_metas(
            term,
            depth,
            &mut |bank, meta, arguments, depth| match body(bank, meta) {
                Some(body) => bank.apply(body, &arguments, depth),
                None => bank.build(Head::Meta(meta), &arguments),
            },
        )
    }

    /// The instance of `term` under `sigma`. Only one of the two may have loose variables.
    pub fn substitute(&mut self, term: Term, sigma: &Substitution) -> Term {
        self.map(term, &mut |_, meta| sigma.get(meta))
    }

    /// `term` with another index for each metavariable.
    pub fn renumber(&mut self, term: Term, index: impl Fn(u32) -> u32) -> Term {
        self.rebuild_metas(term, 0, &mut |bank, meta, arguments, _| {
            bank.build(Head::Meta(index(meta)), &arguments)
        })
    }

    /// `term` with `offset` added to the index of each metavariable.
    pub fn shift(&mut self, term: Term, offset: u32) -> Term {
        self.lift(term, 0, offset, 0)
    }

    /// The same, where each metavariable also takes the variables of `count` binders. They lie
    /// around `depth` others, which hold the loose variables of `term`.
    pub fn lift(&mut self, term: Term, depth: u32, offset: u32, count: u32) -> Term {
        self.rebuild_metas(term, depth, &mut |bank, meta, own, depth| {
            let outer = (depth..depth + count).rev().map(|index| bank.bound(index));
            let arguments: Arguments = outer.chain(own).collect();
            bank.build(Head::Meta(meta + offset), &arguments)
        })
    }

    /// The function that numbers these metavariables from 0, and leaves the others.
    pub fn numbering(metas: &[u32]) -> impl Fn(u32) -> u32 + use<> {
        let indices: FxHashMap<u32, u32> = metas.iter().copied().zip(0..).collect();
        move |meta| indices.get(&meta).copied().unwrap_or(meta)
    }

    /// Whether each metavariable of `term` takes distinct variables.
    pub fn is_pattern(&self, term: Term) -> bool {
        let mut metas = self.subterms(term).filter(|&part| self.as_meta(part).is_some());
        metas.all(|meta| self.are_parameters(self.arguments(meta)))
    }

    /// The substitution that turns `pattern` into `term`, if there is one.
    pub fn matcher(&mut self, pattern: Term, term: Term) -> Option<Substitution> {
        let mut sigma = Substitution::default();
        self.extend_match(pattern, term, 0, &mut sigma).then_some(sigma)
    }

    /// Extends `sigma` so that it turns `pattern` into `term`, up to the names of variables. Both
    /// lie under `depth` binders. On failure `sigma` is spoilt.
    pub fn extend_match(
        &mut self,
        pattern: Term,
        term: Term,
        depth: u32,
        sigma: &mut Substitution,
    ) -> bool {
        self.budget.spend(1);
        match self.head(pattern) {
            _ if self.is_ground(pattern) && !self.has_names(pattern) && !self.has_names(term) => {
                pattern == term
            }
            Head::Meta(meta) => {
                let plain = self.is_first_order(pattern) && self.is_first_order(term);
                let (_, parameters) = self.open(pattern);
                let body =
                    if plain { Some(term) } else { self.abstraction(term, &parameters, depth) };
                match (body, sigma.get(meta)) {
                    (Some(body), Some(bound)) => self.erase(body) == self.erase(bound),
                    (Some(body), None) => {
                        sigma.bind(meta, body);
                        true
                    }
                    (None, _) => false,
                }
            }
            head => {
                head.erased() == self.head(term).erased()
                    && (0..self.arguments(pattern).len()).all(|index| {
                        let [p, t] = [pattern, term].map(|whole| self.arguments(whole)[index]);
                        self.extend_match(p, t, head.under(depth), sigma)
                    })
            }
        }
    }
}
