//! A program's terms in the shared vocabulary.
//!
//! The translation lifted each lambda and `case` out of a rule, as a function with a `#` in its
//! name. They are put back, since a rule can fire inside them, and equal ones must compare equal.

use std::collections::{HashMap, HashSet};

use critpair_certs::haskell::{self, Head, Meaning, Number, Program, Symbol, Type};
use critpair_certs::notation::is_word_char;
use critpair_engine::Term;

use crate::types;
use crate::vocabulary::{Vocabulary, Word};

type Nodes<'a> = std::slice::Iter<'a, (Head, u32)>;

/// Reads the terms of one program.
pub struct Importer<'a> {
    terms: &'a mut Vocabulary,
    program: &'a Program,
    /// The functions that head a rule's left side, by module and name.
    heads: &'a HashSet<(&'a str, &'a str)>,
    types: Vec<Term>,
    symbols: HashMap<u32, Term>,
    /// The number of metavariables, for the rule's variables and then for type variables.
    pub metas: u32,
    /// The left and right side of the definition of each function that only passes its arguments
    /// on, such as `id` and `.`.
    pub combinators: Vec<[Term; 2]>,
}

impl<'a> Importer<'a> {
    /// A reader that gives the variables of each equation the metavariables from 0.
    pub fn new(
        terms: &'a mut Vocabulary,
        program: &'a Program,
        heads: &'a HashSet<(&'a str, &'a str)>,
    ) -> Self {
        let first = program.equations.iter().map(|e| e.variables.len() as u32).max().unwrap_or(0);
        let (types, count) = types::import(terms, program, first);
        let (symbols, combinators) = (HashMap::new(), Vec::new());
        Self { terms, program, heads, types, symbols, metas: first + count, combinators }
    }

    /// The two sides of an equation. Lambdas in them are not yet applied.
    pub fn sides(&mut self, equation: &haskell::Equation) -> [Term; 2] {
        let metas = (0..).zip(equation.binders()).map(|(at, binder)| binder.unwrap_or(at));
        let variables = metas.zip(&equation.variables);
        let scope: Vec<_> = variables.map(|(at, v)| (self.terms.bank.meta(at), v.1)).collect();
        [&equation.left, &equation.right]
            .map(|side| self.term(&mut side.0.iter(), Some(equation.of), &scope))
    }

    fn term(&mut self, nodes: &mut Nodes, of: Option<u32>, scope: &[(Term, u32)]) -> Term {
        let &(head, count) = nodes.next().unwrap_or(&(Head::Undefined, 0));
        let (function, parameters, result) = match head {
            Head::Symbol(at) => {
                let symbol = &self.program.symbols[at as usize];
                (self.symbol(at), &symbol.parameters[..], Some(symbol.result))
            }
            Head::Variable(at) => (scope[at as usize].0, &[][..], Some(scope[at as usize].1)),
            Head::Literal(value) => {
                (self.terms.build(Word::Constant(self.literal(value, of)), &[]), &[][..], None)
            }
            Head::Undefined => {
                (self.terms.build(Word::Constant("undefined".into()), &[]), &[][..], None)
            }
        };
        let program = self.program;
        let arrow = |of: u32| match program.types[of as usize] {
            Type::Function(from, to) => Some((from, to)),
            _ => None,
        };
        let further = std::iter::successors(result.and_then(arrow), |&(_, to)| arrow(to));
        let mut expected = parameters.iter().copied().chain(further.map(|(from, _)| from));
        let arguments: Vec<_> =
            (0..count).map(|_| self.term(nodes, expected.next(), scope)).collect();
        self.terms.apply(function, arguments)
    }

    fn literal(&self, value: i64, of: Option<u32>) -> String {
        match of.filter(|&of| self.program.types[of as usize] == Type::Number(Number::Char)) {
            Some(_) => {
                let characters =
                    Program { types: vec![Type::Number(Number::Char)], ..Program::default() };
                characters.term(&Head::Literal(value).into(), 0, &|_| String::new())
            }
            None if value < 0 => format!("({value})"),
            None => value.to_string(),
        }
    }

