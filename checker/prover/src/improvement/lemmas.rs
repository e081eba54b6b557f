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
    /// Each lemma that has come up, with a label of its own and the first name that it had.
    known: FxHashMap<Content, Rule>,
    /// Whether it passed, for each that has been tested.
    passed: FxHashMap<Label, bool>,
}

impl<'a> LemmaSearch<'a> {
    pub fn new(foundation: &'a Foundation<'a>, claimed: u32) -> Self {
        Self { foundation, claimed, known: FxHashMap::default(), passed: FxHashMap::default() }
    }

    fn labelled(&mut self, lemma: &Rule) -> Rule {
        let label = Label::Lemma(self.known.len() as u32);
        let entry = self.known.entry(candidates::content(lemma));
        entry.or_insert_with(|| Rule { label, ..lemma.clone() }).clone()
    }

    /// `lemma` with its label, unless a test shows it to be false.
    pub fn test(&mut self, bank: &mut Bank, tester: &mut Tester, lemma: &Rule) -> Option<Rule> {
        let lemma = self.labelled(lemma);
        let test = || !tester.fails(bank, &lemma, TESTS);
        self.passed.entry(lemma.label).or_insert_with(test).then_some(lemma)
    }

    /// A closed draft that extends `start`.
    #[tracing::instrument(name = "lemmas", skip_all)]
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
        let given = self.given(bank);
        let end = bank.budget.work() + work;
        // Keyed by cost, then by age.
        let mut queue: BTreeMap<(usize, usize), (Rc<Draft>, Candidate)> = BTreeMap::new();
        let (mut ages, mut seen) = (0.., FxHashSet::default());
        let mut draft = Rc::new(start.clone());
        loop {
            let Some(goal) = draft.open().next() else { return Some(Rc::unwrap_or_clone(draft)) };
            let cost = 3 * draft.open().count() + 2 * draft.rules.len();
            let chosen = self.among_given(bank, tester, &draft, goal, &given, splits);
            for (rank, candidate) in (0..).zip(chosen).chain(invented(bank, &draft, goal)) {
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

    /// The file's other refinement rules and its evaluation rules, then the same without classes.
    fn given(&mut self, bank: &mut Bank) -> Vec<Rule> {
        let (problem, claimed) = (self.foundation.language.problem, self.claimed);
        let others = (0..).zip(&problem.refinement).filter(|&(index, _)| index != claimed);
        let rules = others.map(|(_, rule)| rule).chain(&problem.evaluation).take(MAX_GIVEN);
        let rules = rules.map(|rule| Rule::import(bank, problem, rule, Label::Lemma(0)));
        let rules: Vec<Rule> = rules.collect();
        let general =
            rules.iter().map(|r| candidates::unrestricted(bank, self.foundation.language, r));
        let all: Vec<Rule> = rules.iter().cloned().chain(general).collect();
        all.iter().map(|rule| self.labelled(rule)).unique_by(|rule| rule.label).collect()
    }

    /// Sets of `given` rules that close `goal` and pass the tests.
    fn among_given(
        &mut self,
        bank: &mut Bank,
        tester: &mut Tester,
        draft: &Draft,
        goal: &Goal,
        given: &[Rule],
        splits: usize,
    ) -> Vec<Candidate> {
        let mut found = Vec::new();
        // A rule may be true but unprovable, so each that the first join uses is left out once.
        let mut omissions: Vec<Option<Label>> = vec![None];
        while let Some(omitted) = omissions.pop() {
            let usable = |rule: &&Rule| {
                let failed = self.passed.get(&rule.label) == Some(&false);
                !failed && Some(rule.label) != omitted && !draft.rules.contains(rule)
            };
            let mut extra: Candidate = given.iter().filter(usable).cloned().collect();
            let rules = RuleSet::new(bank, [&draft.rules[..], &extra].concat());
            let tree = self.foundation.solver(&rules, splits).solve(bank, goal.clone());
            extra.retain(|rule| tree.labels().contains(&rule.label));
            if !tree.is_closed() {
                continue;
            } else if extra.iter().any(|rule| self.test(bank, tester, rule).is_none()) {
                omissions.push(omitted);
                continue;
            } else if omitted.is_none() {
                omissions.extend(extra.iter().map(|rule| Some(rule.label)));
            }
            found.push(extra);
        }
        found
    }
}

/// New lemmas for `goal` or for one of its cases, each with its rank.
fn invented(bank: &mut Bank, draft: &Draft, goal: &Goal) -> Vec<(usize, Candidate)> {
    let rules = RuleSet::new(bank, draft.rules.clone());
    let solver = draft.foundation.solver(&rules, 0);
    let mut found: Vec<_> = (0..).zip(candidates::for_goal(bank, &solver, goal)).collect();
    let parts = candidates::by_class(bank, solver.language, goal);
    let mut parts = parts.into_iter().map(|part| solver.solve(bank, part));
    if let Some(open) = parts.find_map(|tree| tree.open().next().cloned()) {
        found.extend((8..).zip(candidates::for_goal(bank, &solver, &open)));
    }
    found
}
