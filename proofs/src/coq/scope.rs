//! One definition, with the metavariables and the shared subterms that it binds.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{Node, Term};

use super::names::Names;
use super::printer::Printer;
use super::signature::Signature;
use super::syntax::{lets, list};
use crate::export::Refusal;

/// The metavariables of a rule, a production or a case.
#[derive(Clone, Copy)]
pub struct Metas<'a> {
    /// By index. Any further one is called `h`.
    pub names: &'a [String],
    /// The hole of a frame, which `Definitions.v` wants to be metavariable 0.
    pub hole: Option<u32>,
}

impl<'a> Metas<'a> {
    pub fn named(names: &'a [String]) -> Self {
        Self { names, hole: None }
    }

    /// The number by which Coq knows the metavariable.
    pub fn number(self, index: u32) -> u32 {
        match self.hole {
            Some(hole) if index == hole => 0,
            Some(hole) if index < hole => index + 1,
            _ => index,
        }
    }
}

/// Writes the terms of a definition.
pub enum Scope<'a> {
    /// The first pass only finds out which there are.
    Collecting(Vec<Term>),
    Printing(Printer<'a>),
}

/// Defines `identifier` as what `body` writes, which is called twice. If Coq had to infer its
/// type, that would take time exponential in the number of local definitions.
pub fn define(
    signature: &Signature,
    names: &mut Names,
    (identifier, of_type): (&str, &str),
    metas: Metas,
    body: impl Fn(&mut Scope) -> Result<String, Refusal>,
) -> Result<String, Refusal> {
    let mut scope = Scope::Collecting(Vec::new());
    body(&mut scope)?;
    let Scope::Collecting(terms) = scope else { return Err(signature.malformed()) };
    let used: BTreeSet<(u32, u32)> = terms.iter().flat_map(occurrences).collect();
    let name = |&(index, _): &(u32, u32)| metas.names.get(index as usize).map_or("h", |n| n);
    let words = names.locals(used.iter().map(name));
    let words: BTreeMap<(u32, u32), String> = used.into_iter().zip(words).collect();
    let mut printer = Printer::new(signature, &words);
    printer.share(&terms)?;
    let mut scope = Scope::Printing(printer);
    let body = body(&mut scope)?;
    let Scope::Printing(printer) = scope else { return Err(signature.malformed()) };
    // The innermost variable, or what fills a hole, comes last in a certificate and first in Coq.
    let bound = words.iter().map(|(&(index, arity), word)| {
        let parameters = (1..=arity).map(|i| format!("x'{i}"));
        let head = parameters.clone().fold(word.clone(), |head, x| head + " " + &x);
        (head, format!("Meta {} {}", metas.number(index), list(parameters.rev())))
    });
    Ok(format!(
        "Definition {identifier} : {of_type} :=\n{}  {body}.\n",
        lets(bound.chain(printer.named()))
    ))
}

/// The index and the number of arguments of each metavariable in `term`.
pub fn occurrences(term: &Term) -> impl Iterator<Item = (u32, u32)> {
    term.0.iter().filter_map(|node| match *node {
        Node::Meta { index, arity } => Some((index, arity)),
        _ => None,
    })
}

impl Scope<'_> {
    /// A term as an argument.
    pub fn term(&mut self, term: &Term) -> Result<String, Refusal> {
        match self {
            Self::Collecting(terms) => {
                terms.push(term.clone());
                Ok(String::new())
            }
            Self::Printing(printer) => printer.term(term),
        }
    }

    /// A term without parentheses around it.
    pub fn bare(&mut self, term: &Term) -> Result<String, Refusal> {
        let text = self.term(term)?;
        Ok(text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(&text).into())
    }
}
