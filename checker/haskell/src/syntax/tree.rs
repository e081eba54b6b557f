//! Syntax trees, by tree-sitter.

use std::ops::{ControlFlow, Deref};
use std::sync::Arc;

use tree_sitter::{ParseOptions, ParseState, TreeCursor};

use super::mask::{is_fixity, mask};
use super::{Kind, Token};
use crate::fault::{Fault, Name, Place, Result};
use crate::limits;

/// A node of tree-sitter's grammar for Haskell.
#[derive(Clone)]
pub struct Node(Arc<Syntax>);

pub struct Syntax {
    pub kind: &'static str,
    /// Its role in its parent, or nothing.
    pub role: &'static str,
    /// Whether it is more than a keyword or punctuation.
    pub named: bool,
    /// Its first token.
    pub text: Name,
    pub place: Place,
    pub children: Vec<Node>,
}

impl Deref for Node {
    type Target = Syntax;

    fn deref(&self) -> &Syntax {
        &self.0
    }
}

impl Node {
    fn new(
        kind: &'static str,
        role: &'static str,
        named: bool,
        [first, last]: [&Token; 2],
        children: Vec<Node>,
    ) -> Self {
        Self(Arc::new(Syntax {
            kind,
            role,
            named,
            text: first.text.clone(),
            place: first.place.through(last.place),
            children,
        }))
    }

    /// The children that are not keywords or punctuation.
    pub fn parts(&self) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(|child| child.named)
    }

    pub fn all(&self, role: &'static str) -> impl Iterator<Item = &Node> {
        self.parts().filter(move |child| child.role == role)
    }

    pub fn get(&self, role: &'static str) -> Option<&Node> {
        self.all(role).next()
    }

    /// The parts of the child in this role, if there is one.
    pub fn within(&self, role: &'static str) -> impl Iterator<Item = &Node> {
        self.get(role).into_iter().flat_map(Node::parts)
    }

    pub fn need(&self, role: &'static str) -> Result<&Node> {
        self.get(role).ok_or_else(|| self.unsupported())
    }

    pub fn only(&self) -> Result<&Node> {
        let mut parts = self.parts();
        parts.next().filter(|_| parts.next().is_none()).ok_or_else(|| self.unsupported())
    }

    pub fn has(&self, kind: &str) -> bool {
        self.children.iter().any(|child| child.kind == kind)
    }

    /// The name that it is, without parentheses or backquotes.
    pub fn name(&self) -> &Name {
        match (self.kind, self.parts().next()) {
            ("prefix_id" | "infix_id", Some(inner)) => &inner.text,
            _ => &self.text,
        }
    }

    /// Whether that name is one of a constructor, a type or a class.
    pub fn is_constructor(&self) -> bool {
        super::unqualified(self.name()).starts_with(|c: char| c.is_uppercase() || c == ':')
    }

    /// Adds the words in it, without qualifiers.
    pub fn words<'a>(&'a self, words: &mut impl Extend<&'a str>) {
        words.extend([super::unqualified(&self.text)]);
        self.parts().for_each(|part| part.words(words));
    }

    pub fn unsupported(&self) -> Fault {
        self.place.unsupported(format!("this syntax ({})", self.kind.replace('_', " ")))
    }
}

pub struct Parser(tree_sitter::Parser);

/// Tokens, and where their stand-ins start in the text that tree-sitter read.
struct Masked<'a> {
    tokens: &'a [Token],
    starts: Vec<usize>,
    text: &'a str,
}

impl Parser {
    pub fn new() -> Self {
        let mut parser = tree_sitter::Parser::new();
        let language = tree_sitter_haskell::LANGUAGE.into();
        parser.set_language(&language).expect("the grammar fits the locked tree-sitter");
        Self(parser)
    }

    /// A header, an import or a declaration. There must be a token.
    pub fn declaration(&mut self, tokens: &[Token]) -> Result<Node> {
        self.parse("", tokens)
    }

