//! Terms, with operators by precedence climbing.

use critpair_calculus::{Associativity, Fixity};

use super::lexer::{self, Kind, Token, unquote};
use super::notations::Notations;
use super::provisos;
use crate::diagnostic::{Fault, Result, Span};
use crate::expression::{Expression, Form, Name, not_utf8, within_depth};
use crate::limits;

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    pub next: usize,
    notations: &'a Notations,
    depth: usize,
    /// In a side condition, how many brackets are open. Outside them, a relation ends a term.
    pub proviso: Option<usize>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, notations: &'a Notations) -> Self {
        let tokens = lexer::tokens(text, &notations.signs);
        Self { text, tokens, next: 0, notations, depth: 0, proviso: None }
    }

    pub fn ahead(&self, distance: usize) -> Token {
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
        let (fixities, spelling) = (&self.notations.fixities, self.spelling(span));
        let fixity = match kind {
            _ if self.proviso == Some(0) && provisos::ends_term(spelling) => return None,
            Kind::Quoted => fixities.get(&unquote(spelling)?),
            Kind::Word | Kind::Operator => fixities.get(spelling),
            _ => return None,
        };
        let fixity = fixity.copied().or_else(|| self.proviso.and(provisos::fixity(spelling)));
        (fixity.is_some() || (kind == Kind::Operator && !starts_line)).then_some(fixity)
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

    /// Whether the next token follows the last without a space.
    fn is_attached(&self) -> bool {
        let last = self.next.checked_sub(1).and_then(|last| self.tokens.get(last));
        last.is_some_and(|last| last.span.end == self.peek().span.start)
    }

    fn operand(&mut self) -> Result<Expression> {
        let mut operand = self.atom()?;
        while self.is_attached() {
            let head = Name::new("", self.peek().span)?;
            let (form, argument) = match self.peek().kind {
                Kind::Mark("(" | "⟨") => (Form::Application, self.atom()?),
                Kind::Mark("[") if matches!(operand.form, Form::Brackets | Form::Braces) => {
                    self.advance();
                    (Form::Refill, self.enclosed("]")?)
                }
                Kind::Mark("[") => {
                    let fault = Fault::error(head.span, "only a metavariable takes brackets");
                    return Err(
                        fault.hint("substitute in each metavariable, as in `f(e1[v/x], e2[v/x])`")
                    );
                }
                _ => break,
            };
            operand = Expression::new(head, form, vec![operand, argument])?;
        }
        Ok(operand)
    }

    fn atom(&mut self) -> Result<Expression> {
        let (span, digits) = (self.peek().span, self.ahead(1).span);
        for (mark, form) in [("□", Form::Hole), ("…", Form::Ellipsis)] {
            if self.eat(mark) {
                return Expression::new(Name::new(mark, span)?, form, Vec::new());
            }
        }
        for (open, close) in [("⟨", "⟩"), ("{", "}"), ("[", "]")] {
            if self.eat(open) {
                let elements = if self.eat(close) { Vec::new() } else { self.arguments(close)? };
                return Expression::new(
                    Name::new(&[open, close].concat(), span)?,
                    Form::List,
                    elements,
                );
            }
        }
        if self.eat("(") {
            return self.enclosed(")");
        } else if self.at_sign() {
            return self.abstraction();
        } else if self.spelling(span) == "-"
            && span.end == digits.start
            && self.spelling(digits).starts_with(|c: char| c.is_ascii_digit())
        {
            let span = Span { start: span.start, end: digits.end };
            self.next += 2;
            return Expression::new(
                Name::new(self.spelling(span), span)?,
                Form::Prefix,
                Vec::new(),
            );
        }
        let head = self.name("a term")?;
        // A parenthesis at the start of a line begins the next rule.
        let (form, arguments) = match self.peek() {
            Token { starts_line: true, .. } => (Form::Prefix, Vec::new()),
            _ if self.eat("(") => (Form::Prefix, self.arguments(")")?),
            _ if self.eat("[") => (Form::Brackets, self.arguments("]")?),
            _ if self.eat("{") => {
                (Form::Braces, if self.eat("}") { Vec::new() } else { self.arguments("}")? })
            }
            Token { span, .. } if span.start == head.span.end && self.spelling(span) == "()" => {
                self.advance();
                (Form::Prefix, Vec::new())
            }
            _ => (Form::Prefix, Vec::new()),
        };
        Expression::new(head, form, arguments)
    }

    /// A term between brackets, up to the closing one.
    fn enclosed(&mut self, close: &'static str) -> Result<Expression> {
        let mut inner = self.in_brackets()?;
        inner.grouped = true;
        self.expect(close).map(|()| inner)
    }

    fn in_brackets(&mut self) -> Result<Expression> {
        let outside = self.proviso;
        self.proviso = outside.map(|open| open + 1);
        let term = self.term();
        self.proviso = outside;
        term
    }

    fn at_sign(&self) -> bool {
        let spelling = self.spelling(self.peek().span);
        self.notations.signs.iter().any(|sign| sign == spelling) && self.ahead(1).kind == Kind::Word
    }

    /// `λx. e`, which reaches as far as it can. `λx y. e` is `λx. λy. e`.
    fn abstraction(&mut self) -> Result<Expression> {
        let (sign, mut variables) = (self.name("a binder")?, Vec::new());
        while self.peek().kind == Kind::Word && variables.len() < limits::ARITY {
            variables.push(self.name("a variable")?);
        }
        if self.spelling(self.peek().span) != "." {
            return Err(self.expected("`.`").hint(format!("as in `{}x. body`", sign.text)));
        }
        self.advance();
        variables.into_iter().rev().try_fold(self.term()?, |mut body, variable| {
            body.binders = vec![variable];
            Expression::new(sign.clone(), Form::Binder, vec![body])
        })
    }

    /// Whether `x.` comes next. Where the dot is an operator too, it takes just that spacing.
    fn at_binder(&self) -> bool {
        let [name, dot, next] = [0, 1, 2].map(|distance| self.ahead(distance));
        let spaced = name.span.end == dot.span.start && dot.span.end < next.span.start;
        name.kind == Kind::Word
            && self.spelling(dot.span) == "."
            && (spaced || !self.notations.fixities.contains_key("."))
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
            let mut argument = self.in_brackets()?;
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
