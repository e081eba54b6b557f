//! What a claim is about: a signature, grammars and rules.

use serde::{Deserialize, Serialize};

/// One node of a [`Term`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Node {
    /// An index into the signature, which gives the number of arguments.
    Symbol(u32),
    /// A metavariable. In a first-order system it has no arguments.
    Meta {
        /// An index into the metavariables of the enclosing rule, production or case.
        index: u32,
        /// The number of arguments.
        arity: u32,
    },
    /// A bound variable, as a de Bruijn index.
    Bound(u32),
}

/// A term in prefix order: a node, then its arguments. It is flat so that decoding never recurses.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Term(pub Vec<Node>);

/// A function symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symbol {
    /// The user's name for it.
    pub name: String,
    /// For each argument, the number of variables that are bound in it.
    pub binders: Vec<u32>,
    /// Whether it is written between its two arguments.
    pub infix: bool,
}

/// A metavariable of a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meta {
    /// The user's name for it.
    pub name: String,
    /// The class that it ranges over, or `None` for all terms.
    pub class: Option<u32>,
}

/// A rule `left -> right`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The user's name for it, or its number in a format without names.
    pub name: String,
    /// The metavariables of both sides.
    pub metas: Vec<Meta>,
    /// The left side.
    pub left: Term,
    /// The right side.
    pub right: Term,
}

/// One alternative of a grammar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Production {
    /// The class of each metavariable, or `None` for all terms.
    pub classes: Vec<Option<u32>>,
    /// A term in which each metavariable occurs once.
    pub pattern: Term,
}

/// A set of terms, given by a grammar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// The nonterminal.
    pub name: String,
    /// Whether object variables belong to it.
    pub variables: bool,
    /// The alternatives, in the user's order.
    pub productions: Vec<Production>,
}

/// A production of the context grammar other than `□`, such as `V ++ E`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// The pattern.
    pub production: Production,
    /// The metavariable that stands for the inner context.
    pub hole: u32,
}

/// Everything that a source file declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// The function symbols.
    pub signature: Vec<Symbol>,
    /// The nonterminal for all terms. Empty in a format without grammars.
    pub terms: String,
    /// The classes, that of values among them.
    pub classes: Vec<Class>,
    /// Which class holds the values.
    pub values: Option<u32>,
    /// The nonterminal for evaluation contexts. Empty if there is none.
    pub contexts: String,
    /// An evaluation context is a nest of these, or empty.
    pub frames: Vec<Frame>,
    /// Rules that apply in evaluation contexts.
    pub evaluation: Vec<Rule>,
    /// Rules that are claimed to be improvements.
    pub refinement: Vec<Rule>,
    /// Rules that apply anywhere, and whose confluence is in question.
    pub rules: Vec<Rule>,
}

impl Problem {
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.evaluation.iter().chain(&self.refinement).chain(&self.rules)
    }

    /// Whether no symbol binds a variable, and no metavariable takes an argument.
    pub fn is_first_order(&self) -> bool {
        let mut nodes = self.all_rules().flat_map(|rule| rule.left.0.iter().chain(&rule.right.0));
        self.signature.iter().flat_map(|symbol| &symbol.binders).all(|&count| count == 0)
            && nodes.all(|node| matches!(node, Node::Symbol(_) | Node::Meta { arity: 0, .. }))
    }

    /// The number of arguments that follow `node`, or `None` if it is not in the signature.
    pub fn arity(&self, node: Node) -> Option<usize> {
        match node {
            Node::Symbol(symbol) => Some(self.signature.get(symbol as usize)?.binders.len()),
            Node::Meta { arity, .. } => Some(arity as usize),
            Node::Bound(_) => Some(0),
        }
    }
}
