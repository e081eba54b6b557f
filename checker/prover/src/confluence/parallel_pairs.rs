//! The parallel critical pairs of a plain system whose sides differ.

use critpair_certs as certs;
use critpair_engine::{Bank, Rule, Step, Substitution, Term};

use super::{System, join::Valley};

/// Its metavariables are numbered from 0.
pub struct ParallelPair {
    pub names: Vec<String>,
    pub peak: Term,
    /// From left to right, each from the result of the last. There is at least one.
    pub inner: Vec<Step>,
    pub outer: Step,
}

impl ParallelPair {
    pub fn sides(&self) -> [Term; 2] {
        [self.inner.last().map_or(self.peak, |step| step.result), self.outer.result]
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.inner.iter().chain([&self.outer])
    }

    pub fn export(&self, bank: &Bank, valley: &Valley) -> certs::ParallelPair {
        certs::ParallelPair {
            names: self.names.clone(),
            peak: bank.export(self.peak),
            inner: Step::export_all(&self.inner, bank),
            outer: self.outer.export(bank),
            valley: valley.export(bank),
        }
    }
}

/// A rule, renamed apart, at a position of the outer left side.
struct Inner<'a> {
    rule: &'a Rule,
    position: &'a [u32],
    part: Term,
    offset: u32,
}

struct Enumeration<'a> {
    system: &'a System<'a>,
    pairs: Vec<ParallelPair>,
    /// How many more overlaps may be looked at.
    room: usize,
}

/// All of them, if there are at most `limit` overlaps. Of two mirrored ones at the root, only that
/// with the later rule as the inner one counts.
pub fn all(bank: &mut Bank, system: &System, limit: usize) -> Option<Vec<ParallelPair>> {
    let mut enumeration = Enumeration { system, pairs: Vec::new(), room: limit + system.len() };
    for outer in system.rules.rules() {
        let sites = bank.symbol_positions(outer.left);
        enumeration.extend(bank, outer, &sites, &mut Vec::new())?;
    }
    Some(enumeration.pairs)
}

impl<'a> Enumeration<'a> {
    /// Adds each overlap with the `chosen` rules and some of the `sites`, which are in prefix order.
    fn extend<'b>(
        &mut self,
        bank: &mut Bank,
        outer: &Rule,
        sites: &'b [(Vec<u32>, Term)],
        chosen: &mut Vec<Inner<'b>>,
    ) -> Option<()>
    where
        'a: 'b,
    {
        for (place, (position, part)) in sites.iter().enumerate() {
            let rest = &sites[place..];
            let beside = &rest[rest.partition_point(|site| site.0.starts_with(position))..];
            for rule in self.system.rules.unifying(bank, *part) {
                if bank.exhausted() {
                    return None;
                } else if position.is_empty() && rule.label < outer.label {
                    continue;
                }
                let last = chosen.last().map_or((outer, 0), |inner| (inner.rule, inner.offset));
                let offset = last.1 + last.0.metas.len() as u32;
                chosen.push(Inner { rule, position, part: *part, offset });
                let equations = chosen.iter().map(|i| (i.part, bank.shift(i.rule.left, i.offset)));
                let equations: Vec<(Term, Term)> = equations.collect();
                if let Some(sigma) = bank.unify(&equations) {
                    self.room = self.room.checked_sub(1)?;
                    self.add(bank, outer, chosen, &sigma)?;
                    self.extend(bank, outer, beside, chosen)?;
                }
                chosen.pop();
            }
        }
        Some(())
    }

    fn add(
        &mut self,
        bank: &mut Bank,
        outer: &Rule,
        chosen: &[Inner],
        sigma: &Substitution,
    ) -> Option<()> {
        let mut terms = vec![outer.right, outer.left];
        for Inner { rule, position, offset, .. } in chosen {
            let contractum = bank.shift(rule.right, *offset);
            terms.push(bank.replace(terms[terms.len() - 1], position, contractum));
        }
        terms.iter_mut().for_each(|term| *term = bank.substitute(*term, sigma));
        if terms.iter().any(|&term| bank.is_oversized(term)) {
            return None;
        } else if terms.first() == terms.last() {
            return Some(());
        }
        let mut metas = bank.metas(&terms[1..2]);
        metas.sort_unstable();
        let rules = [outer].into_iter().chain(chosen.iter().map(|inner| inner.rule));
        let declared: Vec<&certs::Meta> = rules.flat_map(|rule| &rule.metas).collect();
        let names = metas.iter().map(|&meta| declared[meta as usize].name.clone()).collect();
        let numbering = Bank::numbering(&metas);
        terms.iter_mut().for_each(|term| *term = bank.renumber(*term, &numbering));
        let step = |(inner, &result): (&Inner, &Term)| Step {
            label: inner.rule.label,
            position: inner.position.to_vec(),
            result,
        };
        self.pairs.push(ParallelPair {
            names: self.system.namer.distinct(names),
            peak: terms[1],
            inner: chosen.iter().zip(&terms[2..]).map(step).collect(),
            outer: Step { label: outer.label, position: Vec::new(), result: terms[0] },
        });
        Some(())
    }
}
