//! From a cell back to the closed term that call-by-name would have in its place.

use critpair_certs::haskell::{Head, Term};

use super::heap::{Origin, State};
use super::{Machine, Value};

/// Sharing is lost, so a term can be exponentially larger than its cells.
const LARGEST: usize = 2000;

enum Piece {
    Cell(u32),
    Node { node: u32, scope: u32 },
}

impl Machine<'_> {
    /// The term, unless it is huge or has holes. Steps must have been counted by name, since only
    /// then does an examined argument get a cell of its own.
    pub fn read_back(&self, cell: u32) -> Option<Term> {
        let mut nodes = Vec::new();
        // Each piece, with the number of arguments that it is applied to besides its own.
        let mut pending = vec![(Piece::Cell(cell), 0)];
        while let Some((piece, further)) = pending.pop() {
            let cells = |start, count| {
                self.heap.run(start, count).iter().rev().map(|&cell| (Piece::Cell(cell), 0))
            };
            match piece {
                Piece::Node { node, scope } => {
                    let term = self.code.nodes[node as usize];
                    let (first, mut next) = (pending.len(), node + 1);
                    for _ in 0..term.arguments {
                        pending.push((Piece::Node { node: next, scope }, 0));
                        next = self.code.nodes[next as usize].end;
                    }
                    pending[first..].reverse();
                    let count = term.arguments + further;
                    match term.head {
                        Head::Variable(index) => {
                            pending.push((Piece::Cell(self.heap.slot(scope, index)), count));
                        }
                        head => nodes.push((head, count)),
                    }
                }
                Piece::Cell(cell) => {
                    let cell = self.heap.cells[cell as usize];
                    match (cell.origin, cell.state) {
                        (Origin::Term { node, scope }, _) => {
                            pending.push((Piece::Node { node, scope }, further));
                        }
                        (Origin::Constant(symbol), _) => {
                            nodes.push((Head::Symbol(symbol), further))
                        }
                        (Origin::Application { function, arguments, count }, _) => {
                            pending.extend(cells(arguments, count));
                            pending.push((Piece::Cell(function), count + further));
                        }
                        (Origin::Value, State::Done(value)) => {
                            let (head, arguments, count) = self.spine(value)?;
                            nodes.push((head, count + further));
                            pending.extend(cells(arguments, count));
                        }
                        (Origin::Value | Origin::Hole { .. } | Origin::Field { .. }, _) => {
                            return None;
                        }
                    }
                }
            }
            if nodes.len() + pending.len() > LARGEST {
                return None;
            }
        }
        // `undefined` takes no arguments in a term.
        nodes
            .iter()
            .all(|&(head, count)| head != Head::Undefined || count == 0)
            .then_some(Term(nodes))
    }

    /// A value's head, with the first slot and the number of its arguments.
    fn spine(&self, value: Value) -> Option<(Head, u32, u32)> {
        match value {
            Value::Data { constructor, fields } => {
                let count = self.program.symbols[constructor as usize].parameters.len();
                Some((Head::Symbol(constructor), fields, count as u32))
            }
            Value::Literal(literal) => Some((Head::Literal(literal), 0, 0)),
            Value::Partial { symbol, arguments, count } => {
                Some((Head::Symbol(symbol), arguments, count))
            }
            Value::Lambda { .. } | Value::Table { .. } => None,
        }
    }
}
