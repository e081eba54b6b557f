//! One-step rewriting, anywhere or in evaluation contexts.

use std::rc::Rc;

use critpair_certs::{self as certs, Label};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::{Bank, Classifier, Fact, Grammar, Rule, RuleSet, Term};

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

type Position = SmallVec<[u32; 4]>;

/// A rewrite relation, which remembers the reducts of each term that it has seen.
pub struct Rewriter<'a> {
    /// The rules.
    pub rules: &'a RuleSet,
    /// Decides the rules' and the contexts' class conditions.
    pub classifier: Classifier<'a>,
    scope: Scope,
    fillers: Vec<Term>,
    reducts: FxHashMap<Term, Rc<[Term]>>,
    none: Rc<[Term]>,
}

impl<'a> Rewriter<'a> {
    /// The relation of `rules` within `scope`, under the assumption of `facts`.
    pub fn new(rules: &'a RuleSet, scope: Scope, grammar: &'a Grammar, facts: &'a [Fact]) -> Self {
        let (classifier, reducts) = (Classifier::new(grammar, facts), FxHashMap::default());
        Self { rules, classifier, scope, fillers: Vec::new(), reducts, none: Rc::new([]) }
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
        let mut found: Vec<Term> = self.assumed(term).collect();
        for rule in self.rules.matching(bank, term) {
            found.extend(self.apply(bank, rule, term));
        }
        found
    }

    /// The results of `rule` at the root of `term`.
    pub fn apply(&mut self, bank: &mut Bank, rule: &Rule, term: Term) -> SmallVec<[Term; 2]> {
        let Some(sigma) = bank.matcher(rule.left, term) else { return smallvec![] };
        let metas = 0..rule.metas.len() as u32;
        let instances: SmallVec<[_; 1]> = if metas.clone().all(|x| sigma.get(x).is_some()) {
            smallvec![sigma]
        } else {
            let fill =
                |&filler: &Term| metas.clone().map(|x| sigma.get(x).unwrap_or(filler)).collect();
            self.fillers.iter().map(fill).collect()
        };
        let mut results = smallvec![];
        for sigma in instances {
            if self.classifier.respects(bank, rule.classes(), &sigma) {
                results.push(bank.substitute(rule.right, &sigma));
            }
        }
        results
    }

    fn assumed(&self, term: Term) -> impl Iterator<Item = Term> + use<'a> {
        let facts = if self.scope == Scope::Evaluation { self.classifier.facts } else { &[] };
        facts.iter().filter_map(move |fact| match *fact {
            Fact::Evaluates(from, to) if from == term => Some(to),
            _ => None,
        })
    }

    /// The outermost proper subterms in which steps may happen, with their positions.
    fn active(&mut self, bank: &Bank, term: Term) -> SmallVec<[(Position, Term); 3]> {
        if self.scope == Scope::Anywhere {
            return (0..).zip(bank.arguments(term)).map(|(i, &t)| (smallvec![i], t)).collect();
        }
        let mut found: SmallVec<[(Position, Term); 3]> = smallvec![];
        for frame in &self.classifier.grammar.frames {
            let sigma = self.classifier.fit(bank, &frame.pattern, term);
            let below = sigma.and_then(|sigma| sigma.get(frame.hole));
            found.extend(below.map(|below| (Position::from_slice(&frame.position), below)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// A step from `from` to `to`, if there is one. Here a metavariable that is only on a rule's
    /// right stands for any term.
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
    pub fn root_step(&mut self, bank: &Bank, from: Term, to: Term) -> Option<Label> {
        if self.assumed(from).any(|result| result == to) {
            return Some(Label::Assumed);
        }
        let instance = |rule: &&Rule| {
            bank.matcher(rule.left, from).is_some_and(|mut sigma| {
                bank.extend_match(rule.right, to, &mut sigma)
                    && self.classifier.respects(bank, rule.classes(), &sigma)
            })
        };
        self.rules.matching(bank, from).find(instance).map(|rule| rule.label)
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
