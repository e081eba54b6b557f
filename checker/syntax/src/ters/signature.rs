//! Looking up symbols, and guessing which one a misspelt name meant.

use std::cell::Cell;
use std::collections::HashMap;

use critpair_certs::{Node, Symbol};

use crate::diagnostic::{Fault, Result, count};
use crate::expression::{Expression, Form};

/// Guessing stops after this many pairs of letters, so that a huge file is still read quickly.
const GUESS_WORK: usize = 20_000_000;

pub struct Signature<'a> {
    symbols: &'a [Symbol],
    indices: HashMap<&'a str, u32>,
    work: Cell<usize>,
}

impl<'a> Signature<'a> {
    pub fn new(symbols: &'a [Symbol]) -> Self {
        let indices = symbols.iter().map(|symbol| symbol.name.as_str()).zip(0..).collect();
        Self { symbols, indices, work: Cell::new(0) }
    }

    pub fn declares(&self, name: &str) -> bool {
        self.indices.contains_key(name)
    }

    pub fn index(&self, name: &str) -> Option<u32> {
        self.indices.get(name).copied()
    }

    /// The symbol at the root of `expression`, if it is declared and used as declared.
    pub fn symbol(&self, expression: &Expression) -> Result<Node> {
        let Expression { head, form, arguments, .. } = expression;
        let Some(&index) = self.indices.get(head.text.as_str()) else {
            let fault = Fault::error(head.span, format!("`{}` is not declared", head.text));
            return Err(fault.hint(match self.lookalike(&head.text, arguments.len()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "add it to `syntax`".into(),
            }));
        };
        let binders = &self.symbols[index as usize].binders;
        if *form == Form::Brackets {
            let fault = Fault::error(head.span, "only a metavariable takes arguments in brackets");
            return Err(fault.hint("use parentheses"));
        } else if binders.len() != arguments.len() {
            return Err(head
                .wrong_arity(binders.len(), arguments.len())
                .hint("see its production in `syntax`"));
        }
        for (argument, bound) in arguments.iter().zip(binders) {
            if argument.binders.len() != bound.len() {
                let (symbol, bound) = (&head.text, count(bound.len(), "variable"));
                let span = argument.binders.first().unwrap_or(&argument.head).span;
                let fault =
                    Fault::error(span, format!("`{symbol}` binds {bound} in this argument"));
                return Err(fault.hint("write `x.` before it for each, as its production does"));
            }
        }
        Ok(Node::Symbol(index))
    }

    /// A symbol of this arity that differs from `name` by case or by a slip of the finger.
    pub fn lookalike(&self, name: &str, arity: usize) -> Option<&'a str> {
        let (lower, length) = (name.to_lowercase(), name.chars().count());
        let affordable = |symbol: &&Symbol| {
            self.work.set(self.work.get() + 20 + name.len() * symbol.name.len());
            self.work.get() < GUESS_WORK
        };
        let is_close = |symbol: &&Symbol| {
            let distance = strsim::osa_distance(&lower, &symbol.name.to_lowercase());
            // Names as short as `x`, `N` and `xs` are all alike.
            match length.max(symbol.name.chars().count()) {
                0..=1 => false,
                2 => distance == 0,
                3..=6 => distance <= 1,
                _ => distance <= 2,
            }
        };
        let symbols = self.symbols.iter().take_while(affordable);
        let mut candidates = symbols.filter(|symbol| symbol.binders.len() == arity);
        candidates.find(is_close).map(|symbol| symbol.name.as_str())
    }
}
