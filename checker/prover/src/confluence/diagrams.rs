//! The joins of a parallel critical pair that may be decreasing diagrams, whatever the labels.
//!
//! Each side of such a join has three parts, of which the second is one parallel step. Only the set
//! of rules in each part matters to the labels, so a join is dropped if another has smaller sets.

use std::collections::VecDeque;
use std::rc::Rc;

use critpair_engine::{Bank, Reach, Rewriter, Step, Term};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::system::index;
use super::{System, join::Valley, parallel_pairs::ParallelPair};

/// A set of rules, as bits.
pub type Rules = u128;

/// The rules in the three parts of one side.
pub type Parts = [Rules; 3];

pub struct Diagram {
    pub parts: [Parts; 2],
    pub valley: Valley,
}

/// Steps from one side, as the last one and the route before it.
struct Route {
    term: Term,
    parts: Parts,
    /// The part that the last step is in.
    part: usize,
    /// The position of the last step, if that is in the parallel one.
    position: Option<Vec<u32>>,
    last: Option<(usize, Step)>,
}

pub struct Drawer<'a> {
    system: &'a System<'a>,
    rewriter: Rewriter<'a>,
    steps: FxHashMap<Term, Rc<[Step]>>,
    effort: usize,
}

pub fn members(rules: Rules) -> impl Iterator<Item = usize> {
    (0..Rules::BITS as usize).filter(move |rule| rules >> rule & 1 == 1)
}

/// Whether all labels that suit the parts `other` suit `one` too.
fn is_within(one: &Parts, other: &Parts) -> bool {
    let allowed = [other[0], other[1], other[0] | other[2]];
    one.iter().zip(allowed).all(|(used, allowed)| used & !allowed == 0)
}

impl<'a> Drawer<'a> {
    pub fn new(bank: &mut Bank, system: &'a System<'a>, effort: usize) -> Self {
        Self { system, rewriter: system.rewriter(bank, 0), steps: FxHashMap::default(), effort }
    }

    /// Some of the diagrams with the fewest rules.
    pub fn diagrams(&mut self, bank: &mut Bank, pair: &ParallelPair) -> Vec<Diagram> {
        let terms = 50 * self.effort;
        let reaches = pair
            .sides()
            .map(|side| Reach::explore(bank, &mut self.rewriter, side, usize::MAX, terms));
        let length =
            |&term: &Term| Some((reaches[0].distance(term)? + reaches[1].distance(term)?, term));
        let meetings = reaches[0].terms().iter().filter_map(length);
        let meetings = meetings.k_smallest(4 + 4 * self.effort.isqrt()).map(|(_, term)| term);
        let meetings: Vec<Term> = meetings.collect();
        let redexes = pair.inner.iter().filter_map(|step| bank.at(pair.peak, &step.position));
        let variables = bank.metas(&redexes.collect::<Vec<_>>());
        let [left, right] = [(0, None), (1, Some(&variables[..]))].map(|(side, variables)| {
            let useful = self.leading_to(bank, &reaches[side], &meetings);
            self.routes(bank, pair.sides()[side], &useful, variables)
        });
        let ends = |routes: &[Route], meeting: Term| {
            let ending = routes.iter().positions(|route| route.term == meeting);
            ending.take(12 + self.effort).collect::<Vec<usize>>()
        };
        let pairs = |&meeting: &Term| {
            ends(&left, meeting).into_iter().cartesian_product(ends(&right, meeting))
        };
        let mut joins: Vec<(usize, usize)> = meetings.iter().flat_map(pairs).collect();
        let parts = |(l, r): (usize, usize)| [left[l].parts, right[r].parts];
        joins.sort_by_key(|&join| {
            parts(join).as_flattened().iter().map(|p| p.count_ones()).sum::<u32>()
        });
        let mut found: Vec<Diagram> = Vec::new();
        for join in joins {
            bank.budget.spend(8 + found.len());
            let parts = parts(join);
            let is_better =
                |known: &Diagram| known.parts.iter().zip(&parts).all(|(k, p)| is_within(k, p));
            if found.len() < 40 + 10 * self.effort && !found.iter().any(is_better) {
                found.push(Diagram {
                    parts,
                    valley: Valley([steps(&left, join.0), steps(&right, join.1)]),
                });
            }
        }
        found
    }

