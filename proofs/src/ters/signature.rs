//! The symbols of a program's `.ters` file, and its terms in them.

use std::collections::HashMap;

use critpair_certs::haskell::{self, Head, Program, Type};
use critpair_certs::{Node, Problem, Symbol, Term, notation};

use super::arithmetic;

/// Words that the reader would not take for a symbol at the start of a line.
const KEYWORDS: &str = "infixl infixr infix syntax values class contexts observe evaluation \
    refinement rules shrink integers variables var if where otherwise and in not";

/// A first-order signature. Copies of a definition at several types are one symbol.
pub struct Signature<'a> {
    program: &'a Program,
    /// The names and arities, in a form that prints terms.
    problem: Problem,
    indices: HashMap<String, u32>,
    /// For each symbol of the program, the one that stands for all its copies.
    originals: Vec<usize>,
    /// The symbol for each of those with some number of arguments.
    calls: HashMap<(usize, usize), u32>,
    /// Whether the numerals and their operations are among the symbols.
    pub has_numbers: bool,
}

impl<'a> Signature<'a> {
    /// Has a symbol for each partial application that can arise.
    pub fn new(program: &'a Program) -> Self {
        let (names, mut first) = (program.symbol_names(), HashMap::new());
        let originals = names.iter().enumerate().map(|(at, name)| *first.entry(name).or_insert(at));
        let mut signature = Self {
            program,
            problem: Problem::default(),
            indices: HashMap::new(),
            originals: originals.collect(),
            calls: HashMap::new(),
            has_numbers: program.types.iter().any(|of| matches!(of, Type::Number(_))),
        };
        signature.declare("undefined".into(), 0);
        signature.declare("@".into(), 2);
        if signature.has_numbers {
            for (name, arity, _) in arithmetic::SYMBOLS {
                signature.declare(name.into(), arity);
            }
        }
        let mut fewest: Vec<usize> = program.symbols.iter().map(|s| s.parameters.len()).collect();
        let bodies = program.symbols.iter().flat_map(|symbol| symbol.meaning.terms());
        let sides = program.equations.iter().flat_map(|equation| [&equation.left, &equation.right]);
        for &(head, count) in bodies.chain(sides).flat_map(|term| &term.0) {
            if let Head::Symbol(at) = head {
                let fewest = &mut fewest[signature.originals[at as usize]];
                *fewest = (*fewest).min(count as usize);
            }
        }
        for (at, symbol) in signature.definitions() {
            let arity = symbol.parameters.len();
            for count in (fewest[at]..=arity).rev() {
                let suffix = if count < arity { format!("'{count}") } else { String::new() };
                let index = signature.declare(format!("{}{suffix}", names[at]), count);
                signature.calls.insert((at, count), index);
            }
        }
        signature
    }

    /// Adds a symbol, under another name if this one has a meaning already.
    fn declare(&mut self, mut name: String, arity: usize) -> u32 {
        let is_operator = name.chars().all(notation::is_operator_char);
        let infix =
            arity == 2 && is_operator && notation::name(&name) == name && !name.contains('.');
        if is_operator && !infix {
            name = format!("({name})");
        }
        let is_keyword = KEYWORDS.split_whitespace().any(|word| word == name);
        if is_keyword || matches!(notation::stem(&name), "t" | "V" | "N" | "E" | "X") {
            name += "_hs";
        }
        while self.indices.contains_key(&name) {
            name += if infix { "@" } else { "'" };
        }
        let index = self.problem.signature.len() as u32;
        self.indices.insert(name.clone(), index);
        self.problem.signature.push(Symbol { name, binders: vec![Vec::new(); arity], infix });
        index
    }

    /// One symbol of the program for each definition, with its index.
    pub fn definitions(&self) -> Vec<(usize, &'a haskell::Symbol)> {
        let symbols = self.program.symbols.iter().enumerate();
        symbols.filter(|&(at, _)| self.originals[at] == at).collect()
    }

    /// The copies of each definition, by the index that [`Self::definitions`] gives it.
    pub fn copies(&self) -> HashMap<usize, Vec<&'a haskell::Symbol>> {
        let mut copies = HashMap::<_, Vec<_>>::new();
        for (&original, symbol) in self.originals.iter().zip(&self.program.symbols) {
            copies.entry(original).or_default().push(symbol);
        }
        copies
    }

    /// The symbol for a call with this many arguments, if such a call can arise.
    pub fn call(&self, symbol: usize, count: usize) -> Option<u32> {
        self.calls.get(&(self.originals[symbol], count)).copied()
    }

    /// A symbol that is not the program's.
    pub fn built_in(&self, name: &str) -> u32 {
        self.indices[name]
    }

    /// A symbol's name.
    pub fn name(&self, symbol: u32) -> &str {
        &self.problem.signature[symbol as usize].name
    }

    /// The arity of each symbol.
    pub fn arities(&self) -> impl Iterator<Item = (u32, usize)> {
        (0..).zip(self.problem.signature.iter().map(|symbol| symbol.binders.len()))
    }

    /// A symbol on arguments that are given as text, and need no parentheses.
    pub fn applied(&self, symbol: u32, arguments: &[String]) -> String {
        let metas = (0..arguments.len() as u32).map(|index| Node::Meta { index, arity: 0 });
        let term = Term([Node::Symbol(symbol)].into_iter().chain(metas).collect());
        notation::term(&self.problem, &term, &|index| arguments[index as usize].clone())
    }

    /// A symbol applied so, in a form that can stand anywhere.
    pub fn operand(&self, symbol: u32, arguments: &[String]) -> String {
        let text = self.applied(symbol, arguments);
        if self.problem.signature[symbol as usize].infix { format!("({text})") } else { text }
    }

    /// A term of the program, with the text of each variable.
    pub fn term(&self, term: &haskell::Term, variables: &[String]) -> String {
        let mut nodes = Vec::new();
        for &(head, count) in &term.0 {
            let taken = match head {
                Head::Symbol(at) => self.program.symbols[at as usize].parameters.len(),
                _ => 0,
            };
            let taken = taken.min(count as usize);
            nodes.extend(vec![Node::Symbol(self.built_in("@")); count as usize - taken]);
            match head {
                Head::Symbol(at) => nodes.extend(self.call(at as usize, taken).map(Node::Symbol)),
                Head::Variable(index) => nodes.push(Node::Meta { index, arity: 0 }),
                Head::Undefined => nodes.push(Node::Symbol(self.built_in("undefined"))),
                Head::Literal(mut rest) => loop {
                    let digit = match rest {
                        0 => "0",
                        -1 => "minus1",
                        _ => ["bit0", "bit1"][(rest & 1) as usize],
                    };
                    nodes.push(Node::Symbol(self.built_in(digit)));
                    if rest == rest >> 1 {
                        break;
                    }
                    rest >>= 1;
                },
            }
        }
        notation::term(&self.problem, &Term(nodes), &|index| variables[index as usize].clone())
    }

    /// The indices of the arguments that a full call evaluates, in order.
    pub fn evaluated(symbol: &haskell::Symbol) -> Vec<usize> {
        (0..symbol.parameters.len()).filter(|&index| symbol.examines(index)).collect()
    }
}
