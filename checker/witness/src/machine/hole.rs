//! Evaluation of the arguments that a search is still making up.

use critpair_certs::haskell::Range;

use super::heap::Origin;
use super::{Frame, Halt, Machine, Task, Value};
use crate::arguments::Shape;

impl Machine<'_> {
    pub(super) fn hole(&mut self, hole: u32, scope: u32) -> Result<Task, Halt> {
        self.burn()?;
        if self.slow_arguments && self.sketch[hole].range == Range::Any {
            self.steps = self.steps.saturating_add(1);
        }
        Ok(match self.sketch.refine(hole).ok_or(Halt::Stuck)? {
            Shape::Undefined => return Err(Halt::Undefined),
            Shape::Literal(literal) => Task::Return(Value::Literal(literal)),
            Shape::Lambda => Task::Return(Value::Lambda { hole, scope }),
            Shape::Construct(constructor) => {
                let (fields, count) = self.parts(hole, scope);
                self.saturate(constructor, fields, count)
            }
            Shape::Use { variable, .. } => {
                let (arguments, count) = self.parts(hole, scope);
                self.enter_applied(self.heap.slot(scope, variable), arguments, count)
            }
            Shape::Bind { variable } => {
                let argument = self.sketch[hole].parts.start;
                let cell = self.heap.thunk(Origin::Hole { hole: argument, scope });
                let result = self.heap.application(self.heap.slot(scope, variable), cell);
                let scope = self.heap.copy(scope, self.sketch[hole].width);
                self.heap.slots.push(result);
                Task::Hole { hole: argument + 1, scope }
            }
            Shape::Examine { variable } => {
                self.stack.push(Frame::Branch { hole, scope, variable });
                Task::Enter(self.heap.slot(scope, variable))
            }
        })
    }

    /// Applies a [`Value::Lambda`] to at least one argument.
    pub(super) fn lambda(&mut self, hole: u32, scope: u32, arguments: u32, count: u32) -> Task {
        let scope = self.heap.copy(scope, self.sketch[hole].width);
        self.heap.copy(arguments, 1);
        if count > 1 {
            self.stack.push(Frame::Apply { arguments: arguments + 1, count: count - 1 });
        }
        Task::Hole { hole: self.sketch[hole].parts.start, scope }
    }

    /// Goes on with a hole that examines a variable, which has come to `value`.
    pub(super) fn branch(
        &mut self,
        hole: u32,
        scope: u32,
        variable: u32,
        value: Value,
    ) -> Result<Task, Halt> {
        let key = match value {
            Value::Data { constructor, .. } => self.position(constructor) as i64,
            Value::Literal(literal) => literal,
            Value::Partial { .. } | Value::Lambda { .. } | Value::Table { .. } => 0,
        };
        let branch = self.sketch.branch(hole, variable, key).ok_or(Halt::Stuck)?;
        let width = self.sketch[hole].width;
        let scope = self.heap.copy(scope, width);
        self.settle(scope + variable, value);
        if let Value::Data { fields, .. } = value {
            self.heap.copy(fields, self.sketch[branch].width - width);
        }
        Ok(Task::Hole { hole: branch, scope })
    }

    /// Whether a cell is an argument of which nothing is asked but that it be total.
    pub fn is_total_argument(&self, cell: u32) -> bool {
        let Origin::Hole { hole, .. } = self.heap.cells[cell as usize].origin else { return false };
        self.sketch[hole].is_total() && self.sketch[hole].width == 0
    }

    /// Slots with a thunk for each part of a hole, and their number.
    fn parts(&mut self, hole: u32, scope: u32) -> (u32, u32) {
        let start = self.heap.next_slot();
        for hole in self.sketch[hole].parts.clone() {
            let cell = self.heap.thunk(Origin::Hole { hole, scope });
            self.heap.slots.push(cell);
        }
        (start, self.heap.next_slot() - start)
    }
}