    fn symbol(&mut self, at: u32) -> Term {
        if let Some(&known) = self.symbols.get(&at) {
            return known;
        }
        let symbol = &self.program.symbols[at as usize];
        let is_head = self.heads.contains(&(&*symbol.module, &*symbol.name));
        let is_lifted = is_lifted(symbol) && !is_head;
        let parameters = symbol.parameters.iter().rev().map(|&of| self.types[of as usize]);
        let result = self.types[symbol.result as usize];
        let of = parameters.fold(result, |to, from| types::function(self.terms, from, to));
        let code = is_lifted.then(|| self.code(symbol));
        let word = Word::Name { module: symbol.module.clone(), name: symbol.name.clone(), code };
        let mut term = self.terms.build(word.clone(), &[of]);
        if symbol.meaning == Meaning::Instance || is_lifted && !self.is_recursive(at) {
            term = self.definition(symbol).unwrap_or(term);
        } else if is_combinator(symbol) && !is_head {
            let any = self.terms.bank.meta(0);
            let left = self.terms.build(word, &[any]);
            let right = self.definition(symbol);
            self.combinators.extend(right.map(|right| [left, right]));
        }
        self.symbols.insert(at, term);
        term
    }

    fn code(&self, symbol: &Symbol) -> Vec<String> {
        let nodes = symbol.meaning.terms().into_iter().flat_map(|term| &term.0);
        let spell = |node: &(Head, u32)| match node.0 {
            Head::Symbol(at) => self.program.symbols[at as usize].name.clone(),
            _ => format!("{node:?}"),
        };
        nodes.map(spell).collect()
    }

    /// Whether a lifted function calls itself by way of lifted functions.
    fn is_recursive(&self, start: u32) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![start]);
        while let Some(at) = pending.pop() {
            for node in self.program.symbols[at as usize].meaning.terms().iter().flat_map(|t| &t.0)
            {
                let Head::Symbol(next) = node.0 else { continue };
                if is_lifted(&self.program.symbols[next as usize]) && seen.insert(next) {
                    pending.push(next);
                }
            }
        }
        seen.contains(&start)
    }

    /// A function as a closed lambda.
    fn definition(&mut self, symbol: &Symbol) -> Option<Term> {
        let arity = symbol.parameters.len();
        let (examined, patterns, branches) = match &symbol.meaning {
            Meaning::Instance => {
                let argument = self.terms.bank.bound(0);
                return Some(self.terms.lambdas(argument, 1));
            }
            Meaning::Term(term) => {
                let body = self.branch(symbol, &[], term);
                return Some(self.terms.lambdas(body, arity));
            }
            Meaning::Match { argument, alternatives } => {
                let of = &self.program.types[symbol.parameters[*argument as usize] as usize];
                let Type::Data { constructors, .. } = of else { return None };
                let cases = constructors.iter().map(|&at| &self.program.symbols[at as usize]);
                let patterns = cases.clone().map(|case| (case.name.clone(), case.parameters.len()));
                let branches = cases
                    .zip(alternatives)
                    .map(|(case, term)| self.branch(symbol, &case.parameters, term));
                (*argument, patterns.collect(), branches.collect::<Vec<_>>())
            }
            Meaning::Select { argument, cases, .. } => {
                let of = Some(symbol.parameters[*argument as usize]);
                let patterns =
                    cases.iter().map(|case| self.literal(case.0, of)).chain(["!_".into()]);
                let patterns = patterns.map(|pattern| (pattern, 0)).collect();
                let branches =
                    symbol.meaning.terms().into_iter().map(|term| self.branch(symbol, &[], term));
                (*argument, patterns, branches.collect())
            }
            Meaning::Constructor(_) | Meaning::Primitive(_) | Meaning::Unknown => return None,
        };
        let scrutinee = self.terms.bank.bound(arity as u32 - 1 - examined);
        let body = self.terms.build(Word::Case(patterns), &[vec![scrutinee], branches].concat());
        Some(self.terms.lambdas(body, arity))
    }

    /// A term of a function's definition as a function of `fields`, with the arguments loose.
    fn branch(&mut self, symbol: &Symbol, fields: &[u32], term: &haskell::Term) -> Term {
        let types = [&symbol.parameters[..], fields].concat();
        let indices = (0..types.len() as u32).rev().map(|index| self.terms.bank.bound(index));
        let scope: Vec<_> = indices.zip(types).collect();
        let body = self.term(&mut term.0.iter(), Some(symbol.result), &scope);
        self.terms.lambdas(body, fields.len())
    }
}

fn is_lifted(symbol: &Symbol) -> bool {
    symbol.name.rsplit_once('#').is_some_and(|(_, local)| local.starts_with(is_word_char))
}

fn is_combinator(symbol: &Symbol) -> bool {
    let Meaning::Term(term) = &symbol.meaning else { return false };
    term.0.iter().all(|node| matches!(node.0, Head::Variable(_)))
}
