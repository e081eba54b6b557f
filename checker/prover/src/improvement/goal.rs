//! An obligation about a term, under assumptions about its metavariables.

use critpair_certs::{self as certs, Label, Obligation};
use critpair_engine::{Bank, Classifier, Fact, Pattern, Step, Substitution, Term};
use itertools::Itertools;

use super::language::{Clause, Language};

/// Its metavariables are numbered from 0. The lower the number, the better the claim to a name.
#[derive(Clone, Debug)]
pub struct Goal {
    pub obligation: Obligation,
    pub names: Vec<String>,
    pub facts: Vec<Fact>,
    pub source: Term,
    pub fork: Vec<Step>,
}

/// A goal has a term that is too large to work with, or too large for the time that is left.
#[derive(Clone, Copy, Debug)]
pub struct Oversized;

impl Goal {
    fn terms(&self) -> Vec<Term> {
        [self.source].into_iter().chain(self.fork.iter().map(|step| step.result)).collect()
    }

    fn substitute(&mut self, bank: &mut Bank, sigma: &Substitution) {
        let mut image = |term: Term| bank.substitute(term, sigma);
        self.source = image(self.source);
        self.fork.iter_mut().for_each(|step| step.result = image(step.result));
        self.facts.iter_mut().for_each(|fact| *fact = fact.map(&mut image));
    }

    /// The instance under `sigma`, renumbered, and without the facts that follow from others.
    pub fn instance(
        mut self,
        bank: &mut Bank,
        language: &Language,
        sigma: &Substitution,
    ) -> Result<Self, Oversized> {
        self.substitute(bank, sigma);
        if self.terms().into_iter().any(|term| bank.is_oversized(term)) {
            return Err(Oversized);
        }
        let metas: Vec<u32> = bank.metas(&self.terms()).into_iter().sorted().collect();
        let numbering = bank.renumbering(&metas);
        self.substitute(bank, &numbering);
        self.facts = self.facts.into_iter().unique().collect();
        for index in (0..self.facts.len()).rev() {
            bank.budget.spend(self.facts.len());
            let fact = self.facts.remove(index);
            let mut others = Classifier::new(&language.grammar, &self.facts);
            if !matches!(fact, Fact::Member(class, term) if others.member(bank, class, term)) {
                self.facts.insert(index, fact);
            }
        }
        let names = metas.iter().map(|&meta| self.names[meta as usize].clone());
        self.names = language.namer.distinct(names.collect());
        for fact in &self.facts {
            if let Fact::Evaluates(from, to) = *fact
                && let (Some(from), Some(to)) = (bank.as_meta(from), bank.as_meta(to))
            {
                self.names[to as usize] = format!("{}'", self.names[from as usize]);
            }
        }
        self.names = language.namer.distinct(self.names);
        bank.budget.spend(40 + 20 * self.names.len());
        Ok(self)
    }

    /// One goal for each clause by which the fact with this index can hold.
    pub fn invert(
        &self,
        bank: &mut Bank,
        language: &Language,
        index: usize,
    ) -> Result<Vec<Self>, Oversized> {
        let (fact, productions) = (self.facts[index], &mut Vec::new());
        let clauses: &[Clause] = match fact {
            Fact::Member(class, _) => {
                *productions = language.productions(bank, class);
                productions
            }
            Fact::Evaluates(..) => &language.steps,
        };
        let mut parts = Vec::new();
        for clause in clauses {
            if !may_unify(bank, clause.left, fact.subject()) {
                continue;
            }
            let clause = clause.shifted(bank, self.names.len());
            let mut equations = vec![(fact.subject(), clause.left)];
            let mut part = self.clone();
            part.facts.remove(index);
            if let (Fact::Evaluates(from, to), Some(inner)) = (fact, &clause.step) {
                equations.push((to, inner.result));
                for step in part.fork.iter_mut().filter(|step| step.label == Label::Assumed) {
                    let change = [self.source, step.result].map(|t| bank.at(t, &step.position));
                    if change == [Some(from), Some(to)] {
                        step.label = inner.label;
                        step.position.extend(&inner.position);
                    }
                }
                // The result's old name would otherwise pass to a metavariable of the clause.
                if let Some(result) = bank.as_meta(to) {
                    part.names[result as usize] = language.namer.for_class(None);
                }
            }
            if let Some(sigma) = bank.unify(&equations) {
                part.names.extend(clause.names);
                part.facts.extend(clause.facts);
                parts.push(part.instance(bank, language, &sigma)?);
            }
        }
        Ok(parts)
    }

    /// A class that the metavariable is assumed to be in.
    pub fn class_of(&self, bank: &Bank, meta: u32) -> Option<u32> {
        self.facts.iter().find_map(|fact| match *fact {
            Fact::Member(class, term) if bank.as_meta(term) == Some(meta) => class,
            _ => None,
        })
    }

    /// The source, as a pattern whose instances are worth testing.
    pub fn suspect(&self, bank: &mut Bank) -> Pattern {
        let metas = bank.metas(&[self.source]);
        let classes = metas.iter().map(|&meta| self.class_of(bank, meta)).collect();
        let numbering = bank.renumbering(&metas);
        Pattern { term: bank.substitute(self.source, &numbering), classes }
    }

    pub fn export(&self, bank: &Bank) -> certs::Goal {
        let export = |fact: &Fact| match *fact {
            Fact::Member(class, term) => certs::Fact::Member(class, bank.export(term)),
            Fact::Evaluates(from, to) => certs::Fact::Evaluates(bank.export(from), bank.export(to)),
        };
        certs::Goal {
            obligation: self.obligation,
            names: self.names.clone(),
            assumptions: self.facts.iter().map(export).collect(),
            source: bank.export(self.source),
            fork: Step::export_all(&self.fork, bank),
        }
    }
}

/// A look at the two heads, which saves renaming a clause apart.
pub fn may_unify(bank: &Bank, s: Term, t: Term) -> bool {
    bank.budget.spend(1);
    bank.head(s) == bank.head(t) || bank.as_meta(s).is_some() || bank.as_meta(t).is_some()
}
