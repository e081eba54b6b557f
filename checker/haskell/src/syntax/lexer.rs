//! Splits a file into tokens, and takes out its pragmas.

use rustc_hash::FxHashSet;

use super::{Extensions, Kind, Token, literal};
use crate::fault::{Name, Place, Result};

const RESERVED_WORDS: [&str; 23] = [
    "case", "class", "data", "default", "deriving", "do", "else", "foreign", "if", "import", "in",
    "infix", "infixl", "infixr", "instance", "let", "module", "newtype", "of", "then", "type",
    "where", "_",
];
const RESERVED_OPERATORS: [&str; 8] = ["..", "::", "=", "\\", "|", "<-", "->", "=>"];
const UNICODE: [(&str, &str); 5] =
    [("∷", "::"), ("⇒", "=>"), ("→", "->"), ("←", "<-"), ("∀", "forall")];

pub struct Lexed {
    pub tokens: Vec<Token>,
    pub pragmas: Vec<RulesPragma>,
    pub extensions: Extensions,
}

pub struct RulesPragma {
    pub indent: u32,
    pub tokens: Vec<Token>,
}

struct Lexer<'a> {
    rest: &'a str,
    place: Place,
    indent: u32,
    starts_line: bool,
    spaced: bool,
    /// Whether the last character ends a name, a literal or a bracket.
    after_operand: bool,
    /// How many `#if`s are open.
    conditions: usize,
    macros: FxHashSet<&'a str>,
    names: FxHashSet<Name>,
    open_pragma: Option<(Place, RulesPragma)>,
    /// The column of a pragma that layout sees before the next token, and whether it starts a line.
    leading_pragma: Option<(u32, bool)>,
    /// The first thing that the preprocessor would read differently, if it runs.
    misread: Option<(Place, &'static str)>,
    lexed: Lexed,
}

/// The pragmas that are tokens to GHC. Any other is a comment.
const TOKEN_PRAGMAS: &str = "ANN COMPLETE CORE DEPRECATED GENERATED INLINABLE INLINE INLINEABLE \
    MINIMAL NOINLINE NOTINLINE NOUNPACK SCC SPECIALISE SPECIALIZE UNPACK WARNING";

pub fn lex(text: &str, file: usize, extensions: Extensions) -> Result<Lexed> {
    let mut lexer = Lexer {
        rest: text,
        place: Place::start(file),
        indent: 1,
        starts_line: true,
        spaced: true,
        after_operand: false,
        conditions: 0,
        macros: FxHashSet::default(),
        names: FxHashSet::default(),
        open_pragma: None,
        leading_pragma: None,
        misread: None,
        lexed: Lexed { tokens: Vec::new(), pragmas: Vec::new(), extensions },
    };
    while !lexer.rest.is_empty() {
        match lexer.blank()? {
            0 => lexer.token(),
            length => {
                // As in GHC, a line break inside a block comment does not count for layout.
                lexer.starts_line |= lexer.rest.starts_with('\n');
                (lexer.spaced, lexer.after_operand) = (true, false);
                lexer.advance(length);
            }
        }
    }
    if let Some((place, what)) = lexer.misread.filter(|_| lexer.lexed.extensions.preprocessor) {
        lexer.lexed.extensions.refuse(place, &format!("{what}, with `CPP`,"));
    }
    match lexer.open_pragma {
        Some((place, _)) => Err(place.fault("this pragma has no `#-}`")),
        None => Ok(lexer.lexed),
    }
}

fn is_symbol(c: char) -> bool {
    if c.is_ascii() {
        "!#$%&*+./<=>?@\\^|-~:".contains(c)
    } else {
        // Latin-1's signs, punctuation, arrows and mathematical operators.
        matches!(c, '¡'..='¿' | '×' | '÷' | '†'..='‧' | '←'..='⯿') && !c.is_alphanumeric()
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '\''
}

/// The length of the start of `text` whose characters are `wanted`.
pub fn span(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|c| !wanted(c)).unwrap_or(text.len())
}

