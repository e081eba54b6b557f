//! Joins that count steps. Evaluation is run directly, since it is tied to contexts. The e-graph
//! looks for the refinement steps between the two sets of reducts, and directed search backs it.

use std::ops::ControlFlow;

use critpair_engine::{Bank, Fact, Reach, Rewriter, Step, Term};

use super::cases::Solver;
use super::goal::Goal;
use crate::egraph::{Graph, Limits, Stop, replay};

/// How far the reduct is evaluated, in successive attempts.
const HORIZONS: [usize; 3] = [0, 3, 16];
/// How far it is evaluated in search of a term that the refined one reaches by evaluation alone.
const LONG_RUN: usize = 2_000;
/// The most reducts that are kept of each side.
const REDUCTS: usize = 48;
/// The most refinements that directed search looks at, from all reducts together.
const REFINEMENTS: usize = 300;
const LIMITS: Limits = Limits { nodes: 3_000, iterations: 20 };
/// The limits for a case of a split, of which there are many.
const TENTATIVE_LIMITS: Limits = Limits { nodes: 150, iterations: 6 };

pub struct Joiner<'a> {
    evaluator: Rewriter<'a>,
    refiner: Rewriter<'a>,
    runs_ahead: bool,
}

/// Refinement steps from a reduct of the left side to a reduct of the right side.
struct Bridge {
    from: Term,
    steps: Vec<Step>,
    to: Term,
}

/// The terms of `right` that a join from `from` may end in: m ≤ 1 + k. They are its first ones.
pub fn in_time(left: &Reach, from: Term, right: &Reach) -> impl Iterator<Item = Term> {
    let most = left.distance(from).map(|k| 1 + k);
    right.terms().iter().copied().filter(move |&to| right.distance(to) <= most)
}

impl<'a> Joiner<'a> {
    pub fn new(solver: &Solver<'a>, goal: &'a Goal) -> Self {
        Self {
            evaluator: solver.language.evaluator(&goal.facts),
            refiner: solver.refiner(goal),
            runs_ahead: solver.runs_ahead,
        }
    }

    /// No step, or one evaluation step from each side.
    pub fn even(&mut self, bank: &mut Bank, left: Term, right: Term) -> Option<[Vec<Step>; 2]> {
        if left == right {
            return Some(Default::default());
        }
        let [ones, others] = [left, right].map(|side| self.evaluator.reducts(bank, side));
        let common = |&&term: &&Term| others.contains(&term) && !bank.is_oversized(term);
        let &meeting = ones.iter().find(common)?;
        let [one, other] = [left, right].map(|side| self.evaluator.step(bank, side, meeting));
        Some([vec![one?], vec![other?]])
    }

    /// `reduct` →ᵏ · ⇒* · ᵐ← `refined` with m ≤ 1 + k.
    pub fn counted(
        &mut self,
        bank: &mut Bank,
        reduct: Term,
        refined: Term,
        thorough: bool,
    ) -> Option<[Vec<Step>; 2]> {
        let limits = if thorough { LIMITS } else { TENTATIVE_LIMITS };
        let mut found = 0;
        for k in HORIZONS.into_iter().take(if self.runs_ahead { HORIZONS.len() } else { 1 }) {
            let left = Reach::explore(bank, &mut self.evaluator, reduct, k, REDUCTS);
            let right = Reach::explore(bank, &mut self.evaluator, refined, 1 + k, REDUCTS);
            if std::mem::replace(&mut found, left.terms().len()) == left.terms().len() {
                return None;
            }
            if let Some(Bridge { from, steps, to }) = self.bridge(bank, &left, &right, limits) {
                let ahead = left.path(bank, &mut self.evaluator, from)?;
                return Some([[ahead, steps].concat(), right.path(bank, &mut self.evaluator, to)?]);
            }
        }
        let long = self.runs_ahead && bank.is_ground(reduct) && bank.is_ground(refined);
        long.then(|| self.by_evaluation(bank, reduct, refined))?
    }

    /// Whether `refined` is a context around the goal's filler. If the goal has a context too, the
    /// steps from that to this one, with a new metavariable in their holes.
    pub fn context(
        &mut self,
        bank: &mut Bank,
        grammar: u32,
        refined: Term,
        goal: &Goal,
    ) -> Option<[Vec<Step>; 2]> {
        let filler = bank.body(goal.subjects[0]);
        let decompositions = self.refiner.classifier.decompose(bank, grammar, bank.body(refined));
        let mut contexts =
            decompositions.iter().filter(|pair| pair[1] == filler).map(|pair| pair[0]);
        let Some(&before) = goal.subjects.get(1) else {
            return contexts.next().map(|_| Default::default());
        };
        let any_term = bank.meta(goal.names.len() as u32);
        let target = |context: Term| {
            let target = bank.plug(context, any_term);
            bank.bind(target, bank.scope(filler))
        };
        let targets: Vec<Term> = contexts.map(target).collect();
        let filled = bank.plug(before, any_term);
        Some([self.directed(bank, filled, &targets, REDUCTS)?.steps, Vec::new()])
    }

