//! A program's terms in one array, in which a subterm is an index.

use critpair_certs::haskell::{Head, Meaning, Program, Term, Type};

/// A node of a term. Its first argument follows it, and each further one starts where the last
/// one ends.
#[derive(Clone, Copy)]
pub struct Node {
    pub head: Head,
    pub arguments: u32,
    pub end: u32,
}

pub struct Code {
    pub nodes: Vec<Node>,
    /// The terms of all meanings, each symbol's in the order of [`Meaning::terms`].
    bodies: Vec<u32>,
    first_body: Vec<u32>,
    /// For each constructor, its position in its type.
    positions: Vec<u32>,
    definitions: usize,
}

impl Code {
    pub fn new(program: &Program) -> Self {
        let mut code = Self {
            nodes: Vec::new(),
            bodies: Vec::new(),
            first_body: Vec::new(),
            positions: vec![0; program.symbols.len()],
            definitions: 0,
        };
        for symbol in &program.symbols {
            code.first_body.push(code.bodies.len() as u32);
            for term in Meaning::terms(&symbol.meaning) {
                let body = code.add(term);
                code.bodies.push(body);
            }
        }
        for of in &program.types {
            if let Type::Data { constructors, .. } = of {
                for (position, &constructor) in (0..).zip(constructors) {
                    code.positions[constructor as usize] = position;
                }
            }
        }
        code.definitions = code.nodes.len();
        code
    }

    /// Appends a term, and returns its index.
    pub fn add(&mut self, term: &Term) -> u32 {
        let start = self.nodes.len();
        self.nodes.extend(term.0.iter().map(|&(head, arguments)| Node { head, arguments, end: 0 }));
        for index in (start..self.nodes.len()).rev() {
            let mut end = index as u32 + 1;
            for _ in 0..self.nodes[index].arguments {
                end = self.nodes[end as usize].end;
            }
            self.nodes[index].end = end;
        }
        start as u32
    }

    /// Drops the terms that are no part of a definition.
    pub fn forget_added(&mut self) {
        self.nodes.truncate(self.definitions);
    }

    pub fn body(&self, symbol: u32, alternative: usize) -> u32 {
        self.bodies[self.first_body[symbol as usize] as usize + alternative]
    }

    pub fn position(&self, constructor: u32) -> usize {
        self.positions[constructor as usize] as usize
    }
}
