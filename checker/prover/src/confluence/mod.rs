//! Confluence: the criteria and the search for a counterexample take turns, with growing effort.

mod divergence;
mod forks;
mod join;
mod pairs;
mod path_order;
mod peaks;
mod strongly_closed;
mod tcap;

use critpair_certs::{Divergence, Label, Problem, Proof, Status, notation::rule_name};
use critpair_engine::{Bank, Grammar, Rewriter, Rule, RuleSet, Scope, Term};

use crate::names::Namer;
use crate::{Obstacle, Subject, Unknown};
use divergence::Refuter;
use join::Joinability;
use pairs::Pair;

/// Each round's effort, as a factor on the limits of the first.
const ROUNDS: [usize; 5] = [1, 4, 15, 60, 200];
/// The most open pairs that are reported for one hypothesis.
const REPORTED: usize = 3;

pub struct System<'a> {
    problem: &'a Problem,
    namer: Namer<'a>,
    grammar: Grammar,
    rules: RuleSet,
    /// Whether some rule has a variable only on its right.
    has_fresh_metas: bool,
}

impl<'a> System<'a> {
    fn new(bank: &mut Bank, problem: &'a Problem) -> Result<Self, Unknown> {
        let mut metas = problem.rules.iter().flat_map(|rule| &rule.metas);
        if metas.any(|meta| meta.sort.class().is_some()) {
            return Err(Unknown::because("a rule's metavariable is restricted to a class"));
        }
        let rules = RuleSet::import(bank, problem, &problem.rules, Label::Rule);
        let has_fresh_metas = rules.rules().iter().any(|rule| rule.has_fresh_metas(bank));
        let grammar = Grammar::new(bank, problem);
        Ok(Self { problem, namer: Namer::new(problem), grammar, rules, has_fresh_metas })
    }

    /// The rewrite relation. A variable that is only on a rule's right becomes one of the first few
    /// metavariables, a constant, or a new metavariable.
    fn rewriter(&self, bank: &mut Bank, metas: usize) -> Rewriter<'_> {
        let rewriter = Rewriter::new(&self.rules, Scope::Anywhere, &self.grammar, &[]);
        if !self.has_fresh_metas {
            return rewriter;
        }
        let symbols = self.grammar.productions(None).iter();
        let constants = symbols.filter(|symbol| symbol.slots.is_empty()).map(|s| s.term).take(2);
        let metas = (0..metas.min(4)).chain([metas]).map(|meta| bank.meta(meta as u32));
        rewriter.with_fillers(metas.chain(constants).collect())
    }

    /// The first rule of which one of the `sides` repeats a variable.
    fn non_linear(&self, bank: &Bank, sides: fn(&Rule) -> [Term; 2]) -> Option<String> {
        let mut rules = self.rules.rules().iter();
        let found = rules.find(|rule| sides(rule).iter().any(|&side| !bank.is_linear(side)));
        found.map(|rule| rule_name(&rule.name))
    }
}

/// A critical pair, with what is known about it so far.
struct Progress {
    pair: Pair,
    valley: Option<join::Valley>,
    strong: Option<Vec<join::Valley>>,
}

#[tracing::instrument(name = "confluence", skip_all, fields(rules = problem.rules.len()))]
pub fn search(bank: &mut Bank, problem: &Problem) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem)?;
    let pairs = pairs::critical_pairs(bank, &system)?;
    if pairs.is_empty() && system.non_linear(bank, |rule| [rule.left; 2]).is_none() {
        return Ok(Proof::Orthogonal);
    }
    let pairs = pairs.into_iter().map(|pair| Progress { pair, valley: None, strong: None });
    let mut attempt = Attempt {
        system: &system,
        pairs: pairs.collect(),
        order: None,
        non_linear: system.non_linear(bank, |rule| [rule.left, rule.right]),
        refuter: Refuter::new(&system),
    };
    let found = ROUNDS.into_iter().find_map(|effort| attempt.round(bank, effort));
    found.ok_or_else(|| attempt.give_up(bank))
}

/// The refutation by a fork that a test found.
pub fn refutation(bank: &mut Bank, problem: &Problem, fork: Divergence) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem)?;
    Ok(Proof::Divergence(Refuter::new(&system).of_fork(bank, fork)))
}

struct Attempt<'a> {
    system: &'a System<'a>,
    pairs: Vec<Progress>,
    order: Option<Vec<Status>>,
    non_linear: Option<String>,
    refuter: Refuter<'a>,
}

