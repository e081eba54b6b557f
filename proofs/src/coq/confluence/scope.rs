//! One definition, with the variables and the shared subterms that it binds.

use critpair_certs::{Label, Node, Step, Term};

use super::System;
use crate::coq::printer::{Printer, numbered};
use crate::coq::syntax::{column, lets, list};
use crate::export::Refusal;

pub struct Scope<'a> {
    system: &'a System<'a>,
    printer: Printer<'a>,
}

/// Defines `identifier` as what `body` writes. The terms in `shared` share their repeated parts.
pub fn define<'t>(
    system: &System,
    identifier: &str,
    variables: &[String],
    shared: impl IntoIterator<Item = &'t Term>,
    body: impl FnOnce(&mut Scope) -> Result<String, Refusal>,
) -> Result<String, Refusal> {
    let spelling = |node: Node, arguments: &[String]| match node {
        Node::Meta { index, arity: 0 } if (index as usize) < variables.len() => {
            variables.get(index as usize).cloned()
        }
        _ => numbered(node, arguments),
    };
    let mut scope = Scope { system, printer: Printer::new(&system.signature, "t", &spelling) };
    scope.printer.share(shared)?;
    let body = body(&mut scope)?;
    let metas = (0..).map(|index| format!("Meta {index} []"));
    let lets = lets(variables.iter().cloned().zip(metas).chain(scope.printer.definitions()));
    Ok(format!("Definition {identifier} :=\n{lets}  {body}.\n"))
}

impl Scope<'_> {
    /// A term as an argument.
    pub fn term(&mut self, term: &Term) -> Result<String, Refusal> {
        self.printer.term(term)
    }

    /// A term without parentheses around it.
    pub fn bare(&mut self, term: &Term) -> Result<String, Refusal> {
        let text = self.term(term)?;
        Ok(text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(&text).into())
    }

    pub fn step(&mut self, Step { label, position, result }: &Step) -> Result<String, Refusal> {
        let rule = match *label {
            Label::Rule(index) => self.system.rules.get(index as usize),
            _ => None,
        };
        let rule = rule.ok_or_else(|| self.system.signature.malformed())?;
        Ok(format!("Step {rule} {} {}", list(position), self.term(result)?))
    }

    /// A list with one step on each line.
    pub fn run(&mut self, indent: usize, steps: &[Step]) -> Result<String, Refusal> {
        let steps: Result<Vec<_>, _> = steps.iter().map(|step| self.step(step)).collect();
        Ok(column(indent, steps?))
    }
}
