//! The critical pairs whose sides differ.

use critpair_certs::{self as certs, CriticalPair};
use critpair_engine::{Bank, Rule, Step, Term};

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

    pub fn export(&self, bank: &Bank, valleys: &[Valley]) -> CriticalPair {
        let export = |Valley([left, right]): &Valley| certs::Valley {
            left: Step::export_all(left, bank),
            right: Step::export_all(right, bank),
        };
        CriticalPair {
            names: self.names.clone(),
            peak: bank.export(self.peak),
            inner: self.inner.export(bank),
            outer: self.outer.export(bank),
            valleys: valleys.iter().map(export).collect(),
        }
    }
}

/// Of two mirrored overlaps at the root, only that with the later rule as the inner one counts.
#[tracing::instrument(skip_all)]
pub fn critical_pairs(bank: &mut Bank, system: &System) -> Result<Vec<Pair>, Unknown> {
    let mut pairs = Vec::new();
    for outer in system.rules.rules() {
        for (position, part) in bank.symbol_positions(outer.left) {
            for inner in system.rules.unifying(bank, part) {
                if bank.exhausted() || pairs.len() > MAX_PAIRS {
                    return Err(Unknown::because("there are too many critical pairs"));
                }
                if !position.is_empty() || inner.label >= outer.label {
                    pairs.extend(overlap(bank, system, [outer, inner], &position, part)?);
                }
            }
        }
    }
    Ok(pairs)
}

/// The pair from `inner` at `part` of the left side of `outer`.
fn overlap(
    bank: &mut Bank,
    system: &System,
    [outer, inner]: [&Rule; 2],
    position: &[u32],
    part: Term,
) -> Result<Option<Pair>, Unknown> {
    let offset = outer.metas.len() as u32;
    let redex = bank.shift(inner.left, offset);
    let Some(sigma) = bank.unify(&[(part, redex)]) else { return Ok(None) };
    let contractum = bank.shift(inner.right, offset);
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
