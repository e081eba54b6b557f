//! How names are written at GHCi's prompt, where a module may hide any part of the Prelude.

use std::cell::RefCell;
use std::collections::HashMap;

use critpair_certs::haskell::{Number, Program, Symbol, Type};

use super::expression::{Expression, prefix};

/// The most parameters that a type constructor is tried with.
const MOST_PARAMETERS: usize = 4;

pub struct Names<'a> {
    pub program: &'a Program,
    is_valid: &'a dyn Fn(&str) -> bool,
    /// The rule's variables, which hide whatever has their name.
    bound: &'a [(String, u32)],
    answers: RefCell<HashMap<String, bool>>,
}

impl<'a> Names<'a> {
    pub fn new(
        program: &'a Program,
        bound: &'a [(String, u32)],
        is_valid: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        Self { program, is_valid, bound, answers: RefCell::default() }
    }

    /// A function of the Prelude. GHCi knows each module's exports by their qualified names.
    pub fn prelude(&self, name: &str) -> Expression {
        let is_plain = self.bound.iter().all(|bound| bound.0 != name) && self.accepts(name);
        Expression::atom(if is_plain { name.to_owned() } else { format!("Prelude.{name}") })
    }

    pub fn constructor(&self, symbol: &Symbol, fields: Vec<Expression>) -> Expression {
        let name = &symbol.name;
        let is_syntax = name == ":" || name.starts_with(['(', '[']);
        match is_syntax || self.accepts(&prefix(name)) {
            true => Expression::Construct(name.clone(), fields),
            false => Expression::Construct(qualified(&symbol.module, name), fields),
        }
    }

    pub fn of(&self, of: u32) -> String {
        let (mut text, mut rest) = (String::new(), &self.unqualified(of)[..]);
        let is_name = |one: char| one.is_alphanumeric() || "_'.".contains(one);
        while let Some(start) = rest.find(is_name) {
            let end = rest[start..].find(|one| !is_name(one)).map_or(rest.len(), |end| start + end);
            text.extend([&rest[..start], &self.type_constructor(&rest[start..end])]);
            rest = &rest[end..];
        }
        text + rest
    }

    /// Whether a type has a variable, and so needs a signature rather than an annotation.
    pub fn is_polymorphic(&self, of: u32) -> bool {
        let name = self.unqualified(of);
        let mut words = name.split(|one: char| one.is_whitespace() || "()[],".contains(one));
        words.any(|word| word.starts_with(char::is_lowercase))
    }

    fn unqualified(&self, of: u32) -> String {
        match &self.program.types[of as usize] {
            Type::Opaque(name) | Type::Data { name, .. } => name.clone(),
            Type::Number(Number::Int) => "Int".into(),
            Type::Number(Number::Integer) => "Integer".into(),
            Type::Number(Number::Char) => "Char".into(),
            &Type::Function(from, to) => match self.program.types[from as usize] {
                Type::Function(..) => {
                    format!("({}) -> {}", self.unqualified(from), self.unqualified(to))
                }
                _ => format!("{} -> {}", self.unqualified(from), self.unqualified(to)),
            },
        }
    }

    fn type_constructor(&self, name: &str) -> String {
        let is_known = |count| {
            let applied = format!("{name}{}", " ()".repeat(count));
            self.accepts(&format!("(\\x -> x) :: {applied} -> {applied}"))
        };
        if !name.starts_with(char::is_uppercase)
            || name.contains('.')
            || (0..=MOST_PARAMETERS).any(is_known)
        {
            return name.to_owned();
        }
        let home = self.program.types.iter().find_map(|of| match of {
            Type::Data { name: own, constructors } if own.split(' ').next() == Some(name) => {
                constructors.first().map(|&first| &self.program.symbols[first as usize].module[..])
            }
            _ => None,
        });
        match home {
            None if !IN_PRELUDE.contains(&name) => name.to_owned(),
            _ => qualified(home.unwrap_or("Prelude"), name),
        }
    }

    fn accepts(&self, text: &str) -> bool {
        *self.answers.borrow_mut().entry(text.to_owned()).or_insert_with(|| (self.is_valid)(text))
    }
}

const IN_PRELUDE: [&str; 17] = [
    "Int", "Integer", "Char", "String", "Bool", "False", "True", "Maybe", "Nothing", "Just",
    "Either", "Left", "Right", "Ordering", "LT", "EQ", "GT",
];

/// The modules below `Critpair` are our library's own, so base exports their names elsewhere.
fn qualified(module: &str, name: &str) -> String {
    let module = match name {
        _ if !module.is_empty() && !module.starts_with("Critpair.") => module,
        _ if IN_PRELUDE.contains(&name) => "Prelude",
        "NonEmpty" | ":|" => "Data.List.NonEmpty",
        _ => "Data.Monoid",
    };
    format!("{module}.{name}")
}
