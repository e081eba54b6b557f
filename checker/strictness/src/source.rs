//! What the test takes from a module's text: its literals, and the comments that steer the test.

use critpair_oracle::{Failure, Oracle};
use critpair_syntax::{Diagnostic, Severity};

use crate::lexer::{Lexeme, lexemes};
use crate::pattern::{Parser, Pattern};

const MARK: &str = "critpair:";
/// Literals of each kind beyond this many are left out.
const LITERALS: usize = 200;
const FORMS: &str = "expected `allow FUNCTION PATTERN…`, `view TYPE FUNCTION` or \
                     `build TYPE FUNCTION…`";

/// The literals and `critpair:` comments of a module. The default is that of an empty one.
#[derive(Clone, Default)]
pub struct Source {
    pub(crate) numbers: Vec<i64>,
    pub(crate) characters: Vec<i64>,
    pub(crate) strings: Vec<String>,
    allowances: Vec<Allowance>,
    views: Vec<Choice>,
    builders: Vec<Choice>,
}

/// A class of counterexamples that the author accepts.
#[derive(Clone)]
pub struct Allowance {
    pub line: usize,
    function: String,
    /// For the first arguments. Any others match.
    pub arguments: Vec<Pattern>,
    pub proposal: Pattern,
}

/// The functions that a comment names for a type.
#[derive(Clone)]
pub struct Choice {
    line: usize,
    of: String,
    pub functions: Vec<String>,
}

impl Source {
    /// Reads a module's text. Only a malformed `critpair:` comment is an error.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let mut source = Self::default();
        for (offset, lexeme) in lexemes(text) {
            match lexeme {
                Lexeme::Number(number) => add(&mut source.numbers, number),
                Lexeme::Character(character) => add(&mut source.characters, character as i64),
                Lexeme::Text(string) => add(&mut source.strings, string),
                Lexeme::Comment(comment) => {
                    let body = comment.trim_start_matches([' ', '\t', '\n', '|', '^']);
                    let Some(body) = body.strip_prefix(MARK) else { continue };
                    let start = offset + comment.len() - body.len();
                    let line = text[..start].matches('\n').count() + 1;
                    source.directive(body, line).map_err(|(at, why)| {
                        Diagnostic::at(Severity::Error, text, start + at, why)
                    })?;
                }
                _ => (),
            }
        }
        for character in source.strings.iter().flat_map(|string| string.chars()) {
            add(&mut source.characters, character as i64);
        }
        Ok(source)
    }

    fn directive(&mut self, body: &str, line: usize) -> Result<(), (usize, String)> {
        let mut parser = Parser::new(body);
        let start = parser.offset();
        let keyword = parser.name().map_err(|_| (start, FORMS.to_owned()))?;
        match keyword.as_str() {
            "allow" => {
                let function = parser.name()?;
                let (arguments, proposal) = parser.clause()?;
                self.allowances.push(Allowance { line, function, arguments, proposal });
            }
            "view" | "build" => {
                let (of, mut functions) = (parser.name()?, vec![parser.name()?]);
                while keyword == "build" && !parser.is_done() {
                    functions.push(parser.name()?);
                }
                parser.end()?;
                let all = if keyword == "view" { &mut self.views } else { &mut self.builders };
                if all.iter().any(|earlier| earlier.of == of) {
                    return Err((start, format!("`{of}` already has a `{keyword}` comment")));
                }
                all.push(Choice { line, of, functions });
            }
            _ => return Err((start, FORMS.into())),
        }
        Ok(())
    }

    /// The line of each comment that names a function which is not in scope, and the message.
    pub fn mistakes(&self, oracle: &mut dyn Oracle) -> Vec<(usize, String)> {
        let choices = self.views.iter().chain(&self.builders);
        let chosen = choices.flat_map(|c| c.functions.iter().map(|function| (c.line, function)));
        let allowed = self.allowances.iter().map(|a| (a.line, &a.function));
        let mistake = |(line, function): (usize, &String)| match oracle.signature(function) {
            Err(Failure::Invalid(why)) => Some((line, why)),
            _ => None,
        };
        allowed.chain(chosen).filter_map(mistake).collect()
    }

    /// This with the literals of another module, and with its choices where this makes none.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let mut both = self.clone();
        other.numbers.iter().for_each(|&number| add(&mut both.numbers, number));
        other.characters.iter().for_each(|&character| add(&mut both.characters, character));
        both.views.extend_from_slice(&other.views);
        both.builders.extend_from_slice(&other.builders);
        both
    }

    pub(crate) fn allowances(&self, function: &str) -> Vec<&Allowance> {
        self.allowances.iter().filter(|allowance| allowance.function == function).collect()
    }

    pub(crate) fn view(&self, of: &str) -> Option<&Choice> {
        self.views.iter().find(|choice| choice.is_for(of))
    }

    pub(crate) fn builders(&self, of: &str) -> Option<&Choice> {
        self.builders.iter().find(|choice| choice.is_for(of))
    }
}

impl Choice {
    fn is_for(&self, of: &str) -> bool {
        self.of.rsplit('.').next() == Some(of)
    }

    /// A failure, with the comment as its cause.
    pub fn blame(&self, failure: Failure) -> Failure {
        let located = |why| format!("{why}, in the comment on line {}", self.line);
        match failure {
            Failure::Invalid(why) => Failure::Invalid(located(why)),
            Failure::Unable(why) => Failure::Unable(located(why)),
        }
    }
}

fn add<T: PartialEq>(all: &mut Vec<T>, literal: T) {
    if all.len() < LITERALS && !all.contains(&literal) {
        all.push(literal);
    }
}
