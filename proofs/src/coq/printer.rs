//! Terms as Coq expressions.
//!
//! Most of Coq's time on a claim goes into reading its terms, and its parser recurses on them. So a
//! subterm gets a name if it is large and repeated, or very large.

use std::collections::{BTreeMap, HashMap};

use critpair_certs::{Node, Term};

use super::signature::Signature;
use crate::export::Refusal;

/// A repeated subterm is named if it would be written with this many nodes.
const LARGE: usize = 12;
/// Any subterm is named if it would be written with this many.
const HUGE: usize = 400;

struct Subterm {
    node: Node,
    /// Without the binders that a symbol's definition supplies.
    arguments: Vec<usize>,
    /// Among the announced terms, and as an argument of distinct subterms.
    uses: usize,
    /// Its text, and the nodes in that text.
    written: Option<(String, usize)>,
}

/// Prints the terms of one scope, in which each metavariable has one spelling.
pub struct Printer<'a> {
    signature: &'a Signature<'a>,
    /// By index and number of arguments.
    metas: &'a BTreeMap<(u32, u32), String>,
    /// Each comes after its arguments.
    subterms: Vec<Subterm>,
    indices: HashMap<(Node, Vec<usize>), usize>,
    definitions: Vec<(String, String)>,
}

impl<'a> Printer<'a> {
    pub fn new(signature: &'a Signature<'a>, metas: &'a BTreeMap<(u32, u32), String>) -> Self {
        let (subterms, indices, definitions) = Default::default();
        Self { signature, metas, subterms, indices, definitions }
    }

    /// Announces the terms that are to be printed, so that their repeated parts are written once.
    pub fn share<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> Result<(), Refusal> {
        for term in terms {
            let root = self.read(term, 1)?;
            self.subterms[root].uses += 1;
        }
        Ok(())
    }

    /// The term, in parentheses unless it is one word. It may mention [`Self::named`].
    pub fn term(&mut self, term: &Term) -> Result<String, Refusal> {
        let root = self.read(term, 0)?;
        let mut pending = vec![root];
        while let Some(&index) = pending.last() {
            let unwritten = |index: &usize| self.subterms[*index].written.is_none();
            let before = pending.len();
            pending.extend(self.subterms[index].arguments.iter().rev().copied().filter(unwritten));
            if pending.len() == before && pending.pop().is_some_and(|index| unwritten(&index)) {
                self.write(index).ok_or_else(|| self.signature.malformed())?;
            }
        }
        Ok(self.subterms[root].written.clone().unwrap_or_default().0)
    }

    /// The names `t'1`, `t'2` and so on, with their bodies. Each mentions only earlier ones.
    pub fn named(self) -> Vec<(String, String)> {
        self.definitions
    }

    /// The term's index. Each new subterm adds `uses` to its arguments.
    fn read(&mut self, Term(nodes): &Term, uses: usize) -> Result<usize, Refusal> {
        let signature = self.signature;
        let mut stack = Vec::new();
        for &node in nodes.iter().rev() {
            let arguments =
                self.arguments(node, &mut stack).ok_or_else(|| signature.malformed())?;
            let node = if let Node::Binder(_) = node { Node::Binder(None) } else { node };
            let index =
                self.indices.entry((node, arguments)).or_insert_with_key(|(_, arguments)| {
                    // A binder is not written, so the symbol above it counts the use of its body.
                    if node != Node::Binder(None) {
                        arguments.iter().for_each(|&argument| self.subterms[argument].uses += uses);
                    }
                    let arguments = arguments.clone();
                    self.subterms.push(Subterm { node, arguments, uses: 0, written: None });
                    self.subterms.len() - 1
                });
            stack.push(*index);
        }
        stack.pop().filter(|_| stack.is_empty()).ok_or_else(|| signature.malformed())
    }

    /// Takes the arguments of `node` off the stack.
    fn arguments(&self, node: Node, stack: &mut Vec<usize>) -> Option<Vec<usize>> {
        let problem = &self.signature.certificate.problem;
        let arguments = stack.drain(stack.len().checked_sub(problem.arity(node)?)?..).rev();
        let Node::Symbol(symbol) = node else { return Some(arguments.collect()) };
        let body = |index: usize, _| {
            let Subterm { node, arguments, .. } = &self.subterms[index];
            arguments.first().copied().filter(|_| *node == Node::Binder(None))
        };
        let places = arguments.zip(&problem.signature.get(symbol as usize)?.binders);
        places.map(|(argument, binders)| binders.iter().try_fold(argument, body)).collect()
    }

    /// Writes a subterm whose arguments have been written.
    fn write(&mut self, index: usize) -> Option<()> {
        let Subterm { node, ref arguments, uses, .. } = self.subterms[index];
        let parts = arguments.iter().map(|&argument| self.subterms[argument].written.clone());
        let (arguments, sizes): (Vec<String>, Vec<usize>) = parts.collect::<Option<_>>()?;
        let apply = |head: &str| arguments.iter().fold(head.to_owned(), |text, a| text + " " + a);
        let text = match node {
            Node::Symbol(symbol) => apply(self.signature.identifier(symbol).ok()?),
            Node::Binder(_) => apply("Bind"),
            Node::Bound(variable) => format!("Var {variable}"),
            Node::Meta { index, arity } => apply(self.metas.get(&(index, arity))?),
            Node::Hole => return None,
        };
        let size = 1 + sizes.iter().sum::<usize>();
        self.subterms[index].written = Some(if size >= if uses > 1 { LARGE } else { HUGE } {
            let name = format!("t'{}", self.definitions.len() + 1);
            self.definitions.push((name.clone(), text));
            (name, 1)
        } else {
            (if text.contains(' ') { format!("({text})") } else { text }, size)
        });
        Some(())
    }
}