impl Attempt<'_> {
    #[tracing::instrument(skip(self, bank))]
    fn round(&mut self, bank: &mut Bank, effort: usize) -> Option<Proof> {
        if let Some(proof) = self.join(bank, effort) {
            return Some(proof);
        }
        if effort == ROUNDS[0] {
            self.order = path_order::find(bank, self.system);
        }
        let proof = self.knuth_bendix(bank, effort).or_else(|| self.strongly_closed(bank, effort));
        let proof = proof.or_else(|| {
            let fork = forks::search(self.system.problem, &bank.budget, effort)?;
            Some(Proof::Divergence(self.refuter.of_fork(bank, fork)))
        });
        proof.or_else(|| {
            let (joined, open): (Vec<&Progress>, Vec<&Progress>) =
                self.pairs.iter().partition(|progress| progress.valley.is_some());
            let pairs = open.into_iter().chain(joined).map(|progress| &progress.pair);
            self.refuter.search(bank, pairs, effort).map(Proof::Divergence)
        })
    }

    /// Joins the open pairs. One that cannot be joined refutes confluence.
    #[tracing::instrument(skip_all, fields(pairs = self.pairs.len()))]
    fn join(&mut self, bank: &mut Bank, effort: usize) -> Option<Proof> {
        let end = bank.budget.work() + 2_000_000 * effort as u64;
        for Progress { pair, valley, .. } in self.pairs.iter_mut().filter(|p| p.valley.is_none()) {
            if bank.exhausted() {
                break;
            }
            let started = bank.budget.work();
            match join::join(bank, self.system, pair, effort) {
                Joinability::Joined(found) => *valley = Some(found),
                Joinability::Apart(automaton) => {
                    return Some(Proof::Divergence(self.refuter.of_pair(bank, pair, automaton)));
                }
                // Pairs that stay open must not keep the other methods from their turn.
                Joinability::Open if started > end => break,
                Joinability::Open => {}
            }
        }
        None
    }

    /// With termination, normal forms decide each pair that is still open.
    fn knuth_bendix(&mut self, bank: &mut Bank, effort: usize) -> Option<Proof> {
        let order = self.order.clone()?;
        for Progress { pair, valley, .. } in self.pairs.iter_mut().filter(|p| p.valley.is_none()) {
            let runs = join::first_runs(bank, self.system, pair, 50 * effort)?;
            match runs.meeting(pair.sides()) {
                Some(found) => *valley = Some(found),
                None => return self.refuter.of_runs(bank, pair, runs).map(Proof::Divergence),
            }
        }
        let pairs = self.pairs.iter().map(|p| p.pair.export(bank, p.valley.as_slice()));
        Some(Proof::KnuthBendix { order, pairs: pairs.collect() })
    }

    fn strongly_closed(&mut self, bank: &mut Bank, effort: usize) -> Option<Proof> {
        if self.non_linear.is_some() {
            return None;
        }
        let _span = tracing::info_span!("strongly_closed").entered();
        for Progress { pair, strong, .. } in self.pairs.iter_mut().filter(|p| p.strong.is_none()) {
            *strong = Some(strongly_closed::close(bank, self.system, pair, effort)?);
        }
        let pairs = self.pairs.iter().map(|p| Some(p.pair.export(bank, p.strong.as_ref()?)));
        pairs.collect::<Option<_>>().map(Proof::StronglyClosed)
    }

    /// Says for each criterion what it lacks.
    fn give_up(&self, bank: &Bank) -> Unknown {
        let at = |obstacle: Obstacle, progress: &Progress| {
            obstacle.at(Subject::Pair(progress.pair.export(bank, &[])))
        };
        let mut unknown = Unknown::because("no criterion applies, and no counterexample was found");
        let obstacles = &mut unknown.obstacles;
        obstacles.push(match self.system.non_linear(bank, |rule| [rule.left; 2]) {
            Some(rule) => Obstacle::new(
                "left-linear",
                format!("orthogonality: {rule} repeats a variable on its left"),
            ),
            None => Obstacle::new("trivial-pairs", "orthogonality: there are critical pairs"),
        });
        if self.order.is_none() {
            let explanation = "Knuth-Bendix: no path order was found that orients all rules";
            obstacles.push(Obstacle::new("terminating", explanation));
        }
        for open in self.pairs.iter().filter(|p| p.valley.is_none()).take(REPORTED) {
            let explanation = "Knuth-Bendix: no join was found for this pair";
            obstacles.push(at(Obstacle::new("joinable", explanation), open));
        }
        if let Some(rule) = &self.non_linear {
            let explanation = format!("strongly closed pairs: {rule} repeats a variable");
            obstacles.push(Obstacle::new("linear", explanation));
        } else if let Some(open) = self.pairs.iter().find(|p| p.strong.is_none()) {
            let explanation = "strongly closed pairs: no join was found in which a given side of \
                               this pair takes at most one step";
            obstacles.push(at(Obstacle::new("strongly-closed", explanation), open));
        }
        unknown
    }
}
