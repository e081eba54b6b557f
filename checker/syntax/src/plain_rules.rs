//! A first-order system without classes or rule names, as both competition formats describe one.

use std::collections::{HashMap, HashSet};

use critpair_certs::{Meta, Node, Problem, Rule, Sort, Symbol, Term};

use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Name};
use crate::limits;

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
    pub problem: Problem,
    symbols: HashMap<String, u32>,
    undeclared: Undeclared,
}

impl PlainRules {
    pub fn new(undeclared: Undeclared) -> Self {
        Self { problem: Problem::default(), symbols: HashMap::new(), undeclared }
    }

    /// Declares a symbol whose arity is written as `arity`.
    pub fn declare(&mut self, name: &Name, arity: &Name) -> Result<()> {
        if !arity.text.bytes().all(|byte| byte.is_ascii_digit()) || arity.text.is_empty() {
            return Err(Fault::error(arity.span, "expected the number of arguments"));
        }
        let number = arity.text.parse().ok().filter(|&number| number <= limits::ARITY);
        let number =
            number.ok_or_else(|| Fault::too_many(arity.span, "arguments", limits::ARITY))?;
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

    pub fn add_rule(&mut self, left: &Expression, right: &Expression) -> Result<()> {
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
        let ([left, right], name) = (sides.map(Term), (self.problem.rules.len() + 1).to_string());
        self.problem.rules.push(Rule { name, metas, left, right });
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