impl<'a> Lexer<'a> {
    fn advance(&mut self, length: usize) {
        for (at, c) in self.rest[..length].char_indices() {
            // The preprocessor knows nothing of Haskell's comments and strings.
            let what = match (c, self.rest[at + c.len_utf8()..].chars().next()) {
                ('/', Some('*')) => Some("a C comment"),
                ('\\', _)
                    if self.rest[at + 1..].trim_start_matches([' ', '\t']).starts_with('\n') =>
                {
                    Some("a `\\` at the end of a line")
                }
                ('#', _) if at > 0 && self.indent == 1 && !self.rest[at..].starts_with("#-}") => {
                    Some("a `#` that starts a line of a comment")
                }
                _ => None,
            };
            self.misread = self.misread.or(what.map(|what| (self.place, what)));
            self.place.column += 1;
            self.indent += if c == '\t' { 8 - (self.indent - 1) % 8 } else { 1 };
            if c == '\n' {
                (self.place.line, self.place.column, self.indent) = (self.place.line + 1, 1, 1);
            }
        }
        self.rest = &self.rest[length..];
    }

    /// The length of the white space, comment, pragma or directive that comes next.
    fn blank(&mut self) -> Result<usize> {
        let rest = self.rest;
        let line = || span(rest, |c| c != '\n');
        Ok(if rest.starts_with('\n') {
            1
        } else if rest.starts_with(char::is_whitespace) {
            span(rest, |c| c.is_whitespace() && c != '\n')
        } else if rest.starts_with("--") && span(rest, is_symbol) == span(rest, |c| c == '-') {
            line()
        } else if rest.starts_with("{-#") {
            self.pragma()?
        } else if rest.starts_with("{-") {
            self.comment()?
        } else if rest.starts_with("#-}")
            && let Some((_, pragma)) = self.open_pragma.take()
        {
            self.lexed.pragmas.push(pragma);
            3
        } else if self.indent == 1 && rest.starts_with("#!") {
            line()
        } else if self.indent == 1 && rest.starts_with('#') && self.lexed.extensions.preprocessor {
            self.directive(rest[1..line()].trim_start());
            line()
        } else {
            0
        })
    }

    fn comment(&self) -> Result<usize> {
        let (bytes, mut depth, mut at) = (self.rest.as_bytes(), 1, 2);
        while depth > 0 {
            match bytes.get(at..at + 2) {
                None => return Err(self.place.fault("this comment has no `-}`")),
                Some(b"{-") => (depth, at) = (depth + 1, at + 2),
                Some(b"-}") => (depth, at) = (depth - 1, at + 2),
                Some(_) => at += 1,
            }
        }
        Ok(at)
    }

    fn pragma(&mut self) -> Result<usize> {
        let start = 3 + span(&self.rest[3..], char::is_whitespace);
        let end = start + span(&self.rest[start..], is_letter);
        let word = self.rest[start..end].to_ascii_uppercase();
        if word == "RULES" {
            self.leading_pragma = None;
            let pragma = RulesPragma { indent: self.indent, tokens: Vec::new() };
            return match self.open_pragma.replace((self.place, pragma)) {
                Some((place, _)) => Err(place.fault("this pragma has no `#-}`")),
                None => Ok(end),
            };
        }
        let length = self.comment()?;
        if TOKEN_PRAGMAS.split(' ').any(|token| token == word) {
            self.leading_pragma = Some(self.layout());
            self.starts_line = false;
        }
        let body = self.rest[end..length].trim_end_matches("#-}");
        let Lexed { tokens, extensions, .. } = &mut self.lexed;
        let uncertain = self.conditions > 0;
        match (word.as_str(), tokens.last_mut()) {
            ("LANGUAGE", None) => {
                let lines = body.lines().filter_map(|line| line.split("--").next());
                for name in lines.flat_map(|line| line.split(',')).flat_map(str::split_whitespace) {
                    extensions.language(name, self.place, uncertain);
                }
            }
            ("OPTIONS_GHC" | "OPTIONS", None) => {
                for option in body.split_whitespace() {
                    extensions.option(option, self.place, uncertain);
                }
            }
            ("OVERLAPPING" | "OVERLAPPABLE" | "OVERLAPS" | "INCOHERENT", Some(last)) => {
                last.overlaps = true;
            }
            ("COLUMN", _) => extensions.refuse(self.place, "a `COLUMN` pragma"),
            _ => {}
        }
        Ok(length)
    }

    /// Conditions are not evaluated and macros not expanded: what they touch is marked.
    fn directive(&mut self, line: &'a str) {
        let (word, rest) = line.split_at(span(line, is_letter));
        let rest = rest.trim_start();
        match word {
            "if" | "ifdef" | "ifndef" => self.conditions += 1,
            "endif" => self.conditions = self.conditions.saturating_sub(1),
            "else" | "elif" | "undef" | "error" | "warning" => {}
            "define" => drop(self.macros.insert(&rest[..span(rest, is_letter)])),
            _ => self.lexed.extensions.refuse(self.place, &format!("`#{word}`")),
        }
    }

