//! Symbolic evaluation, which records its moves and what it got stuck on.
//!
//! A recursive call is unfolded only if that gets through all the matches of its equation. So terms
//! keep the shape that they have in the source, and hypotheses go on matching them. A recursive
//! call that matches nothing, such as `repeat x`, is unfolded only on request.

use std::rc::Rc;

use critpair_certs::haskell::{Meaning, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bank::{Bank, Term, UNDEFINED};
use crate::goal::Fact;
use crate::proof::{Move, Moves};

/// The steps that one evaluation may take, and the size of the terms on its way.
const STEPS: u32 = 1_500;
const SIZE: u32 = 600;

/// The moves of one evaluation. Shared ones are made once, but a certificate repeats them.
const MOVES: usize = 20_000;

/// A term that has to be evaluated before another can go on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Blocker {
    pub term: Term,
    /// Whether it shows only once a call is unfolded.
    pub hidden: bool,
}

#[derive(Clone)]
pub struct Outcome {
    pub term: Term,
    pub moves: Moves,
    /// What the term waits for, what that waits for, and so on.
    pub blockers: Rc<[Blocker]>,
    /// Whether the last of those is a call that is unfolded only on request.
    pub can_unroll: bool,
    /// The number of moves, with the inner ones.
    pub length: usize,
}

/// The facts and the depth of an evaluation.
type Setting = (Vec<Option<Fact>>, bool);

/// The evaluations so far.
#[derive(Default)]
pub struct Memory {
    settings: FxHashMap<Setting, u32>,
    outcomes: FxHashMap<(u32, Term, bool), Outcome>,
    endless: FxHashSet<(u32, Term, u32)>,
}

pub struct Evaluator<'e, 'a> {
    bank: &'e mut Bank<'a>,
    memory: &'e mut Memory,
    facts: &'e [Option<Fact>],
    setting: u32,
    /// Whether arguments that are not needed are evaluated too.
    deep: bool,
    steps: u32,
    /// How many calls that match nothing may be unfolded.
    unroll: u32,
    /// Whether a call that waits in the middle of its equation may be unfolded as one of those.
    pub enters: bool,
}

/// An evaluation under way.
struct Run {
    term: Term,
    moves: Vec<Move>,
    inner_moves: usize,
}

impl Run {
    fn new(term: Term) -> Self {
        Self { term, moves: Vec::new(), inner_moves: 0 }
    }
}

/// What a term is stuck on, and whether unrolling would help.
type Obstacle = (Vec<Blocker>, bool);

/// Whether the translation made the function for a part of an equation.
pub fn is_auxiliary(symbol: &Symbol) -> bool {
    !symbol.counted && symbol.name.get(1..).is_some_and(|rest| rest.contains('#'))
}

impl<'e, 'a> Evaluator<'e, 'a> {
    pub fn new(
        bank: &'e mut Bank<'a>,
        memory: &'e mut Memory,
        facts: &'e [Option<Fact>],
        deep: bool,
    ) -> Self {
        let next = memory.settings.len() as u32;
        let setting = *memory.settings.entry((facts.to_vec(), deep)).or_insert(next);
        Self { bank, memory, facts, setting, deep, steps: 0, unroll: 0, enters: false }
    }

    /// Evaluates a term as far as it goes. Fails if that takes too long.
    pub fn evaluate(&mut self, term: Term, unroll: u32) -> Option<Outcome> {
        (self.steps, self.unroll) = (0, unroll);
        let key = (self.setting, term, unroll);
        let is_endless = self.memory.endless.contains(&key);
        let outcome = if is_endless { None } else { self.outcome(term, self.deep) };
        self.memory.endless.extend(outcome.is_none().then_some(key));
        outcome
    }

    /// The `whole` evaluation goes on under a value's constructor.
    fn outcome(&mut self, term: Term, whole: bool) -> Option<Outcome> {
        self.bank.work += 1;
        let (key, is_usual) = ((self.setting, term, whole), self.unroll == 0);
        if let Some(outcome) = self.memory.outcomes.get(&key).filter(|_| is_usual) {
            return Some(outcome.clone());
        }
        let mut run = Run::new(term);
        let (blockers, can_unroll) = self.head(&mut run)?;
        if whole && self.bank.is_value(run.term) {
            self.arguments(&mut run)?;
        }
        let length = run.moves.len() + run.inner_moves;
        (length <= MOVES && self.bank.size(run.term) <= SIZE).then_some(())?;
        let (moves, blockers) = (run.moves.into(), blockers.into());
        let outcome = Outcome { term: run.term, moves, blockers, can_unroll, length };
        if is_usual {
            self.memory.outcomes.insert(key, outcome.clone());
        }
        Some(outcome)
    }

    fn head(&mut self, run: &mut Run) -> Option<Obstacle> {
        loop {
            self.steps += 1;
            if self.steps > STEPS || self.bank.size(run.term) > SIZE {
                return None;
            } else if run.term == UNDEFINED {
                return Some(Obstacle::default());
            } else if self.recall(run) {
                continue;
            } else if self.bank.is_value(run.term) {
                return Some(Obstacle::default());
            }
            let Some(obstacle) = self.call(run)? else { continue };
            if !self.deep || !self.arguments(run)? {
                return Some(obstacle);
            }
        }
    }

