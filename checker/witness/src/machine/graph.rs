//! The machine for a caller that builds its own arguments, cell by cell.

use critpair_certs::haskell::{Meaning, Program, Term};

use super::heap::{Origin, State};
use super::{Frame, Halt, Machine, Test, Value};

/// The outermost form of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form<'a> {
    /// The constructor at this position in its type, and the cells of its fields.
    Data(usize, &'a [u32]),
    /// A number or a character.
    Literal(i64),
    /// A function.
    Function,
}

/// Cells over a program. Each is known by its index, and is evaluated at most once.
pub struct Graph<'a> {
    machine: Machine<'a>,
    /// The compiled closed terms.
    terms: Vec<u32>,
}

impl<'a> Graph<'a> {
    /// A graph without cells or fuel, in which these closed terms can be used.
    pub fn new(program: &'a Program, terms: &[Term]) -> Self {
        let mut machine = Machine::new(program);
        let terms = terms.iter().map(|term| machine.compile(term)).collect();
        Self { machine, terms }
    }

    /// Frees all cells, and sets the fuel for all evaluation until the next restart.
    pub fn restart(&mut self, fuel: u64) {
        self.machine.clear();
        self.machine.fuel = fuel;
    }

    /// The closed term at this index.
    pub fn term(&mut self, index: usize) -> u32 {
        self.machine.delay(self.terms[index], 0)
    }

    /// An undefined cell that halts an evaluation with [`Halt::Labelled`].
    pub fn labelled(&mut self, label: u32) -> u32 {
        let cell = self.reserve();
        self.machine.heap.cells[cell as usize].state = State::Labelled(label);
        cell
    }

    /// A literal.
    pub fn literal(&mut self, literal: i64) -> u32 {
        self.machine.heap.value(Value::Literal(literal))
    }

    /// A constructor with all its fields.
    pub fn construct(&mut self, constructor: u32, fields: &[u32]) -> u32 {
        let machine = &mut self.machine;
        let meaning = &machine.program.symbols[constructor as usize].meaning;
        if matches!(meaning, Meaning::Constructor(strict) if strict.is_empty()) {
            let fields = machine.scope(fields);
            return machine.heap.value(Value::Data { constructor, fields });
        }
        let function =
            machine.heap.value(Value::Partial { symbol: constructor, arguments: 0, count: 0 });
        self.apply(function, fields)
    }

    /// A function applied to any number of arguments.
    pub fn apply(&mut self, function: u32, arguments: &[u32]) -> u32 {
        let (count, arguments) = (arguments.len() as u32, self.machine.scope(arguments));
        self.machine.heap.thunk(Origin::Application { function, arguments, count })
    }

    /// A function with at least one clause. Each has `arity` patterns, and the cell of its result.
    pub fn table(&mut self, arity: usize, clauses: &[(Vec<Test>, u32)]) -> u32 {
        let table = self.machine.tables.add(arity as u32, clauses);
        self.machine.heap.value(Value::Table { table, arguments: 0, count: 0 })
    }

    /// The only field of a value. It is undefined unless the constructor is that at `position`.
    pub fn only_field(&mut self, cell: u32, position: usize) -> u32 {
        self.machine.heap.thunk(Origin::Field { cell, position: position as u32 })
    }

    /// A cell that can be mentioned before [`Graph::tie`] says what it is.
    pub fn reserve(&mut self) -> u32 {
        self.machine.heap.thunk(Origin::Value)
    }

    /// Makes a reserved cell stand for another.
    pub fn tie(&mut self, reserved: u32, cell: u32) {
        let origin = Origin::Application { function: cell, arguments: 0, count: 0 };
        self.machine.heap.cells[reserved as usize].origin = origin;
    }

    /// Evaluates a cell to its outermost form.
    pub fn force(&mut self, cell: u32) -> Result<Form<'_>, Halt> {
        let machine = &mut self.machine;
        let value =
            machine.peek(cell).map_or_else(|| machine.force(cell).map(|done| done.0), Ok)?;
        Ok(match value {
            Value::Data { constructor, fields } => {
                let count = machine.program.symbols[constructor as usize].parameters.len();
                Form::Data(machine.position(constructor), machine.heap.run(fields, count as u32))
            }
            Value::Literal(literal) => Form::Literal(literal),
            Value::Partial { .. } | Value::Lambda { .. } | Value::Table { .. } => Form::Function,
        })
    }

    /// Evaluates a cell. If that enters a labelled one, gives the symbols whose calls are then
    /// waiting for an argument, outermost first.
    pub fn waiting(mut self, cell: u32) -> Vec<u32> {
        self.machine.watch = Default::default();
        if !matches!(self.machine.run(cell), Err(Halt::Labelled(_))) {
            return Vec::new();
        }
        let symbol = |frame: &Frame| match *frame {
            Frame::Examine { symbol, .. } => Some(symbol),
            _ => None,
        };
        self.machine.stack.iter().filter_map(symbol).collect()
    }
}
