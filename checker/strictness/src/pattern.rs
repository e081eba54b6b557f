//! The patterns of `allow` comments. They match counterexamples as those are printed.

use critpair_witness::Expression;

use crate::lexer::{Lexeme, is_operator, lexemes};

/// How deeply a pattern may be nested, and how long a list in it may be.
const DEPTH: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Wildcard,
    Number(i64),
    Character(char),
    /// A constructor, a function that builds abstract values, or `undefined`.
    Apply(String, Vec<Pattern>),
    /// `_ ++ p`: a list with some tail that matches.
    Suffix(Box<Pattern>),
}

/// An offset, and what is wrong there.
type Result<T> = std::result::Result<T, (usize, String)>;

pub struct Parser<'a> {
    /// The next one is last.
    rest: Vec<(usize, Lexeme<'a>)>,
    length: usize,
    depth: usize,
}

impl Pattern {
    pub fn matches(&self, value: &Expression) -> bool {
        let all = |patterns: &[Self], values: &[Expression]| {
            patterns.len() == values.len() && patterns.iter().zip(values).all(|(p, v)| p.matches(v))
        };
        match (self, value) {
            (Self::Wildcard, _) => true,
            (Self::Number(wanted), Expression::Number(number)) => wanted == number,
            (Self::Character(wanted), Expression::Character(character)) => wanted == character,
            (Self::Apply(wanted, patterns), Expression::Atom(name)) => {
                wanted == name && patterns.is_empty()
            }
            (Self::Apply(wanted, patterns), Expression::Construct(name, fields)) => {
                wanted == name && all(patterns, fields)
            }
            (Self::Apply(wanted, patterns), Expression::Apply(function, arguments)) => {
                matches!(&**function, Expression::Atom(name) if name == wanted)
                    && all(patterns, arguments)
            }
            (Self::Suffix(tail), Expression::Construct(name, fields)) if name == ":" => {
                tail.matches(value) || fields.last().is_some_and(|rest| self.matches(rest))
            }
            (Self::Suffix(tail), _) => tail.matches(value),
            _ => false,
        }
    }

    fn list(elements: Vec<Self>) -> Self {
        let cons = |tail, head| Self::Apply(":".into(), vec![head, tail]);
        elements.into_iter().rfold(Self::Apply("[]".into(), Vec::new()), cons)
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let all = lexemes(text).filter(|(_, lexeme)| !matches!(lexeme, Lexeme::Comment(_)));
        let mut rest: Vec<_> = all.collect();
        rest.reverse();
        Self { rest, length: text.trim_end().len(), depth: 0 }
    }

    pub fn offset(&self) -> usize {
        self.rest.last().map_or(self.length, |(offset, _)| *offset)
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn end(&self) -> Result<()> {
        if self.is_done() { Ok(()) } else { self.expected("the end of the comment") }
    }

    /// A name, or an operator in parentheses.
    pub fn name(&mut self) -> Result<String> {
        let (name, length) = match &self.rest[..] {
            [.., (_, Lexeme::Name(name))] => ((*name).to_owned(), 1),
            [.., (_, Lexeme::Symbol(")")), (_, Lexeme::Symbol(name)), (_, Lexeme::Symbol("("))] => {
                (format!("({name})"), 3)
            }
            _ => return self.expected("a name"),
        };
        self.rest.truncate(self.rest.len() - length);
        Ok(name)
    }

    /// Patterns for arguments, and perhaps `=` with one for the proposal.
    pub fn clause(&mut self) -> Result<(Vec<Pattern>, Pattern)> {
        let arguments = self.atoms()?;
        let proposal = if self.eat("=") { self.pattern()? } else { Pattern::Wildcard };
        match self.is_done() {
            true => Ok((arguments, proposal)),
            false => self.expected("a pattern, with parentheses unless it is one word"),
        }
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        Err((self.offset(), format!("expected {what}")))
    }

    fn peek(&self) -> Option<&Lexeme<'a>> {
        self.rest.last().map(|(_, lexeme)| lexeme)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.pop_if(|(_, next)| *next == Lexeme::Symbol(symbol)).is_some()
    }

    fn pattern(&mut self) -> Result<Pattern> {
        self.depth += 1;
        if self.depth > DEPTH {
            return self.expected(&format!("a pattern that is nested at most {DEPTH} deep"));
        }
        let left = self.operand()?;
        let pattern = match self.peek() {
            Some(Lexeme::Symbol("++")) if left == Pattern::Wildcard => {
                self.rest.pop();
                Pattern::Suffix(self.pattern()?.into())
            }
            Some(&Lexeme::Symbol(name)) if name.starts_with(':') && is_operator(name) => {
                self.rest.pop();
                Pattern::Apply(name.into(), vec![left, self.pattern()?])
            }
            _ => left,
        };
        self.depth -= 1;
        Ok(pattern)
    }

    fn operand(&mut self) -> Result<Pattern> {
        if self.eat("-") {
            let Some(&Lexeme::Number(number)) = self.peek() else {
                return self.expected("a number");
            };
            self.rest.pop();
            return Ok(Pattern::Number(-number));
        }
        let start = self.offset();
        let mut atoms = self.atoms()?.into_iter();
        match atoms.next() {
            Some(Pattern::Apply(name, own)) => {
                Ok(Pattern::Apply(name, own.into_iter().chain(atoms).collect()))
            }
            Some(only) if atoms.len() == 0 => Ok(only),
            Some(_) => Err((start, "this takes no arguments".into())),
            None => self.expected("a pattern"),
        }
    }

    fn atoms(&mut self) -> Result<Vec<Pattern>> {
        std::iter::from_fn(|| self.atom().transpose()).collect()
    }

    fn atom(&mut self) -> Result<Option<Pattern>> {
        if self.eat("[") {
            return Ok(Some(Pattern::list(self.commas("]")?)));
        } else if self.eat("(") {
            let mut all = self.commas(")")?;
            let name = format!("({})", ",".repeat(all.len().saturating_sub(1)));
            return Ok(if all.len() == 1 { all.pop() } else { Some(Pattern::Apply(name, all)) });
        }
        let atom = match self.peek() {
            Some(Lexeme::Name("_")) => Pattern::Wildcard,
            Some(Lexeme::Symbol("⊥")) => Pattern::Apply("undefined".into(), Vec::new()),
            Some(&Lexeme::Name(name)) => Pattern::Apply(name.into(), Vec::new()),
            Some(&Lexeme::Number(number)) => Pattern::Number(number),
            Some(&Lexeme::Character(character)) => Pattern::Character(character),
            Some(Lexeme::Text(text)) if text.len() <= DEPTH => {
                Pattern::list(text.chars().map(Pattern::Character).collect())
            }
            _ => return Ok(None),
        };
        self.rest.pop();
        Ok(Some(atom))
    }

    fn commas(&mut self, close: &str) -> Result<Vec<Pattern>> {
        let mut all = Vec::new();
        while !self.eat(close) {
            if all.len() >= DEPTH {
                return self.expected(&format!("`{close}` after at most {DEPTH} patterns"));
            } else if !all.is_empty() && !self.eat(",") {
                return self.expected(&format!("`,` or `{close}`"));
            }
            all.push(self.pattern()?);
        }
        Ok(all)
    }
}
