//! Loose variables: replacing, shifting and abstracting them (de Bruijn, Indag. Math. 34, 1972).

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use crate::rejection::{Result, all};
use crate::term::{Head, Term, Terms};

/// A term for each of some loose variables.
pub type Assignment = BTreeMap<u32, Term>;

impl Terms<'_> {
    pub fn bound(&self, index: u32) -> Result<Term> {
        self.leaf(Head::Bound(index))
    }

    /// The variables of `count` binders, outermost first, as seen from under `depth` more.
    pub fn variables(&self, count: u32, depth: u32) -> Result<Vec<Term>> {
        (depth..depth + count).rev().map(|index| self.bound(index)).collect()
    }

    /// `term` under `count` binders.
    pub fn bind(&self, term: Term, count: u32) -> Result<Term> {
        (0..count).try_fold(term, |body, _| self.build(Head::Binder, &[body]))
    }

    /// What lies under the binders at the root of `term`.
    pub fn body(&self, term: Term) -> Result<Term> {
        if self.head(term)? == Head::Binder {
            self.body(self.subterm(term, &[0])?.0)
        } else {
            Ok(term)
        }
    }

    /// `term` with `image(i)` for each loose variable i. Nothing in an image is captured.
    pub fn rebind(&self, term: Term, image: &dyn Fn(u32) -> Result<Term>) -> Result<Term> {
        self.map_leaves(term, 0, false, &|head| match head {
            Head::Bound(index) => image(index),
            _ => self.leaf(head),
        })
    }

    /// Replaces each variable that is loose above `depth` binders, and if asked to, each hole.
    fn map_leaves(
        &self,
        term: Term,
        depth: u32,
        holes: bool,
        image: &dyn Fn(Head) -> Result<Term>,
    ) -> Result<Term> {
        if self.scope(term)? <= depth && !(holes && self.has_hole(term)?) {
            return Ok(term);
        }
        match self.open(term)? {
            (Head::Bound(index), _) if index >= depth => {
                self.shift(image(Head::Bound(index - depth))?, depth)
            }
            (Head::Hole, _) => self.shift(image(Head::Hole)?, depth),
            (head, parts) => {
                let parts =
                    parts.iter().map(|&t| self.map_leaves(t, head.under(depth), holes, image));
                self.build(head, &parts.collect::<Result<Vec<_>>>()?)
            }
        }
    }

    /// `term`, moved under `count` binders.
    pub fn shift(&self, term: Term, count: u32) -> Result<Term> {
        if count == 0 { Ok(term) } else { self.rebind(term, &|index| self.bound(index + count)) }
    }

    /// `context` with `filler` in its hole. The context's binders capture nothing.
    pub fn plug(&self, context: Term, filler: Term) -> Result<Term> {
        self.map_leaves(context, 0, true, &|head| match head {
            Head::Hole => Ok(filler),
            _ => self.leaf(head),
        })
    }

    pub fn loose_variables(&self, term: Term) -> Result<BTreeSet<u32>> {
        let found = RefCell::new(BTreeSet::new());
        self.rebind(term, &|index| {
            found.borrow_mut().insert(index);
            self.bound(index)
        })?;
        Ok(found.into_inner())
    }

    /// The body of the function that takes the `parameters` to `term`, which lies under `depth`
    /// binders. Its variables are the parameters, last first, and then those from beyond these
    /// binders. There is none if `term` has another of their variables, or another hole.
    pub fn abstraction(&self, term: Term, parameters: &[Term], depth: u32) -> Result<Option<Term>> {
        let (count, escapes) = (parameters.len() as u32, Cell::new(false));
        let body = self.map_leaves(term, 0, true, &|head| {
            self.spend(parameters.len())?;
            let leaf = self.leaf(head)?;
            match (parameters.iter().rev().position(|&parameter| parameter == leaf), head) {
                (Some(index), _) => self.bound(index as u32),
                (None, Head::Bound(index)) if index >= depth => self.bound(index - depth + count),
                _ => {
                    escapes.set(true);
                    Ok(leaf)
                }
            }
        })?;
        // A binder is part of the symbol above it, and no term by itself.
        Ok((!escapes.get() && self.head(term)? != Head::Binder).then_some(body))
    }

    /// The terms for its loose variables that turn `general` into `term`, if there are such.
    pub fn assignment(&self, general: Term, term: Term) -> Result<Option<Assignment>> {
        let mut found = Assignment::new();
        Ok(self.assign(general, term, 0, &mut found)?.then_some(found))
    }

    fn assign(&self, general: Term, term: Term, depth: u32, rho: &mut Assignment) -> Result<bool> {
        if self.scope(general)? <= depth {
            return Ok(general == term);
        }
        let ((f, gs), (g, ts)) = (self.open(general)?, self.open(term)?);
        if let Head::Bound(index) = f {
            let image = self.abstraction(term, &[], depth)?;
            return Ok(image.is_some_and(|t| *rho.entry(index - depth).or_insert(t) == t));
        }
        let mut pairs = gs.iter().zip(ts.iter());
        let alike = (f, gs.len()) == (g, ts.len());
        Ok(alike && all(&mut pairs, |(&s, &t)| self.assign(s, t, f.under(depth), rho))?)
    }

    /// `term` under `rho`, if that has a term for each of its loose variables.
    pub fn assigned(&self, term: Term, rho: &Assignment) -> Result<Option<Term>> {
        let covered = self.loose_variables(term)?.iter().all(|index| rho.contains_key(index));
        let image = |index: u32| rho.get(&index).map_or_else(|| self.bound(index), |&t| Ok(t));
        covered.then(|| self.rebind(term, &image)).transpose()
    }
}
