//! Functions that are given by clauses, and are no part of the program.

use std::ops::Range;

use super::heap::State;
use super::{Frame, Halt, Machine, Task, Value};

/// A node of a pattern. Patterns are written in prefix order.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    /// Matches without evaluating.
    Any,
    /// Matches this literal.
    Literal(i64),
    /// Matches the constructor at this position in its type. A pattern follows for each field.
    Data(usize),
}

struct Clause {
    tests: Range<usize>,
    arity: u32,
    result: u32,
    is_last: bool,
}

/// A table is known by the index of its first clause.
#[derive(Default)]
pub struct Tables {
    clauses: Vec<Clause>,
    tests: Vec<Test>,
    /// The cells that the rest of a clause's tests are for. The next one is last.
    pending: Vec<u32>,
}

impl Tables {
    pub fn clear(&mut self) {
        self.clauses.clear();
        self.tests.clear();
    }

    /// Each clause has `arity` patterns, and the cell of its result. There must be a clause.
    pub fn add(&mut self, arity: u32, clauses: &[(Vec<Test>, u32)]) -> u32 {
        let table = self.clauses.len() as u32;
        for (index, (tests, result)) in clauses.iter().enumerate() {
            let (start, is_last) = (self.tests.len(), index + 1 == clauses.len());
            self.tests.extend(tests);
            let tests = start..self.tests.len();
            self.clauses.push(Clause { tests, arity, result: *result, is_last });
        }
        table
    }
}

enum Outcome {
    Matches,
    Fails,
    Needs(u32),
}

impl Machine<'_> {
    pub(super) fn table(&mut self, table: u32, arguments: u32, count: u32) -> Result<Task, Halt> {
        let arity = self.tables.clauses[table as usize].arity;
        if count < arity {
            return Ok(Task::Return(Value::Table { table, arguments, count }));
        } else if count > arity {
            self.stack.push(Frame::Apply { arguments: arguments + arity, count: count - arity });
        }
        self.clauses(table, arguments)
    }

    /// Tries the clauses from this one on. It starts a clause anew after each evaluation.
    pub(super) fn clauses(&mut self, mut clause: u32, arguments: u32) -> Result<Task, Halt> {
        loop {
            self.burn()?;
            let Clause { result, is_last, .. } = self.tables.clauses[clause as usize];
            match self.attempt(clause, arguments) {
                Outcome::Matches => return Ok(Task::Enter(result)),
                Outcome::Fails if is_last => return Err(Halt::Undefined),
                Outcome::Fails => clause += 1,
                Outcome::Needs(cell) => {
                    self.stack.push(Frame::Clause { clause, arguments });
                    return Ok(Task::Enter(cell));
                }
            }
        }
    }

    fn attempt(&mut self, clause: u32, arguments: u32) -> Outcome {
        let Tables { clauses, tests, pending } = &mut self.tables;
        let clause = &clauses[clause as usize];
        pending.clear();
        pending.extend(self.heap.run(arguments, clause.arity).iter().rev());
        for &test in &tests[clause.tests.clone()] {
            let Some(cell) = pending.pop() else { break };
            match (test, self.heap.cells[cell as usize].state) {
                (Test::Any, _) => {}
                (Test::Literal(wanted), State::Done(Value::Literal(found))) if found == wanted => {}
                (Test::Data(wanted), State::Done(Value::Data { constructor, fields }))
                    if self.code.position(constructor) == wanted =>
                {
                    let count = self.program.symbols[constructor as usize].parameters.len();
                    pending.extend(self.heap.run(fields, count as u32).iter().rev());
                }
                (_, State::Done(_)) => return Outcome::Fails,
                _ => return Outcome::Needs(cell),
            }
        }
        Outcome::Matches
    }

    /// Goes on with the one field of a value, whose constructor has to be that at `position`.
    pub(super) fn only_field(&self, position: u32, value: Value) -> Result<Task, Halt> {
        match value {
            Value::Data { constructor, fields }
                if self.position(constructor) == position as usize =>
            {
                Ok(Task::Enter(self.field(fields, 0)))
            }
            _ => Err(Halt::Undefined),
        }
    }
}
