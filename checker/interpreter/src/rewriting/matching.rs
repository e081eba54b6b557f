//! All the ways in which a clause matches a term.
//!
//! The part of a pattern that can match in only one way goes first. Contexts, chains and lists with
//! several runs wait as choices, and are then tried in turn, with backtracking.

use std::ops::ControlFlow::{self, Break, Continue};

use critpair_calculus::{Clause, Run, Schema, Sort};
use smallvec::SmallVec;

use super::bindings::{Activation, Choice, Link, Place, UNTRACKED, Value};
use super::{Rewriter, mask};
use crate::store::{Head, SYMBOLS, Term};

/// The alternatives that may be tried at one term. Matching can take exponential time.
pub const WORK: u32 = 200_000;

/// Is called on each match, with the metavariables bound, and says whether to stop.
pub type Receiver<'r, 'a> = &'r mut dyn FnMut(&mut Rewriter<'a>) -> ControlFlow<()>;

/// What remains of a match.
#[derive(Clone, Copy)]
pub struct Rest<'a> {
    /// The first choice that has not been made.
    pub choice: usize,
    pub conditions: &'a [critpair_calculus::Condition],
}

type Operands = SmallVec<[Place; 8]>;

impl<'a> Rewriter<'a> {
    /// Whether the clause matches, or `None` if that took too much work.
    pub(super) fn matches(&mut self, clause: &'a Clause, term: Term) -> Option<bool> {
        let (outer, mut found) = (std::mem::replace(&mut self.work, WORK), false);
        let _ = self.each_match(clause, Place::root(term), &mut |_| {
            found = true;
            Break(())
        });
        (std::mem::replace(&mut self.work, outer) > 0).then_some(found)
    }

    pub(super) fn each_match(
        &mut self,
        clause: &'a Clause,
        place: Place,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let (mark, choice) = (self.bindings.mark(), self.bindings.choices.len());
        let base = self.bindings.allocate(clause.metas.len());
        let inner = Activation { clause: Some(clause), base, redex: place.term, hole: None };
        let outer = std::mem::replace(&mut self.bindings.active, inner);
        let flow = match self.bind(&clause.pattern, place, 0) {
            true => self.solve(Rest { choice, conditions: &clause.conditions }, receiver),
            false => Continue(()),
        };
        self.bindings.active = outer;
        self.bindings.undo(mark);
        flow
    }

    /// Makes the remaining choices, and then checks the remaining conditions.
    pub(super) fn solve(&mut self, rest: Rest<'a>, receiver: Receiver<'_, 'a>) -> ControlFlow<()> {
        let Some(&choice) = self.bindings.choices.get(rest.choice) else {
            return match rest.conditions {
                [] => receiver(self),
                [first, conditions @ ..] => {
                    self.check(first, Rest { conditions, ..rest }, receiver)
                }
            };
        };
        let rest = Rest { choice: rest.choice + 1, ..rest };
        match choice.schema {
            Schema::Fill(..) => self.each_hole(choice, rest, receiver),
            Schema::Chain(symbol, items) => self.each_chain(*symbol, items, choice, rest, receiver),
            Schema::Apply(_, items) => {
                let operands = self.operands_of(choice.place);
                self.each_split(items, &operands, choice.index, rest, receiver)
            }
            _ => unreachable!("nothing else is a choice"),
        }
    }

    /// Spends one unit of work.
    pub(super) fn spend(&mut self) -> ControlFlow<()> {
        self.work = self.work.saturating_sub(1);
        if self.work == 0 { Break(()) } else { Continue(()) }
    }

    pub(super) fn sort_of(&self, meta: u32) -> Sort {
        self.bindings.active.clause.map_or(Sort::Terms, |clause| clause.metas[meta as usize].sort)
    }

    /// Matches all of `schema` but its choices. What it binds stays bound, also on failure.
    pub(super) fn bind(&mut self, schema: &'a Schema, place: Place, index: i64) -> bool {
        let node = &self.store[place.term];
        match schema {
            Schema::Meta(meta, _) => self.bind_slot(self.bindings.slot(*meta), *meta, place),
            Schema::Apply(symbol, _) if node.kind != SYMBOLS + symbol => false,
            Schema::Apply(_, items) => {
                let is_run = |item: &&Schema| matches!(item, Schema::Run(_));
                match items.iter().filter(is_run).count() {
                    0 if items.len() != node.arity as usize => false,
                    0 => items.iter().enumerate().all(|(position, item)| {
                        let argument = self.descend(place, position);
                        self.bind(item, argument, index)
                    }),
                    1 => {
                        let operands = self.operands_of(place);
                        self.bind_items(items, &operands, index)
                    }
                    _ => self.defer(schema, place, index),
                }
            }
            Schema::Any(sort) => node.classes & mask(*sort) == mask(*sort),
            Schema::Integer(value) => node.head() == Head::Integer(*value),
            Schema::Index => node.head() == Head::Integer(index),
            Schema::Element(meta, ..) => self
                .element_slot(*meta, index)
                .is_some_and(|slot| self.bind_slot(slot, *meta, place)),
            Schema::Bind(variable, body) => {
                let zero = self.bound(0);
                let scope = self.bindings.enter_named(place.scope, *variable, zero);
                self.bind(body, Place { scope, ..place }, index)
            }
            Schema::Hole => {
                self.bindings.active.hole = Some(place);
                true
            }
            Schema::Fill(..) | Schema::Chain(..) => self.defer(schema, place, index),
            Schema::Run(_) | Schema::Arithmetic(..) => unreachable!("this is no pattern"),
        }
    }

