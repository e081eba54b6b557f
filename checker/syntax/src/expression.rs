//! Terms as they are written, before any name is looked up.

use crate::diagnostic::{Fault, Result, Span, count};
use crate::limits;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    pub fn new(text: &str, span: Span) -> Result<Self> {
        if text.len() > limits::NAME_BYTES {
            Err(Fault::too_many(span, "bytes in a name", limits::NAME_BYTES))
        } else if text.contains('\u{FFFD}') {
            Err(not_utf8(span))
        } else {
            Ok(Self { text: text.into(), span })
        }
    }

    /// The number that the name spells in decimal digits. A huge one is `usize::MAX`.
    pub fn natural(&self) -> Option<usize> {
        let is_number = !self.text.is_empty() && self.text.bytes().all(|b| b.is_ascii_digit());
        is_number.then(|| self.text.parse().unwrap_or(usize::MAX))
    }

    /// That this name is declared for a second thing.
    pub fn taken(&self) -> Fault {
        Fault::error(self.span, format!("`{}` already names a symbol or a grammar", self.text))
    }

    /// That this symbol takes `expected` arguments and got `given`.
    pub fn wrong_arity(&self, expected: usize, given: usize) -> Fault {
        let expected = count(expected, "argument");
        Fault::error(self.span, format!("`{}` takes {expected}, but has {given} here", self.text))
    }
}

pub fn not_utf8(span: Span) -> Fault {
    Fault::error(span, "these bytes are not UTF-8").hint("save the file as UTF-8")
}

/// White space, including the invisible marks that come with pasted text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{1A}')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `f` or `f(a, b)`.
    Prefix,
    /// `a + b`.
    Infix,
    /// `M[a, b]`.
    Brackets,
    /// `□`.
    Hole,
    /// `one{a}`.
    Braces,
    /// `⟨a, b⟩`, named by its two brackets.
    List,
    /// `λx. a`.
    Binder,
    /// `(a)(b)`, with an empty name. `f(b)` may turn out to be one too.
    Application,
    /// `E[a/x][b]`, with an empty name: a context after a substitution, and what fills it.
    Refill,
    /// `…`.
    Ellipsis,
    /// In the element of a run, a part whose name has the index in it. `INDEX` marks the place.
    Indexed,
}

/// Stands for the index in a name. It is in no word.
pub const INDEX: char = '#';

#[derive(Clone, Debug)]
pub struct Expression {
    pub head: Name,
    pub form: Form,
    pub arguments: Vec<Expression>,
    /// The variables that are bound around this argument: `x. y. body`.
    pub binders: Vec<Name>,
    /// Whether it stands in parentheses of its own.
    pub grouped: bool,
    depth: usize,
    nodes: usize,
}

impl Expression {
    pub fn new(head: Name, form: Form, arguments: Vec<Self>) -> Result<Self> {
        let depth = 1 + arguments.iter().map(|argument| argument.depth).max().unwrap_or(0);
        let nodes = 1 + arguments.iter().map(|argument| argument.nodes).sum::<usize>();
        within_depth(depth, head.span)?;
        if nodes > limits::TERM_NODES {
            Err(Fault::too_many(head.span, "nodes in a term", limits::TERM_NODES))
        } else if arguments.len() > limits::ARITY {
            Err(Fault::too_many(head.span, "arguments", limits::ARITY))
        } else {
            Ok(Self { head, form, arguments, binders: Vec::new(), grouped: false, depth, nodes })
        }
    }

    /// The name, if the expression is nothing more.
    pub fn bare(&self) -> Option<&str> {
        (self.form == Form::Prefix && self.arguments.is_empty()).then_some(&self.head.text)
    }

    /// The first part, from the outside in, that is `wanted`.
    pub fn find(&self, wanted: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if wanted(self) { Some(self) } else { self.arguments.iter().find_map(|a| a.find(wanted)) }
    }
}

pub fn within_depth(depth: usize, span: Span) -> Result<()> {
    if depth > limits::DEPTH {
        return Err(Fault::too_many(span, "levels of nesting", limits::DEPTH));
    }
    Ok(())
}
