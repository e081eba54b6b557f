//! A term as text. A bound variable keeps its name, unless that would capture another variable or
//! pass for a symbol or a metavariable.

use std::collections::{HashMap, HashSet};

use crate::notation::name;
use crate::{Node, Problem, Term, limits};

/// Gets a metavariable and its arguments, with the names of the variables that they start with.
/// Returns how many of those variables to leave out.
type Omits<'a> = dyn Fn(u32, &[Option<String>]) -> usize + 'a;

/// What is still to be written of a term.
enum Pending<'a> {
    Text(String),
    /// A subterm, with the names that the symbol above it declares for its binders.
    Subterm {
        operand: bool,
        declared: &'a [u32],
    },
    EndOfScope,
}

/// The variables that are in scope while a term is written. A binder is known by its index in the term.
#[derive(Default)]
struct Scope {
    /// Innermost last.
    binders: Vec<(usize, String)>,
    by_name: HashMap<String, Vec<usize>>,
    /// Where each binder's scope ends, and where its variable occurs.
    extents: HashMap<usize, (usize, Vec<usize>)>,
    taken: HashSet<String>,
    /// Counting on from here keeps a term with many clashes from taking quadratic time.
    number: usize,
}

impl Scope {
    fn new(
        problem: &Problem,
        term: &Term,
        meta: &dyn Fn(u32) -> String,
        reserved: &[&String],
    ) -> Self {
        let mut scope = Self::default();
        if !term.has_binders() {
            return scope;
        }
        let Term(nodes) = term;
        let symbols = problem.signature.iter().map(|symbol| &symbol.name);
        scope.taken.extend(symbols.chain(reserved.iter().copied()).map(|text| name(text)));
        // Each open binder, with the number of subterms that are still to come after its body.
        let (mut open, mut expected): (Vec<(usize, usize)>, usize) = (Vec::new(), 1);
        for (at, &node) in nodes.iter().enumerate() {
            expected = expected.saturating_sub(1);
            match node {
                Node::Binder(_) => open.push((at, expected)),
                Node::Meta { index, .. } => drop(scope.taken.insert(meta(index))),
                Node::Bound(index) => {
                    let binder = open.iter().nth_back(index as usize).map_or(at, |open| open.0);
                    scope.extents.entry(binder).or_default().1.push(at);
                }
                _ => {}
            }
            expected = expected.saturating_add(problem.arity(node).unwrap_or(0));
            while let Some((binder, _)) = open.pop_if(|open| open.1 == expected) {
                scope.extents.entry(binder).or_default().0 = at;
            }
        }
        scope
    }

    /// Whether the binder at `at` can have this name. One that is not written may shadow nothing.
    fn is_free(&self, text: &String, at: usize, written: bool) -> bool {
        let captures = |outer: &usize| {
            let end = self.extents.get(&at).map_or(usize::MAX, |extent| extent.0);
            let uses = self.extents.get(outer).map_or(&[][..], |extent| &extent.1);
            !written || uses.get(uses.partition_point(|&u| u < at)).is_some_and(|&u| u <= end)
        };
        !self.taken.contains(text)
            && !self.by_name.get(text).and_then(|binders| binders.last()).is_some_and(captures)
    }

    fn enter(&mut self, wanted: &str, at: usize, written: bool) -> String {
        let mut first = ["", "1", "2", "3"].into_iter().map(|end| name(&format!("{wanted}{end}")));
        let mut chosen = first.find(|text| self.is_free(text, at, written));
        while chosen.is_none() {
            self.number += 1;
            let numbered = name(&format!("{wanted}{}", self.number));
            chosen = self.is_free(&numbered, at, written).then_some(numbered);
        }
        let chosen = chosen.unwrap_or_default();
        self.by_name.entry(chosen.clone()).or_default().push(at);
        self.binders.push((at, chosen.clone()));
        chosen
    }

    fn leave(&mut self) {
        self.binders.pop().and_then(|(_, text)| self.by_name.get_mut(&text)?.pop());
    }

