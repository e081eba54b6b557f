//! One-step rewriting, anywhere or in evaluation contexts.

use std::rc::Rc;

use critpair_certs::{self as certs, Label};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::classifier::Layers;
use crate::{Bank, Classifier, Fact, Grammar, Rule, RuleSet, Substitution, Term};

/// Where rules apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// At every position.
    Anywhere,
    /// In evaluation contexts, where assumed steps apply too.
    Evaluation,
}

/// A step, from a term that the context supplies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The rule.
    pub label: Label,
    /// Where the redex lies.
    pub position: Vec<u32>,
    /// The whole term after the step.
    pub result: Term,
}

impl Step {
    /// Writes the step out for a certificate.
    pub fn export(&self, bank: &Bank) -> certs::Step {
        let Self { label, position, result } = self;
        certs::Step { label: *label, position: position.clone(), result: bank.export(*result) }
    }

    /// Writes a sequence of steps out for a certificate.
    pub fn export_all(steps: &[Self], bank: &Bank) -> Vec<certs::Step> {
        steps.iter().map(|step| step.export(bank)).collect()
    }
}

/// A rewrite relation, which remembers the reducts of each term that it has seen.
pub struct Rewriter<'a> {
    /// The rules.
    pub rules: &'a RuleSet,
    /// Decides the rules' and the contexts' class conditions.
    pub classifier: Classifier<'a>,
    /// Whether no metavariable stands for a term with a free variable.
    pub closed: bool,
    scope: Scope,
    fillers: Vec<Term>,
    reducts: FxHashMap<Term, Rc<[Term]>>,
    none: Rc<[Term]>,
}

impl<'a> Rewriter<'a> {
    /// The relation of `rules` within `scope`, under the assumption of `facts`.
    pub fn new(rules: &'a RuleSet, scope: Scope, grammar: &'a Grammar, facts: &'a [Fact]) -> Self {
        let (classifier, reducts) = (Classifier::new(grammar, facts), FxHashMap::default());
        let closed = !grammar.has_variables;
        Self { rules, classifier, closed, scope, fillers: Vec::new(), reducts, none: Rc::new([]) }
    }

    /// Tries these terms for a metavariable that is only on a rule's right. Without any, such a
    /// rule yields no reduct.
    pub fn with_fillers(self, fillers: Vec<Term>) -> Self {
        Self { fillers, ..self }
    }

    /// The distinct results of one step, outermost and leftmost first. They may be oversized.
    pub fn reducts(&mut self, bank: &mut Bank, term: Term) -> Rc<[Term]> {
        bank.budget.spend(2);
        if let Some(known) = self.reducts.get(&term) {
            return Rc::clone(known);
        }
        let mut found = self.contract(bank, term);
        for (position, below) in self.active(bank, term) {
            for &reduct in self.reducts(bank, below).iter() {
                if bank.exhausted() {
                    break;
                }
                found.push(bank.replace(term, &position, reduct));
            }
        }
        if found.len() > 1 {
            let mut seen = FxHashSet::default();
            found.retain(|&reduct| seen.insert(reduct));
        }
        let found = if found.is_empty() { Rc::clone(&self.none) } else { found.into() };
        self.reducts.insert(term, Rc::clone(&found));
        found
    }

    /// The results of a step at the root.
    fn contract(&mut self, bank: &mut Bank, term: Term) -> Vec<Term> {
        let mut found = self.assumed(bank, term);
        for rule in self.rules.matching(bank, term) {
            found.extend(self.apply(bank, rule, term));
        }
        found
    }

    /// The results of `rule` at the root of `term`.
    pub fn apply(&mut self, bank: &mut Bank, rule: &Rule, term: Term) -> SmallVec<[Term; 2]> {
        let (mut results, metas) = (smallvec![], 0..rule.metas.len() as u32);
        for sigma in self.classifier.matches(bank, &rule.redex, term) {
            if is_whole(rule, &sigma) {
                results.push(self.result(bank, rule, &sigma));
                continue;
            }
            for &filler in &self.fillers {
                let sigma = metas.clone().map(|x| sigma.get(x).unwrap_or(filler)).collect();
                if self.classifier.respects(bank, &rule.redex, &sigma) {
                    results.push(self.result(bank, rule, &sigma));
                }
            }
        }
        results
    }

    fn result(&self, bank: &mut Bank, rule: &Rule, sigma: &Substitution) -> Term {
        let result = bank.substitute(rule.right, sigma);
        self.classifier.fold(bank, result)
    }

    fn assumed(&mut self, bank: &mut Bank, term: Term) -> Vec<Term> {
        match self.scope {
            Scope::Evaluation => self.classifier.assumed_reducts(bank, term),
            Scope::Anywhere => Vec::new(),
        }
    }

