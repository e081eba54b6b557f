//! From λ-terms to their η-long β-normal forms, by Krivine's machine, and from those to a problem.

use std::collections::{HashMap, HashSet};

use critpair_certs::{Arrow, Meta, Node, Problem, Rule, Sort, Symbol, SymbolType, Term, Typing};

use super::declarations::{Declarations, Role, Shape, Type};
use super::terms::{Lambda, Typed, Written};
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Name, within_depth};
use crate::limits;

const THIRD_ORDER: &str = "higher-order systems beyond second order";

pub fn problem(declarations: &Declarations, rules: &[Written]) -> Result<Problem> {
    let (mut names, mut work) = (Names::default(), Work(0));
    let mut typing = Typing { types: declarations.bases.clone(), symbols: Vec::new() };
    let mut problem = Problem::default();
    for (name, of) in &declarations.symbols {
        let (arguments, result) = declarations.spine(*of, name.span)?;
        let arguments = arguments.into_iter().map(|argument| arrow(declarations, argument, name));
        let arguments: Vec<Arrow> = arguments.collect::<Result<_>>()?;
        let bound = |arrow: &Arrow| (0..arrow.parameters.len()).map(|n| names.nth(n)).collect();
        let binders = arguments.iter().map(bound).collect();
        problem.signature.push(Symbol { name: name.text.clone(), binders, infix: false });
        typing.symbols.push(SymbolType { arguments, result });
    }
    for (number, written) in (1usize..).zip(rules) {
        let Written { nodes, left, right } = written;
        if let Shape::Function(..) = declarations.shape(left.of) {
            return Err(Fault::unsupported(left.span, "rules between functions")
                .hint("apply both sides to variables, until they have a base type"));
        }
        let (bindings, metas, indices, output) = Default::default();
        let (signature, names, work) = (&problem.signature, &mut names, &mut work);
        let (is_left, span) = (true, left.span);
        #[rustfmt::skip]
        let mut machine = Machine {
            declarations, signature, nodes, names, work, bindings, metas, indices, output, is_left,
            span,
        };
        let (left, right) = (machine.side(*left, true)?, machine.side(*right, false)?);
        let metas = machine.metas;
        problem.rules.push(Rule { name: number.to_string(), metas, left, right });
    }
    Ok(Problem { variables: names.list, typing: Some(typing), ..problem })
}

/// A type whose arguments have base types. It is part of the type of `name`.
fn arrow(declarations: &Declarations, of: Type, name: &Name) -> Result<Arrow> {
    let (parameters, result) = declarations.spine(of, name.span)?;
    let base = |parameter: Type| match declarations.shape(parameter) {
        Shape::Base(base) => Ok(base),
        Shape::Function(..) => Err(Fault::unsupported(name.span, THIRD_ORDER)),
    };
    Ok(Arrow { parameters: parameters.into_iter().map(base).collect::<Result<_>>()?, result })
}

/// The names of bound variables.
#[derive(Default)]
struct Names {
    list: Vec<String>,
    indices: HashMap<String, u32>,
}

impl Names {
    fn index(&mut self, name: &str) -> u32 {
        *self.indices.entry(name.into()).or_insert_with(|| {
            self.list.push(name.into());
            self.list.len() as u32 - 1
        })
    }

    /// A name for a variable that the file does not write.
    fn nth(&mut self, number: usize) -> u32 {
        let letter = ["x", "y", "z"].get(number).map(|&letter| letter.into());
        self.index(&letter.unwrap_or_else(|| format!("x{number}")))
    }
}

/// Steps of the machine, in all rules.
struct Work(usize);

