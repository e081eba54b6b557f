//! A first-order system without classes or rule names, as both competition formats describe one.

use std::collections::{HashMap, HashSet};

use critpair_certs::{Meta, Node, Problem, Rule, Sort, Symbol, Term};

use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Name};
use crate::limits;
use crate::questions::{Kind, System};
use crate::replacement_map::ReplacementMap;

/// What a name is if it has not been declared as a symbol.
pub enum Undeclared {
    /// A variable, as in ARI.
    Variable,
    /// A variable if it is among these, and else a new symbol, as in COPS.
    Symbol(HashSet<String>),
    /// A variable if it is among these, and else an error, as in COPS with `SIG`.
    Error(HashSet<String>),
}

pub struct PlainRules {
    /// It has the strict rules only.
    problem: Problem,
    /// Each weak rule, and where it says so.
    weak: Vec<(Rule, Span)>,
    map: ReplacementMap,
    symbols: HashMap<String, u32>,
    undeclared: Undeclared,
}

impl PlainRules {
    pub fn new(undeclared: Undeclared) -> Self {
        let (problem, weak, map, symbols) = Default::default();
        Self { problem, weak, map, symbols, undeclared }
    }

    /// The system, which is context-sensitive if the file says so at some place.
    pub fn finish(mut self, context_sensitive: Option<Span>) -> Result<System> {
        match (context_sensitive, self.weak.first()) {
            (None, None) => Ok((self.problem, Kind::Plain)),
            (Some(span), None) => {
                Ok((self.map.restrict(self.problem, span)?, Kind::ContextSensitive))
            }
            (None, Some(_)) => {
                let strict = self.problem.rules.len() as u32;
                self.problem.rules.extend(self.weak.into_iter().map(|(rule, _)| rule));
                Ok((self.problem, Kind::Relative(strict)))
            }
            (Some(_), Some((_, span))) => {
                Err(Fault::unsupported(*span, "context-sensitive systems with relative rules"))
            }
        }
    }

    /// Lists the active arguments of a symbol.
    pub fn activate(&mut self, name: &Name, active: &[Name]) -> Result<()> {
        let Some(&symbol) = self.symbols.get(&name.text) else {
            let message = format!("`{}` is not a symbol of this system", name.text);
            return Err(Fault::error(name.span, message));
        };
        self.map.declare(&self.problem, (symbol, name), active)
    }

    /// Declares a symbol whose arity is written as `arity`.
    pub fn declare(&mut self, name: &Name, arity: &Name) -> Result<()> {
        let Some(number) = arity.natural() else {
            return Err(Fault::error(arity.span, "expected the number of arguments"));
        };
        if number > limits::ARITY {
            return Err(Fault::too_many(arity.span, "arguments", limits::ARITY));
        }
        if self.symbols.contains_key(&name.text) || self.is_listed_variable(name) {
            return Err(Fault::error(name.span, format!("`{}` is declared twice", name.text)));
        }
        self.add_symbol(name, number).map(drop)
    }

    fn is_listed_variable(&self, name: &Name) -> bool {
        match &self.undeclared {
            Undeclared::Variable => false,
            Undeclared::Symbol(listed) | Undeclared::Error(listed) => listed.contains(&name.text),
        }
    }

    fn add_symbol(&mut self, name: &Name, arity: usize) -> Result<u32> {
        if self.symbols.len() == limits::PRODUCTIONS {
            return Err(Fault::too_many(name.span, "symbols", limits::PRODUCTIONS));
        }
        let index = self.symbols.len() as u32;
        self.symbols.insert(name.text.clone(), index);
        let symbol =
            Symbol { name: name.text.clone(), binders: vec![Vec::new(); arity], infix: false };
        self.problem.signature.push(symbol);
        Ok(index)
    }

    /// Adds a rule, which is `weak` if the file says so at some place.
    pub fn add_rule(
        &mut self,
        left: &Expression,
        right: &Expression,
        weak: Option<Span>,
    ) -> Result<()> {
        let (mut variables, mut sides) = (HashMap::new(), [Vec::new(), Vec::new()]);
        self.write(left, &mut variables, &mut sides[0])?;
        self.write(right, &mut variables, &mut sides[1])?;
        if let [Node::Meta { .. }] = sides[0][..] {
            let message = format!("the left side is the variable `{}`", left.head.text);
            return Err(
                Fault::error(left.head.span, message).hint("declare it, if it is a constant")
            );
        }
        let mut metas = vec![Meta { name: String::new(), sort: Sort::Terms }; variables.len()];
        for (name, index) in variables {
            metas[index as usize].name = name;
        }
        let name = (self.problem.rules.len() + self.weak.len() + 1).to_string();
        let [left, right] = sides.map(Term);
        let rule = Rule { name, metas, left, right };
        match weak {
            Some(span) => self.weak.push((rule, span)),
            None => self.problem.rules.push(rule),
        }
        Ok(())
    }

    fn write(
        &mut self,
        Expression { head, arguments, .. }: &Expression,
        variables: &mut HashMap<String, u32>,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        let listed = self.is_listed_variable(head);
        let fault = |what: &str| Fault::error(head.span, format!("`{}` {what}", head.text));
        let node = match (self.symbols.get(&head.text), &self.undeclared) {
            (Some(&symbol), _) => Node::Symbol(symbol),
            (None, Undeclared::Symbol(_)) if !listed => {
                Node::Symbol(self.add_symbol(head, arguments.len())?)
            }
            (None, Undeclared::Error(_)) if !listed => {
                return Err(fault("is not declared").hint("add it to SIG or to VAR"));
            }
            _ if arguments.is_empty() => {
                let next = variables.len() as u32;
                Node::Meta { index: *variables.entry(head.text.clone()).or_insert(next), arity: 0 }
            }
            _ if listed => return Err(fault("is a variable, and takes no arguments")),
            _ => {
                let hint = format!("declare it: (fun {} {})", head.text, arguments.len());
                return Err(fault("has arguments, but is not a declared symbol").hint(hint));
            }
        };
        let arity = self.problem.arity(node).unwrap_or(0);
        if arity != arguments.len() {
            return Err(head.wrong_arity(arity, arguments.len()));
        }
        nodes.push(node);
        arguments.iter().try_for_each(|argument| self.write(argument, variables, nodes))
    }
}
