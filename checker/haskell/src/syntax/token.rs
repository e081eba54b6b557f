//! The words of Haskell.

use crate::fault::{Name, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Variable,
    Constructor,
    Operator,
    ConstructorOperator,
    Integer,
    Float,
    Char,
    String,
    /// A reserved word, a reserved operator or punctuation.
    Reserved,
    /// `!`, `~` or `@` directly before what it applies to.
    Prefix,
    /// A brace, semicolon or parenthesis that the layout rule put in.
    Implied,
    /// No token of the Haskell that we read.
    Invalid,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Name,
    pub place: Place,
    /// The column for the layout rule, with tab stops eight apart.
    pub indent: u32,
    pub starts_line: bool,
    /// Whether white space or a comment comes before it.
    pub spaced: bool,
    /// Whether the C preprocessor may remove or replace it.
    pub preprocessed: bool,
    /// Whether a pragma such as `OVERLAPPING` comes after it.
    pub overlaps: bool,
}

impl Token {
    /// Whether it is this reserved word or punctuation.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Reserved | Kind::Implied) && *self.text == *text
    }

    /// Whether it is this word, which is special only in some places.
    pub fn is_word(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Variable | Kind::Operator) && *self.text == *text
    }

    pub fn opens(&self) -> bool {
        self.is("(") || self.is("[") || self.is("{")
    }

    pub fn closes(&self) -> bool {
        self.is(")") || self.is("]") || self.is("}")
    }
}

/// The tokens that no bracket encloses, with their indices. The outermost brackets are included.
pub fn outside_brackets(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let mut depth = 0usize;
    tokens.iter().enumerate().filter(move |(_, token)| {
        depth = depth.saturating_sub(usize::from(token.closes()));
        let outside = depth == 0;
        depth += usize::from(token.opens());
        outside
    })
}

/// What stands before the dot in a qualified name, or nothing.
pub fn qualifier(name: &str) -> &str {
    name[..name.len() - unqualified(name).len()].trim_end_matches('.')
}

/// A name without its qualifier.
pub fn unqualified(mut name: &str) -> &str {
    while name.starts_with(char::is_uppercase)
        && let Some((_, rest)) = name.split_once('.')
    {
        name = rest;
    }
    name
}