    fn by_evaluation(&mut self, bank: &mut Bank, s: Term, t: Term) -> Option<[Vec<Step>; 2]> {
        let [left, right] = [s, t].map(|side| self.evaluator.first_run(bank, side, LONG_RUN));
        let (k, m) = left.iter().enumerate().find_map(|(k, term)| {
            Some((k, right.iter().take(2 + k).position(|other| other == term)?))
        })?;
        Some([self.evaluator.steps(bank, &left[..=k])?, self.evaluator.steps(bank, &right[..=m])?])
    }

    fn bridge(
        &mut self,
        bank: &mut Bank,
        left: &Reach,
        right: &Reach,
        limits: Limits,
    ) -> Option<Bridge> {
        let options = left.terms().iter().map(|&from| (from, in_time(left, from, right).collect()));
        let options: Vec<(Term, Vec<Term>)> = options.collect();
        if let Some(&(from, _)) = options.iter().find(|(from, targets)| targets.contains(from)) {
            return Some(Bridge { from, steps: Vec::new(), to: from });
        }
        // The e-graph knows nothing of binding, so it has only the first-order rules.
        if self.refiner.rules.rules().iter().any(|rule| rule.is_first_order(bank))
            && let ControlFlow::Break(settled) = self.saturate(bank, &options, right, limits)
        {
            return settled;
        }
        let share = 8 + REFINEMENTS.min(limits.nodes) / options.len();
        options.iter().find_map(|(from, targets)| self.directed(bank, *from, targets, share))
    }

    /// Breaks off if the e-graph has a bridge, or shows that there is none.
    fn saturate(
        &mut self,
        bank: &mut Bank,
        options: &[(Term, Vec<Term>)],
        right: &Reach,
        limits: Limits,
    ) -> ControlFlow<Option<Bridge>> {
        let mut graph = Graph::new(self.refiner.rules);
        // Only the left is seeded. Refining the right would give valleys, which are no joins here.
        let seeds: Vec<_> = options.iter().map(|&(from, _)| graph.add(bank, from)).collect();
        let reached = |graph: &Graph, bank: &Bank| {
            let classes: Vec<_> = right.terms().iter().map(|&t| graph.class_of(bank, t)).collect();
            options.iter().zip(&seeds).find_map(|((from, targets), &seed)| {
                let mut targets = targets.iter().zip(&classes);
                let (&to, _) =
                    targets.find(|(_, id)| id.is_some_and(|id| graph.merged(seed, id)))?;
                Some((*from, seed, to))
            })
        };
        let stop = graph.saturate(bank, limits, |graph| reached(graph, bank).is_some());
        // Filled contexts can make different terms equal, which the graph would miss.
        let folds =
            self.refiner.classifier.facts.iter().any(|fact| matches!(fact, Fact::Fills(..)));
        if stop == Stop::Saturated && !folds {
            return ControlFlow::Break(None);
        }
        if let Some((from, seed, to)) = reached(&graph, bank) {
            let target = graph.add(bank, to);
            let hops = graph.explain(bank, seed, target).unwrap_or_default();
            let forward = hops.iter().filter(|hop| hop.forward);
            let mut steps = replay(bank, &mut self.refiner, from, forward);
            if let Some(last) = steps.iter().position(|step| step.result == to) {
                steps.truncate(last + 1);
                return ControlFlow::Break(Some(Bridge { from, steps, to }));
            }
        }
        ControlFlow::Continue(())
    }

    fn directed(
        &mut self,
        bank: &mut Bank,
        from: Term,
        targets: &[Term],
        terms: usize,
    ) -> Option<Bridge> {
        let reach = Reach::explore(bank, &mut self.refiner, from, usize::MAX, terms);
        for &near in reach.terms().iter().take(terms) {
            for &to in targets {
                let mut last = Vec::new();
                if self.in_parallel(bank, [near, to], &mut Vec::new(), &mut last, near) {
                    let steps = [reach.path(bank, &mut self.refiner, near)?, last].concat();
                    return Some(Bridge { from, steps, to });
                }
            }
        }
        None
    }

    /// Adds steps at disjoint positions that turn one part of `whole` into the other. Since they
    /// are found by matching, a lemma's fresh metavariables get just the terms that are needed.
    fn in_parallel(
        &mut self,
        bank: &mut Bank,
        [from, to]: [Term; 2],
        position: &mut Vec<u32>,
        steps: &mut Vec<Step>,
        whole: Term,
    ) -> bool {
        if from == to {
            return true;
        } else if let Some(label) = self.refiner.root_step(bank, from, to) {
            let result = bank.replace(steps.last().map_or(whole, |step| step.result), position, to);
            steps.push(Step { label, position: position.clone(), result });
            return true;
        }
        let ((f, ss), (g, ts)) = (bank.open(from), bank.open(to));
        f == g
            && (0..).zip(ss.into_iter().zip(ts)).all(|(index, (s, t))| {
                position.push(index);
                let done = self.in_parallel(bank, [s, t], position, steps, whole);
                position.pop();
                done
            })
    }
}
