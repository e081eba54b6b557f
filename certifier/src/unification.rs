//! Substitution, matching and unification (Robinson, J. ACM 12(1), 1965).

use std::collections::BTreeMap;

use critpair_certs::limits;

use crate::rejection::Result;
use crate::term::{Head, Term, Terms};

/// Maps variables, by their indices, to terms. All are replaced at once.
pub type Substitution = BTreeMap<usize, Term>;

impl Terms<'_> {
    /// `term` with `image(x)` in place of each variable x.
    pub fn map(&self, term: Term, image: &dyn Fn(usize) -> Result<Term>) -> Result<Term> {
        match self.open(term)? {
            (Head::Variable(index), _) => image(index),
            (head, arguments) => {
                let mapped = arguments.iter().map(|&argument| self.map(argument, image));
                self.build(head, &mapped.collect::<Result<Vec<_>>>()?)
            }
        }
    }

    pub fn substitute(&self, term: Term, sigma: &Substitution) -> Result<Term> {
        self.map(term, &|index| sigma.get(&index).map_or_else(|| self.variable(index), |&t| Ok(t)))
    }

    /// A copy of a certificate's term that shares no variable with any term of the certificate.
    pub fn rename_apart(&self, term: Term) -> Result<Term> {
        self.map(term, &|index| self.variable(index + limits::METAS as usize))
    }

    /// The substitution that turns each pattern into the term beside it, if there is one.
    pub fn matcher(&self, pairs: &[(Term, Term)]) -> Result<Option<Substitution>> {
        let (mut pending, mut sigma) = (pairs.to_vec(), Substitution::new());
        while let Some((pattern, term)) = pending.pop() {
            match (self.open(pattern)?, self.open(term)?) {
                ((Head::Variable(x), _), _) if *sigma.entry(x).or_insert(term) == term => {}
                ((Head::Variable(_), _), _) => return Ok(None),
                ((f, ps), (g, ts)) if f == g => pending.extend(side_by_side(&ps, &ts)),
                _ => return Ok(None),
            }
        }
        Ok(Some(sigma))
    }

    /// A most general unifier of all the pairs, if there is one.
    pub fn unifier(&self, pairs: &[(Term, Term)]) -> Result<Option<Substitution>> {
        // Invariant: no variable that `sigma` maps occurs in any of its images.
        let (mut pending, mut sigma) = (pairs.to_vec(), Substitution::new());
        while let Some((s, t)) = pending.pop() {
            let (s, t) = (self.resolve(s, &sigma)?, self.resolve(t, &sigma)?);
            let (x, other) = match (self.open(s)?, self.open(t)?) {
                _ if s == t => continue,
                ((Head::Variable(x), _), _) => (x, t),
                (_, (Head::Variable(x), _)) => (x, s),
                ((f, ss), (g, ts)) if f == g => {
                    pending.extend(side_by_side(&ss, &ts));
                    continue;
                }
                _ => return Ok(None),
            };
            let other = self.substitute(other, &sigma)?;
            if self.contains(other, self.variable(x)?)? {
                return Ok(None);
            }
            let binding = Substitution::from([(x, other)]);
            for image in sigma.values_mut() {
                *image = self.substitute(*image, &binding)?;
            }
            sigma.insert(x, other);
        }
        Ok(Some(sigma))
    }

    fn resolve(&self, term: Term, sigma: &Substitution) -> Result<Term> {
        Ok(match self.open(term)?.0 {
            Head::Variable(x) => sigma.get(&x).copied().unwrap_or(term),
            _ => term,
        })
    }
}

pub fn side_by_side(left: &[Term], right: &[Term]) -> impl Iterator<Item = (Term, Term)> {
    left.iter().copied().zip(right.iter().copied())
}
