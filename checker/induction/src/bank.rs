//! The terms of one program, each stored once.

use std::rc::Rc;

use critpair_certs::haskell::{self as certs, Meaning, Program, Range, Symbol, Type};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

pub const UNDEFINED: Term = Term(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub index: u32,
    pub of: u32,
    pub range: Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Symbol(u32),
    Variable(Variable),
    /// A type and a literal.
    Literal(u32, i64),
    Undefined,
}

struct Node {
    head: Head,
    arguments: Rc<[Term]>,
    /// The nodes of the term as a tree, up to the largest number.
    size: u32,
    is_value: bool,
    is_closed: bool,
}

pub struct Bank<'a> {
    pub program: &'a Program,
    nodes: Vec<Node>,
    handles: FxHashMap<(Head, Rc<[Term]>), Term>,
    arrows: FxHashMap<(u32, u32), u32>,
    /// For each symbol, the terms of its meaning.
    pub bodies: Vec<Vec<Term>>,
    /// Operations so far. It stands in for the clock, so that results do not depend on the machine.
    pub work: u64,
}

impl<'a> Bank<'a> {
    /// `program` has to be well-typed.
    pub fn new(program: &'a Program) -> Self {
        let arrows = (0..).zip(&program.types).filter_map(|(index, declared)| match declared {
            Type::Function(from, to) => Some(((*from, *to), index)),
            _ => None,
        });
        let (nodes, handles, bodies) = Default::default();
        let mut bank = Self { program, nodes, handles, arrows: arrows.collect(), bodies, work: 0 };
        bank.store(Head::Undefined, &[]);
        bank.bodies = program.symbols.iter().map(|symbol| bank.read_meaning(symbol)).collect();
        bank
    }

    fn read_meaning(&mut self, symbol: &Symbol) -> Vec<Term> {
        let constructors = match symbol.meaning {
            Meaning::Match { argument, .. } => {
                self.constructors(symbol.parameters[argument as usize])
            }
            _ => None,
        };
        let read = |(position, term): (usize, &certs::Term)| {
            let fields = constructors.map_or(&[][..], |all| &self.symbol(all[position]).parameters);
            let types = symbol.parameters.iter().chain(fields);
            let scope = self.scope(types.map(|&of| (of, Range::Any)));
            self.read(term, symbol.result, &scope)
        };
        symbol.meaning.terms().into_iter().enumerate().map(read).collect()
    }