    /// The column of what comes next, and whether it starts a line. A pragma that it continues
    /// counts in its place.
    fn layout(&mut self) -> (u32, bool) {
        let continues = |pragma: &(u32, bool)| !self.starts_line || self.indent > pragma.0;
        self.leading_pragma.take().filter(continues).unwrap_or((self.indent, self.starts_line))
    }

    fn token(&mut self) {
        let (indent, starts_line) = self.layout();
        let (mut kind, length) = self.classify();
        let mut text = &self.rest[..length];
        if self.lexed.extensions.unicode_syntax
            && let Some((_, plain)) = UNICODE.iter().find(|(sign, _)| *sign == text)
        {
            text = plain;
            kind = if text == "forall" { Kind::Variable } else { Kind::Reserved };
        }
        if self.macros.contains(text) {
            // A macro may stand for anything, even for several declarations.
            self.lexed.extensions.refuse(self.place, &format!("the macro `{text}`"));
        }
        let name = self.names.get(text).cloned().unwrap_or_else(|| text.into());
        self.names.insert(name.clone());
        let start = self.place;
        self.advance(length);
        let token = Token {
            kind,
            text: name,
            place: Place { end: (self.place.line, self.place.column), ..start },
            indent,
            starts_line,
            spaced: self.spaced,
            preprocessed: self.conditions > 0,
            overlaps: false,
        };
        match &mut self.open_pragma {
            Some((_, pragma)) => pragma.tokens.push(token),
            None => self.lexed.tokens.push(token),
        }
        self.after_operand = text.ends_with(|c| is_letter(c) || ")]}\"".contains(c));
        (self.starts_line, self.spaced) = (false, false);
    }

    fn classify(&self) -> (Kind, usize) {
        let rest = self.rest;
        let first = rest.chars().next().unwrap_or_default();
        let literal = match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '`' => return (Kind::Reserved, 1),
            '"' => literal::scan_string(rest),
            '\'' => literal::scan_character(rest),
            '0'..='9' => literal::scan_number(rest),
            // To GHC, a letter in title case is a capital.
            _ if !first.is_uppercase() && first.to_lowercase().ne([first]) => {
                (Kind::Invalid, first.len_utf8())
            }
            _ if first.is_alphabetic() || first == '_' => return self.name(),
            _ if is_symbol(first) => return self.operator(),
            _ => (Kind::Invalid, first.len_utf8()),
        };
        match self.hashes(literal.1) {
            0 => literal,
            hashes => (Kind::Invalid, literal.1 + hashes),
        }
    }

    fn hashes(&self, at: usize) -> usize {
        let rest = &self.rest[at..];
        let magic = self.lexed.extensions.magic_hash && !rest.starts_with("#-}");
        if magic { span(rest, |c| c == '#') } else { 0 }
    }

    fn name(&self) -> (Kind, usize) {
        let mut start = 0;
        loop {
            let mut end = start + span(&self.rest[start..], is_letter);
            end += self.hashes(end);
            let word = &self.rest[start..end];
            if !word.starts_with(char::is_uppercase) {
                return match (RESERVED_WORDS.contains(&word), start) {
                    (false, _) => (Kind::Variable, end),
                    (true, 0) => (Kind::Reserved, end),
                    (true, _) => (Kind::Invalid, end),
                };
            }
            let after = self.rest[end..].strip_prefix('.').unwrap_or_default();
            if after.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                start = end + 1;
            } else if after.starts_with(is_symbol) {
                return (operator_kind(after), end + 1 + span(after, is_symbol));
            } else {
                return (Kind::Constructor, end);
            }
        }
    }

    fn operator(&self) -> (Kind, usize) {
        let (text, after) = self.rest.split_at(span(self.rest, is_symbol));
        let before_operand = after.starts_with(|c| is_letter(c) || "([\"".contains(c));
        let kind = match text {
            "!" | "~" | "@" if before_operand && !self.after_operand => Kind::Prefix,
            "@" if before_operand => Kind::Reserved,
            _ if RESERVED_OPERATORS.contains(&text) => Kind::Reserved,
            _ => operator_kind(text),
        };
        (kind, text.len())
    }
}

fn operator_kind(text: &str) -> Kind {
    if text.starts_with(':') { Kind::ConstructorOperator } else { Kind::Operator }
}