    fn variable(&self, node: Node) -> Option<String> {
        let Node::Bound(index) = node else { return None };
        Some(self.binders.iter().nth_back(index as usize)?.1.clone())
    }
}

/// A term, with `meta` giving the text of each metavariable. Binders at its root are not written,
/// and no variable gets a `reserved` name.
pub fn abridged_term(
    problem: &Problem,
    term @ Term(nodes): &Term,
    meta: &dyn Fn(u32) -> String,
    omits: &Omits,
    reserved: &[&String],
) -> String {
    let (mut text, mut scope, mut next) =
        (String::new(), Scope::new(problem, term, meta, reserved), 0);
    let mut pending = vec![Pending::Subterm { operand: false, declared: &[] }];
    while let Some(item) = pending.pop() {
        let (operand, declared) = match item {
            _ if text.len() > limits::STATEMENT_BYTES => return text + " … (too long to print)",
            Pending::Subterm { operand, declared } => (operand, declared),
            Pending::Text(piece) => {
                text += &piece;
                continue;
            }
            Pending::EndOfScope => {
                scope.leave();
                continue;
            }
        };
        let whole = |node: &&Node| problem.arity(**node).is_some_and(|n| n < nodes.len() - next);
        let Some(&node) = nodes.get(next).filter(whole) else { return text + "?" };
        next += 1;
        let pieces = match node {
            Node::Hole => vec![Pending::Text("□".into())],
            Node::Bound(_) => vec![Pending::Text(scope.variable(node).unwrap_or("?".into()))],
            Node::Binder(own) => {
                let index = own.or(declared.first().copied());
                let wanted = index.and_then(|index| problem.variables.get(index as usize));
                let written = scope.binders.len() + 1 < next;
                let chosen = scope.enter(wanted.map_or("x", String::as_str), next - 1, written);
                let lead = Pending::Text(if written { chosen + ". " } else { String::new() });
                let declared = declared.get(1..).unwrap_or_default();
                vec![lead, Pending::Subterm { operand: false, declared }, Pending::EndOfScope]
            }
            Node::Meta { index, arity } => {
                let following = nodes[next..].iter().take(arity as usize);
                let mut variables: Vec<Option<String>> =
                    following.map_while(|&node| scope.variable(node)).map(Some).collect();
                let most = variables.len();
                variables.resize(arity as usize, None);
                let omitted = omits(index, &variables).min(most);
                next += omitted;
                application(meta(index), variables[omitted..].iter().map(|_| &[][..]), ["[", "]"])
            }
            Node::Symbol(index) => symbol(problem, index, operand),
        };
        pending.extend(pieces.into_iter().rev());
    }
    text
}

fn symbol(problem: &Problem, index: u32, operand: bool) -> Vec<Pending<'_>> {
    let symbol = &problem.signature[index as usize];
    if !symbol.infix || symbol.binders != [Vec::<u32>::new(), Vec::new()] {
        return application(name(&symbol.name), symbol.binders.iter().map(|b| &b[..]), ["(", ")"]);
    }
    let [open, close] =
        if operand { ["(", ")"] } else { ["", ""] }.map(|p| Pending::Text(p.into()));
    let side = || Pending::Subterm { operand: true, declared: &[] };
    vec![open, side(), Pending::Text(format!(" {} ", name(&symbol.name))), side(), close]
}

fn application<'a>(
    head: String,
    arguments: impl Iterator<Item = &'a [u32]>,
    [open, close]: [&str; 2],
) -> Vec<Pending<'a>> {
    let mut pieces = vec![Pending::Text(head)];
    for declared in arguments {
        pieces.push(Pending::Text(if pieces.len() == 1 { open } else { ", " }.into()));
        pieces.push(Pending::Subterm { operand: false, declared });
    }
    if pieces.len() > 1 {
        pieces.push(Pending::Text(close.into()));
    }
    pieces
}
