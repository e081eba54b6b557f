//! The parts of a flat term.

use std::ops::Range;

use critpair_certs::{Node, Problem, Term};

/// The arguments of the root of the term that `nodes` start with.
pub fn arguments<'a>(problem: &Problem, nodes: &'a [Node]) -> impl Iterator<Item = &'a [Node]> {
    let arity = nodes.first().and_then(|&root| problem.arity(root)).unwrap_or(0);
    let mut rest = nodes.get(1..).unwrap_or_default();
    (0..arity).map_while(move |_| {
        let mut open = 1;
        let last = rest.iter().position(|&node| {
            open = open + problem.arity(node).unwrap_or(0) - 1;
            open == 0
        })?;
        rest.split_off(..=last)
    })
}

/// The nodes of the subterm at `position`.
pub fn span(problem: &Problem, term: &Term, position: &[u32]) -> Option<Range<usize>> {
    position.iter().try_fold(0..term.0.len(), |whole, &index| {
        let mut lengths = arguments(problem, &term.0[whole.clone()]).map(<[Node]>::len);
        let start = whole.start + 1 + lengths.by_ref().take(index as usize).sum::<usize>();
        Some(start..start + lengths.next()?)
    })
}

/// The subterm at `position`. It is empty, and prints as `?`, if there is none.
pub fn subterm(problem: &Problem, term: &Term, position: &[u32]) -> Term {
    Term(term.0[span(problem, term, position).unwrap_or_default()].into())
}
