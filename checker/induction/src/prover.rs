//! The state of one search: its lemmas, which of them are under way, and the work that is left.

use std::time::Instant;

use critpair_certs::haskell::{Program, Range, Reading, Relation};
use critpair_witness::Tester;
use rustc_hash::FxHashMap;

use crate::bank::{Bank, Term};
use crate::descent::{self, Appeal, Arc};
use crate::goal::{Conjecture, Fact, Goal};
use crate::normal::{Evaluator, Memory, Outcome};
use crate::proof::{Proof, Rule};
use crate::search::Reach;

/// The tests that a conjecture has to pass, and the work that each outcome is charged.
const TESTS: u32 = 160;
const PASSING_WORK: u64 = 4_000;
const FAILING_WORK: u64 = 400;

/// How many lemmas may be under way at once.
const NESTING: usize = 40;

pub struct Lemma {
    pub conjecture: Conjecture,
    pub proof: Option<Proof>,
}

#[derive(Clone, Copy)]
enum Standing {
    Proved(usize),
    /// No proof was found with lemmas nested this deep, and this much work.
    Failed(u8, u64),
}

pub struct Prover<'a> {
    pub bank: Bank<'a>,
    /// What a symbol without a definition ranges over.
    pub methods: Range,
    /// Whether the result of a recursive call is split before that call's arguments.
    pub splits_calls: bool,
    pub lemmas: Vec<Lemma>,
    /// The lemmas under way. The goal at hand belongs to the last.
    pub open: Vec<usize>,
    /// The equations that simplify every goal.
    pub rules: Vec<usize>,
    /// The calls that goals got stuck with, in the order in which they were met.
    pub obstacles: Vec<Term>,
    /// The work at which the search for the lemma at hand ends.
    pub limit: u64,
    memory: Memory,
    tester: Tester<'a>,
    tested: FxHashMap<Conjecture, bool>,
    standings: FxHashMap<Conjecture, Standing>,
    /// The appeals that may lie on a cycle through a lemma under way.
    appeals: Vec<Appeal>,
    deadline: Option<Instant>,
}

impl<'a> Prover<'a> {
    pub fn new(program: &'a Program, methods: Range, deadline: Option<Instant>) -> Self {
        Self {
            bank: Bank::new(program),
            methods,
            splits_calls: false,
            lemmas: Vec::new(),
            open: Vec::new(),
            rules: Vec::new(),
            obstacles: Vec::new(),
            limit: 0,
            memory: Memory::default(),
            tester: Tester::new(program),
            tested: FxHashMap::default(),
            standings: FxHashMap::default(),
            appeals: Vec::new(),
            deadline,
        }
    }

    /// Fails once the work or the time has run out.
    pub fn spend(&mut self, work: u64) -> Option<()> {
        self.bank.work += work;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        (self.bank.work < self.limit && !is_late).then_some(())
    }

    /// Runs `search`, and forgets its appeals if it fails.
    pub fn attempt<T>(&mut self, search: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.appeals.len();
        let found = search(self);
        if found.is_none() {
            self.appeals.truncate(mark);
        }
        found
    }

    /// Runs `search` only to see whether it finds something.
    pub fn succeeds<T>(&mut self, search: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let mark = self.appeals.len();
        let found = search(self).is_some();
        self.appeals.truncate(mark);
        found
    }

    /// Runs `search` with at most this share of the work that is left.
    pub fn share<T>(
        &mut self,
        parts: u64,
        search: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let limit = self.limit;
        self.limit = limit.min(self.bank.work + limit.saturating_sub(self.bank.work) / parts);
        let found = self.attempt(search);
        self.limit = limit;
        found
    }