    /// Uses a fact about the term, or about the function that it applies.
    fn recall(&mut self, run: &mut Run) -> bool {
        let (head, arguments) = (self.bank.head(run.term), self.bank.arguments(run.term));
        let is_open = |term: Term| self.bank.form(term).is_none() || !self.bank.is_value(term);
        let found = (0..).zip(self.facts).find_map(|(index, fact)| {
            let fact = fact.filter(|f| self.bank.head(f.term) == head && is_open(f.term))?;
            Some((index, fact.value, arguments.strip_prefix(&*self.bank.arguments(fact.term))?))
        });
        let Some((index, value, further)) = found else { return false };
        run.term = self.bank.apply(value, further);
        run.moves.push(Move::Known(index));
        true
    }

    /// Evaluates all arguments, and says whether one changed.
    fn arguments(&mut self, run: &mut Run) -> Option<bool> {
        let (before, unroll) = (run.term, std::mem::take(&mut self.unroll));
        for (index, &argument) in self.bank.arguments(before).iter().enumerate() {
            let outcome = self.outcome(argument, true)?;
            self.adopt(run, index, false, &outcome);
        }
        self.unroll = unroll;
        Some(run.term != before)
    }

    fn adopt(&mut self, run: &mut Run, index: usize, examined: bool, outcome: &Outcome) {
        if !outcome.moves.is_empty() {
            run.term = self.bank.with_argument(run.term, index, outcome.term);
            run.inner_moves += outcome.length;
            run.moves.push(Move::Inside {
                index: index as u32,
                examined,
                moves: outcome.moves.clone(),
            });
        }
    }

    /// Takes a call to the end of its equation, or says what stands in the way.
    fn call(&mut self, run: &mut Run) -> Option<Option<Obstacle>> {
        let Some(symbol) = self.bank.callee(run.term) else {
            return Some(Some(Obstacle::default()));
        };
        if !symbol.counted {
            return self.step(run);
        }
        let mut trial = Run::new(run.term);
        let mut has_matched = !self.bank.examined(trial.term).is_empty();
        if let Some(obstacle) = self.operands(run)? {
            return Some(Some(obstacle));
        }
        trial.term = run.term;
        let mut obstacle = self.step(&mut trial)?;
        let is_hidden = obstacle.is_none();
        while obstacle.is_none() && self.bank.callee(trial.term).is_some_and(is_auxiliary) {
            self.steps += 1;
            has_matched |= !self.bank.examined(trial.term).is_empty();
            obstacle = self.step(&mut trial).filter(|_| self.steps <= STEPS)?;
        }
        if obstacle.is_some() && is_hidden && self.enters && self.unroll > 0 {
            self.unroll -= 1;
        } else if let Some((mut blockers, can_unroll)) = obstacle {
            blockers.iter_mut().take(1).for_each(|blocker| blocker.hidden |= is_hidden);
            return Some(Some((blockers, can_unroll)));
        } else if !has_matched {
            let Some(fewer) = self.unroll.checked_sub(1) else {
                return Some(Some((Vec::new(), true)));
            };
            self.unroll = fewer;
        }
        run.term = trial.term;
        run.moves.extend(trial.moves);
        run.inner_moves += trial.inner_moves;
        Some(None)
    }

    /// Evaluates the arguments that a call examines.
    fn operands(&mut self, run: &mut Run) -> Option<Option<Obstacle>> {
        let mut obstacle: Option<Obstacle> = None;
        for index in self.bank.examined(run.term) {
            let outcome = self.outcome(self.bank.arguments(run.term)[index], false)?;
            self.adopt(run, index, true, &outcome);
            if outcome.term == UNDEFINED {
                return Some(None);
            } else if !self.bank.is_value(outcome.term) {
                let own = [Blocker { term: outcome.term, hidden: false }];
                let blockers = [&own, &*outcome.blockers].concat();
                // An operation on numbers that are defined is waiting for nothing.
                let is_idle = |found: &Obstacle| {
                    found.0.last().is_some_and(|b| self.bank.is_primitive(b.term))
                };
                if obstacle.as_ref().is_none_or(is_idle) {
                    obstacle = Some((blockers, outcome.can_unroll));
                }
            }
        }
        Some(obstacle)
    }

    fn step(&mut self, run: &mut Run) -> Option<Option<Obstacle>> {
        if let Some(obstacle) = self.operands(run)? {
            return Some(Some(obstacle));
        } else if let Some((result, counted)) = self.bank.step(run.term) {
            run.term = result;
            run.moves.push(Move::Unfold { counted });
            return Some(None);
        } else if self.bank.is_value(run.term) {
            return Some(None);
        }
        // A match can still wait for the constructor of a variable that is known to be defined.
        let matched = match self.bank.callee(run.term).map(|symbol| &symbol.meaning) {
            Some(Meaning::Match { argument, .. }) => {
                Some(self.bank.arguments(run.term)[*argument as usize])
            }
            _ => None,
        };
        Some(Some((
            matched.map(|term| Blocker { term, hidden: false }).into_iter().collect(),
            false,
        )))
    }
}
