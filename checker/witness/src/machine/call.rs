//! Calls of symbols.

use critpair_certs::haskell::{Meaning, Symbol};

use super::heap::{Origin, State};
use super::{Frame, Halt, Machine, Task, Value, primitive};
use crate::arguments::Root;

/// Finds a call that needs itself, by Brent's method: one call that has not returned yet is
/// compared with those that follow it, for twice as long each time.
#[derive(Default)]
pub struct Watch {
    /// A symbol, its arguments, and the height of the stack.
    call: Option<(u32, u32, usize)>,
    calls: u64,
}

impl Watch {
    /// Most evaluations end sooner, and need not pay for being watched.
    const PATIENCE: u64 = 32;

    pub fn returned_to(&mut self, height: usize) {
        if self.call.is_some_and(|call| height < call.2) {
            self.call = None;
        }
    }
}

impl Machine<'_> {
    pub(super) fn saturate(&mut self, symbol: u32, arguments: u32, count: u32) -> Task {
        let definition = &self.program.symbols[symbol as usize];
        let arity = definition.parameters.len() as u32;
        if count < arity {
            return Task::Return(Value::Partial { symbol, arguments, count });
        }
        if count > arity {
            self.stack.push(Frame::Apply { arguments: arguments + arity, count: count - arity });
        }
        match &definition.meaning {
            Meaning::Constructor(strict) if strict.is_empty() => {
                Task::Return(Value::Data { constructor: symbol, fields: arguments })
            }
            _ if arity > 0 => Task::Call { symbol, arguments },
            _ => Task::Enter(*self.constants[symbol as usize].get_or_insert_with(|| {
                self.used_constants.push(symbol);
                self.heap.thunk(Origin::Constant(symbol))
            })),
        }
    }

    pub(super) fn call(&mut self, symbol: u32, arguments: u32) -> Result<Task, Halt> {
        let definition = &self.program.symbols[symbol as usize];
        if self.repeats(symbol, arguments, definition.parameters.len() as u32) {
            return Err(Halt::Undefined);
        }
        self.steps = self.steps.saturating_add(definition.counted.into());
        match &definition.meaning {
            Meaning::Term(_) => Ok(self.body(symbol, 0, arguments)),
            Meaning::Match { argument, .. } | Meaning::Select { argument, .. } => {
                Ok(self.examine(symbol, arguments, *argument))
            }
            Meaning::Constructor(_) | Meaning::Primitive(_) => {
                self.examine_from(symbol, definition, arguments, 0)
            }
            Meaning::Instance => Ok(Task::Enter(self.heap.slot(arguments, 0))),
            Meaning::Unknown => {
                let range = self.unknowns.ok_or(Halt::Stuck)?;
                let root = Root::Unknown(symbol);
                let hole = self.sketch.root(root, &definition.parameters, definition.result, range);
                Ok(Task::Hole { hole, scope: arguments })
            }
        }
    }

    /// Goes on with a call, one of whose arguments has come to `value`.
    pub(super) fn examined(
        &mut self,
        symbol: u32,
        arguments: u32,
        index: u32,
        value: Value,
    ) -> Result<Task, Halt> {
        self.settle(arguments + index, value);
        let definition = &self.program.symbols[symbol as usize];
        match (&definition.meaning, value) {
            (Meaning::Match { .. }, Value::Data { constructor, fields }) => {
                let mut scope = arguments;
                let count = self.program.symbols[constructor as usize].parameters.len() as u32;
                if count > 0 {
                    scope = self.heap.copy(arguments, definition.parameters.len() as u32);
                    self.heap.copy(fields, count);
                }
                Ok(self.body(symbol, self.position(constructor), scope))
            }
            (Meaning::Match { .. }, _) => Err(Halt::Stuck),
            (Meaning::Select { cases, .. }, _) => {
                let case = cases.iter().position(|case| value == Value::Literal(case.0));
                Ok(self.body(symbol, case.unwrap_or(cases.len()), arguments))
            }
            _ => self.examine_from(symbol, definition, arguments, index + 1),
        }
    }

    fn body(&self, symbol: u32, alternative: usize, scope: u32) -> Task {
        Task::Term { node: self.code.body(symbol, alternative), scope }
    }

    fn examine(&mut self, symbol: u32, arguments: u32, index: u32) -> Task {
        self.stack.push(Frame::Examine { symbol, arguments, index });
        Task::Enter(self.heap.slot(arguments, index))
    }

    /// Evaluates the next argument that a constructor or a primitive needs, or finishes the call.
    fn examine_from(
        &mut self,
        symbol: u32,
        definition: &Symbol,
        arguments: u32,
        start: u32,
    ) -> Result<Task, Halt> {
        let arity = definition.parameters.len() as u32;
        if let Some(index) = (start..arity).find(|&index| definition.examines(index as usize)) {
            return Ok(self.examine(symbol, arguments, index));
        }
        let Meaning::Primitive(operation) = definition.meaning else {
            return Ok(Task::Return(Value::Data { constructor: symbol, fields: arguments }));
        };
        let mut operands = [0; 2];
        for (operand, &cell) in operands.iter_mut().zip(self.heap.run(arguments, arity)) {
            match self.heap.cells[cell as usize].state {
                State::Done(Value::Literal(literal)) => *operand = literal,
                _ => return Err(Halt::Stuck),
            }
        }
        let result = &self.program.types[definition.result as usize];
        primitive::compute(operation, result, operands[0], operands[1]).map(Task::Return)
    }

    fn repeats(&mut self, symbol: u32, arguments: u32, arity: u32) -> bool {
        self.watch.calls += 1;
        if self.watch.calls < Watch::PATIENCE {
            return false;
        }
        match self.watch.call {
            Some((watched, earlier, _)) if !self.watch.calls.is_power_of_two() => {
                watched == symbol
                    && self.heap.run(earlier, arity) == self.heap.run(arguments, arity)
            }
            _ => {
                self.watch.call = Some((symbol, arguments, self.stack.len()));
                false
            }
        }
    }
}
