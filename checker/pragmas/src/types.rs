//! A program's types as terms, so that matching and unification take them into account.

use std::collections::HashMap;
use std::iter::Peekable;

use critpair_certs::haskell::{Program, Type};
use critpair_engine::Term;

use crate::text::tokens;
use crate::vocabulary::{Vocabulary, Word};

/// A term for each type of `program`. Type variables are the metavariables from `first` on.
/// Also returns how many there are.
pub fn import(terms: &mut Vocabulary, program: &Program, first: u32) -> (Vec<Term>, u32) {
    let mut reader = Reader { terms, first, variables: HashMap::new() };
    let mut types: Vec<Term> = Vec::new();
    for of in &program.types {
        types.push(match of {
            Type::Function(from, to) => {
                function(reader.terms, types[*from as usize], types[*to as usize])
            }
            Type::Number(number) => constant(reader.terms, &format!("{number:?}")),
            // A program keeps the arguments of a type only in its name.
            Type::Opaque(name) | Type::Data { name, .. } => {
                reader.arrows(&mut tokens(name).peekable())
            }
        });
    }
    (types, reader.variables.len() as u32)
}

/// The type of functions between two types.
pub fn function(terms: &mut Vocabulary, from: Term, to: Term) -> Term {
    let arrow = constant(terms, "->");
    terms.apply(arrow, [from, to])
}

/// A type constructor.
pub fn constant(terms: &mut Vocabulary, name: &str) -> Term {
    terms.build(Word::Constant(name.into()), &[])
}

struct Reader<'a> {
    terms: &'a mut Vocabulary,
    first: u32,
    variables: HashMap<&'a str, u32>,
}

impl<'a> Reader<'a> {
    fn arrows(&mut self, rest: &mut Peekable<impl Iterator<Item = &'a str>>) -> Term {
        let mut parts = Vec::new();
        while let Some(token) = rest.next_if(|token| !matches!(*token, ")" | "]" | "," | "->")) {
            parts.push(self.atom(token, rest));
        }
        let from = match parts.split_first() {
            Some((&head, arguments)) => self.terms.apply(head, arguments.iter().copied()),
            None => constant(self.terms, "()"),
        };
        if rest.next_if_eq(&"->").is_none() {
            return from;
        }
        let to = self.arrows(rest);
        function(self.terms, from, to)
    }

    fn atom(&mut self, token: &'a str, rest: &mut Peekable<impl Iterator<Item = &'a str>>) -> Term {
        if token.starts_with(|c: char| c == '_' || c.is_lowercase()) {
            let next = self.first + self.variables.len() as u32;
            return self.terms.bank.meta(*self.variables.entry(token).or_insert(next));
        }
        if !matches!(token, "(" | "[") {
            return constant(self.terms, token);
        }
        let mut parts = vec![self.arrows(rest)];
        while rest.next() == Some(",") {
            parts.push(self.arrows(rest));
        }
        let name = match (token, &parts[..]) {
            ("[", _) => "[]".into(),
            (_, &[only]) => return only,
            _ => format!("({})", ",".repeat(parts.len() - 1)),
        };
        let head = constant(self.terms, &name);
        self.terms.apply(head, parts)
    }
}
