//! The syntax of a file with the bytes that each part takes up, for programs that edit it.

use std::ops::Range;

use crate::fault::Place;
use crate::syntax::{File, Kind, Node, Parser, Token};

/// The tokens and trees of a file's declarations.
pub struct Outline {
    /// Those that are written, in order.
    pub words: Vec<Word>,
    /// The declarations that were asked for, and could be parsed.
    pub declarations: Vec<Tree>,
    /// How many could not.
    pub broken: usize,
}

/// A token.
pub struct Word {
    /// Its bytes.
    pub span: Range<usize>,
    /// Whether it is an identifier that starts in lower case.
    pub is_variable: bool,
    /// Where the first token of the innermost layout block around it starts. The module's own
    /// block does not count.
    pub block: Option<usize>,
}

/// A node of tree-sitter's grammar for Haskell. Chains of operators are not grouped by fixity.
pub struct Tree {
    /// Such as `function` or `tuple`.
    pub kind: &'static str,
    /// Its role in its parent, or nothing.
    pub role: &'static str,
    /// From its first token to its last.
    pub span: Range<usize>,
    /// Its children, without keywords and punctuation.
    pub parts: Vec<Tree>,
}

impl Outline {
    /// Reads a text with `\n` for line ends and no byte order mark, if it can be split into
    /// declarations. Only those that touch `wanted` are parsed.
    pub fn read(text: &str, wanted: Range<usize>) -> Option<Self> {
        let file = File::read(text, 0).ok()?;
        let mut outline = Self { words: Vec::new(), declarations: Vec::new(), broken: 0 };
        let mut parser = Parser::new();
        let mut reader = Reader { text, offset: 0, reached: (1, 1), written: Vec::new() };
        for tokens in &file.declarations {
            let words = reader.words(tokens);
            let (first, last) = (words.first()?, words.last()?);
            if first.span.start <= wanted.end && wanted.start <= last.span.end {
                match parser.declaration(tokens).ok().and_then(|node| reader.tree(&node)) {
                    Some(tree) => outline.declarations.push(tree),
                    None => outline.broken += 1,
                }
            }
            outline.words.extend(words);
        }
        Some(outline)
    }
}

impl Tree {
    /// The parts in a role.
    pub fn all(&self, role: &'static str) -> impl Iterator<Item = &Tree> {
        self.parts.iter().filter(move |part| part.role == role)
    }

    /// The first of them.
    pub fn get(&self, role: &'static str) -> Option<&Tree> {
        self.all(role).next()
    }

    /// The parts of that one, if there is one.
    pub fn within(&self, role: &'static str) -> &[Tree] {
        self.get(role).map_or(&[], |part| &part.parts)
    }
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    /// The line and column at `offset`.
    reached: (u32, u32),
    /// The tokens of the current declaration.
    written: Vec<(&'a Token, Range<usize>)>,
}

fn position(place: Place) -> (u32, u32) {
    (place.line, place.column)
}

impl<'a> Reader<'a> {
    fn span(&mut self, token: &Token) -> Range<usize> {
        while self.reached < position(token.place)
            && let Some(next) = self.text[self.offset..].chars().next()
        {
            let (line, column) = self.reached;
            self.reached = if next == '\n' { (line + 1, 1) } else { (line, column + 1) };
            self.offset += next.len_utf8();
        }
        // Under `UnicodeSyntax`, one character may stand for the token.
        let rest = &self.text[self.offset..];
        let sign = rest.chars().next().map_or(0, char::len_utf8);
        let length = if rest.starts_with(&*token.text) { token.text.len() } else { sign };
        self.offset..self.offset + length
    }

    fn words(&mut self, tokens: &'a [Token]) -> Vec<Word> {
        let (mut words, mut blocks) = (Vec::new(), Vec::<Option<usize>>::new());
        self.written.clear();
        for (at, token) in tokens.iter().enumerate() {
            if token.kind != Kind::Implied {
                let span = self.span(token);
                // The block of a multi-way `if` starts at its first guard.
                if let Some(block @ None) = blocks.last_mut()
                    && !(token.is("if") && tokens[at - 1].is("("))
                {
                    *block = Some(span.start);
                }
                let block = blocks.iter().rev().find_map(|block| *block);
                self.written.push((token, span.clone()));
                words.push(Word { span, is_variable: token.kind == Kind::Variable, block });
            } else if token.opens() {
                blocks.push(None);
            } else if token.closes() {
                blocks.pop();
            }
        }
        words
    }

    /// What the layout rule put in has no tree.
    fn tree(&self, node: &Node) -> Option<Tree> {
        let found = self
            .written
            .binary_search_by_key(&position(node.place), |(token, _)| position(token.place));
        let (token, span) = &self.written[found.ok()?];
        let mut span = (token.text == node.text).then(|| span.clone());
        let mut parts = Vec::new();
        for child in &node.children {
            let Some(tree) = self.tree(child) else { continue };
            span.get_or_insert(tree.span.clone()).end = tree.span.end;
            parts.extend(child.named.then_some(tree));
        }
        Some(Tree { kind: node.kind, role: node.role, span: span?, parts })
    }
}
