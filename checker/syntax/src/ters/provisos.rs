//! Side conditions as they are written, before any name is looked up.

use critpair_calculus::{Associativity, Fixity};

use super::declarations::rule_name;
use super::lexer::Kind;
use super::terms::Parser;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Name};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

pub enum Statement {
    Relation(Expression, Sign, Expression),
    /// `x fresh`.
    Fresh(Expression),
    /// `(a), (b) do not match`.
    Unmatched(Vec<Name>),
    /// `otherwise`, or `no other rule matches`.
    Otherwise,
}

pub struct Proviso {
    pub span: Span,
    pub statement: Statement,
}

fn sign(spelling: &str) -> Option<Sign> {
    Some(match spelling {
        "=" | "==" => Sign::Equal,
        "≠" | "/=" | "!=" => Sign::Unequal,
        "<" => Sign::Less,
        "≤" | "<=" => Sign::AtMost,
        ">" => Sign::Greater,
        "≥" | ">=" => Sign::AtLeast,
        "∈" | "in" => Sign::In,
        "∉" | "notin" => Sign::NotIn,
        _ => return None,
    })
}

/// Whether this token ends a term of a condition, even if the file has it as an operator.
pub fn ends_term(spelling: &str) -> bool {
    sign(spelling).is_some() || spelling == "and"
}

/// The fixity of an operator of conditions, for a file that gives it none.
pub fn fixity(spelling: &str) -> Option<Fixity> {
    let precedence = match spelling {
        "∩" | "intersect" => 3,
        "∪" | "union" => 4,
        "+" | "-" | "−" => 6,
        "*" | "×" | "/" | "mod" => 7,
        _ => return None,
    };
    Some(Fixity { associativity: Associativity::Left, precedence })
}

/// The conditions after a rule or a production, if it has any.
pub fn parse(parser: &mut Parser) -> Result<Vec<Proviso>> {
    let mut provisos = Vec::new();
    loop {
        let span = parser.peek().span;
        let continues = !provisos.is_empty() && (parser.eat(",") | eat(parser, "and"));
        let statements = if eat(parser, "otherwise") {
            vec![Statement::Otherwise]
        } else if eat(parser, "if") || eat(parser, "where") || continues {
            parser.proviso = Some(0);
            let statements = statements(parser);
            parser.proviso = None;
            statements?
        } else {
            return Ok(provisos);
        };
        if provisos.len() + statements.len() > limits::ARITY {
            return Err(Fault::too_many(span, "side conditions", limits::ARITY));
        }
        provisos.extend(statements.into_iter().map(|statement| Proviso { span, statement }));
    }
}

/// Takes these words, if they come next.
fn eat(parser: &mut Parser, words: &str) -> bool {
    let comes =
        |(distance, word): (usize, &str)| parser.spelling(parser.ahead(distance).span) == word;
    let found = words.split(' ').enumerate().all(comes);
    parser.next += if found { words.split(' ').count() } else { 0 };
    found
}

/// One condition, or one for each subject of `x, y ∉ fvs(e)`.
fn statements(parser: &mut Parser) -> Result<Vec<Statement>> {
    if eat(parser, "no other rule matches") {
        return Ok(vec![Statement::Otherwise]);
    }
    let start = parser.next;
    if let Some(names) = unmatched(parser) {
        return Ok(vec![Statement::Unmatched(names)]);
    }
    parser.next = start;
    let mut subjects = vec![parser.term()?];
    while subjects.len() < limits::ARITY && parser.eat(",") {
        subjects.push(parser.term()?);
    }
    if eat(parser, "fresh") || eat(parser, "is fresh") {
        return Ok(subjects.into_iter().map(Statement::Fresh).collect());
    }
    let next = |parser: &Parser| sign(parser.spelling(parser.peek().span));
    let sign = match next(parser) {
        _ if eat(parser, "not in") => Sign::NotIn,
        Some(sign) => {
            parser.advance();
            sign
        }
        None => {
            return Err(parser.expected("one of = ≠ < ≤ > ≥ ∈ ∉").hint(
                "a condition is like `k1 > k2`, `x ∉ fvs(e)`, `v ≠ V[x]` or `(a), (b) do not match`",
            ));
        }
    };
    let object = parser.term()?;
    if next(parser).is_some() && !parser.peek().starts_line {
        let fault = Fault::error(parser.peek().span, "a condition has one relation");
        return Err(fault.hint("write two, as in `0 < k, k < 5`, or put a term in parentheses"));
    }
    Ok(subjects.into_iter().map(|left| Statement::Relation(left, sign, object.clone())).collect())
}

fn unmatched(parser: &mut Parser) -> Option<Vec<Name>> {
    let mut names = Vec::new();
    while parser.peek().kind == Kind::Mark("(") {
        names.push(rule_name(parser).ok()?);
        if eat(parser, "do not match") || eat(parser, "does not match") {
            return Some(names);
        }
        let _separated = parser.eat(",") | eat(parser, "and");
    }
    None
}
