//! What has to be known before any term is read. It holds in the whole file, wherever it stands.

use std::collections::HashMap;

use critpair_calculus::{Associativity, Fixity};

use super::lexer::Kind;
use super::terms::Parser;
use crate::diagnostic::{Fault, Result};
use crate::expression::Name;
use crate::limits;

type Fixities = HashMap<String, Fixity>;

#[derive(Clone, Debug, Default)]
pub struct Notations {
    pub fixities: Fixities,
    /// What stands before a binder's variable, as `λ` and `∃` do.
    pub signs: Vec<String>,
}

impl Notations {
    pub fn of_file(text: &str) -> Result<Self> {
        let none = Self::default();
        let mut parser = Parser::new(text, &none);
        let fixities = fixities(&mut parser)?;
        parser.next = 0;
        Ok(Self { signs: signs(&mut parser, fixities.contains_key("."))?, fixities })
    }
}

/// The signs with which productions of `syntax` start. A letter such as `λ` needs no space after it.
fn signs(parser: &mut Parser, dot_is_operator: bool) -> Result<Vec<String>> {
    let (mut signs, mut in_syntax) = (Vec::<String>::new(), false);
    while !parser.at_end() {
        let token = parser.advance();
        if token.kind == Kind::Keyword {
            in_syntax = parser.spelling(token.span) == "syntax";
        }
        let [first, second, third] = [0, 1, 2].map(|distance| parser.ahead(distance));
        let [start, next, last] = [first, second, third].map(|token| parser.spelling(token.span));
        let mut letters = start.chars().filter(|letter| letter.is_alphabetic());
        let sign = match (token.kind, first.kind, second.kind) {
            (Kind::Mark("::=" | "|"), _, _) if !in_syntax => continue,
            (Kind::Mark("::=" | "|"), Kind::Word | Kind::Operator, Kind::Word) if last == "." => {
                start
            }
            (Kind::Mark("::=" | "|"), Kind::Word, _) if next == "." => match letters.next() {
                Some(letter)
                    if !letter.is_ascii()
                        && start.starts_with(letter)
                        && letters.next().is_some()
                        && (!dot_is_operator || first.span.end == second.span.start) =>
                {
                    &start[..letter.len_utf8()]
                }
                _ => continue,
            },
            _ => continue,
        };
        if !signs.iter().any(|known| known == sign) {
            signs.push(sign.into());
        }
        if signs.len() > limits::CLASSES {
            return Err(Fault::too_many(first.span, "kinds of binder", limits::CLASSES));
        }
    }
    Ok(signs)
}

fn fixities(parser: &mut Parser) -> Result<Fixities> {
    let mut fixities = Fixities::new();
    while !parser.at_end() {
        let token = parser.advance();
        let associativity = match (token.kind, parser.spelling(token.span)) {
            (Kind::Keyword, "infixl") => Associativity::Left,
            (Kind::Keyword, "infixr") => Associativity::Right,
            (Kind::Keyword, "infix") => Associativity::None,
            _ => continue,
        };
        let precedence = match parser.spelling(parser.peek().span).parse() {
            Ok(precedence) if !parser.peek().starts_line => precedence,
            _ => return Err(parser.expected("a precedence").hint("as in `infixr 5 : ++`")),
        };
        parser.advance();
        if parser.peek().starts_line {
            return Err(parser.expected("an operator"));
        }
        while !parser.peek().starts_line {
            let Name { text, span } = parser.name("an operator")?;
            if fixities.insert(text, Fixity { associativity, precedence }).is_some() {
                return Err(Fault::error(span, "this operator already has a fixity"));
            }
            parser.eat(",");
        }
    }
    Ok(fixities)
}
