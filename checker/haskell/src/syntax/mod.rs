//! From text to a syntax tree for each declaration.
//!
//! tree-sitter has the grammar. It reads the union of all of GHC's extensions, so to it `f.g` is a
//! field access and `[x|x<-xs]` a quasi-quotation, and it only approximates the layout rule. So
//! tokens and layout are worked out here, and it is given one declaration at a time, with
//! explicit braces and a stand-in for each name. That also confines a syntax error.

mod extensions;
mod layout;
mod lexer;
pub mod literal;
mod mask;
mod rules;
mod token;
mod tree;

pub use extensions::Extensions;
pub use rules::{RuleParts, RuleText};
pub use token::{Kind, Token, outside_brackets, qualifier, unqualified};
pub use tree::{Node, Parser};

use crate::fault::{Cause, Name, Place, Result};

/// A source file, split into declarations.
pub struct File {
    pub name: Name,
    pub extensions: Extensions,
    /// From `module` to `where`, or nothing.
    pub header: Vec<Token>,
    pub declarations: Vec<Vec<Token>>,
    pub rules: Vec<RuleText>,
}

impl File {
    pub fn read(text: &str, file: usize) -> Result<Self> {
        let lexer::Lexed { mut tokens, pragmas, extensions } =
            lexer::lex(text, file, Extensions::default())?;
        let (mut name, mut header) = (Name::from("Main"), Vec::new());
        if tokens.first().is_some_and(|token| token.is("module")) {
            let end = tokens.iter().position(|token| token.is("where"));
            let named = tokens.get(1).filter(|token| token.kind == Kind::Constructor);
            let (Some(end), Some(named)) = (end, named) else {
                return Err(tokens[0].place.fault("expected `module Name … where`"));
            };
            name = named.text.clone();
            header = tokens.drain(..=end).collect();
        }
        let mut indent = tokens.first().map(|token| token.indent);
        if tokens.first().is_some_and(|token| token.is("{")) {
            let open = tokens.remove(0);
            if !tokens.pop().is_some_and(|token| token.is("}")) {
                return Err(open.place.fault("this `{` is not closed at the end of the file"));
            }
            indent = Some(0);
        }
        let mut rules = Vec::new();
        for pragma in pragmas {
            rules.extend(rules::split(pragma.tokens, indent.unwrap_or(pragma.indent))?);
        }
        let declarations = layout::declarations(tokens, indent.unwrap_or(0))?;
        Ok(Self { name, extensions, header, declarations, rules })
    }
}

/// The tree of an expression that was given on its own.
pub fn expression(text: &str, extensions: &Extensions) -> Result<Node> {
    let start = Place::start(Place::EXPRESSION);
    let lexed = lexer::lex(text, start.file, extensions.clone());
    let declarations = lexed.and_then(|lexed| layout::declarations(lexed.tokens, 0));
    match &declarations.map_err(|fault| fault.because(Cause::Mistake))?[..] {
        [tokens] => Parser::new().expression(tokens),
        _ => Err(start.fault("expected one expression").because(Cause::Mistake)),
    }
}

/// The bytes in a source before a line and column.
pub fn offset(source: &str, (line, column): (u32, u32)) -> usize {
    let start: usize = source.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    start + source[start..].chars().take(column as usize - 1).map(char::len_utf8).sum::<usize>()
}

/// The text at a place in a source. One of several lines is put on one, without its comments.
pub fn excerpt(source: &str, place: Place) -> String {
    let [start, end] = [(place.line, place.column), place.end].map(|at| offset(source, at));
    let text = source.get(start..end).unwrap_or_default();
    match lexer::lex(text, place.file, Extensions::default()) {
        Ok(lexed) if text.contains('\n') => rules::one_line(&lexed.tokens),
        _ => text.replace('\n', " "),
    }
}

/// The qualifiers of the names in an expression.
pub fn qualifiers(text: &str) -> Vec<Name> {
    let lexed = lexer::lex(text, Place::EXPRESSION, Extensions::default());
    let tokens = lexed.map(|lexed| lexed.tokens).unwrap_or_default();
    let qualifiers = tokens.iter().map(|token| qualifier(&token.text));
    qualifiers.filter(|qualifier| !qualifier.is_empty()).map(Name::from).collect()
}

/// The trees of declarations that were written for the construct at `place`, one on each line.
pub fn generated(text: &str, place: Place) -> Result<Vec<Node>> {
    let mut tokens = lexer::lex(text, place.file, Extensions::default())?.tokens;
    tokens.iter_mut().for_each(|token| token.place = place);
    let mut parser = Parser::new();
    layout::declarations(tokens, 1)?.iter().map(|tokens| parser.declaration(tokens)).collect()
}
