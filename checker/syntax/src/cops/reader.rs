//! The tokens and comments of the COPS formats.

use super::starts_section;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Name, is_blank};

/// The two formats end a name at different characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    FirstOrder,
    HigherOrder,
}

#[derive(Clone)]
pub struct Reader<'a> {
    text: &'a str,
    offset: usize,
    dialect: Dialect,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, offset: 0, dialect }
    }

    /// The text from the next token on.
    pub fn rest(&mut self) -> &'a str {
        let rest = self.text[self.offset..].trim_start_matches(is_blank);
        self.offset = self.text.len() - rest.len();
        rest
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.offset += if found { token.len() } else { 0 };
        found
    }

    pub fn expected(&mut self, what: &str) -> Fault {
        if self.rest().is_empty() {
            let end = Span::at(self.text.trim_end().len());
            return Fault::error(end, format!("expected {what}, but the file ends"));
        }
        Fault::error(Span::at(self.offset), format!("expected {what}"))
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// Where the next token starts.
    pub fn here(&mut self) -> Span {
        self.rest();
        Span::at(self.offset)
    }

    pub fn eat_arrow(&mut self) -> bool {
        self.eat("->") || self.eat("→")
    }

    fn name_length(&mut self) -> usize {
        let rest = self.rest();
        let ends = |&(at, c): &(usize, char)| match c {
            '(' | ')' | ',' | '"' | '→' => true,
            '|' => self.dialect == Dialect::FirstOrder,
            '\\' | ':' | '.' => self.dialect == Dialect::HigherOrder,
            _ => is_blank(c) || rest[at..].starts_with("->"),
        };
        rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)
    }

    pub fn at_name(&mut self) -> bool {
        self.name_length() > 0
    }

    pub fn name(&mut self) -> Result<Name> {
        let (rest, length) = (self.rest(), self.name_length());
        if length == 0 {
            return Err(self.expected("a name"));
        }
        self.offset += length;
        Name::new(&rest[..length], Span { start: self.offset - length, end: self.offset })
    }

    /// Goes past the `)` that ends the current section.
    pub fn skip_section(&mut self) -> Result<()> {
        let close = closing(self.rest());
        self.offset = close.map_or(self.text.len(), |close| self.offset + close);
        self.expect(")")
    }

    /// A comment ends where its parentheses balance. They need not, if it ends the file and holds
    /// nothing that could be a section: a slip must never add or drop rules.
    pub fn comment(&mut self, keyword: Span) -> Result<()> {
        let rest = self.rest();
        let after = closing(rest).map(|close| rest[close + 1..].trim_start_matches(is_blank));
        if let Some(after) = after.filter(|after| after.is_empty() || starts_section(after)) {
            self.offset = self.text.len() - after.len();
        } else if rest.trim_end_matches(is_blank).ends_with(')')
            && !rest.match_indices('(').any(|(open, _)| starts_section(&rest[open..]))
        {
            self.offset = self.text.len();
        } else {
            let fault = Fault::error(keyword, "it is not clear where this comment ends");
            return Err(
                fault.hint("balance its parentheses, and put nothing but sections after it")
            );
        }
        Ok(())
    }
}

/// The place of the first `)` that nothing in `text` opens.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}