    pub fn expression(&mut self, tokens: &[Token]) -> Result<Node> {
        let binding = self.parse("x = ", tokens)?;
        match &binding.children[..] {
            [_, body] => body.need("expression").cloned(),
            _ => Err(tokens[0].place.invalid("this is not an expression")),
        }
    }

    pub fn signature(&mut self, tokens: &[Token]) -> Result<Node> {
        self.parse("x :: ", tokens)?.need("type").cloned()
    }

    fn parse(&mut self, prefix: &str, tokens: &[Token]) -> Result<Node> {
        check(tokens)?;
        let (text, starts) = mask(prefix, tokens);
        let masked = Masked { tokens, starts, text: &text };
        // Recovery from an error can take long, and its result is of no use.
        let (mut rounds, mut reached) = (0, 0);
        let mut progress = |state: &ParseState| {
            (rounds, reached) = (rounds + 1, state.current_byte_offset());
            let late = rounds > 100 + if state.has_error() { 0 } else { 2 * tokens.len() };
            if late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
        let Some(tree) = self.0.parse_with_options(&mut read, None, Some(options)) else {
            self.0.reset();
            return Err(masked.error(reached));
        };
        let mut node = tree.root_node();
        if node.has_error() {
            while let Some(child) = node.children(&mut node.walk()).find(|c| c.has_error()) {
                node = child;
            }
            return Err(masked.error(node.start_byte()));
        }
        let root = masked.convert(&mut tree.walk(), 0)?;
        let part = root.only()?;
        if part.kind == "header" { Ok(part.clone()) } else { part.only().cloned() }
    }
}

fn check(tokens: &[Token]) -> Result<()> {
    if tokens.len() > limits::DECLARATION_SIZE {
        return Err(tokens[0].place.too_many("tokens in a declaration", limits::DECLARATION_SIZE));
    }
    let mut depth = 0usize;
    for token in tokens {
        depth = (depth + usize::from(token.opens())).saturating_sub(usize::from(token.closes()));
        if depth > limits::BRACKETS {
            return Err(token.place.too_many("nested brackets and blocks", limits::BRACKETS));
        } else if token.preprocessed {
            return Err(token.place.unsupported("code under `#if`"));
        } else if token.kind == Kind::Invalid {
            let text: String = token.text.chars().take(20).collect();
            return Err(token.place.invalid(format!("cannot read `{text}`")));
        }
    }
    Ok(())
}

impl Masked<'_> {
    fn index(&self, offset: usize) -> usize {
        // Some nodes take in the space before them.
        let offset = offset + usize::from(self.text.as_bytes().get(offset) == Some(&b' '));
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    fn error(&self, offset: usize) -> Fault {
        self.tokens[self.index(offset)].place.invalid("syntax error")
    }

    fn convert(&self, cursor: &mut TreeCursor, depth: usize) -> Result<Node> {
        let node = cursor.node();
        let index = self.index(node.start_byte());
        let token = &self.tokens[index];
        if depth > limits::NESTING {
            return Err(token.place.too_many("levels of nesting", limits::NESTING));
        }
        let role = cursor.field_name().unwrap_or_default();
        if node.kind() == "literal" && token.is_word("-") {
            let number = &self.tokens[index + 1];
            let integer = Node::new("integer", "", true, [number; 2], Vec::new());
            let literal = Node::new("literal", "expression", true, [number; 2], vec![integer]);
            return Ok(Node::new("negation", role, true, [token, number], vec![literal]));
        }
        let mut children = Vec::with_capacity(node.child_count());
        if cursor.goto_first_child() {
            children.push(self.convert(cursor, depth + 1)?);
            while cursor.goto_next_sibling() {
                children.push(self.convert(cursor, depth + 1)?);
            }
            cursor.goto_parent();
        }
        let end = self.starts.partition_point(|&start| start < node.end_byte());
        let last = &self.tokens[end.saturating_sub(1).max(index)];
        let node = Node::new(node.kind(), role, node.is_named(), [token, last], children);
        if node.kind == "bind" && is_fixity(token) {
            node.need("binds")?.only().cloned()
        } else {
            Ok(node)
        }
    }
}
