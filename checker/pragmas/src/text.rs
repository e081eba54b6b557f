//! Terms as Haskell text, and the tokens of such text.

use std::collections::{HashMap, HashSet};

use critpair_certs::notation::{is_operator_char, is_word_char, printable};
use critpair_engine::{Head, Term};

use crate::vocabulary::{Vocabulary, Word};

/// A longer term is cut off.
const MAX_CHARACTERS: usize = 400;

/// A rule's name, in quotes.
pub fn name(rule: &critpair_haskell::Rule) -> String {
    format!("\"{}\"", printable(&rule.name))
}

/// The words, operators and brackets of Haskell text. A name loses its qualifier.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start();
            let first = text.chars().next()?;
            let class = [is_word_char, is_operator_char].into_iter().find(|class| class(first));
            let end = class.map(|class| text.find(|c| !class(c) || c == '`').unwrap_or(text.len()));
            let (token, rest) = text.split_at(end.unwrap_or(0).max(first.len_utf8()));
            match rest.strip_prefix('.').filter(|_| first.is_uppercase()) {
                Some(qualified) => text = qualified,
                None => {
                    text = rest;
                    return Some(token);
                }
            }
        }
    })
}

/// The variables and the operators of an expression, other than constructors and mere syntax.
pub fn functions(text: &str) -> impl Iterator<Item = &str> {
    let is_function = |c: char| c.is_lowercase() || is_operator_char(c) && c != ':';
    tokens(text).filter(move |token| token.starts_with(is_function) && !matches!(*token, "$" | "`"))
}

/// What may stand in a place without parentheses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Anything,
    Operand,
    Argument,
}

/// Prints terms that share their variables.
pub struct Writer<'a> {
    terms: &'a Vocabulary,
    names: HashMap<u32, String>,
    taken: HashSet<String>,
}

impl<'a> Writer<'a> {
    /// Gives each metavariable of `shown` its name from `names`, with primes to keep it apart.
    pub fn new(terms: &'a Vocabulary, names: &[impl AsRef<str>], shown: &[Term]) -> Self {
        let parts = shown.iter().flat_map(|&term| terms.bank.subterms(term));
        let name = |term| match terms.word(term)? {
            Word::Name { name, .. } => Some(name.clone()),
            _ => None,
        };
        let mut writer =
            Self { terms, names: HashMap::new(), taken: parts.filter_map(name).collect() };
        for meta in terms.bank.metas(shown) {
            let mut name = names.get(meta as usize).map_or("_", AsRef::as_ref).to_string();
            while name != "_" && !writer.taken.insert(name.clone()) {
                name.push('\'');
            }
            writer.names.insert(meta, name);
        }
        writer
    }

    /// A term on one line.
    pub fn term(&self, term: Term) -> String {
        let text = printable(&self.placed(term, 0, Place::Anything));
        match text.char_indices().nth(MAX_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    /// The variable of the binder that has `level` others around it.
    fn bound(&self, level: u32) -> String {
        let mut name = format!("v{}", level + 1);
        while self.taken.contains(&name) {
            name.push('\'');
        }
        name
    }

    /// The variables of up to `most` lambdas at the root, and the text of their body.
    fn open(&self, mut term: Term, depth: u32, most: usize) -> (Vec<String>, String) {
        let mut variables = Vec::new();
        while variables.len() < most && self.terms.word(term) == Some(&Word::Lambda) {
            variables.push(self.bound(depth + variables.len() as u32));
            term = self.terms.bank.body(self.terms.bank.arguments(term)[0]);
        }
        let body = self.placed(term, depth + variables.len() as u32, Place::Anything);
        (variables, body)
    }

    fn placed(&self, term: Term, depth: u32, place: Place) -> String {
        let (function, arguments) = self.terms.spine(term);
        let (word, parts) = (self.terms.word(function), self.terms.bank.arguments(function));
        let (text, loosest) = match (word, self.terms.bank.head(function)) {
            (Some(Word::Name { name, .. }), _) => {
                let (text, loosest) =
                    call(name, &arguments, |&part, place| self.placed(part, depth, place));
                return enclose(text, place > loosest);
            }
            (Some(Word::Lambda), _) => {
                let (variables, body) = self.open(function, depth, usize::MAX);
                (format!("\\{} -> {body}", variables.join(" ")), Place::Anything)
            }
            (Some(Word::Case(patterns)), _) => {
                let branch = |((name, fields), &part): (&(String, usize), &Term)| {
                    let (variables, body) = self.open(part, depth, *fields);
                    let pattern = match variables.is_empty() {
                        true => name.clone(),
                        false => call(name, &variables, |variable, _| variable.clone()).0,
                    };
                    format!("{pattern} -> {body}")
                };
                let branches: Vec<_> = patterns.iter().zip(&parts[1..]).map(branch).collect();
                let scrutinee = self.placed(parts[0], depth, Place::Anything);
                (format!("case {scrutinee} of {{ {} }}", branches.join("; ")), Place::Anything)
            }
            (Some(Word::Constant(text)), _) => (text.clone(), Place::Argument),
            (_, Head::Bound(index)) => {
                (self.bound(depth.saturating_sub(index + 1)), Place::Argument)
            }
            (_, Head::Meta(meta)) if self.names.contains_key(&meta) => {
                (self.names[&meta].clone(), Place::Argument)
            }
            _ => ("_".into(), Place::Argument),
        };
        if arguments.is_empty() {
            return enclose(text, place > loosest);
        }
        let arguments = arguments.iter().map(|&part| self.placed(part, depth, Place::Argument));
        let words: Vec<_> =
            [enclose(text, loosest < Place::Argument)].into_iter().chain(arguments).collect();
        enclose(words.join(" "), place == Place::Argument)
    }
}

/// A name on its arguments, and the tightest place in which that needs no parentheses.
fn call<T>(name: &str, arguments: &[T], write: impl Fn(&T, Place) -> String) -> (String, Place) {
    let all =
        |arguments: &[T], place| -> Vec<_> { arguments.iter().map(|a| write(a, place)).collect() };
    if arguments.len() > 1 && name == format!("({})", ",".repeat(arguments.len() - 1)) {
        return (format!("({})", all(arguments, Place::Anything).join(", ")), Place::Argument);
    }
    let (function, rest) = match (name.starts_with(is_operator_char), arguments) {
        (true, [left, right, rest @ ..]) => {
            let text =
                format!("{} {name} {}", write(left, Place::Operand), write(right, Place::Operand));
            if rest.is_empty() {
                return (text, Place::Anything);
            }
            (enclose(text, true), rest)
        }
        (is_operator, _) => (enclose(name.into(), is_operator), arguments),
    };
    let loosest = if rest.is_empty() { Place::Argument } else { Place::Operand };
    ([vec![function], all(rest, Place::Argument)].concat().join(" "), loosest)
}

fn enclose(text: String, needed: bool) -> String {
    if needed { format!("({text})") } else { text }
}
