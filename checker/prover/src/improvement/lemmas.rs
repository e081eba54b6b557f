//! Best-first search for lemmas that close a draft. Every lemma is tested before it is tried, and
//! then has to pass the same obligations as the claimed rule.

use std::collections::BTreeMap;
use std::rc::Rc;

use critpair_certs::Label;
use critpair_engine::{Bank, Rule, RuleSet};
use critpair_tester::{Effort, Tester};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::{self, Candidate, Content};
use super::draft::Draft;
use super::foundation::Foundation;
use super::goal::Goal;

const TESTS: Effort = Effort { work: 40_000, steps: 24, size: 6 };
const MAX_LEMMAS: usize = 24;
/// The most rules of the file that are tried as lemmas.
const MAX_GIVEN: usize = 200;

pub struct LemmaSearch<'a> {
    foundation: &'a Foundation<'a>,
    claimed: u32,
    /// Each lemma that has been tested, with its label, unless it failed.
    tested: FxHashMap<Content, Option<Rule>>,
}

impl<'a> LemmaSearch<'a> {
    pub fn new(foundation: &'a Foundation<'a>, claimed: u32) -> Self {
        Self { foundation, claimed, tested: FxHashMap::default() }
    }

    /// `lemma` with a label of its own, unless a test shows it to be false.
    pub fn test(&mut self, bank: &mut Bank, tester: &mut Tester, lemma: &Rule) -> Option<Rule> {
        let label = Label::Lemma(self.tested.len() as u32);
        let test = || (!tester.fails(bank, lemma, TESTS)).then(|| Rule { label, ..lemma.clone() });
        self.tested.entry(candidates::content(lemma)).or_insert_with(test).clone()
    }

    /// A closed draft that extends `start`.
    #[tracing::instrument(name = "lemmas", skip_all, fields(work))]
    pub fn close(
        &mut self,
        bank: &mut Bank,
        tester: &mut Tester,
        start: &Draft<'a>,
        splits: usize,
        work: u64,
    ) -> Option<Draft<'a>> {
        if start.is_hopeless() || start.open().next().is_none() {
            return None;
        }
        let given = self.given(bank, tester);
        let end = bank.budget.work() + work;
        // Keyed by cost, then by age.
        let mut queue: BTreeMap<(usize, usize), (Rc<Draft>, Candidate)> = BTreeMap::new();
        let (mut ages, mut seen) = (0.., FxHashSet::default());
        let mut draft = Rc::new(start.clone());
        loop {
            let Some(goal) = draft.open().next() else { return Some(Rc::unwrap_or_clone(draft)) };
            let cost = 3 * draft.open().count() + 2 * draft.rules.len();
            for (rank, candidate) in self.candidates(bank, &draft, goal, &given, splits) {
                queue.insert((cost + rank / 2, ages.next()?), (Rc::clone(&draft), candidate));
            }
            draft = loop {
                let (_, (parent, lemmas)) = queue.pop_first().filter(|_| !bank.past(end))?;
                let tested = lemmas.iter().map(|lemma| self.test(bank, tester, lemma));
                let Some(mut added) = tested.collect::<Option<Vec<Rule>>>() else { continue };
                added.retain(|lemma| !parent.rules.contains(lemma));
                added = added.into_iter().unique_by(|lemma| lemma.label).collect();
                let labels = parent.rules.iter().chain(&added).map(|rule| rule.label);
                let labels: Vec<Label> = labels.sorted().collect();
                if !added.is_empty() && labels.len() <= 1 + MAX_LEMMAS && seen.insert(labels) {
                    let child = parent.with(bank, added, splits);
                    if !child.is_hopeless() {
                        break Rc::new(child);
                    }
                }
            };
        }
    }

    /// The file's other refinement rules and its evaluation rules, as far as they pass the tests.
    fn given(&mut self, bank: &mut Bank, tester: &mut Tester) -> Vec<Rule> {
        let (problem, claimed) = (self.foundation.language.problem, self.claimed);
        let others = (0..).zip(&problem.refinement).filter(|&(index, _)| index != claimed);
        let rules = others.map(|(_, rule)| rule).chain(&problem.evaluation).take(MAX_GIVEN);
        let tested = |rule| {
            let rule = Rule::import(bank, problem, rule, Label::Lemma(0));
            self.test(bank, tester, &rule)
        };
        rules.filter_map(tested).unique_by(|rule| rule.label).collect()
    }

    /// What might close `goal`, each with its rank among its kind.
    fn candidates(
        &self,
        bank: &mut Bank,
        draft: &Draft,
        goal: &Goal,
        given: &[Rule],
        splits: usize,
    ) -> Vec<(usize, Candidate)> {
        let mut found = Vec::new();
        let extra: Vec<&Rule> = given.iter().filter(|rule| !draft.rules.contains(rule)).collect();
        // One given rule may be true but unprovable, so each that is used is also left out once.
        let mut omitted: Vec<Option<Label>> = vec![None];
        while let Some(omit) = omitted.pop() {
            let allowed = extra.iter().copied().filter(|rule| Some(rule.label) != omit);
            let rules = RuleSet::new(bank, draft.rules.iter().chain(allowed).cloned().collect());
            let tree = self.foundation.solver(&rules, splits).solve(bank, goal.clone());
            let used = extra.iter().filter(|rule| tree.labels().contains(&rule.label));
            let used: Candidate = used.copied().cloned().collect();
            if tree.is_closed() {
                omitted.extend(used.iter().filter(|_| omit.is_none()).map(|r| Some(r.label)));
                found.push((found.len(), used));
            }
        }
        let rules = RuleSet::new(bank, draft.rules.clone());
        let solver = self.foundation.solver(&rules, 0);
        found.extend(candidates::for_goal(bank, &solver, goal).into_iter().enumerate());
        let parts = candidates::by_class(bank, solver.language, goal);
        let mut parts = parts.into_iter().map(|part| solver.solve(bank, part));
        if let Some(open) = parts.find_map(|tree| tree.open().next().cloned()) {
            found.extend((8..).zip(candidates::for_goal(bank, &solver, &open)));
        }
        found
    }
}
