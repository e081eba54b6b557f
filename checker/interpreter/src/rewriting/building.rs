//! The instance of a schema whose metavariables are bound.

use critpair_calculus::{Run, Schema};

use super::Rewriter;
use super::bindings::Value;
use super::scopes::{Move, Scope};
use crate::store::{Head, SYMBOLS, Term};

impl<'a> Rewriter<'a> {
    /// Builds `schema` under the binders of `scope`. Inside a run, `index` says which element.
    pub(super) fn build(&mut self, schema: &'a Schema, scope: Scope, index: i64) -> Term {
        match schema {
            Schema::Meta(meta, substitution) => {
                self.build_slot(self.bindings.slot(*meta), Move { to: scope, substitution, index })
            }
            Schema::Element(meta, position, substitution) => {
                let slot = self.number(position, index).and_then(|at| self.element_slot(*meta, at));
                let slot = slot.expect("a condition keeps the index in range");
                self.build_slot(slot, Move { to: scope, substitution, index })
            }
            Schema::Integer(value) => self.integer(*value),
            Schema::Index => self.integer(index),
            Schema::Apply(symbol, items) => {
                let start = self.build_items(items, scope, index);
                self.apply_to_operands(SYMBOLS + symbol, start)
            }
            Schema::Chain(symbol, items) => {
                let start = self.build_items(items, scope, index);
                let operands = self.operands.split_off(start).into_iter();
                let chain = match self.tables.nests_left(*symbol) {
                    true => operands.reduce(|left, right| self.apply(*symbol, &[left, right])),
                    false => {
                        operands.rev().reduce(|right, left| self.apply(*symbol, &[left, right]))
                    }
                };
                chain.expect("a condition keeps the chain from being empty")
            }
            Schema::Bind(variable, body) => {
                let zero = self.bound(0);
                let inner = self.bindings.enter_named(scope, *variable, zero);
                self.build(body, inner, index)
            }
            Schema::Fill(meta, substitution, filler) => {
                let (links, end) = self.context(*meta);
                self.plug(&links, end, Move { to: scope, substitution, index }, filler)
            }
            Schema::Any(_) | Schema::Hole | Schema::Run(_) | Schema::Arithmetic(..) => {
                unreachable!("this is no term")
            }
        }
    }

    fn build_slot(&mut self, slot: usize, way: Move<'a>) -> Term {
        let Value::Term(term, from) = self.bindings.slots[slot] else {
            unreachable!("a metavariable is matched before it is used")
        };
        self.carry(term, from, 0, way)
    }

    /// Pushes the items as operands, and returns where they start.
    pub(super) fn build_items(&mut self, items: &'a [Schema], scope: Scope, index: i64) -> usize {
        let start = self.operands.len();
        for item in items {
            let (element, indices) = match item {
                Schema::Run(run) => (&run.element, self.indices(run)),
                _ => (item, index..=index),
            };
            for index in indices {
                let operand = self.build(element, scope, index);
                self.operands.push(operand);
            }
        }
        start
    }

    /// A run is cut off where it is certain to make its term too large.
    fn indices(&mut self, run: &Run) -> std::ops::RangeInclusive<i64> {
        let last = run.last.and_then(|last| self.number(&Schema::meta(last), 0));
        run.first..=last.unwrap_or(i64::MIN).min(run.first + i64::from(self.tables.max_size))
    }

    /// The value of an integer expression. Division by zero has none, and overflow gives up.
    pub(super) fn number(&mut self, schema: &Schema, index: i64) -> Option<i64> {
        use critpair_calculus::Operation::{Add, Divide, Modulo, Multiply, Subtract};
        let slot = match schema {
            Schema::Integer(value) => return Some(*value),
            Schema::Index => return Some(index),
            Schema::Meta(meta, _) => self.bindings.slot(*meta),
            Schema::Element(meta, position, _) => {
                let position = self.number(position, index)?;
                self.element_slot(*meta, position)?
            }
            Schema::Arithmetic(operation, operands) => {
                let a = i128::from(self.number(&operands[0], index)?);
                let b = i128::from(self.number(&operands[1], index)?);
                let floor = || (a * b.signum()).checked_div_euclid(b.abs());
                let exact = match operation {
                    Add => a + b,
                    Subtract => a - b,
                    Multiply => a * b,
                    Divide => floor()?,
                    Modulo => a - b * floor()?,
                };
                return i64::try_from(exact).inspect_err(|_| self.work = 0).ok();
            }
            _ => return None,
        };
        let Value::Term(term, _) = self.bindings.slots[slot] else { return None };
        if let Head::Integer(value) = self.store[term].head() { Some(value) } else { None }
    }
}
