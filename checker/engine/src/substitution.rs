//! First-order substitution and matching.

use smallvec::SmallVec;

use crate::{Bank, Head, Term};

/// A term for each of some metavariables.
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
    /// `term` with each metavariable replaced by its image, if it has one.
    pub fn map(
        &mut self,
        term: Term,
        image: &mut impl FnMut(&mut Self, u32) -> Option<Term>,
    ) -> Term {
        if self.is_ground(term) {
            return term;
        }
        let (head, mut arguments) = self.open(term);
        if let Head::Meta(meta) = head {
            return image(self, meta).unwrap_or(term);
        }
        for argument in &mut arguments {
            *argument = self.map(*argument, image);
        }
        self.build(head, &arguments)
    }

    /// The instance of `term` under `sigma`.
    pub fn substitute(&mut self, term: Term, sigma: &Substitution) -> Term {
        self.map(term, &mut |_, meta| sigma.get(meta))
    }

    /// `term` with `offset` added to the index of each metavariable.
    pub fn shift(&mut self, term: Term, offset: u32) -> Term {
        self.map(term, &mut |bank, meta| Some(bank.meta(meta + offset)))
    }

    /// The substitution that numbers these metavariables from 0.
    pub fn renumbering(&mut self, metas: &[u32]) -> Substitution {
        let mut sigma = Substitution::default();
        for (index, &meta) in (0..).zip(metas) {
            sigma.bind(meta, self.meta(index));
        }
        sigma
    }

    /// The substitution that turns `pattern` into `term`, if there is one.
    pub fn matcher(&self, pattern: Term, term: Term) -> Option<Substitution> {
        let mut sigma = Substitution::default();
        self.extend_match(pattern, term, &mut sigma).then_some(sigma)
    }

    /// Extends `sigma` so that it turns `pattern` into `term`. On failure `sigma` is spoilt.
    pub fn extend_match(&self, pattern: Term, term: Term, sigma: &mut Substitution) -> bool {
        self.budget.spend(1);
        match self.head(pattern) {
            _ if self.is_ground(pattern) => pattern == term,
            Head::Meta(meta) => match sigma.get(meta) {
                Some(bound) => bound == term,
                None => {
                    sigma.bind(meta, term);
                    true
                }
            },
            head => {
                let mut pairs = self.arguments(pattern).iter().zip(self.arguments(term));
                head == self.head(term) && pairs.all(|(&p, &t)| self.extend_match(p, t, sigma))
            }
        }
    }
}
