//! The binders inside a redex, and moving a term from under some of them to under others.

use critpair_calculus::Schema;
use smallvec::{SmallVec, smallvec};

use super::Rewriter;
use super::bindings::{Bindings, Value};
use crate::store::{Head, Term};

/// The binders between the redex and a part of it, as the index of the innermost.
pub type Scope = u32;
/// No binders.
pub const ROOT: Scope = 0;

#[derive(Clone, Copy)]
pub struct Binder {
    pub outer: Scope,
    pub depth: u32,
    /// The binder at which its variable was first seen. Two binders of `x` in a rule share it.
    pub original: Scope,
}

impl Binder {
    pub const ROOT: Self = Self { outer: ROOT, depth: 0, original: ROOT };
}

/// Which variable is meant, wherever it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// One that is bound inside the redex, by this original binder.
    Inner(Scope),
    /// One that is loose or free in the redex.
    Outer(Head),
}

/// Where a term goes, and what is substituted in it on the way.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub to: Scope,
    pub substitution: &'a [(u32, Schema)],
    /// The index in the enclosing run.
    pub index: i64,
}

impl Bindings<'_> {
    /// Opens a binder of the variable `original`, or else of a new one.
    pub fn enter(&mut self, outer: Scope, original: Option<Scope>) -> Scope {
        // Where a binder stays in place, so can all that is under it.
        if let Some(same) = original.filter(|&same| self.binders[same as usize].outer == outer) {
            return same;
        }
        let (scope, depth) = (self.binders.len() as Scope, self.binders[outer as usize].depth + 1);
        self.binders.push(Binder { outer, depth, original: original.unwrap_or(scope) });
        scope
    }

    /// Opens a binder of the metavariable `variable`.
    pub fn enter_named(&mut self, outer: Scope, variable: u32, index_zero: Term) -> Scope {
        if let Value::Term(_, first) = self.value(variable) {
            return self.enter(outer, Some(self.binders[first as usize].original));
        }
        let scope = self.enter(outer, None);
        self.assign(self.slot(variable), Value::Term(index_zero, scope));
        scope
    }

    /// The original binders of `scope`, innermost first.
    pub fn originals(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        let outwards = |binder: &&Binder| Some(&self.binders[binder.outer as usize]);
        let binders = std::iter::successors(Some(&self.binders[scope as usize]), outwards);
        binders.take_while(|binder| binder.depth > 0).map(|binder| binder.original)
    }

    pub fn identity(&self, variable: Head, scope: Scope) -> Identity {
        let Head::Bound(index) = variable else { return Identity::Outer(variable) };
        match index.checked_sub(self.binders[scope as usize].depth) {
            Some(outer) => Identity::Outer(Head::Bound(outer)),
            None => Identity::Inner(self.originals(scope).nth(index as usize).unwrap_or(ROOT)),
        }
    }

    /// How the variable is written in `scope`, unless it is not bound there.
    pub fn spelling(&self, identity: Identity, scope: Scope) -> Option<Head> {
        match identity {
            Identity::Inner(binder) => {
                let index = self.originals(scope).position(|original| original == binder)?;
                Some(Head::Bound(index as u32))
            }
            Identity::Outer(Head::Bound(index)) => {
                Some(Head::Bound(index + self.binders[scope as usize].depth))
            }
            Identity::Outer(free) => Some(free),
        }
    }
}

impl<'a> Rewriter<'a> {
    /// The variable that the metavariable `meta` stands for.
    pub(super) fn identity_of(&self, meta: u32) -> Identity {
        let Value::Term(term, scope) = self.bindings.value(meta) else {
            unreachable!("a variable is matched before it is used")
        };
        self.bindings.identity(self.store[term].head(), scope)
    }

    /// Whether the variable is free in `term`, which lies `depth` binders below `scope`.
    pub(super) fn occurs(&self, variable: Identity, term: Term, scope: Scope, depth: u32) -> bool {
        match self.bindings.spelling(variable, scope) {
            None => false,
            Some(Head::Bound(index)) => self.mentions(term, index + depth),
            Some(head) => {
                let mut found = Vec::new();
                self.variables(term, depth, &mut found);
                found.contains(&head)
            }
        }
    }

    /// Moves `term`, which lies `depth` binders below `from`, to as many below its destination.
    pub(super) fn carry(&mut self, term: Term, from: Scope, depth: u32, way: Move<'a>) -> Term {
        let Move { to, substitution, index } = way;
        let replaces =
            |(meta, _): &(u32, Schema)| self.occurs(self.identity_of(*meta), term, from, depth);
        if (from == to || self.store[term].loose == 0) && !substitution.iter().any(replaces) {
            return term;
        }
        let mut built: SmallVec<[Option<Term>; 2]> = smallvec![None; substitution.len()];
        self.map_variables(term, depth, &mut |this, head, depth| {
            let identity = this.bindings.identity(head, from);
            match substitution.iter().position(|(meta, _)| this.identity_of(*meta) == identity) {
                Some(at) => {
                    let replacement = *built[at]
                        .get_or_insert_with(|| this.build(&substitution[at].1, to, index));
                    this.shift(replacement, depth)
                }
                None => {
                    let head = this.bindings.spelling(identity, to);
                    let head = head.unwrap_or_else(|| this.escaped(identity));
                    this.variable(head, depth)
                }
            }
        })
    }

    /// On paper, a variable that a rule takes out of its binder is free from then on. It could
    /// have had any name that is not free in the redex, and gets the first that is left.
    fn escaped(&mut self, identity: Identity) -> Head {
        let (mut taken, escapes) = (Vec::new(), &mut self.bindings.escapes);
        if !escapes.contains(&identity) {
            escapes.push(identity);
        }
        let earlier = escapes.iter().take_while(|&&other| other != identity).count();
        self.variables(self.bindings.active.redex, 0, &mut taken);
        let mut unused =
            (self.tables.free_variables..).map(Head::Free).filter(|name| !taken.contains(name));
        unused.nth(earlier).unwrap_or(Head::Free(0))
    }

    /// Whether two parts of the redex are the same term.
    pub(super) fn same(&mut self, (one, from): (Term, Scope), (other, to): (Term, Scope)) -> bool {
        if from == to || self.store[one].loose == 0 || self.store[other].loose == 0 {
            return one == other;
        } else if self.store[one].size != self.store[other].size {
            return false;
        }
        let mut visible = true;
        let moved = self.map_variables(one, 0, &mut |this, head, depth| {
            let there = this.bindings.spelling(this.bindings.identity(head, from), to);
            visible &= there.is_some();
            this.variable(there.unwrap_or(head), depth)
        });
        visible && moved == other
    }
}
