//! Terms, with operators by precedence climbing.

use std::collections::HashMap;

use super::lexer::{Kind, Token, unquote};
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name, not_utf8, within_depth};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    Left,
    Right,
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Fixity {
    pub associativity: Associativity,
    pub precedence: u32,
}

pub type Fixities = HashMap<String, Fixity>;

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    fixities: &'a Fixities,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, tokens: Vec<Token>, fixities: &'a Fixities) -> Self {
        Self { text, tokens, next: 0, fixities, depth: 0 }
    }

    fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token {
        self.ahead(0)
    }

    pub fn at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek();
        self.next += 1;
        token
    }

    pub fn spelling(&self, span: Span) -> &'a str {
        &self.text[span.start..span.end]
    }

    pub fn eat(&mut self, mark: &'static str) -> bool {
        let found = self.peek().kind == Kind::Mark(mark);
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, mark: &'static str) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    /// That `what` should come next. If the line has ended, the fault lies at its end.
    pub fn expected(&self, what: &str) -> Fault {
        let token = self.peek();
        match self.next.checked_sub(1).and_then(|last| self.tokens.get(last)) {
            Some(last) if token.starts_line => {
                Fault::error(Span::at(last.span.end), format!("expected {what}, but the line ends"))
            }
            _ => self.unexpected(what),
        }
    }

    /// That the next token is not `what`.
    pub fn unexpected(&self, what: &str) -> Fault {
        let span = self.peek().span;
        match self.spelling(span) {
            "\u{FFFD}" => not_utf8(span),
            "" => Fault::error(span, format!("expected {what}")),
            found => {
                let found: String = found.chars().take(40).collect();
                Fault::error(span, format!("expected {what}, but found `{found}`"))
            }
        }
    }

    pub fn name(&mut self, what: &str) -> Result<Name> {
        let Token { kind, span, .. } = self.peek();
        if !kind.is_name() {
            return Err(self.expected(what));
        }
        self.advance();
        if kind != Kind::Quoted {
            return Name::new(self.spelling(span), span);
        }
        let fault = || Fault::error(span, "unknown escape").hint(r#"use \", \\ or \u{…}"#);
        Name::new(&unquote(self.spelling(span)).ok_or_else(fault)?, span)
    }

    pub fn term(&mut self) -> Result<Expression> {
        self.operations(None)
    }

    /// The next token's fixity, if it is an operator. That is `None` if it has no declaration.
    fn operator(&self) -> Option<Option<Fixity>> {
        let Token { kind, span, starts_line } = self.peek();
        let fixity = match kind {
            Kind::Quoted => self.fixities.get(&unquote(self.spelling(span))?),
            Kind::Word | Kind::Operator => self.fixities.get(self.spelling(span)),
            _ => return None,
        };
        (fixity.is_some() || (kind == Kind::Operator && !starts_line)).then_some(fixity.copied())
    }

    /// The longest term that can be the right operand of `outer`.
    fn operations(&mut self, outer: Option<(&Name, Option<Fixity>)>) -> Result<Expression> {
        self.depth += 1;
        within_depth(self.depth.div_ceil(2), self.peek().span)?;
        let mut left = self.operand()?;
        while let Some(fixity) = self.operator() {
            if let Some(outer) = outer
                && !self.binds_tighter(outer, fixity)?
            {
                break;
            }
            let operator = self.name("an operator")?;
            let right = self.operations(Some((&operator, fixity)))?;
            left = Expression::new(operator, Form::Infix, vec![left, right])?;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// Whether the next operator takes the operand that it shares with `outer`.
    fn binds_tighter(&self, outer: (&Name, Option<Fixity>), next: Option<Fixity>) -> Result<bool> {
        match outer.1.zip(next) {
            Some((a, b)) if a.precedence != b.precedence => Ok(b.precedence > a.precedence),
            Some((a, b))
                if a.associativity == b.associativity && a.associativity != Associativity::None =>
            {
                Ok(a.associativity == Associativity::Right)
            }
            _ => {
                let span = self.peek().span;
                let (first, second) = (&outer.0.text, self.spelling(span));
                let fault = Fault::error(
                    span,
                    format!("it is not clear how `{first}` and `{second}` group"),
                );
                Err(fault.hint(format!(
                    "add parentheses, or give each a fixity, as in `infixl 6 {first}`"
                )))
            }
        }
    }

    fn operand(&mut self) -> Result<Expression> {
        let span = self.peek().span;
        if self.eat("□") {
            return Expression::new(Name::new("□", span)?, Form::Hole, Vec::new());
        } else if self.eat("(") {
            let inner = self.term()?;
            return self.expect(")").map(|()| inner);
        }
        let head = self.name("a term")?;
        // A parenthesis at the start of a line begins the next rule.
        let (form, arguments) = match self.peek() {
            Token { starts_line: true, .. } => (Form::Prefix, Vec::new()),
            _ if self.eat("(") => (Form::Prefix, self.arguments(")")?),
            _ if self.eat("[") => (Form::Brackets, self.arguments("]")?),
            Token { span, .. } if span.start == head.span.end && self.spelling(span) == "()" => {
                self.advance();
                (Form::Prefix, Vec::new())
            }
            _ => (Form::Prefix, Vec::new()),
        };
        Expression::new(head, form, arguments)
    }

    /// Whether `x.` comes next. Where the dot is an operator too, it takes just that spacing.
    fn at_binder(&self) -> bool {
        let [name, dot, next] = [0, 1, 2].map(|distance| self.ahead(distance));
        let spaced = name.span.end == dot.span.start && dot.span.end < next.span.start;
        name.kind == Kind::Word
            && self.spelling(dot.span) == "."
            && (spaced || !self.fixities.contains_key("."))
    }

    fn arguments(&mut self, close: &'static str) -> Result<Vec<Expression>> {
        let mut arguments = Vec::new();
        loop {
            let mut binders = Vec::new();
            while self.at_binder() {
                binders.push(self.name("a variable")?);
                if binders.len() > limits::ARITY {
                    return Err(Fault::too_many(self.peek().span, "binders", limits::ARITY));
                }
                self.advance();
            }
            let mut argument = self.term()?;
            argument.binders = binders;
            arguments.push(argument);
            if self.eat(close) {
                return Ok(arguments);
            } else if !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
    }
}
