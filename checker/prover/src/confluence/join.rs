//! Joinability of two terms: by the e-graph first, and by directed search where that leaves doubt.

use critpair_certs::{self as certs, Transition};
use critpair_engine::{Bank, Reach, Rewriter, Step, Term};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{System, pairs::Pair};
use crate::egraph::{Graph, Hop, Limits, Stop, replay};

/// Steps from each of two terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Valley(pub [Vec<Step>; 2]);

pub enum Joinability {
    Joined(Valley),
    /// The saturated e-graph, in which the two sides lie in different classes.
    Apart(Vec<Transition>),
    Open,
}

impl Valley {
    pub fn export(&self, bank: &Bank) -> certs::Valley {
        let [left, right] = self.0.each_ref().map(|steps| Step::export_all(steps, bank));
        certs::Valley { left, right }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.0.iter().flatten()
    }

    /// The last term of each sequence.
    pub fn ends(&self, starts: [Term; 2]) -> [Term; 2] {
        [0, 1].map(|side| self.0[side].last().map_or(starts[side], |step| step.result))
    }

    /// The shortest beginnings of the two sequences that end in one term.
    pub fn meeting(&self, starts: [Term; 2]) -> Option<Self> {
        let terms = |side: usize| {
            [starts[side]].into_iter().chain(self.0[side].iter().map(|step| step.result))
        };
        let mut places = FxHashMap::default();
        for (taken, term) in terms(1).enumerate() {
            places.entry(term).or_insert(taken);
        }
        let meetings = terms(0).enumerate().filter_map(|(k, term)| Some((k, *places.get(&term)?)));
        let (k, m) = meetings.min_by_key(|(k, m)| k + m)?;
        Some(Self([self.0[0][..k].to_vec(), self.0[1][..m].to_vec()]))
    }
}

pub fn limits(effort: usize) -> Limits {
    Limits { nodes: 200 * effort, iterations: (5 + effort).min(40) }
}

pub fn join(bank: &mut Bank, system: &System, pair: &Pair, effort: usize) -> Joinability {
    if pair.is_conditional() || system.grammar.has_variables {
        return without_egraph(bank, system, pair, effort);
    }
    let sides = pair.sides();
    let mut rewriter = system.rewriter(bank, pair.names.len());
    // The peak is never a seed: it would merge the two sides at once.
    let mut graph = Graph::new(&system.rules);
    let [left, right] = sides.map(|side| graph.add(bank, side));
    let hops = match graph.saturate(bank, limits(effort), |graph| graph.merged(left, right)) {
        Stop::Saturated => return Joinability::Apart(graph.automaton()),
        Stop::Goal => graph.explain(bank, left, right),
        Stop::Limit => None,
    };
    let terms = 60 * effort;
    let guided = hops.and_then(|hops| {
        explained(bank, &mut rewriter, sides, &hops).or_else(|| {
            let used = hops.iter().map(|hop| hop.rule).sorted().dedup();
            let used = system.among(bank, used.map(|n| system.rules.rules()[n].clone()).collect());
            let mut narrow = used.rewriter(bank, pair.names.len());
            directed(bank, &mut narrow, sides, terms)
        })
    });
    let found = guided.or_else(|| directed(bank, &mut rewriter, sides, terms));
    found.map_or(Joinability::Open, Joinability::Joined)
}

pub fn without_egraph(bank: &mut Bank, system: &System, pair: &Pair, effort: usize) -> Joinability {
    let facts = pair.assumptions(bank);
    let mut rewriter = system.assuming(bank, pair.names.len(), &facts);
    let found = directed(bank, &mut rewriter, pair.sides(), 60 * effort);
    found.map_or(Joinability::Open, Joinability::Joined)
}

/// The explanation as a valley: its forward hops from the left, its backward hops from the right.
fn explained(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    sides: [Term; 2],
    hops: &[Hop],
) -> Option<Valley> {
    let left = replay(bank, rewriter, sides[0], hops.iter().filter(|hop| hop.forward));
    let right = replay(bank, rewriter, sides[1], hops.iter().rev().filter(|hop| !hop.forward));
    Valley([left, right]).meeting(sides)
}

/// Breadth-first search from both sides, through about `terms` terms on each.
pub fn directed(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    sides: [Term; 2],
    terms: usize,
) -> Option<Valley> {
    if sides[0] == sides[1] {
        return Some(Valley::default());
    }
    let mut reaches = sides.map(Reach::new);
    let end = bank.budget.work() + 1_000 * terms as u64;
    let mut growing = true;
    while std::mem::take(&mut growing) && !bank.past(end) {
        for side in [0, 1] {
            let known = reaches[side].terms().len();
            growing |= known < terms && reaches[side].expand(bank, rewriter, usize::MAX);
            let mut new = reaches[side].terms()[known..].iter();
            if let Some(&meeting) = new.find(|&&term| reaches[1 - side].distance(term).is_some()) {
                let [left, right] = [0, 1].map(|side| reaches[side].path(bank, rewriter, meeting));
                return Some(Valley([left?, right?]));
            }
        }
    }
    None
}

/// The nearest reduct of `start` that is a target, and the steps to it.
pub fn path_to(
    bank: &mut Bank,
    rewriter: &mut Rewriter,
    start: Term,
    is_target: impl Fn(Term) -> bool,
    effort: usize,
) -> Option<(Term, Vec<Step>)> {
    let (mut reach, mut looked) = (Reach::new(start), 0);
    let end = bank.budget.work() + 100_000 * effort as u64;
    loop {
        if let Some(&target) = reach.terms()[looked..].iter().find(|&&term| is_target(term)) {
            return Some((target, reach.path(bank, rewriter, target)?));
        }
        looked = reach.terms().len();
        if bank.past(end) || !reach.expand(bank, rewriter, usize::MAX) {
            return None;
        }
    }
}

/// From each side, at most `limit` steps, always the outermost and leftmost.
pub fn first_runs(bank: &mut Bank, system: &System, pair: &Pair, limit: usize) -> Option<Valley> {
    let facts = pair.assumptions(bank);
    let mut rewriter = system.assuming(bank, pair.names.len(), &facts);
    let [left, right] = pair.sides().map(|side| {
        let run = rewriter.first_run(bank, side, limit);
        rewriter.steps(bank, &run)
    });
    Some(Valley([left?, right?]))
}
