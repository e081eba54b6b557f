//! **The size-change principle** (Lee, Jones and Ben-Amram, POPL 2001, Theorem 4). Along every
//! endless chain of appeals some measure gets smaller for ever, if
//!
//! - *descent*: each cycle of appeals whose graph is its own square lowers some measure into itself.
//!
//! An endless chain comes back for ever to a lemma that is the first of those that it keeps
//! visiting. So it is enough to follow, from each lemma, the cycles that visit no earlier one.

use std::collections::{BTreeMap, BTreeSet};

use super::{language::Language, term::Term};
use crate::rejection::{Result, any, reject};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    /// The counted steps of the left side.
    Steps,
    /// The constructors in the value of the variable with this index.
    Size(usize),
}

/// The second measure, of the lemma appealed to, is at most the first; and whether it is smaller.
type Arc = (Measure, Measure, bool);

pub struct Appeal {
    pub from: usize,
    pub to: usize,
    pub arcs: Vec<Arc>,
}

pub fn check(language: &Language, appeals: &[Appeal]) -> Result<()> {
    for first in appeals.iter().filter(|first| first.to >= first.from) {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![(first.to, first.arcs.clone())]);
        while let Some((at, mut arcs)) = pending.pop() {
            language.spend(appeals.len() + 16 * arcs.len())?;
            arcs.sort_unstable();
            if !seen.insert((at, arcs.clone())) {
                continue;
            }
            let lowers = arcs.iter().any(|&(from, to, smaller)| from == to && smaller);
            if at == first.from && !lowers && compose(language, &arcs, &arcs)? == arcs {
                return Err(reject("descent", format_args!("lemma {at} rests on itself")));
            }
            for next in appeals.iter().filter(|next| next.from == at && next.to >= first.from) {
                pending.push((next.to, compose(language, &arcs, &next.arcs)?));
            }
        }
    }
    Ok(())
}

fn compose(language: &Language, first: &[Arc], second: &[Arc]) -> Result<Vec<Arc>> {
    language.spend((first.len() + 4).saturating_mul(second.len() + 4).saturating_mul(8))?;
    let mut arcs: BTreeMap<(Measure, Measure), bool> = BTreeMap::new();
    for &(from, middle, early) in first {
        for &(_, to, late) in second.iter().filter(|arc| arc.0 == middle) {
            *arcs.entry((from, to)).or_default() |= early || late;
        }
    }
    Ok(arcs.into_iter().map(|((from, to), smaller)| (from, to, smaller)).collect())
}

/// Whether `part` lies in `pattern`, a term of constructors, variables and `undefined`.
pub fn is_part(language: &Language, part: Term, pattern: Term) -> Result<bool> {
    let (_, fields) = language.parts(pattern)?;
    Ok(part == pattern || any(fields.iter(), |&field| is_part(language, part, field))?)
}
