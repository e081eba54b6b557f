//! Lambda lifting: the variables that a function needs from those around it.

use std::collections::BTreeSet;

use critpair_certs::haskell::Head;

use super::term::{Body, Branches, Function, FunctionId, Term, Variable};
use crate::limits;

/// For each function, the variables that it or its callees use and that it does not bind.
/// There is no answer if they are more than the terms of a program may hold.
pub fn captured(
    functions: &[Function],
    scopes: &[Vec<(Variable, Term)>],
) -> Option<Vec<BTreeSet<Variable>>> {
    let mut callers: Vec<Vec<FunctionId>> = vec![Vec::new(); functions.len()];
    let (mut bound, mut needs, mut room) = (Vec::new(), Vec::new(), 2 * limits::TERM_NODES);
    for (id, function) in functions.iter().enumerate() {
        let mut own: BTreeSet<_> = function.parameters.iter().copied().collect();
        if let Body::Examine { variable, branches, .. } = &function.body {
            needs.push((id, *variable));
            if let Branches::Match(alternatives) = branches {
                own.extend(alternatives.iter().flat_map(|(fields, _)| fields));
            }
        }
        let mut terms = function.body.terms();
        if let Body::Scope(scope, _) = function.body {
            own.extend(scopes[scope].iter().map(|shared| shared.0));
            terms.extend(scopes[scope].iter().map(|shared| &shared.1));
        }
        bound.push(own);
        for term in terms {
            room = room.checked_sub(term.size)?;
            term.visit(&mut |head, _| match head {
                Head::Variable(variable) => needs.push((id, variable as usize)),
                Head::Symbol(callee) if callers[callee as usize].last() != Some(&id) => {
                    callers[callee as usize].push(id);
                }
                _ => {}
            });
        }
    }
    let mut captured = vec![BTreeSet::new(); functions.len()];
    while let Some((id, variable)) = needs.pop() {
        if !bound[id].contains(&variable) && captured[id].insert(variable) {
            room = room.checked_sub(callers[id].len())?;
            needs.extend(callers[id].iter().map(|&caller| (caller, variable)));
        }
    }
    Some(captured)
}
