//! Substitution for metavariables, and matching.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use crate::rejection::{Result, all, nth};
use crate::term::{Head, Term, Terms};

/// A metavariable's index and its number of arguments.
pub type Meta = (usize, usize);

/// A body for each of some metavariables. Its first variables are the parameters, last first.
/// The others are loose in the whole instance.
pub type Substitution = BTreeMap<Meta, Term>;

/// Gets a metavariable's index, its mapped arguments and the number of binders above it.
type Image<'a> = dyn Fn(usize, &[Term], u32) -> Result<Term> + 'a;

/// A match under way.
#[derive(Clone, Default)]
pub struct Match {
    pub sigma: Substitution,
    /// Patterns that determine nothing, each with its term and the number of binders above both.
    pub deferred: Vec<(Term, Term, u32)>,
}

impl Terms<'_> {
    /// `term`, which lies under `depth` binders, with each metavariable mapped, innermost first.
    pub fn map(&self, term: Term, depth: u32, image: &Image) -> Result<Term> {
        let (head, arguments) = self.open(term)?;
        let mapped = arguments.iter().map(|&argument| self.map(argument, head.under(depth), image));
        let mapped: Vec<Term> = mapped.collect::<Result<_>>()?;
        match head {
            Head::Meta(index) => image(index, &mapped, depth),
            _ => self.build(head, &mapped),
        }
    }

    /// The instance of `term`, which lies under `depth` binders, and whether `sigma` has a body
    /// for each of its metavariables.
    pub fn instance(&self, term: Term, depth: u32, sigma: &Substitution) -> Result<(Term, bool)> {
        let complete = Cell::new(true);
        let instance = self.map(term, depth, &|index, arguments, depth| {
            let Some(&body) = sigma.get(&(index, arguments.len())) else {
                complete.set(false);
                return self.build(Head::Meta(index), arguments);
            };
            let count = arguments.len() as u32;
            self.rebind(body, &|variable| match count.checked_sub(variable + 1) {
                Some(place) => nth(arguments, place, "argument").copied(),
                None => self.bound(variable - count + depth),
            })
        })?;
        Ok((instance, complete.get()))
    }

    /// The instance of `term`. Either it or the instance's other parts have no loose variable.
    pub fn substitute(&self, term: Term, sigma: &Substitution) -> Result<Term> {
        Ok(self.instance(term, 0, sigma)?.0)
    }

    /// Each occurrence of a metavariable in `term`, with its arguments.
    pub fn occurrences(&self, term: Term) -> Result<Vec<(usize, Vec<Term>)>> {
        let found = RefCell::new(Vec::new());
        self.map(term, 0, &|index, arguments, _| {
            found.borrow_mut().push((index, arguments.to_vec()));
            self.build(Head::Meta(index), arguments)
        })?;
        Ok(found.into_inner())
    }

    /// How often each metavariable of `term` occurs in it.
    pub fn counts(&self, term: Term) -> Result<BTreeMap<Meta, usize>> {
        let mut counts = BTreeMap::new();
        for (index, arguments) in self.occurrences(term)? {
            *counts.entry((index, arguments.len())).or_default() += 1;
        }
        Ok(counts)
    }

    pub fn is_linear(&self, term: Term) -> Result<bool> {
        Ok(self.counts(term)?.values().all(|&count| count == 1))
    }

    /// Whether the `arguments` are distinct variables or holes, as in a pattern.
    pub fn are_parameters(&self, arguments: &[Term]) -> Result<bool> {
        let distinct = arguments.iter().collect::<BTreeSet<_>>().len() == arguments.len();
        let is_variable =
            |&term: &Term| Ok(matches!(self.head(term)?, Head::Bound(_) | Head::Hole));
        Ok(distinct && all(arguments, is_variable)?)
    }

    /// Extends `found` toward turning `pattern` into `term`, and says whether that may succeed.
    /// Both lie under `depth` binders, which hold all loose variables of `pattern`.
    pub fn extend(&self, found: &mut Match, pattern: Term, term: Term, depth: u32) -> Result<bool> {
        let ((f, ps), (g, ts)) = (self.open(pattern)?, self.open(term)?);
        match (f, g) {
            (Head::Meta(x), _)
                if !found.sigma.contains_key(&(x, ps.len())) && self.are_parameters(&ps)? =>
            {
                let body = self.abstraction(term, &ps, depth)?;
                found.sigma.extend(body.map(|body| ((x, ps.len()), body)));
                return Ok(body.is_some());
            }
            // A filled context may equal any pattern, by an assumption.
            (Head::Meta(_), _) => found.deferred.push((pattern, term, depth)),
            (_, Head::Meta(_)) if !ts.is_empty() => found.deferred.push((pattern, term, depth)),
            _ => {
                let pairs = ps.iter().zip(ts.iter());
                return Ok(
                    f == g && all(pairs, |(&p, &t)| self.extend(found, p, t, f.under(depth)))?
                );
            }
        }
        Ok(true)
    }

    /// The start of a match of each pattern with the term beside it.
    pub fn start_match(&self, pairs: &[(Term, Term)]) -> Result<Option<Match>> {
        let mut found = Match::default();
        Ok(all(pairs, |&(p, t)| self.extend(&mut found, p, t, 0))?.then_some(found))
    }

    /// Whether each deferred pattern has become a term that is `equal` to its own.
    pub fn confirm(
        &self,
        found: &Match,
        equal: impl Fn(Term, Term) -> Result<bool>,
    ) -> Result<bool> {
        all(&found.deferred, |&(pattern, term, depth)| {
            let (instance, complete) = self.instance(pattern, depth, &found.sigma)?;
            Ok(complete && equal(instance, term)?)
        })
    }

    /// Whether one substitution turns each pattern into the term beside it.
    pub fn matches(&self, pairs: &[(Term, Term)]) -> Result<bool> {
        self.start_match(pairs)?.map_or(Ok(false), |found| self.confirm(&found, |s, t| Ok(s == t)))
    }
}

pub fn side_by_side(left: &[Term], right: &[Term]) -> Vec<(Term, Term)> {
    left.iter().copied().zip(right.iter().copied()).collect()
}
