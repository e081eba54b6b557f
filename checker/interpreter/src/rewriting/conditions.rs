//! Side conditions.

use std::ops::ControlFlow::{self, Break, Continue};

use critpair_calculus::{Condition, Relation, Schema, Variables};

use super::Rewriter;
use super::bindings::{Link, Place, START, Value};
use super::matching::{Receiver, Rest};
use super::scopes::{Identity, ROOT, Scope};
use crate::store::{TAINTED, Term};

/// A term that a rule invents is one of two variables, or of this many constants.
const CONSTANTS: usize = 2;

impl<'a> Rewriter<'a> {
    /// Goes on with the `rest` for each way in which `condition` holds.
    pub(super) fn check(
        &mut self,
        condition: &'a Condition,
        rest: Rest<'a>,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let mark = self.bindings.mark();
        let holds = match condition {
            Condition::Matches(subject, pattern) => {
                self.subject(subject).is_some_and(|place| self.bind(pattern, place, 0))
            }
            Condition::Compares(left, relation, right) => {
                let numbers = self.number(left, 0).zip(self.number(right, 0));
                numbers.is_some_and(|(a, b)| match relation {
                    Relation::Less => a < b,
                    Relation::AtMost => a <= b,
                    Relation::Equal => a == b,
                    Relation::Unequal => a != b,
                })
            }
            Condition::Occurs(meta, sets) => self.is_in(self.identity_of(*meta), sets),
            Condition::Meet(first, second) => {
                self.members(first).into_iter().any(|variable| self.is_in(variable, second))
            }
            Condition::Matched(meta) => !matches!(self.bindings.value(*meta), Value::Unbound),
            Condition::Empty(meta) => {
                matches!(self.bindings.value(*meta), Value::Context(START, _))
            }
            Condition::Unmatched(rules) => !self.matched.iter().any(|rule| rules.contains(rule)),
            Condition::Otherwise => {
                self.matched.iter().all(|&rule| self.tables.calculus.rules[rule].is_fallback())
            }
            Condition::Not(conditions) => {
                self.solve(Rest { conditions, ..rest }, &mut |_| Break(())).is_continue()
            }
            Condition::Arbitrary(meta) => return self.each_filler(*meta, rest, receiver),
        };
        let flow = match (self.work, holds) {
            (0, _) => Break(()),
            (_, true) => self.solve(rest, receiver),
            (_, false) => Continue(()),
        };
        self.bindings.undo(mark);
        flow
    }

    fn each_filler(
        &mut self,
        meta: u32,
        rest: Rest<'a>,
        receiver: Receiver<'_, 'a>,
    ) -> ControlFlow<()> {
        let symbols = (0..).zip(&self.tables.calculus.symbols);
        let constants = symbols.filter(|(_, symbol)| symbol.binders.as_deref() == Some(&[]));
        let mut fillers = vec![self.free(0), self.free(1)];
        fillers.extend(constants.take(CONSTANTS).map(|(symbol, _)| self.apply(symbol, &[])));
        fillers.into_iter().try_for_each(|filler| {
            self.spend()?;
            let mark = self.bindings.mark();
            self.bindings.assign(self.bindings.slot(meta), Value::Term(filler, ROOT));
            let flow = self.solve(rest, receiver);
            self.bindings.undo(mark);
            flow
        })
    }

    /// The term that a condition is about.
    fn subject(&mut self, schema: &'a Schema) -> Option<Place> {
        if let Schema::Arithmetic(..) = schema {
            let value = self.number(schema, 0)?;
            return Some(Place::root(self.integer(value)));
        }
        let (term, scope) = self.bare(schema).unwrap_or_else(|| {
            let scope = self.whole_scope();
            (self.build(schema, scope, 0), scope)
        });
        if self.store[term].classes & TAINTED != 0 {
            self.work = 0;
            return None;
        }
        Some(Place { scope, ..Place::root(term) })
    }

    /// What `schema` stands for, if it is only a metavariable.
    fn bare(&self, schema: &Schema) -> Option<(Term, Scope)> {
        let Schema::Meta(meta, substitution) = schema else { return None };
        let Value::Term(term, scope) = self.bindings.value(*meta) else { return None };
        substitution.is_empty().then_some((term, scope))
    }

    /// A scope with every variable that has been bound so far, so that none escapes.
    fn whole_scope(&mut self) -> Scope {
        let mut scope = ROOT;
        for binder in 1..self.bindings.binders.len() as Scope {
            if self.bindings.binders[binder as usize].original == binder {
                scope = self.bindings.enter(scope, Some(binder));
            }
        }
        scope
    }

    fn is_in(&mut self, variable: Identity, sets: &'a [Variables]) -> bool {
        sets.iter().any(|set| match set {
            Variables::Free(schema) => match self.bare(schema) {
                Some((term, scope)) => self.occurs(variable, term, scope, 0),
                None => self.members(std::slice::from_ref(set)).contains(&variable),
            },
            Variables::FreeInContext(meta) => {
                let (links, end) = self.context(*meta);
                let mut parts = self.beside(&links);
                parts.any(|(term, scope, depth)| {
                    self.occurs(variable, term, scope, depth)
                        && !self.bound_by(&links, end).any(|bound| bound == variable)
                })
            }
            Variables::BoundByContext(meta) => {
                let (links, end) = self.context(*meta);
                self.bound_by(&links, end).any(|bound| bound == variable)
            }
        })
    }

    /// The variables that a context binds around its hole, which has the scope `end`.
    fn bound_by(&self, links: &[Link], end: Scope) -> impl Iterator<Item = Identity> {
        let depth = |scope: Scope| self.bindings.binders[scope as usize].depth as usize;
        let outside = depth(links.first().map_or(end, |link| link.from.scope));
        self.bindings.originals(end).take(depth(end) - outside).map(Identity::Inner)
    }

    fn members(&mut self, sets: &'a [Variables]) -> Vec<Identity> {
        let mut members = Vec::new();
        for set in sets {
            let (parts, bound): (Vec<(Term, Scope, u32)>, Vec<Identity>) = match set {
                Variables::Free(schema) => {
                    let scope = self.whole_scope();
                    let start = self.build_items(std::slice::from_ref(schema), scope, 0);
                    (
                        self.operands.drain(start..).map(|term| (term, scope, 0)).collect(),
                        Vec::new(),
                    )
                }
                Variables::FreeInContext(meta) => {
                    let (links, end) = self.context(*meta);
                    (self.beside(&links).collect(), self.bound_by(&links, end).collect())
                }
                Variables::BoundByContext(meta) => {
                    let (links, end) = self.context(*meta);
                    members.extend(self.bound_by(&links, end));
                    continue;
                }
            };
            for (term, scope, depth) in parts {
                if self.store[term].size > self.tables.max_size {
                    self.work = 0;
                }
                let mut heads = Vec::new();
                self.variables(term, depth, &mut heads);
                let free = heads.into_iter().map(|head| self.bindings.identity(head, scope));
                members.extend(free.filter(|variable| !bound.contains(variable)));
            }
        }
        members
    }
}
