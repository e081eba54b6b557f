//! Thunks and values. Nothing is freed until the whole heap is.

/// A term in weak head normal form. `fields`, `arguments` and `scope` are indices of slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Data { constructor: u32, fields: u32 },
    Literal(i64),
    Partial { symbol: u32, arguments: u32, count: u32 },
    Lambda { hole: u32, scope: u32 },
    Table { table: u32, arguments: u32, count: u32 },
}

/// What a cell stood for before it was evaluated.
#[derive(Clone, Copy)]
pub enum Origin {
    Term { node: u32, scope: u32 },
    Hole { hole: u32, scope: u32 },
    Application { function: u32, arguments: u32, count: u32 },
    Constant(u32),
    Field { cell: u32, position: u32 },
    Value,
}

#[derive(Clone, Copy)]
pub enum State {
    Delayed,
    Running,
    Undefined,
    /// It is undefined, as it needs the cell with this label.
    Labelled(u32),
    Done(Value),
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub origin: Origin,
    pub state: State,
    /// The steps that each further use is charged.
    pub cost: u64,
}

#[derive(Default)]
pub struct Heap {
    pub cells: Vec<Cell>,
    /// Runs of cells: the variables of a scope, or the arguments of a call.
    pub slots: Vec<u32>,
}

impl Heap {
    /// About 100 MB in cells, if there are no slots.
    const CAPACITY: usize = 5 << 19;

    pub fn clear(&mut self) {
        self.cells.clear();
        self.slots.clear();
    }

    pub fn is_full(&self) -> bool {
        self.cells.len() + self.slots.len() / 8 > Self::CAPACITY
    }

    pub fn thunk(&mut self, origin: Origin) -> u32 {
        self.cells.push(Cell { origin, state: State::Delayed, cost: 0 });
        self.cells.len() as u32 - 1
    }

    pub fn value(&mut self, value: Value) -> u32 {
        self.cells.push(Cell { origin: Origin::Value, state: State::Done(value), cost: 0 });
        self.cells.len() as u32 - 1
    }

    pub fn application(&mut self, function: u32, argument: u32) -> u32 {
        let arguments = self.next_slot();
        self.slots.push(argument);
        self.thunk(Origin::Application { function, arguments, count: 1 })
    }

    pub fn next_slot(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn slot(&self, run: u32, index: u32) -> u32 {
        self.slots[(run + index) as usize]
    }

    pub fn run(&self, start: u32, count: u32) -> &[u32] {
        &self.slots[start as usize..(start + count) as usize]
    }

    /// Appends a copy of a run of slots, and returns where it starts.
    pub fn copy(&mut self, start: u32, count: u32) -> u32 {
        let copy = self.next_slot();
        // Runs are so short that a loop beats a call of `memcpy`.
        for index in start..start + count {
            self.slots.push(self.slots[index as usize]);
        }
        copy
    }
}
