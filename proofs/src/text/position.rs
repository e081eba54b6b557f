//! The parts of a flat term.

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

/// The subterm at `position`. It is empty, and prints as `?`, if there is none.
pub fn subterm(problem: &Problem, term: &Term, position: &[u32]) -> Term {
    let argument = |nodes, &index: &u32| arguments(problem, nodes).nth(index as usize);
    Term(position.iter().try_fold(&term.0[..], argument).unwrap_or_default().into())
}
