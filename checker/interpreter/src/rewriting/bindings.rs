//! The state of a match, which backtracking cuts back to a mark.

use critpair_calculus::{Clause, Schema};

use super::scopes::{Binder, Identity, ROOT, Scope};
use crate::store::Term;

/// An index into the `links`.
pub type Trail = u32;
/// The trail of a place that is in no context.
pub const UNTRACKED: Trail = u32::MAX;
/// The trail at the root of a context.
pub const START: Trail = u32::MAX - 1;

/// A part of the redex.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub term: Term,
    pub scope: Scope,
    /// The way to it from the root of the context that is being matched.
    pub trail: Trail,
}

/// One step down a context: into the argument `index` of `from`.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: Place,
    pub index: u32,
}

/// What a metavariable stands for.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Unbound,
    /// A term. The variable of a binder is index 0, in the scope that it opens.
    Term(Term, Scope),
    /// The way to the hole, and the scope there.
    Context(Trail, Scope),
    /// The slot of the first element, and the number of elements.
    Sequence(u32, u32),
}

/// A part of the pattern that may match in several ways. These wait until the rest has matched.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub schema: &'a Schema,
    pub place: Place,
    /// The index in the enclosing run.
    pub index: i64,
}

/// The clause that is being matched. One match may start another, to find a class or a frame.
#[derive(Clone, Copy)]
pub struct Activation<'a> {
    pub clause: Option<&'a Clause>,
    /// The slot of its first metavariable.
    pub base: usize,
    pub redex: Term,
    /// Where the hole of a frame has matched.
    pub hole: Option<Place>,
}

#[derive(Clone)]
pub struct Bindings<'a> {
    pub active: Activation<'a>,
    pub slots: Vec<Value>,
    assigned: Vec<usize>,
    pub binders: Vec<Binder>,
    pub links: Vec<Link>,
    pub choices: Vec<Choice<'a>>,
    /// The variables that the current right side has taken out of their binders.
    pub escapes: Vec<Identity>,
}

#[derive(Clone, Copy)]
pub struct Mark([usize; 5]);

impl Place {
    pub fn root(term: Term) -> Self {
        Self { term, scope: ROOT, trail: UNTRACKED }
    }
}

impl Bindings<'_> {
    pub fn new() -> Self {
        let (slots, assigned, links, choices, escapes) = Default::default();
        let active = Activation { clause: None, base: 0, redex: Term(0), hole: None };
        Self { active, slots, assigned, binders: vec![Binder::ROOT], links, choices, escapes }
    }

    pub fn slot(&self, meta: u32) -> usize {
        self.active.base + meta as usize
    }

    pub fn value(&self, meta: u32) -> Value {
        self.slots[self.slot(meta)]
    }

    pub fn assign(&mut self, slot: usize, value: Value) {
        self.slots[slot] = value;
        self.assigned.push(slot);
    }

    /// Adds `count` unbound slots, and returns the first.
    pub fn allocate(&mut self, count: usize) -> usize {
        let first = self.slots.len();
        self.slots.resize(first + count, Value::Unbound);
        first
    }

    pub fn mark(&self) -> Mark {
        let Self { slots, assigned, binders, links, choices, .. } = self;
        Mark([slots.len(), assigned.len(), binders.len(), links.len(), choices.len()])
    }

    pub fn undo(&mut self, Mark([slots, assigned, binders, links, choices]): Mark) {
        for &slot in &self.assigned[assigned..] {
            self.slots[slot] = Value::Unbound;
        }
        self.assigned.truncate(assigned);
        self.slots.truncate(slots);
        self.binders.truncate(binders);
        self.links.truncate(links);
        self.choices.truncate(choices);
    }
}