    fn defer(&mut self, schema: &'a Schema, place: Place, index: i64) -> bool {
        self.bindings.choices.push(Choice { schema, place, index });
        true
    }

    fn bind_slot(&mut self, slot: usize, meta: u32, Place { term, scope, .. }: Place) -> bool {
        if let Value::Term(known, from) = self.bindings.slots[slot] {
            return self.same((known, from), (term, scope));
        }
        let bits = mask(self.sort_of(meta));
        let fits = self.store[term].classes & bits == bits;
        if fits {
            self.bindings.assign(slot, Value::Term(term, scope));
        }
        fits
    }

    /// The slot of a sequence's element, if it has one with that index.
    pub(super) fn element_slot(&self, meta: u32, index: i64) -> Option<usize> {
        let Value::Sequence(start, length) = self.bindings.value(meta) else { return None };
        let first = self.bindings.active.clause?.metas[meta as usize].first?;
        let offset = u32::try_from(index.checked_sub(first)?).ok()?;
        (offset < length).then(|| (start + offset) as usize)
    }

    /// An argument of the term at `from`, still outside its binders.
    pub(super) fn descend(&mut self, from: Place, index: usize) -> Place {
        let term = self.store.argument(from.term, index);
        if from.trail == UNTRACKED {
            return Place { term, ..from };
        }
        self.bindings.links.push(Link { from, index: index as u32 });
        Place { term, scope: from.scope, trail: self.bindings.links.len() as u32 - 1 }
    }

    fn operands_of(&mut self, place: Place) -> Operands {
        (0..self.store[place.term].arity as usize).map(|index| self.descend(place, index)).collect()
    }

    /// Matches items of which at most one is a run.
    fn bind_items(&mut self, items: &'a [Schema], mut operands: &[Place], index: i64) -> bool {
        for (done, item) in items.iter().enumerate() {
            let (matches, length) = match item {
                Schema::Run(run) => match operands.len().checked_sub(items.len() - done - 1) {
                    Some(length) => (self.bind_run(run, &operands[..length]), length),
                    None => (false, 0),
                },
                _ => (operands.first().is_some_and(|&place| self.bind(item, place, index)), 1),
            };
            if !matches {
                return false;
            }
            operands = &operands[length..];
        }
        operands.is_empty()
    }

    fn bind_run(&mut self, run: &'a Run, operands: &[Place]) -> bool {
        if let Some(meta) = run.last {
            let last = Place::root(self.integer(run.first + operands.len() as i64 - 1));
            if !self.bind_slot(self.bindings.slot(meta), meta, last) {
                return false;
            }
        }
        for &sequence in &run.sequences {
            if let Value::Unbound = self.bindings.value(sequence) {
                let start = self.bindings.allocate(operands.len()) as u32;
                let value = Value::Sequence(start, operands.len() as u32);
                self.bindings.assign(self.bindings.slot(sequence), value);
            }
        }
        (run.first..).zip(operands).all(|(index, &place)| self.bind(&run.element, place, index))
    }

    /// Tries each length for each run but the last.
    fn each_split(
        &mut self,
        items: &'a [Schema],
        operands: &[Place],
        index: i64,
        rest: Rest<'a>,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let mut runs = (0..items.len()).filter(|&at| matches!(items[at], Schema::Run(_)));
        let second_run = runs.nth(1);
        let (now, later) = items.split_at(second_run.unwrap_or(items.len()));
        let least = if later.is_empty() { operands.len() } else { now.len() - 1 };
        for length in least..=operands.len() {
            self.spend()?;
            let (mark, (taken, left)) = (self.bindings.mark(), operands.split_at(length));
            let flow = match self.bind_items(now, taken, index) {
                true if later.is_empty() => self.solve(rest, receiver),
                true => self.each_split(later, left, index, rest, receiver),
                false => Continue(()),
            };
            self.bindings.undo(mark);
            flow?;
        }
        Continue(())
    }

    /// Tries each number of operands. The innermost may itself have the operator at its root.
    fn each_chain(
        &mut self,
        symbol: u32,
        items: &'a [Schema],
        Choice { place, index, .. }: Choice<'a>,
        rest: Rest<'a>,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let nested = usize::from(!self.tables.nests_left(symbol));
        let (mut outer, mut inner) = (Operands::new(), place);
        loop {
            let mut operands = outer.clone();
            operands.push(inner);
            if nested == 0 {
                operands.reverse();
            }
            self.each_split(items, &operands, index, rest, receiver)?;
            if self.store[inner.term].kind != SYMBOLS + symbol {
                return Continue(());
            }
            outer.push(self.descend(inner, 1 - nested));
            inner = self.descend(inner, nested);
        }
    }
}
