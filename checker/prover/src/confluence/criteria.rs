//! The criteria that are tried on one system, as it is. The simplest to read come first.

use critpair_certs::{CriticalPair, Order, Removal, Stage, Termination};
use critpair_engine::{Bank, Term};
use critpair_termination::{Kind, Orienter};

use super::join::{self, Joinability, Valley};
use super::pairs::{self, Pair};
use super::{System, development, labelling, pair_system, parallel_pairs, strongly_closed};
use crate::{Obstacle, Subject};

/// The stages of a proof, or what each criterion lacks.
pub type Outcome = Result<Vec<Stage>, Vec<Obstacle>>;

type Closer = fn(&mut Bank, &System, &Pair, usize) -> Option<Vec<Valley>>;
type Joiner = fn(&mut Bank, &System, &Pair, usize) -> Joinability;

/// The most subsystems that lie within each other in a proof.
const DEPTH: usize = 3;

#[derive(Clone, Copy)]
pub struct Criteria {
    pub effort: usize,
    pub joiner: Joiner,
    depth: usize,
}

impl Criteria {
    pub fn new(effort: usize, joiner: Joiner) -> Self {
        Self { effort, joiner, depth: DEPTH }
    }

    /// A proof for the subsystem that a criterion leaves.
    pub fn of_part(self, bank: &mut Bank, system: &System, inside: &[bool]) -> Option<Vec<Stage>> {
        if !inside.contains(&true) {
            return Some(Vec::new());
        }
        let part = system.part(bank, inside);
        Self { depth: self.depth.checked_sub(1)?, ..self }.prove(bank, &part).ok()
    }

    pub fn prove(self, bank: &mut Bank, system: &System) -> Outcome {
        let pairs = pairs::critical_pairs(bank, system)
            .map_err(|unknown| vec![Obstacle::new("limit", unknown.reason)])?;
        let non_left_linear = system.non_left_linear(bank);
        if pairs.is_empty() && non_left_linear.is_none() {
            return Ok(vec![Stage::Orthogonal]);
        }
        let mut attempt = Attempt { criteria: self, system, pairs, obstacles: Vec::new() };
        let stages = attempt.in_turn(bank, non_left_linear);
        stages.ok_or(attempt.obstacles)
    }
}

struct Attempt<'a> {
    criteria: Criteria,
    system: &'a System<'a>,
    pairs: Vec<Pair>,
    obstacles: Vec<Obstacle>,
}

