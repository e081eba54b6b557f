//! Bound variables: their names, and which are in scope.

use std::collections::{HashMap, HashSet};

use critpair_certs::Node;

use crate::expression::{Expression, Name};

#[derive(Default)]
pub struct Scope {
    /// Every name that has been bound so far. It becomes the problem's `variables`.
    pub names: Vec<String>,
    indices: HashMap<String, u32>,
    /// The names that are in scope, outermost first.
    open: Vec<u32>,
}

impl Scope {
    pub fn new(names: &[String]) -> Self {
        let indices = names.iter().cloned().zip(0..).collect();
        Self { names: names.into(), indices, open: Vec::new() }
    }

    /// The index of `name` in `names`, to which it is added if it is new.
    pub fn declare(&mut self, name: &Name) -> u32 {
        *self.indices.entry(name.text.clone()).or_insert_with(|| {
            self.names.push(name.text.clone());
            self.names.len() as u32 - 1
        })
    }

    pub fn knows(&self, name: &str) -> bool {
        self.indices.contains_key(name)
    }

    /// Opens the binders around `expression`, and returns their nodes.
    pub fn enter(&mut self, expression: &Expression) -> Vec<Node> {
        let names: Vec<u32> = expression.binders.iter().map(|name| self.declare(name)).collect();
        self.open.extend(&names);
        names.into_iter().map(|name| Node::Binder(Some(name))).collect()
    }

    pub fn leave(&mut self, expression: &Expression) {
        self.open.truncate(self.open.len() - expression.binders.len());
    }

    pub fn depth(&self) -> u32 {
        self.open.len() as u32
    }

    /// The de Bruijn index of the innermost variable with the name `name`.
    pub fn index(&self, name: u32) -> Option<u32> {
        self.open.iter().rev().position(|&open| open == name).map(|index| index as u32)
    }

    /// The de Bruijn index of `expression`, if it is a variable in scope.
    pub fn variable(&self, expression: &Expression) -> Option<u32> {
        self.index(*self.indices.get(expression.bare()?)?)
    }

    /// The names in scope, each once and outermost first.
    pub fn visible(&self) -> Vec<u32> {
        let mut seen = HashSet::new();
        self.open.iter().copied().filter(|&name| seen.insert(name)).collect()
    }
}
