//! A lazy abstract machine. Its stack is a vector, so deep recursion only uses up fuel.

mod call;
mod code;
mod graph;
mod heap;
mod hole;
mod primitive;
mod readback;
mod table;

use critpair_certs::haskell::{Head, Program, Range, Symbol, Term, Type};

use crate::arguments::{Root, Sketch};
use code::Code;
pub use graph::{Form, Graph};
use heap::Heap;
pub use heap::Value;
use heap::{Origin, State};
pub use table::Test;

/// Why a term gave no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It is `undefined`, or needs its own value.
    Undefined,
    /// It needs the undefined cell that a [`Graph`] gave this label.
    Labelled(u32),
    /// Fuel or memory ran out, so nothing is known.
    Exhausted,
    /// It needs an unknown method, or an `Integer` beyond 64 bits.
    Stuck,
}

/// How steps are counted. The work done is that of call-by-need either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// A thunk is paid for once.
    Shared,
    /// A thunk is paid for at each use.
    ByName,
}

enum Task {
    Enter(u32),
    Term { node: u32, scope: u32 },
    Hole { hole: u32, scope: u32 },
    Call { symbol: u32, arguments: u32 },
    Return(Value),
}

/// What waits for a value.
enum Frame {
    Update { cell: u32, steps: u64 },
    Apply { arguments: u32, count: u32 },
    Examine { symbol: u32, arguments: u32, index: u32 },
    Branch { hole: u32, scope: u32, variable: u32 },
    Clause { clause: u32, arguments: u32 },
    Field { position: u32 },
}

