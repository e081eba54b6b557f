//! What the names of a file mean: its symbols, and the sort of each stem.

use std::collections::HashMap;

use critpair_calculus::{MAX_CLASSES, Notation, Sort, Symbol};
use critpair_certs::notation::stem;

use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form, Name};
use crate::limits;
use crate::ters::declarations::{File, Grammar, Role};
use crate::ters::{Notations, extensions, grammars};

#[derive(Debug, Default)]
pub struct Vocabulary {
    pub symbols: Vec<Symbol>,
    /// The same, in the form in which names are looked up.
    pub signature: Vec<critpair_certs::Symbol>,
    sorts: HashMap<String, Sort>,
    /// The context grammars that have their hole under a binder.
    binding: Vec<Sort>,
    /// Names for variables.
    pub variables: Vec<String>,
    /// Whether the file has `variables`, and so binds as on paper.
    pub is_nominal: bool,
    pub has_integers: bool,
}

/// The grammars that become classes, in that order.
pub fn classes(file: &File) -> impl Iterator<Item = &Grammar> {
    let others = file.grammars.iter().filter(|g| matches!(g.role, Role::Values | Role::Class));
    file.grammars.iter().filter(|grammar| grammar.role == Role::Syntax).chain(others)
}

pub fn contexts(file: &File) -> impl Iterator<Item = &Grammar> {
    file.grammars.iter().filter(|grammar| grammar.role == Role::Contexts)
}

/// Whether `text` is an integer, however large.
pub fn is_numeral(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl Vocabulary {
    pub fn of_symbols(symbols: &[Symbol]) -> Self {
        let mut vocabulary = Self { symbols: symbols.into(), ..Self::default() };
        vocabulary.index();
        vocabulary
    }

    pub fn of_file(file: &File, notations: &Notations) -> Result<Self> {
        grammars::first_syntax(&file.grammars)?;
        if let Some(extra) = classes(file).nth(MAX_CLASSES) {
            return Err(Fault::too_many(extra.keyword.span, "classes to test with", MAX_CLASSES));
        } else if let Some(extra) = contexts(file).nth(limits::CLASSES) {
            return Err(Fault::too_many(extra.keyword.span, "context grammars", limits::CLASSES));
        }
        let mut vocabulary = Self {
            variables: file.variables.iter().map(|name| name.text.clone()).collect(),
            is_nominal: !file.variables.is_empty(),
            has_integers: !file.integers.is_empty(),
            ..Self::default()
        };
        let names: Vec<(&Name, Sort)> = (file.variables.iter().map(|name| (name, Sort::Variable)))
            .chain(file.integers.iter().map(|name| (name, Sort::Integer)))
            .chain(classes(file).map(|grammar| &grammar.name).zip((0..).map(Sort::Class)))
            .chain(contexts(file).map(|grammar| &grammar.name).zip((0..).map(Sort::Contexts)))
            .collect();
        for &(name, sort) in &names {
            if vocabulary.sorts.insert(name.text.clone(), sort).is_some() {
                return Err(name.taken());
            }
        }
        for (grammar, sort) in contexts(file).zip((0..).map(Sort::Contexts)) {
            let is_hole = |part: &Expression| {
                part.bare().is_some_and(|name| vocabulary.sort(name) == Some(sort))
            };
            let is_over_hole =
                |part: &Expression| !part.binders.is_empty() && part.find(&is_hole).is_some();
            if grammar.productions.iter().any(|frame| frame.find(&is_over_hole).is_some()) {
                vocabulary.binding.push(sort);
            }
        }
        let mut numbers = HashMap::new();
        let syntax = file.grammars.iter().filter(|grammar| grammar.role == Role::Syntax);
        for production in syntax.flat_map(|grammar| &grammar.productions) {
            let is_sort = |name: &str| name == "var" || vocabulary.sorts.contains_key(name);
            let is_integer = |name: &str| vocabulary.has_integers && is_numeral(name);
            if !production.bare().is_some_and(|name| is_sort(name) || is_integer(name)) {
                vocabulary.declare(production, notations, &mut numbers)?;
            }
        }
        if let Some((name, _)) = names.iter().find(|(name, _)| numbers.contains_key(&name.text)) {
            return Err(name.taken());
        }
        vocabulary.index();
        Ok(vocabulary)
    }

    /// The sort that a metavariable gets from its name, if it is not all terms.
    pub fn sort(&self, name: &str) -> Option<Sort> {
        self.sorts.get(name).or_else(|| self.sorts.get(stem(name))).copied()
    }

    /// Whether these contexts can bind a variable around their hole.
    pub fn binds(&self, contexts: Sort) -> bool {
        self.binding.contains(&contexts)
    }

    /// Declares the symbol of a production, and those in its compound arguments.
    fn declare(
        &mut self,
        production: &Expression,
        notations: &Notations,
        numbers: &mut HashMap<String, usize>,
    ) -> Result<()> {
        let Expression { head, form, arguments, .. } = production;
        let applies = extensions::is_application(production, &|name| self.sorts.contains_key(name));
        let (name, notation) = match form {
            Form::Application => ("", Notation::Application),
            Form::Prefix if applies => ("", Notation::Application),
            Form::Prefix => (head.text.as_str(), Notation::Prefix),
            Form::Infix => {
                (&*head.text, Notation::Infix(notations.fixities.get(&head.text).copied()))
            }
            Form::Braces => (&*head.text, Notation::Braces),
            Form::Binder => (&*head.text, Notation::Binder),
            Form::List => (&*head.text, Notation::List),
            _ => return Err(Fault::error(head.span, "expected a symbol")),
        };
        let has_run = arguments.iter().any(|argument| argument.form == Form::Ellipsis);
        let binders = match notation {
            Notation::Application => Some(vec![0; 2]),
            Notation::List => None,
            Notation::Prefix | Notation::Braces if has_run => None,
            _ => Some(arguments.iter().map(|argument| argument.binders.len() as u32).collect()),
        };
        let symbol = Symbol { name: name.into(), notation, binders };
        let known = *numbers.entry(name.into()).or_insert(self.symbols.len());
        match self.symbols.get_mut(known) {
            None if known == limits::PRODUCTIONS => {
                return Err(Fault::too_many(head.span, "symbols", limits::PRODUCTIONS));
            }
            None => self.symbols.push(symbol),
            Some(first) if *first == symbol => {}
            // `[]` is the empty list.
            Some(first) if name == "[]" && notation == Notation::List => *first = symbol,
            Some(first) if name == "[]" && first.notation == Notation::List => {}
            Some(_) => {
                let fault = Fault::error(head.span, format!("`{name}` is declared twice"));
                return Err(fault.hint("a symbol has one notation and one number of arguments"));
            }
        }
        for argument in arguments {
            for Name { text, .. } in &argument.binders {
                if !self.is_nominal && self.variables.len() < 8 && !self.variables.contains(text) {
                    self.variables.push(text.clone());
                }
            }
            if argument.bare().is_none()
                && !matches!(argument.form, Form::Ellipsis | Form::Brackets)
            {
                self.declare(argument, notations, numbers)?;
            }
        }
        Ok(())
    }

    fn index(&mut self) {
        let declared = |symbol: &Symbol| critpair_certs::Symbol {
            name: symbol.name.clone(),
            binders: symbol
                .binders
                .iter()
                .flatten()
                .map(|&count| vec![0; count as usize])
                .collect(),
            infix: false,
        };
        self.signature = self.symbols.iter().map(declared).collect();
        if self.variables == ["x"] && !self.is_nominal {
            self.variables.clear();
        }
    }
}
