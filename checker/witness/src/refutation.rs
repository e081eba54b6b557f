//! Witnesses against the claims about a rule.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use critpair_certs::haskell::{Program, Property, Term, Witness};

use crate::comparison::Finding;
use crate::machine::{Counting, Halt};
use crate::replay::{Trail, extended};
use crate::search::Search;

/// How many tests that are slower by name are measured with sharing too.
const MOST_MEASURED: u32 = 40;

const MOST_SUSPECTS: usize = 3;

/// How many tests that run out of fuel are tried again with more.
const MOST_RETRIED: u32 = 12;

/// A small witness against a property of the program's first equation.
///
/// One unit of `effort` is a few milliseconds of counted work, so the result depends on the clock
/// only if `deadline` passes. Opaque types are abstract: a function can only pass on, apply or
/// force the values that it is given.
pub fn refute(
    program: &Program,
    property: Property,
    effort: u32,
    deadline: Option<Instant>,
) -> Option<Witness> {
    let (mut best, mut measured) = (None, 0);
    Search::new(program, property, effort.max(1), deadline)?.run(|search, finding| {
        if finding == Finding::Hang {
            return Continue(());
        }
        // Shrinking a slower test could take away what makes it slower with sharing.
        if finding == Finding::Difference || best.is_none() {
            search.shrink(finding);
        }
        let Some(witness) = search.witness() else { return Continue(()) };
        if finding == Finding::Difference || is_slower_with_sharing(program, &witness) {
            best = Some(witness);
            return Break(());
        }
        best.get_or_insert(witness);
        measured += 1;
        if measured < MOST_MEASURED { Continue(()) } else { Break(()) }
    });
    best
}

fn is_slower_with_sharing(program: &Program, witness: &Witness) -> bool {
    let program = extended(program, witness);
    Trail::both(&program, witness, Counting::Shared)
        .is_some_and(|[left, right]| left.steps < right.steps)
}

/// A few small witnesses that hold if a term hangs, each with that term and its type.
///
/// The term is closed, over the program's symbols and the witness's functions, and is the one that
/// call-by-name evaluation finds at the end of the path. The parameters are those of [`refute`].
pub fn suspects(
    program: &Program,
    property: Property,
    effort: u32,
    deadline: Option<Instant>,
) -> Vec<(Witness, Term, u32)> {
    let (mut found, mut retried) = (Vec::<(Witness, Term, u32)>::new(), 0);
    let Some(mut search) = Search::new(program, property, effort.max(1), deadline) else {
        return found;
    };
    search.run(|search, finding| {
        if finding != Finding::Hang {
            return Continue(());
        }
        if let Some(witness) = search.witness()
            && let Some((term, of)) = hanging_term(program, &witness)
            && found.iter().all(|other| other.1 != term || other.0.functions != witness.functions)
        {
            found.push((witness, term, of));
        }
        retried += 1;
        if found.len() < MOST_SUSPECTS && retried < MOST_RETRIED { Continue(()) } else { Break(()) }
    });
    found
}

fn hanging_term(program: &Program, witness: &Witness) -> Option<(Term, u32)> {
    let program = extended(program, witness);
    let trails = Trail::both(&program, witness, Counting::ByName)?;
    let hanging = match (trails[0].end, trails[1].end) {
        (Err(Halt::Exhausted | Halt::Undefined), Ok(_)) => &trails[0],
        (Ok(_), Err(Halt::Exhausted | Halt::Undefined)) => &trails[1],
        _ => return None,
    };
    let &(cell, of) = hanging.parts.last()?;
    Some((hanging.machine.read_back(cell)?, of))
}
