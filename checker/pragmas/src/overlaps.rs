//! Pairs of rules whose order changes the result: critical pairs that do not join.
//!
//! A rule that overlaps only itself is left alone, since no choice of phases could order it.

use std::collections::HashSet;

use critpair_engine::{Reach, Rewriter, Scope, Term};

use crate::system::{Pragma, System, pragma};
use crate::text::{self, Writer};
use crate::vocabulary::{Vocabulary, Word};
use crate::{Kind, Warning, phases};

/// The engine's units of work for the overlaps within one left side, and for all of them.
const WORK_PER_RULE: u64 = 400_000;
const WORK: u64 = 30_000_000;
/// The most terms that are looked at on each side of an overlap.
const REDUCTS: usize = 300;
/// More warnings about one left side would bury the rest.
const WARNINGS_PER_RULE: usize = 5;

/// A term, and what the outer and the inner rule make of it.
struct Overlap {
    source: Term,
    results: [Term; 2],
}

/// One warning for each pair of rules.
pub fn find(system: &mut System) -> Vec<Warning> {
    let (mut found, mut reported) = (Vec::new(), HashSet::new());
    let end = system.terms.bank.budget.work() + WORK;
    for phase in system.last_phases() {
        if system.terms.bank.past(end) {
            break;
        }
        // GHC goes on with the later phases, whose rules may still bring two results together.
        let is_to_come = |pragma: &Pragma| *pragma.phases.start() <= phase;
        let active = system.select(|pragma| pragma.phases.contains(&phase), &[]);
        let joining = system.select(is_to_come, &system.tidying);
        let mut firing = Rewriter::new(&active, Scope::Anywhere, &system.grammar, &[]);
        let mut joiner = Rewriter::new(&joining, Scope::Anywhere, &system.grammar, &[]);
        let (terms, pragmas) = (&mut system.terms, &system.pragmas);
        for outer in pragmas.iter().filter(|pragma| pragma.phases.contains(&phase)) {
            let limit = end.min(terms.bank.budget.work() + WORK_PER_RULE);
            let most = found.len() + WARNINGS_PER_RULE;
            for (position, call) in terms.calls(outer.rule.left) {
                for inner in
                    active.unifying(&terms.bank, call).filter_map(|rule| pragma(rule.label))
                {
                    if found.len() == most || terms.bank.past(limit) {
                        break;
                    }
                    let inner = &pragmas[inner];
                    let pair = [outer.origin.min(inner.origin), outer.origin.max(inner.origin)];
                    // The last phase that two rules share has the fewest rules to join them.
                    let is_last = *outer.phases.start().max(inner.phases.start()) == phase;
                    let is_mirrored = position.is_empty() && inner.origin < outer.origin;
                    if pair[0] == pair[1] || !is_last || is_mirrored || reported.contains(&pair) {
                        continue;
                    }
                    let Some(overlap) = Overlap::new(terms, [outer, inner], &position) else {
                        continue;
                    };
                    if overlap.stays_apart(terms, &mut joiner, limit) {
                        let message = overlap.message(terms, &mut firing, [outer, inner], phase);
                        found.push(Warning { rules: pair.into(), kind: Kind::Order, message });
                        reported.insert(pair);
                    }
                }
            }
        }
    }
    found
}

impl Overlap {
    fn new(terms: &mut Vocabulary, [outer, inner]: [&Pragma; 2], position: &[u32]) -> Option<Self> {
        let (bank, outer, inner) = (&mut terms.bank, &outer.rule, &inner.rule);
        let [left, right] =
            [inner.left, inner.right].map(|s| bank.shift(s, outer.metas.len() as u32));
        let sigma = bank.unify(&[(bank.at(outer.left, position)?, left)])?;
        let rewritten = bank.replace(outer.left, position, right);
        let all = [outer.left, outer.right, rewritten].map(|term| bank.substitute(term, &sigma));
        let is_small = !all.iter().any(|&term| bank.is_oversized(term));
        is_small.then_some(Self { source: all[0], results: [all[1], all[2]] })
    }

    /// Whether all that the results can become was seen, and they have none of it in common.
    fn stays_apart(&self, terms: &mut Vocabulary, joiner: &mut Rewriter, limit: u64) -> bool {
        let (mut reaches, mut open) = (self.results.map(Reach::new), [true; 2]);
        let (mut seen, mut compared) = ([HashSet::new(), HashSet::new()], [0; 2]);
        while open != [false; 2] {
            for side in 0..2 {
                for &term in &reaches[side].terms()[compared[side]..] {
                    // A polymorphic argument has other types on the two sides, and is the same.
                    let term = terms.erase(term);
                    seen[side].insert(term);
                    if seen[1 - side].contains(&term) {
                        return false;
                    }
                }
                compared[side] = reaches[side].terms().len();
                if compared[side] > REDUCTS || terms.bank.past(limit) {
                    return false;
                }
                open[side] = reaches[side].expand(&mut terms.bank, joiner, REDUCTS);
            }
        }
        // Two local recursive functions may be the same but for their names.
        let is_local = |term| matches!(terms.word(term), Some(Word::Name { code: Some(_), .. }));
        reaches.iter().all(|reach| reach.is_complete_within(REDUCTS))
            && !self.results.iter().all(|&result| terms.bank.subterms(result).any(is_local))
    }

    fn message(
        &self,
        terms: &mut Vocabulary,
        firing: &mut Rewriter,
        rules: [&Pragma; 2],
        phase: u64,
    ) -> String {
        let finish =
            |result| firing.first_run(&mut terms.bank, result, REDUCTS).pop().unwrap_or(result);
        let [one, other] = self.results.map(finish);
        let metas = rules.iter().flat_map(|pragma| &pragma.rule.metas);
        let names: Vec<_> = metas.map(|meta| meta.name.as_str()).collect();
        let writer = Writer::new(terms, &names, &[self.source, one, other]);
        let [source, one, other] = [self.source, one, other].map(|term| writer.term(term));
        let [outer, inner] = rules.map(|pragma| text::name(pragma.source));
        let when = phases::mention(phase, rules.map(|pragma| pragma.source.phase));
        format!(
            "the order of the rules {outer} and {inner} changes the result{when}: `{source}` becomes \
             `{one}` if {outer} fires first, and `{other}` if {inner} does"
        )
    }
}