impl Attempt<'_> {
    fn in_turn(&mut self, bank: &mut Bank, non_left_linear: Option<String>) -> Option<Vec<Stage>> {
        let (system, effort) = (self.system, self.criteria.effort);
        let valleys = self.joins(bank)?;
        let by_termination = |bank: &Bank, pairs: &[Pair], termination: Termination| {
            let joined = pairs.iter().zip(&valleys);
            let pairs =
                joined.map(|(pair, valley)| pair.export(bank, std::slice::from_ref(valley)));
            Some(vec![Stage::KnuthBendix { termination, pairs: pairs.collect() }])
        };
        let is_first_order = !system.grammar.has_variables;
        if is_first_order && let Some(order) = path_order(bank, system) {
            return by_termination(bank, &self.pairs, all_by(order, system));
        }
        let is_homogeneous = self.is_homogeneous(bank);
        if is_homogeneous
            && is_first_order
            && let Some(pairs) = self.strongly_closed(bank)
        {
            return Some(vec![Stage::StronglyClosed(pairs)]);
        }
        let is_left_linear = non_left_linear.is_none();
        if let Some(rule) = non_left_linear {
            self.lacks(
                "left-linear",
                format!("the other criteria: {rule} repeats a variable on its left"),
            );
        }
        if is_left_linear && system.active.is_none() && !system.has_fresh_metas {
            let explanation =
                "development closed pairs: no multistep was found that closes this pair";
            if let Some(pairs) =
                self.closed(bank, development::close, "development-closed", explanation)
            {
                return Some(vec![Stage::DevelopmentClosed(pairs)]);
            }
        }
        if !is_first_order {
            return None;
        } else if let Some(termination) = terminates(bank, system, &[], effort) {
            return by_termination(bank, &self.pairs, termination);
        }
        self.lacks("terminating", "Knuth-Bendix: the rules were not shown to terminate");
        (is_left_linear && system.is_plain()).then(|| self.by_parallel_pairs(bank))?
    }

    fn lacks(&mut self, hypothesis: &'static str, explanation: impl Into<String>) {
        self.obstacles.push(Obstacle::new(hypothesis, explanation));
    }

    /// A join for each pair, which every criterion needs.
    #[tracing::instrument(skip_all, fields(pairs = self.pairs.len()))]
    fn joins(&mut self, bank: &mut Bank) -> Option<Vec<Valley>> {
        let (system, Criteria { effort, joiner, .. }) = (self.system, self.criteria);
        let mut valleys = Vec::new();
        for pair in &self.pairs {
            let valley = match joiner(bank, system, pair, effort) {
                Joinability::Joined(valley) => Some(valley),
                Joinability::Apart(_) => None,
                Joinability::Open => join::first_runs(bank, system, pair, 50 * effort)
                    .and_then(|runs| runs.meeting(pair.sides())),
            };
            let Some(valley) = valley else {
                let explanation = "every criterion: no join was found for this pair";
                self.obstacles.push(open(bank, pair, "joinable", explanation));
                return None;
            };
            valleys.push(valley);
        }
        Some(valleys)
    }

    fn is_homogeneous(&mut self, bank: &Bank) -> bool {
        let explanation =
            "all criteria but Knuth-Bendix: this step is in a variable that is frozen elsewhere";
        let pair = self.pairs.iter().find(|pair| pair.is_conditional());
        self.obstacles.extend(pair.map(|pair| open(bank, pair, "homogeneous", explanation)));
        pair.is_none()
    }

    fn strongly_closed(&mut self, bank: &mut Bank) -> Option<Vec<CriticalPair>> {
        if let Some(rule) = self.system.non_linear(bank) {
            self.lacks("linear", format!("strongly closed pairs: {rule} repeats a variable"));
            return None;
        }
        let explanation = "strongly closed pairs: no join was found in which a given side of this \
                           pair takes at most one step";
        self.closed(bank, strongly_closed::close, "strongly-closed", explanation)
    }

    #[tracing::instrument(skip(self, bank, close, explanation))]
    fn closed(
        &mut self,
        bank: &mut Bank,
        close: Closer,
        hypothesis: &'static str,
        explanation: &str,
    ) -> Option<Vec<CriticalPair>> {
        let mut closed = Vec::new();
        for pair in &self.pairs {
            let Some(valleys) = close(bank, self.system, pair, self.criteria.effort) else {
                self.obstacles.push(open(bank, pair, hypothesis, explanation));
                return None;
            };
            closed.push(pair.export(bank, &valleys));
        }
        Some(closed)
    }

    #[tracing::instrument(skip_all)]
    fn by_parallel_pairs(&mut self, bank: &mut Bank) -> Option<Vec<Stage>> {
        let (system, criteria) = (self.system, self.criteria);
        let Some(pairs) = parallel_pairs::all(bank, system, 300 * criteria.effort) else {
            self.lacks("limit", "rule labelling: there are too many parallel critical pairs");
            return None;
        };
        let stages = labelling::prove(bank, system, &pairs, criteria)
            .or_else(|| pair_system::prove(bank, system, &pairs, criteria));
        self.lacks("decreasing", "rule labelling: no labels were found that suit all joins");
        stages
    }
}

fn open(bank: &Bank, pair: &Pair, hypothesis: &'static str, explanation: &str) -> Obstacle {
    Obstacle::new(hypothesis, explanation).at(Subject::Pair(pair.export(bank, &[])))
}

#[tracing::instrument(skip_all)]
fn path_order(bank: &Bank, system: &System) -> Option<Order> {
    let mut orienter = Orienter::new(bank, system.problem, Kind::Lexicographic);
    orienter.orient_all(bank, &system.sides()).then(|| orienter.order())
}

/// Termination by one order in which all rules decrease.
pub fn all_by(order: Order, system: &System) -> Termination {
    let removal = Removal { order, rules: (0..system.len() as u32).collect() };
    Termination { removals: vec![removal], cuts: Vec::new() }
}

/// Termination of the `strict` rules relative to `system`, or without any, of that system.
#[tracing::instrument(skip_all)]
pub fn terminates(
    bank: &mut Bank,
    system: &System,
    strict: &[[Term; 2]],
    effort: usize,
) -> Option<Termination> {
    let rules = [strict, &system.sides()].concat();
    let strict = if strict.is_empty() { rules.len() } else { strict.len() };
    let (problem, active) = (system.problem, system.active.as_deref());
    let system = critpair_termination::System { problem, rules: &rules, strict, active };
    critpair_termination::prove(bank, &system, effort)
}