    /// The terms of `reach` from which one of the `meetings` is known to be reached.
    fn leading_to(&mut self, bank: &mut Bank, reach: &Reach, meetings: &[Term]) -> FxHashSet<Term> {
        let mut useful = FxHashSet::from_iter(meetings.iter().copied());
        let longest = meetings.iter().filter_map(|&term| reach.distance(term)).max();
        let near = reach.terms().iter().take_while(|&&term| reach.distance(term) <= longest);
        let near: Vec<Term> = near.copied().collect();
        // A second pass finds the detours through a term that is no nearer than the one before.
        for &term in near.iter().rev().chain(near.iter().rev()) {
            if self.rewriter.reducts(bank, term).iter().any(|reduct| useful.contains(reduct)) {
                useful.insert(term);
            }
        }
        useful
    }

    /// Routes through the `useful` terms, shortest first. The contracta of the parallel step may
    /// have only these `variables`.
    fn routes(
        &mut self,
        bank: &mut Bank,
        term: Term,
        useful: &FxHashSet<Term>,
        variables: Option<&[u32]>,
    ) -> Vec<Route> {
        let start = Route { term, parts: [0; 3], part: 0, position: None, last: None };
        let mut known: FxHashMap<Term, Vec<usize>> = FxHashMap::from_iter([(term, vec![0])]);
        let (mut routes, mut pending) = (vec![start], VecDeque::from([0]));
        while let Some(from) = pending.pop_front().filter(|_| routes.len() < 200 * self.effort) {
            let term = routes[from].term;
            let steps =
                self.steps.entry(term).or_insert_with(|| self.system.steps(bank, term).into());
            for step in steps.iter().filter(|step| useful.contains(&step.result)) {
                for part in routes[from].part..3 {
                    let Some(next) = routes[from].extended(bank, step, part, variables) else {
                        continue;
                    };
                    let rivals = known.entry(step.result).or_default();
                    bank.budget.spend(16 + rivals.len());
                    if !rivals.iter().any(|&rival| routes[rival].is_as_good_as(&next)) {
                        rivals.push(routes.len());
                        pending.push_back(routes.len());
                        routes.push(Route { last: Some((from, step.clone())), ..next });
                    }
                }
            }
            if bank.exhausted() {
                break;
            }
        }
        routes
    }
}

impl Route {
    fn extended(
        &self,
        bank: &Bank,
        step: &Step,
        part: usize,
        variables: Option<&[u32]>,
    ) -> Option<Self> {
        let (mut parts, mut position) = (self.parts, None);
        parts[part] |= 1 << index(step.label);
        parts[2] &= !parts[0];
        if part == 1 {
            // Disjoint steps commute, so it is enough to take them from left to right.
            let is_right_of = |p: &Vec<u32>| *p < step.position && !step.position.starts_with(p);
            let used = bank.metas(&[bank.at(step.result, &step.position)?]);
            let is_allowed =
                variables.is_none_or(|allowed| used.iter().all(|x| allowed.contains(x)));
            if !is_allowed || !self.position.iter().all(is_right_of) {
                return None;
            }
            position = Some(step.position.clone());
        }
        Some(Self { term: step.result, parts, part, position, last: None })
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        is_within(&self.parts, &other.parts)
            && (self.part < other.part
                || self.part == other.part && self.position == other.position)
    }
}

fn steps(routes: &[Route], mut route: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some((before, step)) = &routes[route].last {
        steps.push(step.clone());
        route = *before;
    }
    steps.reverse();
    steps
}
