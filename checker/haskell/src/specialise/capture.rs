//! Lambda lifting: the variables that a function needs from those around it.

use std::collections::BTreeSet;

use critpair_certs::haskell::Head;

use super::term::{Body, Branches, Function, FunctionId, Variable};
use crate::limits;

/// For each function, the variables that it or its callees use and that it does not bind.
/// There is no answer if they are more than the terms of a program may hold.
pub fn captured(functions: &[Function]) -> Option<Vec<BTreeSet<Variable>>> {
    let mut callers: Vec<Vec<FunctionId>> = vec![Vec::new(); functions.len()];
    let (mut bound, mut needs) = (Vec::new(), Vec::new());
    for (id, function) in functions.iter().enumerate() {
        let mut own: BTreeSet<_> = function.parameters.iter().copied().collect();
        if let Body::Examine { variable, branches, .. } = &function.body {
            needs.push((id, *variable));
            if let Branches::Match(alternatives) = branches {
                own.extend(alternatives.iter().flat_map(|(fields, _)| fields));
            }
        }
        bound.push(own);
        for term in function.body.terms() {
            term.visit(&mut |head, _| match head {
                Head::Variable(variable) => needs.push((id, variable as usize)),
                Head::Symbol(callee) if callers[callee as usize].last() != Some(&id) => {
                    callers[callee as usize].push(id);
                }
                _ => {}
            });
        }
    }
    let (mut captured, mut room) = (vec![BTreeSet::new(); functions.len()], limits::TERM_NODES);
    while let Some((id, variable)) = needs.pop() {
        if !bound[id].contains(&variable) && captured[id].insert(variable) {
            room = room.checked_sub(callers[id].len())?;
            needs.extend(callers[id].iter().map(|&caller| (caller, variable)));
        }
    }
    Some(captured)
}