    pub fn evaluator<'e>(&'e mut self, facts: &'e [Option<Fact>], deep: bool) -> Evaluator<'e, 'a> {
        let mut evaluator = Evaluator::new(&mut self.bank, &mut self.memory, facts, deep);
        evaluator.enters = self.splits_calls;
        evaluator
    }

    /// Evaluates a term under the goal's facts.
    pub fn evaluate(&mut self, goal: &Goal, term: Term) -> Option<Outcome> {
        self.unroll(goal, term, 0)
    }

    /// Likewise, and unfolds this many calls that match nothing. Only what is needed is evaluated
    /// where steps count, or if the rest has no end.
    pub fn unroll(&mut self, goal: &Goal, term: Term, calls: u32) -> Option<Outcome> {
        let mut depths = [true, false].into_iter().filter(|&deep| !(deep && goal.counts_steps()));
        depths.find_map(|deep| self.evaluator(&goal.facts, deep).evaluate(term, calls))
    }

    /// Whether tests find no counterexample.
    pub fn is_plausible(
        &mut self,
        premises: &[Fact],
        conclusion: (Relation, u32, [Term; 2]),
    ) -> bool {
        let (conjecture, _) = Conjecture::close(&mut self.bank, premises, conclusion);
        if let Some(&passed) = self.tested.get(&conjecture) {
            return passed;
        } else if self.spend(0).is_none() {
            return false;
        }
        let passed = !self.tester.falsifies(&conjecture.write(&self.bank), TESTS);
        self.bank.work += if passed { PASSING_WORK } else { FAILING_WORK };
        self.tested.insert(conjecture, passed);
        passed
    }

    /// The conjectures that were tried in vain, and with lemmas of their own.
    pub fn unproved(&self) -> impl Iterator<Item = &Conjecture> {
        let has_failed =
            |c: &&Conjecture| matches!(self.standings.get(c), Some(Standing::Failed(1.., _)));
        self.lemmas.iter().map(|lemma| &lemma.conjecture).filter(has_failed)
    }

    /// New rules may prove what could not be proved before.
    pub fn forget_failures(&mut self) {
        self.standings.retain(|_, standing| matches!(standing, Standing::Proved(_)));
    }

    /// Proves a conjecture that no goal waits for, and gives its index.
    pub fn establish(&mut self, conjecture: &Conjecture, reach: Reach) -> Option<usize> {
        self.prove(conjecture, reach, None)
    }

    /// Proves a conjecture. `arcs` relate it to the goal that waits for it.
    fn prove(
        &mut self,
        conjecture: &Conjecture,
        reach: Reach,
        arcs: Option<Vec<Arc>>,
    ) -> Option<usize> {
        let allowance = self.limit.saturating_sub(self.bank.work);
        match self.standings.get(conjecture) {
            Some(&Standing::Proved(index)) => return Some(index),
            Some(&Standing::Failed(depth, work))
                if depth >= reach.lemmas && work >= allowance / 3 =>
            {
                return None;
            }
            _ if self.open.len() >= NESTING => return None,
            _ => {}
        }
        let (index, mark) = (self.lemmas.len(), self.appeals.len());
        self.lemmas.push(Lemma { conjecture: conjecture.clone(), proof: None });
        let caller = self.open.last().zip(arcs);
        self.appeals.extend(caller.map(|(&from, arcs)| Appeal { from, to: index, arcs }));
        self.open.push(index);
        let proof = self.solve(&conjecture.goal(), reach);
        self.open.pop();
        let is_proved = proof.is_some();
        self.lemmas[index].proof = proof;
        // A proof that rests on a lemma under way holds only if that one is finished.
        if !is_proved || self.appeals[mark..].iter().all(|appeal| appeal.to >= index) {
            self.appeals.truncate(mark);
            let work = if self.bank.work < self.limit { u64::MAX } else { allowance };
            let standing = if is_proved {
                Standing::Proved(index)
            } else {
                Standing::Failed(reach.lemmas, work)
            };
            self.standings.insert(conjecture.clone(), standing);
        }
        is_proved.then_some(index)
    }

    /// Closes a goal that is an instance of `conjecture`, which is proved first if need be. A short
    /// proof is sought before a long one. `premises` prove the instance's premises.
    pub fn invoke(
        &mut self,
        goal: &Goal,
        (conjecture, values): (&Conjecture, Vec<Term>),
        reading: Reading,
        premises: Vec<Proof>,
        depth: u8,
    ) -> Option<Proof> {
        self.attempt(|prover| {
            let mut conditions = prover.ranges(goal, conjecture, &values, reading)?;
            conditions.extend(premises);
            let is_it = |index: &&usize| prover.lemmas[**index].conjecture == *conjecture;
            let arcs = prover.arcs(goal, conjecture, &values, reading);
            let index = match prover.open.iter().find(is_it).copied() {
                Some(index) => prover.descends(index, arcs).then_some(index),
                None => (0..=depth).find_map(|depth| {
                    prover.prove(conjecture, Reach::of_lemma(depth), Some(arcs.clone()))
                }),
            }?;
            Some(Proof::new(Rule::Lemma { index, terms: values, reading }, conditions))
        })
    }

    /// Closes a goal that is an instance of the lemma with this index, which is proved or under way.
    pub fn cite(
        &mut self,
        goal: &Goal,
        index: usize,
        values: &[Term],
        reading: Reading,
    ) -> Option<Proof> {
        let conjecture = self.lemmas[index].conjecture.clone();
        self.attempt(|prover| {
            let premises = conjecture.instance(&mut prover.bank, values).premises;
            let premises = premises.into_iter().map(|premise| prover.evident(goal, premise));
            let premises = premises.collect::<Option<Vec<Proof>>>()?;
            if prover.open.contains(&index) {
                let arcs = prover.arcs(goal, &conjecture, values, reading);
                prover.descends(index, arcs).then_some(())?;
            }
            let conditions =
                [prover.ranges(goal, &conjecture, values, reading)?, premises].concat();
            Some(Proof::new(Rule::Lemma { index, terms: values.to_vec(), reading }, conditions))
        })
    }

    /// Proves a fact that evaluation under the goal's facts shows.
    pub fn evident(&mut self, goal: &Goal, fact: Fact) -> Option<Proof> {
        let outcome =
            self.evaluate(goal, fact.term).filter(|outcome| outcome.term == fact.value)?;
        Some(Proof::same().after(false, outcome.moves))
    }

    fn arcs(&self, goal: &Goal, lemma: &Conjecture, values: &[Term], reading: Reading) -> Vec<Arc> {
        let cheaper = goal.cheaper.filter(|_| lemma.relation == goal.relation);
        let values = if reading == Reading::Dense { &[] } else { values };
        descent::arcs(&self.bank, goal, values, cheaper)
    }

    fn descends(&mut self, to: usize, arcs: Vec<Arc>) -> bool {
        let from = *self.open.last().expect("a goal belongs to a lemma");
        self.appeals.push(Appeal { from, to, arcs });
        descent::holds(&self.appeals, &mut self.bank.work)
    }

    /// Proves that the values lie in the ranges of the lemma's variables.
    fn ranges(
        &mut self,
        goal: &Goal,
        lemma: &Conjecture,
        values: &[Term],
        reading: Reading,
    ) -> Option<Vec<Proof>> {
        let mut proofs = Vec::new();
        for (&variable, &value) in lemma.variables.iter().zip(values) {
            let variable = self.bank.as_variable(variable)?;
            match variable.range {
                _ if reading == Reading::Dense => {}
                Range::Total => proofs.push(self.total(goal, variable.of, value)?),
                Range::Defined => self.bank.is_value(value).then_some(())?,
                Range::Any => {}
            }
        }
        Some(proofs)
    }
}