    /// The outermost proper subterms in which steps may happen, with their positions.
    fn active(&mut self, bank: &mut Bank, term: Term) -> Layers {
        match self.scope {
            Scope::Evaluation => self.classifier.layers(bank, 0, term),
            Scope::Anywhere => {
                (0..).zip(bank.arguments(term)).map(|(i, &t)| (smallvec![i], t)).collect()
            }
        }
    }

    /// A step from `from` to `to`, if there is one. Here a metavariable that is only on a rule's
    /// right stands for any closed term.
    pub fn step(&mut self, bank: &mut Bank, from: Term, to: Term) -> Option<Step> {
        let (label, mut position) = self.locate(bank, from, to, &mut FxHashSet::default())?;
        position.reverse();
        Some(Step { label, position, result: to })
    }

    /// The label of a step from `from` to `to`, and its position backwards.
    fn locate(
        &mut self,
        bank: &mut Bank,
        from: Term,
        to: Term,
        tried: &mut FxHashSet<(Term, Term)>,
    ) -> Option<(Label, Vec<u32>)> {
        if let Some(label) = self.root_step(bank, from, to) {
            return Some((label, Vec::new()));
        }
        for (position, below) in self.active(bank, from) {
            let Some(target) = bank.at(to, &position) else { continue };
            if bank.replace(from, &position, target) == to
                && tried.insert((below, target))
                && let Some((label, mut path)) = self.locate(bank, below, target, tried)
            {
                path.extend(position.iter().rev());
                return Some((label, path));
            }
        }
        None
    }

    /// The label of a step from `from` to `to` at the root, if there is one.
    pub fn root_step(&mut self, bank: &mut Bank, from: Term, to: Term) -> Option<Label> {
        if self.assumed(bank, from).contains(&to) {
            return Some(Label::Assumed);
        }
        let mut rules = self.rules.matching(bank, from);
        let leads_there = |rule: &&Rule| {
            self.classifier.matches(bank, &rule.redex, from).into_iter().any(|mut sigma| {
                (is_whole(rule, &sigma)
                    || self.choose_fresh(bank, [rule.right, to], 0, &mut sigma)
                        && is_whole(rule, &sigma))
                    && self.classifier.respects(bank, &rule.redex, &sigma)
                    && self.result(bank, rule, &sigma) == to
            })
        };
        rules.find(leads_there).map(|rule| rule.label)
    }

    /// Gives each metavariable of `pattern` that has no body yet the part of `term` in its place.
    /// Returns whether the two fit as far as that, and all those parts are closed.
    fn choose_fresh(
        &self,
        bank: &mut Bank,
        [pattern, term]: [Term; 2],
        depth: u32,
        sigma: &mut Substitution,
    ) -> bool {
        let ((head, patterns), (other, parts)) = (bank.open(pattern), bank.open(term));
        match bank.as_meta(pattern) {
            Some(meta) if sigma.get(meta).is_some() => true,
            Some(meta) => {
                (self.closed || bank.is_ground(term))
                    && bank.is_pattern(pattern)
                    && bank.extend_match(pattern, term, depth, sigma)
                    && sigma
                        .get(meta)
                        .is_some_and(|body| bank.scope(body) as usize <= patterns.len())
            }
            None => {
                let mut pairs = patterns.into_iter().zip(parts);
                head == other
                    && pairs.all(|(p, t)| self.choose_fresh(bank, [p, t], head.under(depth), sigma))
            }
        }
    }

    /// The steps between successive `terms`, if each is one step from the last.
    pub fn steps(&mut self, bank: &mut Bank, terms: &[Term]) -> Option<Vec<Step>> {
        terms.windows(2).map(|pair| self.step(bank, pair[0], pair[1])).collect()
    }

    /// The terms of the run that always takes the first step, for at most `limit` steps. It stops
    /// before an oversized term and before it repeats one.
    pub fn first_run(&mut self, bank: &mut Bank, start: Term, limit: usize) -> Vec<Term> {
        let (mut run, mut seen, mut term) = (vec![start], FxHashSet::from_iter([start]), start);
        while run.len() <= limit && !bank.exhausted() {
            match self.reducts(bank, term).first() {
                Some(&next) if !bank.is_oversized(next) && seen.insert(next) => term = next,
                _ => break,
            }
            run.push(term);
        }
        run
    }
}

/// Whether `sigma` gives each of the rule's metavariables a body.
fn is_whole(rule: &Rule, sigma: &Substitution) -> bool {
    (0..rule.metas.len() as u32).all(|x| sigma.get(x).is_some())
}