pub struct Machine<'a> {
    pub program: &'a Program,
    pub sketch: Sketch<'a>,
    pub counting: Counting,
    /// If set, unknown symbols are holes of this range. Otherwise they are stuck.
    pub unknowns: Option<Range>,
    /// Whether each layer of an arbitrary argument takes a step, as it may in a program.
    pub slow_arguments: bool,
    /// What is left for the terms that are forced next.
    pub fuel: u64,
    /// All the fuel that was ever used.
    pub work: u64,
    code: Code,
    heap: Heap,
    tables: table::Tables,
    stack: Vec<Frame>,
    /// The cell of each symbol without parameters that has been used, and a list of those.
    constants: Vec<Option<u32>>,
    used_constants: Vec<u32>,
    steps: u64,
    watch: call::Watch,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            sketch: Sketch::new(program),
            counting: Counting::Shared,
            unknowns: None,
            slow_arguments: false,
            fuel: 0,
            work: 0,
            code: Code::new(program),
            heap: Heap::default(),
            tables: table::Tables::default(),
            stack: Vec::new(),
            constants: vec![None; program.symbols.len()],
            used_constants: Vec::new(),
            steps: 0,
            watch: call::Watch::default(),
        }
    }

    /// Makes a term ready for [`Self::delay`].
    pub fn compile(&mut self, term: &Term) -> u32 {
        self.code.add(term)
    }

    pub fn forget_compiled(&mut self) {
        self.code.forget_added();
    }

    /// Frees all cells. The sketch stays as it is.
    pub fn clear(&mut self) {
        self.heap.clear();
        self.tables.clear();
        for symbol in self.used_constants.drain(..) {
            self.constants[symbol as usize] = None;
        }
    }

    /// A scope in which the variables from 0 are these cells.
    pub fn scope(&mut self, cells: &[u32]) -> u32 {
        let scope = self.heap.next_slot();
        self.heap.slots.extend(cells);
        scope
    }

    /// A scope in which each variable is a hole.
    pub fn open_scope(&mut self, variables: &[(u32, Range)]) -> u32 {
        let scope = self.heap.next_slot();
        for (index, &(of, range)) in (0..).zip(variables) {
            let (_, cell) = self.open(Root::Variable(index), of, range);
            self.heap.slots.push(cell);
        }
        scope
    }

    /// A hole that sees no variables, and a cell for it.
    pub fn open(&mut self, root: Root, of: u32, range: Range) -> (u32, u32) {
        let hole = self.sketch.root(root, &[], of, range);
        (hole, self.heap.thunk(Origin::Hole { hole, scope: 0 }))
    }

    /// A cell for a compiled term.
    pub fn delay(&mut self, node: u32, scope: u32) -> u32 {
        let term = self.code.nodes[node as usize];
        match term.head {
            Head::Variable(index) if term.arguments == 0 => self.heap.slot(scope, index),
            Head::Literal(literal) => self.heap.value(Value::Literal(literal)),
            _ => self.heap.thunk(Origin::Term { node, scope }),
        }
    }

    /// A cell for a closed term.
    pub fn closed(&mut self, term: &Term) -> u32 {
        let node = self.compile(term);
        self.delay(node, 0)
    }

    /// A cell for a function applied to a cell.
    pub fn apply(&mut self, function: Value, argument: u32) -> u32 {
        let function = self.heap.value(function);
        self.heap.application(function, argument)
    }

    /// Likewise, for a function that has not been evaluated.
    pub fn application(&mut self, function: u32, argument: u32) -> u32 {
        self.heap.application(function, argument)
    }

    /// The cell of a field of [`Value::Data`].
    pub fn field(&self, fields: u32, index: u32) -> u32 {
        self.heap.slot(fields, index)
    }

    pub fn position(&self, constructor: u32) -> usize {
        self.code.position(constructor)
    }

    /// A value's constructor in the type `of`. It may have been made in another copy of that type.
    pub fn constructor_at(&self, constructor: u32, of: u32) -> Option<&'a Symbol> {
        let Type::Data { constructors, .. } = &self.program.types[of as usize] else { return None };
        Some(&self.program.symbols[*constructors.get(self.position(constructor))? as usize])
    }

    /// A cell's value, if it has been evaluated to one.
    pub fn peek(&self, cell: u32) -> Option<Value> {
        match self.heap.cells[cell as usize].state {
            State::Done(value) => Some(value),
            _ => None,
        }
    }

    /// Evaluates a cell to weak head normal form. Also returns the steps that this takes.
    pub fn force(&mut self, cell: u32) -> Result<(Value, u64), Halt> {
        let fuel = self.fuel;
        self.steps = 0;
        self.watch = call::Watch::default();
        let outcome = self.run(cell);
        self.work += fuel - self.fuel + 1;
        if let Err(halt) = outcome {
            // Every thunk on the stack needs the value that is missing.
            let state = match halt {
                Halt::Undefined => State::Undefined,
                Halt::Labelled(label) => State::Labelled(label),
                Halt::Exhausted | Halt::Stuck => State::Delayed,
            };
            for frame in self.stack.drain(..) {
                if let Frame::Update { cell, .. } = frame {
                    self.heap.cells[cell as usize].state = state;
                }
            }
        }
        outcome.map(|value| (value, self.steps))
    }

    fn run(&mut self, cell: u32) -> Result<Value, Halt> {
        let mut task = Task::Enter(cell);
        loop {
            task = match task {
                Task::Enter(cell) => self.enter(cell)?,
                Task::Term { node, scope } => self.term(node, scope)?,
                Task::Hole { hole, scope } => self.hole(hole, scope)?,
                Task::Call { symbol, arguments } => self.call(symbol, arguments)?,
                Task::Return(value) => match self.stack.pop() {
                    Some(frame) => self.resume(frame, value)?,
                    None => return Ok(value),
                },
            }
        }
    }

    fn burn(&mut self) -> Result<(), Halt> {
        if self.fuel == 0 || self.heap.is_full() {
            return Err(Halt::Exhausted);
        }
        self.fuel -= 1;
        Ok(())
    }

    fn enter(&mut self, index: u32) -> Result<Task, Halt> {
        let cell = &mut self.heap.cells[index as usize];
        match cell.state {
            State::Done(value) => {
                self.steps = self.steps.saturating_add(cell.cost);
                return Ok(Task::Return(value));
            }
            State::Running | State::Undefined => return Err(Halt::Undefined),
            State::Labelled(label) => return Err(Halt::Labelled(label)),
            State::Delayed => cell.state = State::Running,
        }
        self.stack.push(Frame::Update { cell: index, steps: self.steps });
        Ok(match cell.origin {
            Origin::Term { node, scope } => Task::Term { node, scope },
            Origin::Hole { hole, scope } => Task::Hole { hole, scope },
            Origin::Constant(symbol) => Task::Call { symbol, arguments: 0 },
            Origin::Application { function, arguments, count } => {
                // A call writes to its arguments, and the origin has to stay as it is.
                let arguments = self.heap.copy(arguments, count);
                self.enter_applied(function, arguments, count)
            }
            Origin::Field { cell, position } => {
                self.stack.push(Frame::Field { position });
                Task::Enter(cell)
            }
            Origin::Value => return Err(Halt::Stuck),
        })
    }

    fn enter_applied(&mut self, function: u32, arguments: u32, count: u32) -> Task {
        if count > 0 {
            self.stack.push(Frame::Apply { arguments, count });
        }
        Task::Enter(function)
    }

    fn term(&mut self, node: u32, scope: u32) -> Result<Task, Halt> {
        self.burn()?;
        let term = self.code.nodes[node as usize];
        let arguments = self.heap.next_slot();
        let mut next = node + 1;
        for _ in 0..term.arguments {
            let cell = self.delay(next, scope);
            self.heap.slots.push(cell);
            next = self.code.nodes[next as usize].end;
        }
        match term.head {
            Head::Symbol(symbol) => Ok(self.saturate(symbol, arguments, term.arguments)),
            Head::Variable(index) => {
                Ok(self.enter_applied(self.heap.slot(scope, index), arguments, term.arguments))
            }
            Head::Literal(literal) => Ok(Task::Return(Value::Literal(literal))),
            Head::Undefined => Err(Halt::Undefined),
        }
    }

    fn resume(&mut self, frame: Frame, value: Value) -> Result<Task, Halt> {
        self.watch.returned_to(self.stack.len());
        match frame {
            Frame::Update { cell, steps } => {
                let cell = &mut self.heap.cells[cell as usize];
                cell.state = State::Done(value);
                if self.counting == Counting::ByName {
                    cell.cost = self.steps - steps;
                }
                Ok(Task::Return(value))
            }
            Frame::Apply { arguments, count } => match value {
                Value::Partial { symbol, arguments: earlier, count: given } => {
                    let all = self.heap.copy(earlier, given);
                    self.heap.copy(arguments, count);
                    Ok(self.saturate(symbol, all, given + count))
                }
                Value::Lambda { hole, scope } => Ok(self.lambda(hole, scope, arguments, count)),
                Value::Table { table, arguments: earlier, count: given } => {
                    let all = self.heap.copy(earlier, given);
                    self.heap.copy(arguments, count);
                    self.table(table, all, given + count)
                }
                Value::Data { .. } | Value::Literal(_) => Err(Halt::Stuck),
            },
            Frame::Examine { symbol, arguments, index } => {
                self.examined(symbol, arguments, index, value)
            }
            Frame::Branch { hole, scope, variable } => self.branch(hole, scope, variable, value),
            Frame::Clause { clause, arguments } => self.clauses(clause, arguments),
            Frame::Field { position } => self.only_field(position, value),
        }
    }

    /// Makes a slot stand for the value that it was evaluated to, so that it costs nothing more.
    fn settle(&mut self, slot: u32, value: Value) {
        if self.counting == Counting::ByName {
            self.heap.slots[slot as usize] = self.heap.value(value);
        }
    }
}
