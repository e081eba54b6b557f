//! The search for a term with two reducts that never meet.

use critpair_certs::{Claim, Divergence, Separation, Transition};
use critpair_engine::{Bank, Reach, Rewriter, Step, Term};
use itertools::Itertools;

use super::join::{self, Joinability, Valley};
use super::tcap::{Caps, compatible};
use super::{System, forks, pairs::Pair, peaks};
use crate::egraph::{Graph, Stop};

/// The work that each family of peaks gets in the first round.
const WORK: u64 = 400_000;
/// Larger components of a fork are listed only if no automaton separates them.
const LISTED: usize = 8;
/// They are finite, so the e-graph for that may grow far beyond the usual limits.
const FORK_EFFORT: usize = 300;

pub struct Refuter<'a> {
    system: &'a System<'a>,
    caps: Caps<'a>,
}

/// A term to start from, and names for its first metavariables.
pub type Peak<'a> = (Term, &'a [String]);

impl<'a> Refuter<'a> {
    pub fn new(system: &'a System<'a>) -> Self {
        Self { system, caps: Caps::new(system) }
    }

    /// The evidence from a pair that `automaton` separates. Normal forms or caps are easier to read,
    /// so they are used if some are near.
    fn of_pair(&mut self, bank: &mut Bank, pair: &Pair, automaton: Vec<Transition>) -> Divergence {
        self.among_reducts(bank, (pair.peak, &pair.names), 100, 0).unwrap_or_else(|| {
            let paths = Valley([vec![pair.inner.clone()], vec![pair.outer.clone()]]);
            export(
                bank,
                self.system,
                (pair.peak, &pair.names),
                &paths,
                Separation::Automaton(automaton),
            )
        })
    }

    /// The evidence from `runs` of a pair's sides, if their ends have clashing caps.
    fn of_runs(&mut self, bank: &mut Bank, pair: &Pair, runs: Valley) -> Option<Divergence> {
        let ends = runs.ends(pair.sides());
        let [s, t] = ends.map(|end| self.caps.of(bank, end));
        if compatible(bank, s, t) {
            return None;
        }
        let Valley([mut left, mut right]) = runs;
        left.insert(0, pair.inner.clone());
        right.insert(0, pair.outer.clone());
        let mut rewriter = self.system.rewriter(bank, pair.names.len());
        let separation = by_caps(bank, &mut rewriter, ends);
        Some(export(
            bank,
            self.system,
            (pair.peak, &pair.names),
            &Valley([left, right]),
            separation,
        ))
    }

    /// The `fork` that a test found, with something smaller in place of its sets if that will do.
    pub fn of_fork(&mut self, bank: &mut Bank, fork: Divergence) -> Divergence {
        let ends = [&fork.left, &fork.right].map(|steps| {
            bank.import(self.system.problem, steps.last().map_or(&fork.peak, |step| &step.result))
        });
        let [s, t] = ends.map(|end| self.caps.of(bank, end));
        if compatible(bank, s, t) || bank.exhausted() {
            let is_small = matches!(&fork.separation,
                Separation::Reducts(sets) if sets.iter().all(|set| set.len() <= LISTED));
            let automaton = if is_small { None } else { self.saturate(bank, &ends, FORK_EFFORT) };
            return Divergence { separation: automaton.map_or(fork.separation, |a| a.1), ..fork };
        }
        let mut rewriter = self.system.rewriter(bank, fork.names.len());
        Divergence { separation: by_caps(bank, &mut rewriter, ends), ..fork }
    }

    /// Tries to join the `pairs`, then runs random tests, and then looks below chosen terms.
    #[tracing::instrument(name = "divergence", skip_all)]
    pub fn search(&mut self, bank: &mut Bank, pairs: &[Pair], effort: usize) -> Option<Divergence> {
        let (system, end) = (self.system, bank.budget.work() + 5 * WORK * effort as u64);
        let (mut open, mut others) = (Vec::new(), Vec::new());
        for pair in pairs.iter().filter(|pair| !pair.is_conditional()) {
            // Pairs that stay open must not keep the rest from their turn.
            if bank.exhausted() || bank.past(end) && !open.is_empty() {
                others.push(pair);
                continue;
            }
            match join::join(bank, system, pair, effort) {
                Joinability::Joined(_) => others.push(pair),
                Joinability::Apart(automaton) => return Some(self.of_pair(bank, pair, automaton)),
                Joinability::Open => {
                    let runs = join::first_runs(bank, system, pair, 50 * effort);
                    if let Some(found) = runs.and_then(|runs| self.of_runs(bank, pair, runs)) {
                        return Some(found);
                    }
                    open.push(pair);
                }
            }
        }
        if system.claim == Claim::Confluence
            && system.problem.is_first_order()
            && let Some(fork) = forks::search(system.problem, &bank.budget, effort)
        {
            return Some(self.of_fork(bank, fork));
        }
        let with_redexes = peaks::with_redexes(bank, system, pairs, 100 * effort);
        let with_redexes: Vec<Peak> =
            with_redexes.into_iter().map(|term| (term, &[][..])).collect();
        self.below(bank, &with_redexes, 40 * effort, 3, effort)
            .or_else(|| self.below_families(bank, open.into_iter().chain(others), effort))
    }