impl Work {
    fn step(&mut self, span: Span) -> Result<()> {
        self.0 += 1;
        if self.0 > limits::REDUCTION_STEPS {
            let what = "steps to bring the rules into long normal form";
            return Err(Fault::too_many(span, what, limits::REDUCTION_STEPS));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Value {
    /// A term, with the index of the innermost binding in its scope.
    Closure(usize, Option<usize>),
    /// The variable of the binder that has so many others around it in the result.
    Level(u32),
}

struct Binding {
    variable: u32,
    value: Value,
    outer: Option<usize>,
}

/// The state of one rule's translation.
struct Machine<'a> {
    declarations: &'a Declarations,
    signature: &'a [Symbol],
    nodes: &'a [Lambda],
    names: &'a mut Names,
    work: &'a mut Work,
    bindings: Vec<Binding>,
    metas: Vec<Meta>,
    /// The metavariable of each free variable, and its number of arguments.
    indices: HashMap<u32, (u32, u32)>,
    output: Vec<Node>,
    is_left: bool,
    span: Span,
}

impl Machine<'_> {
    fn side(&mut self, side: Typed, is_left: bool) -> Result<Term> {
        (self.is_left, self.span) = (is_left, side.span);
        self.write(Value::Closure(side.node, None), &[], 0, 1)?;
        if is_left && !matches!(self.output[0], Node::Symbol(_)) {
            return Err(Fault::error(side.span, "the left side starts with a variable")
                .hint("declare it in FUN, if it is a symbol"));
        }
        Ok(Term(std::mem::take(&mut self.output)))
    }

    /// Writes a value under `level` binders. It takes one argument for each of the `binders`.
    fn write(&mut self, mut value: Value, binders: &[u32], level: u32, depth: usize) -> Result<()> {
        within_depth(depth + binders.len(), self.span)?;
        if self.output.len() + binders.len() >= limits::TERM_NODES {
            return Err(Fault::too_many(self.span, "nodes in a term", limits::TERM_NODES));
        }
        self.write_binders(value, binders)?;
        let (inner, depth) = (level + binders.len() as u32, depth + binders.len());
        // The next argument is the last.
        let mut arguments: Vec<Value> = (level..inner).rev().map(Value::Level).collect();
        let (declared, span) = loop {
            self.work.step(self.span)?;
            let (node, scope) = match value {
                Value::Closure(node, scope) => (node, scope),
                Value::Level(level) => {
                    self.output.push(Node::Bound(inner - 1 - level));
                    return Ok(());
                }
            };
            value = match self.nodes[node] {
                Lambda::Application(function, argument) => {
                    arguments.push(Value::Closure(argument, scope));
                    Value::Closure(function, scope)
                }
                Lambda::Abstraction(variable, body) => {
                    let value = arguments.pop().expect("a term of a base type is no function");
                    self.bindings.push(Binding { variable, value, outer: scope });
                    Value::Closure(body, Some(self.bindings.len() - 1))
                }
                Lambda::Name(declared @ (Role::Symbol, _), span) => break (declared, span),
                Lambda::Name(declared, span) => match self.bound(declared.1, scope)? {
                    Some(value) => value,
                    None => break (declared, span),
                },
            };
        };
        arguments.reverse();
        let (Role::Symbol, symbol) = declared else {
            return self.write_meta(declared.1, span, &arguments, inner, depth);
        };
        self.output.push(Node::Symbol(symbol));
        let mut places = arguments.into_iter().zip(&self.signature[symbol as usize].binders);
        places.try_for_each(|(argument, binders)| self.write(argument, binders, inner, depth + 1))
    }

    /// A binder keeps its name, as far as the file writes one.
    fn write_binders(&mut self, value: Value, binders: &[u32]) -> Result<()> {
        let mut node = if let Value::Closure(node, _) = value { Some(node) } else { None };
        for _ in binders {
            self.work.step(self.span)?;
            let name;
            (name, node) = match node.map(|node| self.nodes[node]) {
                Some(Lambda::Abstraction(variable, body)) => {
                    let (name, _) = self.declarations.entry((Role::Variable, variable));
                    (Some(self.names.index(&name.text)), Some(body))
                }
                _ => (None, None),
            };
            self.output.push(Node::Binder(name));
        }
        Ok(())
    }

    fn bound(&mut self, variable: u32, mut scope: Option<usize>) -> Result<Option<Value>> {
        while let Some(binding) = scope.map(|index| &self.bindings[index]) {
            if binding.variable == variable {
                return Ok(Some(binding.value));
            }
            self.work.step(self.span)?;
            scope = binding.outer;
        }
        Ok(None)
    }

    fn write_meta(
        &mut self,
        variable: u32,
        span: Span,
        arguments: &[Value],
        level: u32,
        depth: usize,
    ) -> Result<()> {
        let (name, of) = self.declarations.entry((Role::Variable, variable));
        if !self.indices.contains_key(&variable) {
            if !self.is_left {
                let message = format!("`{}` is free on the right side only", name.text);
                return Err(Fault::error(span, message));
            }
            let arity = arrow(self.declarations, *of, name)?.parameters.len() as u32;
            self.indices.insert(variable, (self.metas.len() as u32, arity));
            self.metas.push(Meta { name: name.text.clone(), sort: Sort::Terms });
        }
        let (index, arity) = self.indices[&variable];
        self.output.push(Node::Meta { index, arity });
        let start = self.output.len();
        arguments.iter().try_for_each(|&argument| self.write(argument, &[], level, depth + 1))?;
        let mut seen = HashSet::new();
        let mut is_parameter = |&node: &Node| matches!(node, Node::Bound(_)) && seen.insert(node);
        if self.is_left && !self.output[start..].iter().all(&mut is_parameter) {
            return Err(Fault::unsupported(span, "left sides that are not patterns")
                .hint("on the left, a free variable takes distinct bound variables"));
        }
        Ok(())
    }
}
