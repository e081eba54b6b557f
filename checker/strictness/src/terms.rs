//! The parts and holes of terms.

use critpair_oracle::{SortId, Term};

use crate::universe::Universe;

/// The arguments, fields or results directly within a term. A call within an `Unwrap` is no part,
/// but its arguments are.
pub fn parts(term: &Term) -> Vec<&Term> {
    match term {
        Term::Hole(..) | Term::Literal(..) | Term::Constant(_) => Vec::new(),
        Term::Construct(_, _, parts) | Term::Call(_, parts) => parts.iter().collect(),
        Term::Table(_, clauses) => clauses.iter().map(|clause| &clause.result).collect(),
        Term::Unwrap(_, _, call, further) => parts(call).into_iter().chain(further).collect(),
    }
}

pub fn parts_mut(term: &mut Term) -> Vec<&mut Term> {
    match term {
        Term::Hole(..) | Term::Literal(..) | Term::Constant(_) => Vec::new(),
        Term::Construct(_, _, parts) | Term::Call(_, parts) => parts.iter_mut().collect(),
        Term::Table(_, clauses) => clauses.iter_mut().map(|clause| &mut clause.result).collect(),
        Term::Unwrap(_, _, call, further) => parts_mut(call).into_iter().chain(further).collect(),
    }
}

/// Visits a term and all within it, from the outside in and from the left.
pub fn visit<'a>(term: &'a Term, see: &mut impl FnMut(&'a Term)) {
    see(term);
    match term {
        Term::Construct(_, _, fields) => fields.iter().for_each(|field| visit(field, see)),
        _ => parts(term).into_iter().for_each(|part| visit(part, see)),
    }
}

/// Changes a term and all within it, from the inside out and from the left.
pub fn rewrite(term: &mut Term, change: &mut impl FnMut(&mut Term)) {
    match term {
        Term::Construct(_, _, fields) => fields.iter_mut().for_each(|field| rewrite(field, change)),
        _ => parts_mut(term).into_iter().for_each(|part| rewrite(part, change)),
    }
    change(term);
}

pub fn count(term: &Term, counts: impl Fn(&Term) -> bool) -> usize {
    let mut total = 0;
    visit(term, &mut |part| total += usize::from(counts(part)));
    total
}

pub fn size(term: &Term) -> usize {
    count(term, |_| true)
}

/// The sort and label of each hole, from the left.
pub fn holes(term: &Term) -> Vec<(SortId, u32)> {
    let mut all = Vec::new();
    visit(term, &mut |part| {
        if let Term::Hole(sort, label) = part {
            all.push((*sort, *label));
        }
    });
    all
}

/// A term with a value in the place of a hole.
pub fn fill(term: &Term, label: u32, value: &Term) -> Term {
    let mut filled = term.clone();
    rewrite(&mut filled, &mut |part| {
        if matches!(part, Term::Hole(_, own) if *own == label) {
            part.clone_from(value);
        }
    });
    filled
}

/// Labels the holes from 0.
pub fn relabel(term: &mut Term) {
    let mut labels = 0..;
    rewrite(term, &mut |part| {
        if let Term::Hole(_, label) = part {
            *label = labels.next().unwrap_or_default();
        }
    });
}

/// Gives each token a value of its own, from `next` on.
pub fn number_tokens(universe: &Universe, term: &mut Term, next: &mut i64) {
    rewrite(term, &mut |part| match part {
        Term::Literal(sort, value) if universe.tokens.contains(sort) => {
            *value = *next;
            *next += 1;
        }
        _ => (),
    });
}

/// The outermost part of a term, with holes within it.
pub fn outline(universe: &Universe, term: &Term) -> Term {
    let mut outline = term.clone();
    for part in parts_mut(&mut outline) {
        *part = Term::Hole(universe.sort_of(part), 0);
    }
    outline
}

/// The outermost calls of builders in an argument.
pub fn built(argument: &Term) -> Vec<&Term> {
    match argument {
        Term::Call(..) | Term::Unwrap(..) => vec![argument],
        _ => parts(argument).into_iter().flat_map(built).collect(),
    }
}
