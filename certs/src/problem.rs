//! What a claim is about: a signature, grammars and rules.

use serde::{Deserialize, Serialize};

use crate::Typing;
use crate::haskell::Program;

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
    /// Binds a variable in its one argument. The index into the problem's `variables` is a name
    /// for display. Without one, the symbol's declaration gives the name.
    Binder(Option<u32>),
    /// The hole of a context.
    Hole,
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
    /// For each argument, the variables that are bound in it, as indices into `variables`.
    pub binders: Vec<Vec<u32>>,
    /// Whether it is written between its two arguments.
    pub infix: bool,
}

/// What a metavariable ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// All terms.
    Terms,
    /// The members of a class.
    Class(u32),
    /// The contexts of a grammar. The metavariable's last argument fills the hole.
    Contexts(u32),
}

/// A metavariable of a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meta {
    /// The user's name for it.
    pub name: String,
    /// What it ranges over.
    pub sort: Sort,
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
    /// What each metavariable ranges over.
    pub sorts: Vec<Sort>,
    /// A term in which each metavariable occurs once, and takes all the variables in scope.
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

/// A production of a context grammar other than `□`, such as `V ++ E`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// The pattern.
    pub production: Production,
    /// The metavariable that stands for the inner context.
    pub hole: u32,
}

/// A grammar of contexts. A context is a nest of its frames, or empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contexts {
    /// The nonterminal.
    pub name: String,
    /// The productions other than `□`.
    pub frames: Vec<Frame>,
}

/// What a refinement has to keep of a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Observation {
    /// The part that the value grammar spells out.
    #[default]
    Shapes,
    /// Only that it is a value.
    Termination,
}

/// Everything that a source file declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// The function symbols.
    pub signature: Vec<Symbol>,
    /// Names for bound variables.
    pub variables: Vec<String>,
    /// The nonterminal for all terms. Empty in a format without grammars.
    pub terms: String,
    /// The classes, that of values among them.
    pub classes: Vec<Class>,
    /// Which class holds the values.
    pub values: Option<u32>,
    /// What is observed of a value.
    pub observation: Observation,
    /// The context grammars. The first says where evaluation happens.
    pub contexts: Vec<Contexts>,
    /// Rules that apply in evaluation contexts.
    pub evaluation: Vec<Rule>,
    /// Rules that are claimed to be improvements.
    pub refinement: Vec<Rule>,
    /// Rules that apply anywhere, and whose confluence is in question.
    pub rules: Vec<Rule>,
    /// A Haskell rule, in place of all the above. It is encoded on its own, for such claims only.
    #[serde(skip)]
    pub program: Option<Program>,
    /// The types of a higher-order system. They too are encoded on their own, for such claims only.
    #[serde(skip)]
    pub typing: Option<Typing>,
}

impl Term {
    /// Whether it binds a variable somewhere.
    pub fn has_binders(&self) -> bool {
        self.0.iter().any(|node| matches!(node, Node::Binder(_)))
    }
}

impl Sort {
    /// The class, if this is one.
    pub fn class(self) -> Option<u32> {
        if let Self::Class(class) = self { Some(class) } else { None }
    }
}

/// No class means all terms.
impl From<Option<u32>> for Sort {
    fn from(class: Option<u32>) -> Self {
        class.map_or(Self::Terms, Self::Class)
    }
}

impl Problem {
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.evaluation.iter().chain(&self.refinement).chain(&self.rules)
    }

    /// The productions of all classes and context grammars.
    pub fn productions(&self) -> impl Iterator<Item = &Production> {
        let frames = self.contexts.iter().flat_map(|contexts| &contexts.frames);
        let classes = self.classes.iter().flat_map(|class| &class.productions);
        classes.chain(frames.map(|frame| &frame.production))
    }

    /// Whether some symbol binds a variable. Only then are variables terms.
    pub fn has_binders(&self) -> bool {
        self.signature.iter().flat_map(|symbol| &symbol.binders).any(|bound| !bound.is_empty())
    }

    /// Whether no symbol binds a variable, and no metavariable takes an argument.
    pub fn is_first_order(&self) -> bool {
        let mut nodes = self.all_rules().flat_map(|rule| rule.left.0.iter().chain(&rule.right.0));
        !self.has_binders()
            && nodes.all(|node| matches!(node, Node::Symbol(_) | Node::Meta { arity: 0, .. }))
    }

    /// The number of arguments that follow `node`, or `None` if it is not in the signature.
    pub fn arity(&self, node: Node) -> Option<usize> {
        match node {
            Node::Symbol(symbol) => Some(self.signature.get(symbol as usize)?.binders.len()),
            Node::Meta { arity, .. } => Some(arity as usize),
            Node::Bound(_) | Node::Hole => Some(0),
            Node::Binder(_) => Some(1),
        }
    }
}