    /// Looks below the peaks of `pairs`, then below extensions of them, then below small terms.
    fn below_families<'b>(
        &mut self,
        bank: &mut Bank,
        pairs: impl Iterator<Item = &'b Pair>,
        effort: usize,
    ) -> Option<Divergence> {
        let critical: Vec<Peak> = pairs.map(|pair| (pair.peak, &pair.names[..])).collect();
        let critical: Vec<Peak> = critical.into_iter().unique_by(|peak| peak.0).collect();
        let root = effort.isqrt();
        if let Some(found) = self.below(bank, &critical, 40 * effort, 3 + root, effort) {
            return Some(found);
        }
        let lefts = self.system.rules.rules().iter().map(|rule| rule.left);
        let given = critical.iter().map(|peak| peak.0).chain(lefts.clone()).collect();
        let extended = peaks::extended(bank, self.system, given, 40 * effort);
        let families =
            [lefts.chain(extended).collect(), peaks::enumerated(bank, self.system, 60 * effort)];
        families.into_iter().find_map(|family: Vec<Term>| {
            let family: Vec<Peak> = family.into_iter().map(|term| (term, &[][..])).collect();
            self.below(bank, &family, 20 * root, 2 + root / 2, effort)
        })
    }

    fn below(
        &mut self,
        bank: &mut Bank,
        peaks: &[Peak],
        terms: usize,
        saturated: usize,
        effort: usize,
    ) -> Option<Divergence> {
        // Caps are far cheaper than saturation, so all peaks get them first.
        [0, saturated].into_iter().find_map(|saturated| {
            let end = bank.budget.work() + WORK * effort as u64;
            for &peak in peaks {
                if bank.past(end) {
                    break;
                }
                let terms = if saturated > 0 { terms.min(20 * saturated) } else { terms };
                if let Some(found) = self.among_reducts(bank, peak, terms, saturated) {
                    return Some(found);
                }
            }
            None
        })
    }

    /// Compares the caps of about `terms` reducts, and saturates pairs of the `saturated` smallest.
    fn among_reducts(
        &mut self,
        bank: &mut Bank,
        peak: Peak,
        terms: usize,
        saturated: usize,
    ) -> Option<Divergence> {
        let metas = bank.next_meta(&[peak.0]) as usize;
        let mut rewriter = self.system.rewriter(bank, metas.max(peak.1.len()));
        let mut reach = Reach::new(peak.0);
        let end = bank.budget.work() + 1_000 * terms as u64;
        while reach.terms().len() < terms
            && !bank.past(end)
            && reach.expand(bank, &mut rewriter, usize::MAX)
        {}
        let (ends, separation) = match self.clash(bank, reach.terms()) {
            Some(ends) => (ends, by_caps(bank, &mut rewriter, ends)),
            None => self.saturate(bank, &reach.terms()[1..], saturated)?,
        };
        let [left, right] = ends.map(|end| reach.path(bank, &mut rewriter, end));
        Some(export(bank, self.system, peak, &Valley([left?, right?]), separation))
    }

    /// Two of `terms` whose caps clash: normal forms, if there are two.
    fn clash(&mut self, bank: &mut Bank, terms: &[Term]) -> Option<[Term; 2]> {
        let capped: Vec<(Term, Term)> = terms.iter().map(|&t| (t, self.caps.of(bank, t))).collect();
        let normal = capped.iter().filter(|(_, cap)| bank.is_ground(*cap));
        if let Some((s, t)) = normal.clone().next_tuple() {
            return Some([s.0, t.0]);
        }
        let distinct = normal.chain(&capped).unique_by(|(_, cap)| *cap).take(300);
        let clashes = |(s, t): &(&(Term, Term), &(Term, Term))| !compatible(bank, s.1, t.1);
        distinct.tuple_combinations().find(clashes).map(|(s, t)| [s.0, t.0])
    }

    /// Two of the `count` smallest `terms` that a saturated e-graph keeps apart.
    fn saturate(
        &self,
        bank: &Bank,
        terms: &[Term],
        count: usize,
    ) -> Option<([Term; 2], Separation)> {
        let smallest = terms.iter().copied().k_smallest_by_key(count, |&t| (bank.size(t), t));
        smallest.tuple_combinations().find_map(|(s, t)| {
            let mut graph = Graph::new(&self.system.rules);
            let [left, right] = [s, t].map(|term| graph.add(bank, term));
            let limits = join::limits(count.div_ceil(3));
            let stop = graph.saturate(bank, limits, |graph| graph.merged(left, right));
            (stop == Stop::Saturated).then(|| ([s, t], Separation::Automaton(graph.automaton())))
        })
    }
}

pub fn export(
    bank: &Bank,
    system: &System,
    (peak, names): Peak,
    Valley([left, right]): &Valley,
    separation: Separation,
) -> Divergence {
    let results = left.iter().chain(right).map(|step| step.result);
    let count = bank.next_meta(&results.chain([peak]).collect::<Vec<_>>()) as usize;
    let spare = ["x", "y", "z"].into_iter().cycle().map(String::from);
    let names = names.iter().cloned().chain(spare).take(count).collect();
    Divergence {
        names: system.namer.distinct(names),
        peak: bank.export(peak),
        left: Step::export_all(left, bank),
        right: Step::export_all(right, bank),
        separation,
    }
}

/// The simplest reason why two terms with clashing caps never meet.
fn by_caps(bank: &mut Bank, rewriter: &mut Rewriter, ends: [Term; 2]) -> Separation {
    let normal = ends.iter().all(|&end| rewriter.reducts(bank, end).is_empty());
    // Once the time is up, a term may seem to have no reducts when it has some.
    if normal && !bank.exhausted() { Separation::NormalForms } else { Separation::Tcap }
}
