//! The critical pairs whose sides differ. A replacement map adds LH pairs, which assume a step.

use critpair_certs::{self as certs, CriticalPair, Label};
use critpair_engine::{Bank, Fact, Rule, Step, Term};
use rustc_hash::FxHashSet;

use super::{System, join::Valley};
use crate::Unknown;

/// With more pairs, a certificate would pass the kernel's limit on its size.
const MAX_PAIRS: usize = 500_000;

/// Its metavariables are numbered from 0.
pub struct Pair {
    pub names: Vec<String>,
    pub peak: Term,
    pub inner: Step,
    pub outer: Step,
}

impl Pair {
    pub fn sides(&self) -> [Term; 2] {
        [self.inner.result, self.outer.result]
    }

    /// The step that it assumes, if it is an LH pair.
    pub fn assumptions(&self, bank: &Bank) -> Vec<Fact> {
        let part = |term: Term| bank.at(term, &self.inner.position);
        let assumed =
            part(self.peak).zip(part(self.inner.result)).filter(|_| self.is_conditional());
        assumed.map(|(from, to)| Fact::Evaluates(from, to)).into_iter().collect()
    }

    pub fn is_conditional(&self) -> bool {
        self.inner.label == Label::Assumed
    }

    pub fn export(&self, bank: &Bank, valleys: &[Valley]) -> CriticalPair {
        CriticalPair {
            names: self.names.clone(),
            peak: bank.export(self.peak),
            inner: self.inner.export(bank),
            outer: self.outer.export(bank),
            valleys: valleys.iter().map(|valley| valley.export(bank)).collect(),
        }
    }
}

/// Of two mirrored overlaps at the root, only that with the later rule as the inner one counts.
#[tracing::instrument(skip_all)]
pub fn critical_pairs(bank: &mut Bank, system: &System) -> Result<Vec<Pair>, Unknown> {
    let mut pairs = Vec::new();
    for outer in system.rules.rules() {
        for (position, part) in bank.symbol_positions(outer.left) {
            if !system.is_active_position(bank, outer.left, &position) {
                continue;
            }
            for inner in system.rules.unifying(bank, part) {
                if bank.exhausted() || pairs.len() > MAX_PAIRS {
                    return Err(Unknown::because("there are too many critical pairs"));
                }
                if !position.is_empty() || inner.label >= outer.label {
                    pairs.extend(overlap(bank, system, [outer, inner], &position, part)?);
                }
            }
        }
        if system.active.is_some() {
            pairs.extend(conditional(bank, system, outer));
        }
    }
    Ok(pairs)
}

/// The LH pairs of `rule`: a step in an active variable of its left side that is frozen elsewhere.
fn conditional(bank: &mut Bank, system: &System, rule: &Rule) -> Vec<Pair> {
    let occurrences = |side: Term, is_active: bool| {
        let mut found = bank.positions(side);
        found.retain(|(position, part)| {
            bank.as_meta(*part).is_some()
                && system.is_active_position(bank, side, position) == is_active
        });
        found
    };
    let frozen = [rule.left, rule.right].map(|side| occurrences(side, false)).concat();
    let frozen: FxHashSet<Term> = frozen.into_iter().map(|(_, part)| part).collect();
    let active = occurrences(rule.left, true).into_iter().filter(|(_, part)| frozen.contains(part));
    let pair = |(position, part): (Vec<u32>, Term)| {
        let mut names: Vec<String> = rule.metas.iter().map(|meta| meta.name.clone()).collect();
        let reduct = bank.meta(names.len() as u32);
        names.extend(bank.as_meta(part).map(|x| format!("{}'", names[x as usize])));
        let result = bank.replace(rule.left, &position, reduct);
        Pair {
            names: system.namer.distinct(names),
            peak: rule.left,
            inner: Step { label: Label::Assumed, position, result },
            outer: Step { label: rule.label, position: Vec::new(), result: rule.right },
        }
    };
    active.map(pair).collect()
}

/// The pair from `inner` at `part` of the left side of `outer`.
fn overlap(
    bank: &mut Bank,
    system: &System,
    [outer, inner]: [&Rule; 2],
    position: &[u32],
    part: Term,
) -> Result<Option<Pair>, Unknown> {
    let (offset, binders) = (outer.metas.len() as u32, bank.binders_above(outer.left, position));
    let redex = bank.lift(inner.left, 0, offset, binders);
    let Some(sigma) = bank.unify(&[(part, redex)]) else { return Ok(None) };
    let contractum = bank.lift(inner.right, 0, offset, binders);
    let terms = [outer.left, bank.replace(outer.left, position, contractum), outer.right];
    let terms = terms.map(|term| bank.substitute(term, &sigma));
    if terms[1] == terms[2] {
        return Ok(None);
    } else if terms.iter().any(|&term| bank.is_oversized(term)) {
        return Err(Unknown::because("a critical pair is too large"));
    }
    let mut metas = bank.metas(&terms);
    metas.sort_unstable();
    let declared: Vec<&certs::Meta> = outer.metas.iter().chain(&inner.metas).collect();
    let names = metas.iter().map(|&meta| declared[meta as usize].name.clone()).collect();
    let numbering = Bank::numbering(&metas);
    let [peak, left, right] = terms.map(|term| bank.renumber(term, &numbering));
    Ok(Some(Pair {
        names: system.namer.distinct(names),
        peak,
        inner: Step { label: inner.label, position: position.to_vec(), result: left },
        outer: Step { label: outer.label, position: Vec::new(), result: right },
    }))
}
