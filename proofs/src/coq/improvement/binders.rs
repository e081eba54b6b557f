//! A certificate closes the terms of a case with binders, and has a node for a context's hole. In
//! Coq a case says how many binders its terms lie under, and a context binds its hole.

use critpair_certs::{Node, Problem, Term};

/// The number of binders at the root.
pub fn leading(term: &Term) -> usize {
    term.0.iter().take_while(|node| matches!(node, Node::Binder(_))).count()
}

/// A term from under some binders.
pub struct Opened {
    /// A context is under one more binder, whose variable stands in the hole.
    pub term: Term,
    /// One above the highest variable from outside.
    pub scope: u32,
}

/// `term` without up to `count` binders at its root, or `None` if its nodes are no term.
/// A context need not have its hole: unification may take it away, in a goal without instances.
pub fn open(problem: &Problem, term: &Term, count: usize, is_context: bool) -> Option<Opened> {
    let body = &term.0[count.min(leading(term))..];
    let mut nodes = Vec::from_iter(is_context.then_some(Node::Binder(None)));
    // The number of binders above each subterm that is still to come.
    let (mut depths, mut scope) = (vec![0], 0);
    for &node in body {
        let depth = depths.pop()?;
        nodes.push(match node {
            Node::Hole if is_context => Node::Bound(depth),
            Node::Bound(index) if index >= depth => {
                scope = scope.max(index.checked_add(1)? - depth);
                Node::Bound(index + u32::from(is_context))
            }
            _ => node,
        });
        let arity = problem.arity(node).filter(|arity| depths.len() + arity < body.len())?;
        depths.extend(vec![depth + u32::from(matches!(node, Node::Binder(_))); arity]);
    }
    Some(Opened { term: Term(nodes), scope })
}