    pub fn symbol(&self, index: u32) -> &'a Symbol {
        &self.program.symbols[index as usize]
    }

    pub fn head(&self, term: Term) -> Head {
        self.nodes[term.0 as usize].head
    }

    pub fn arguments(&self, term: Term) -> Rc<[Term]> {
        self.nodes[term.0 as usize].arguments.clone()
    }

    pub fn size(&self, term: Term) -> u32 {
        self.nodes[term.0 as usize].size
    }

    pub fn is_value(&self, term: Term) -> bool {
        self.nodes[term.0 as usize].is_value
    }

    pub fn is_closed(&self, term: Term) -> bool {
        self.nodes[term.0 as usize].is_closed
    }

    /// The symbol at the head, if it has all the arguments that it needs.
    pub fn callee(&self, term: Term) -> Option<&'a Symbol> {
        let Head::Symbol(index) = self.head(term) else { return None };
        Some(self.symbol(index)).filter(|s| s.parameters.len() <= self.arguments(term).len())
    }

    pub fn is_constructed(&self, term: Term) -> bool {
        self.callee(term).is_some_and(|symbol| matches!(symbol.meaning, Meaning::Constructor(_)))
    }

    pub fn is_primitive(&self, term: Term) -> bool {
        self.callee(term).is_some_and(|symbol| matches!(symbol.meaning, Meaning::Primitive(_)))
    }

    pub fn as_variable(&self, term: Term) -> Option<Variable> {
        let Head::Variable(variable) = self.head(term) else { return None };
        (self.size(term) == 1).then_some(variable)
    }

    pub fn make(&mut self, head: Head, arguments: &[Term]) -> Term {
        if head == Head::Undefined { UNDEFINED } else { self.store(head, arguments) }
    }

    fn store(&mut self, head: Head, arguments: &[Term]) -> Term {
        self.work += 1;
        let key = (head, Rc::from(arguments));
        if let Some(&term) = self.handles.get(&key) {
            return term;
        }
        let is_value = match head {
            Head::Symbol(index) => match &self.symbol(index).meaning {
                Meaning::Unknown => false,
                _ if arguments.len() < self.symbol(index).parameters.len() => true,
                Meaning::Constructor(strict) => {
                    strict.iter().all(|&field| self.is_value(arguments[field as usize]))
                }
                _ => false,
            },
            Head::Variable(variable) => variable.range > Range::Any && arguments.is_empty(),
            Head::Literal(..) => true,
            Head::Undefined => false,
        };
        let size = arguments.iter().fold(1u32, |sum, &part| sum.saturating_add(self.size(part)));
        let is_closed =
            !matches!(head, Head::Variable(_)) && arguments.iter().all(|&a| self.is_closed(a));
        let term = Term(self.nodes.len() as u32);
        self.nodes.push(Node { head, arguments: key.1.clone(), size, is_value, is_closed });
        self.handles.insert(key, term);
        term
    }

    pub fn variable(&mut self, index: usize, of: u32, range: Range) -> Term {
        self.make(Head::Variable(Variable { index: index as u32, of, range }), &[])
    }

    pub fn scope(&mut self, variables: impl IntoIterator<Item = (u32, Range)>) -> Vec<Term> {
        let numbered = variables.into_iter().enumerate();
        numbered.map(|(index, (of, range))| self.variable(index, of, range)).collect()
    }

    pub fn apply(&mut self, function: Term, further: &[Term]) -> Term {
        if further.is_empty() {
            return function;
        }
        self.make(self.head(function), &[&self.arguments(function), further].concat())
    }

    pub fn with_argument(&mut self, term: Term, index: usize, new: Term) -> Term {
        let mut arguments = self.arguments(term).to_vec();
        arguments[index] = new;
        self.make(self.head(term), &arguments)
    }

    pub fn arrow(&self, of: u32) -> Option<(u32, u32)> {
        let Type::Function(from, to) = self.program.types[of as usize] else { return None };
        Some((from, to))
    }

    pub fn constructors(&self, of: u32) -> Option<&'a [u32]> {
        let Type::Data { constructors, .. } = &self.program.types[of as usize] else { return None };
        Some(constructors)
    }

    pub fn is_number(&self, of: u32) -> bool {
        matches!(self.program.types[of as usize], Type::Number(_))
    }

    /// Whether the type has constructors, and none of them has a field.
    pub fn is_enumeration(&self, of: u32) -> bool {
        let all = self.constructors(of).unwrap_or_default();
        !all.is_empty() && all.iter().all(|&c| self.symbol(c).parameters.is_empty())
    }

    /// The types of at least `count` arguments of `head`, and the type of the call with them all.
    pub fn signature(&self, head: Head, count: usize) -> (Vec<u32>, u32) {
        let (mut types, mut result) = match head {
            Head::Symbol(index) => {
                (self.symbol(index).parameters.clone(), self.symbol(index).result)
            }
            Head::Variable(Variable { of, .. }) | Head::Literal(of, _) => (Vec::new(), of),
            Head::Undefined => (Vec::new(), 0),
        };
        while let Some((from, to)) = self.arrow(result).filter(|_| types.len() < count) {
            types.push(from);
            result = to;
        }
        (types, result)
    }

    /// `undefined` has every type, and the table may lack that of a partial application.
    pub fn type_of(&self, term: Term) -> Option<u32> {
        let count = self.arguments(term).len();
        let (types, result) = self.signature(self.head(term), count);
        let arrow = |to: u32, from: &u32| self.arrows.get(&(*from, to)).copied();
        types[count..].iter().rev().try_fold(result, arrow).filter(|_| term != UNDEFINED)
    }

    pub fn read(&mut self, term: &certs::Term, of: u32, scope: &[Term]) -> Term {
        self.read_next(&mut term.0.iter().copied(), of, scope)
    }

    fn read_next(
        &mut self,
        nodes: &mut dyn Iterator<Item = (certs::Head, u32)>,
        of: u32,
        scope: &[Term],
    ) -> Term {
        let (head, count) = nodes.next().expect("the term is well-formed");
        let head = match head {
            certs::Head::Symbol(index) => Head::Symbol(index),
            certs::Head::Variable(index) => self.head(scope[index as usize]),
            certs::Head::Literal(value) => Head::Literal(of, value),
            certs::Head::Undefined => Head::Undefined,
        };
        let types = self.signature(head, count as usize).0.into_iter().take(count as usize);
        let arguments: Vec<Term> = types.map(|of| self.read_next(nodes, of, scope)).collect();
        self.make(head, &arguments)
    }

    pub fn write(&self, term: Term) -> certs::Term {
        let (mut nodes, mut pending) = (Vec::new(), vec![term]);
        while let Some(term) = pending.pop() {
            let head = match self.head(term) {
                Head::Symbol(index) => certs::Head::Symbol(index),
                Head::Variable(variable) => certs::Head::Variable(variable.index),
                Head::Literal(_, value) => certs::Head::Literal(value),
                Head::Undefined => certs::Head::Undefined,
            };
            let arguments = self.arguments(term);
            nodes.push((head, arguments.len() as u32));
            pending.extend(arguments.iter().rev());
        }
        certs::Term(nodes)
    }
}
