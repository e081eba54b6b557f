//! A set of rules with a case analysis for each of their goals: a proof, once nothing is open.

use std::rc::Rc;

use critpair_certs::{self as certs, Case, Coherence, Label, Obligation, Proof};
use critpair_engine::{Bank, Rule, RuleSet};
use rustc_hash::FxHashSet;

use super::foundation::Foundation;
use super::goal::Goal;
use super::obligations;
use super::tree::Tree;

#[derive(Clone)]
pub struct Draft<'a> {
    pub foundation: &'a Foundation<'a>,
    /// The claimed rule, then the lemmas.
    pub rules: Vec<Rule>,
    /// The case analyses, each with the rule that it arises from.
    trees: Vec<(Label, Rc<Tree>)>,
    /// Whether some goal was too large to be stated.
    pub oversized: bool,
    /// An evaluation rule that may substitute a term from outside this class, which a rule asks for.
    pub substitution: Option<(usize, u32)>,
}

impl<'a> Draft<'a> {
    pub fn new(foundation: &'a Foundation<'a>) -> Self {
        Self {
            foundation,
            rules: Vec::new(),
            trees: Vec::new(),
            oversized: false,
            substitution: None,
        }
    }

    /// The draft with more rules, after an attempt at their goals and another at the open ones.
    #[tracing::instrument(name = "attempt", level = "debug", skip_all)]
    pub fn with(&self, bank: &mut Bank, added: Vec<Rule>, splits: usize) -> Self {
        let rules = RuleSet::new(bank, [&self.rules[..], &added].concat());
        let solver = self.foundation.solver(&rules, splits);
        let retried = self.trees.iter().map(|(origin, tree)| (*origin, solver.retry(bank, tree)));
        let mut draft = Self { trees: retried.collect(), rules: rules.rules().to_vec(), ..*self };
        for rule in &added {
            let goals = obligations::of_rule(bank, solver.language, rule);
            draft.oversized |= goals.is_err();
            let substitution = || obligations::unsafe_substitution(bank, solver.language, rule);
            draft.substitution = draft.substitution.or_else(substitution);
            let goals = goals.into_iter().flatten();
            draft.trees.extend(goals.map(|goal| (rule.label, solver.solve(bank, goal))));
        }
        draft
    }

    pub fn open(&self) -> impl Iterator<Item = &Goal> {
        self.trees.iter().flat_map(|(_, tree)| tree.open())
    }

    /// Whether something is open that no lemma can close.
    pub fn is_hopeless(&self) -> bool {
        self.oversized
            || self.substitution.is_some()
            || self.foundation.required.is_err()
            || self.open().any(|goal| goal.obligation != Obligation::Coherent)
    }

    /// The claimed rule, and the lemmas that its joins need, directly or not.
    fn needed(&self) -> Vec<&Rule> {
        let mut needed = vec![&self.rules[0]];
        let mut next = 0;
        while let Some(rule) = needed.get(next) {
            let used: Vec<Label> = self.trees_of(rule).flat_map(Tree::labels).collect();
            for rule in self.rules.iter().filter(|rule| used.contains(&rule.label)) {
                if !needed.contains(&rule) {
                    needed.push(rule);
                }
            }
            next += 1;
        }
        needed
    }

    fn trees_of<'b>(&'b self, rule: &'b Rule) -> impl Iterator<Item = &'b Tree> {
        let own = self.trees.iter().filter(|(origin, _)| *origin == rule.label);
        own.map(|(_, tree)| tree.as_ref())
    }

    /// The cases of the claimed rule that are closed.
    pub fn closed_cases(&self, bank: &Bank) -> Vec<Case> {
        let mut cases = Vec::new();
        for tree in self.trees_of(&self.rules[0]) {
            tree.export(bank, &|label| label, &mut cases);
        }
        cases
    }

    pub fn proof(&self, bank: &Bank) -> Option<Proof> {
        let (foundation, needed) = (self.foundation, self.needed());
        let mut trees: Vec<&Tree> = needed.iter().flat_map(|rule| self.trees_of(rule)).collect();
        if self.oversized
            || self.substitution.is_some()
            || !trees.iter().all(|tree| tree.is_closed())
        {
            return None;
        }
        let runs_ahead = trees.iter().flat_map(|tree| tree.labels()).any(Label::is_evaluation);
        trees.extend(foundation.required.as_ref().ok()?.iter().map(Rc::as_ref));
        if runs_ahead {
            trees.extend(foundation.random_descent.as_ref().ok()?.iter().map(Rc::as_ref));
        }
        let mut laws: Vec<usize> = trees.iter().flat_map(|tree| tree.laws()).collect();
        laws.extend(runs_ahead.then_some(foundation.language.values as usize));

        let lemmas = &needed[1..];
        let relabel = |label: Label| {
            let place = lemmas.iter().position(|lemma| lemma.label == label);
            place.map_or(label, |place| Label::Lemma(place as u32))
        };
        let cases = foundation.cases(bank, &trees, laws, &relabel)?;
        Some(Proof::Coherence(Coherence {
            lemmas: self.named(bank, lemmas),
            inclusions: foundation.language.grammar.inclusions.clone(),
            cases,
        }))
    }

    /// The `lemmas` for a certificate. Those without a name, or with a taken one, are numbered.
    pub fn named(&self, bank: &Bank, lemmas: &[&Rule]) -> Vec<certs::Rule> {
        let problem = self.foundation.language.problem;
        let users = problem.evaluation.iter().chain(&problem.refinement);
        let users: FxHashSet<&str> = users.map(|rule| rule.name.as_str()).collect();
        let numbered = (1..).map(|number: usize| format!("lemma{number}"));
        let mut numbered = numbered.filter(|name| !users.contains(name.as_str()));
        let mut given = FxHashSet::from_iter([String::new(), self.rules[0].name.clone()]);
        let export = |lemma: &&Rule| {
            let mut lemma = lemma.export(bank);
            if !given.insert(lemma.name.clone()) {
                lemma.name = numbered.next().unwrap_or_default();
            }
            lemma
        };
        lemmas.iter().map(export).collect()
    }
}
