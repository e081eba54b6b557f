//! An obligation about a term, under assumptions about its metavariables.

use critpair_certs::{self as certs, Obligation, Sort};
use critpair_engine::{Bank, Classifier, Fact, Head, Pattern, Step, Substitution, Term};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::language::Language;

/// Its metavariables are numbered from 0. The lower the number, the better the claim to a name.
#[derive(Clone, Debug)]
pub struct Goal {
    pub obligation: Obligation,
    pub names: Vec<String>,
    pub facts: Vec<Fact>,
    /// Whether it is assumed that no metavariable has a free variable.
    pub closed: bool,
    pub source: Term,
    pub fork: Vec<Step>,
    pub subjects: Vec<Term>,
}

/// A goal has a term that is too large to work with, or too large for the time that is left.
#[derive(Clone, Copy, Debug)]
pub struct Oversized;

impl Goal {
    /// A goal about open terms, with no step and no subject.
    pub fn new(obligation: Obligation, names: Vec<String>, facts: Vec<Fact>, source: Term) -> Self {
        Self { obligation, names, facts, closed: false, source, fork: vec![], subjects: vec![] }
    }

    pub fn terms(&self) -> Vec<Term> {
        let results = self.fork.iter().map(|step| step.result);
        [self.source].into_iter().chain(results).chain(self.subjects.iter().copied()).collect()
    }

    fn map_terms(&mut self, mut image: impl FnMut(Term) -> Term) {
        self.source = image(self.source);
        self.fork.iter_mut().for_each(|step| step.result = image(step.result));
        self.subjects.iter_mut().for_each(|subject| *subject = image(*subject));
    }

    pub fn map(&mut self, mut image: impl FnMut(Term) -> Term) {
        self.map_terms(&mut image);
        self.facts.iter_mut().for_each(|fact| *fact = fact.map(&mut image));
    }

    /// The instance under `sigma`, renumbered, and without the facts that follow from others. It is
    /// `None` if a step or a context would need a variable that its term lacks.
    pub fn instance(
        mut self,
        bank: &mut Bank,
        language: &Language,
        sigma: &Substitution,
    ) -> Result<Option<Self>, Oversized> {
        self.map(|term| bank.substitute(term, sigma));
        if bank.exhausted() || self.terms().into_iter().any(|term| bank.is_oversized(term)) {
            return Err(Oversized);
        }
        while let Some(equation) = self.surplus(bank) {
            let Some(pruning) = bank.unify(&[equation]) else { return Ok(None) };
            self.map(|term| bank.substitute(term, &pruning));
            if bank.exhausted() {
                return Err(Oversized);
            }
        }
        self.tidy_facts(bank, language);
        let facts = self.facts.clone();
        let classifier = Classifier::new(&language.grammar, &facts);
        self.map_terms(|term| classifier.fold(bank, term));

        let all = [self.terms(), facts.iter().flat_map(|fact| fact.terms()).collect()].concat();
        let metas: Vec<u32> = bank.metas(&all).into_iter().sorted().collect();
        let numbering = Bank::numbering(&metas);
        self.map(|term| bank.renumber(term, &numbering));
        self.names = metas.iter().map(|&meta| self.names[meta as usize].clone()).collect();
        self.choose_names(bank, language);
        bank.budget.spend(40 + 20 * self.names.len());
        Ok(Some(self))
    }

    /// An equation that confines a fact's result, context or filler to the variables of its subject.
    fn surplus(&self, bank: &mut Bank) -> Option<(Term, Term)> {
        self.facts.iter().find_map(|fact| {
            let allowed = bank.loose_variables(fact.subject());
            let mut terms = fact.terms().into_iter();
            let term =
                terms.find(|&t| bank.loose_variables(t).iter().any(|x| !allowed.contains(x)))?;
            let heads = allowed.into_iter().map(Head::Bound).chain([Head::Hole]);
            let parameters: Vec<Term> = heads.map(|head| bank.build(head, &[])).collect();
            Some((bank.build(Head::Meta(self.names.len() as u32), &parameters), term))
        })
    }

    /// Drops the facts that follow from others or concern nothing in the goal. Puts the rest in an
    /// order in which the terms and the earlier facts determine each one's subject.
    fn tidy_facts(&mut self, bank: &mut Bank, language: &Language) {
        let mut facts: Vec<Fact> = self.facts.drain(..).unique().collect();
        for index in (0..facts.len()).rev() {
            bank.budget.spend(facts.len());
            let fact = facts.remove(index);
            let mut others = Classifier::new(&language.grammar, &facts);
            match fact {
                Fact::Member(class, term) if others.member(bank, class, term) => {}
                Fact::Variable(term) if others.is_variable(bank, term) => {}
                _ => facts.insert(index, fact),
            }
        }
        // A metavariable of a filler may also occur on the right, where it determines nothing.
        let mut known = self.terms();
        if facts.iter().any(|fact| matches!(fact, Fact::Fills(..))) {
            let parts = known.iter().flat_map(|&term| bank.rigid_positions(term)).map(|p| p.1);
            known = parts.filter(|&t| bank.as_meta(t).is_some() && bank.is_pattern(t)).collect();
        }
        let mut known: FxHashSet<u32> = bank.metas(&known).into_iter().collect();
        while let Some(next) = facts
            .iter()
            .position(|fact| bank.metas(&[fact.subject()]).iter().all(|x| known.contains(x)))
        {
            known.extend(bank.metas(&facts[next].terms()));
            self.facts.push(facts.remove(next));
        }
    }

    fn choose_names(&mut self, bank: &Bank, language: &Language) {
        let mut names = language.namer.distinct(std::mem::take(&mut self.names));
        for fact in &self.facts {
            if let Fact::Evaluates(from, to) = *fact
                && let (Some(from), Some(to)) = (bank.as_meta(from), bank.as_meta(to))
            {
                names[to as usize] = format!("{}'", names[from as usize]);
            }
        }
        self.names = language.namer.distinct(names);
    }

    /// A sort that the metavariable is assumed to have.
    pub fn sort_of(&self, bank: &Bank, meta: u32) -> Sort {
        let sort = |fact: &Fact| match *fact {
            Fact::Member(Some(class), t) if bank.as_meta(t) == Some(meta) => {
                Some(Sort::Class(class))
            }
            Fact::Fills(grammar, _, context, _) if bank.as_meta(context) == Some(meta) => {
                Some(Sort::Contexts(grammar))
            }
            _ => None,
        };
        self.facts.iter().find_map(sort).unwrap_or(Sort::Terms)
    }

    /// `term` with a filled context for each metavariable that is assumed to be one.
    pub fn unfold(&self, bank: &mut Bank, mut term: Term) -> Term {
        for &fact in &self.facts {
            if let Fact::Fills(_, whole, context, filler) = fact {
                let ((_, parameters), filled) = (bank.open(whole), bank.plug(context, filler));
                let body = bank.as_meta(whole).zip(bank.abstraction(filled, &parameters, u32::MAX));
                term = bank.map(term, &mut |_, meta| body.filter(|b| b.0 == meta).map(|b| b.1));
            }
        }
        term
    }

    /// The source, as a pattern whose instances are worth testing.
    pub fn suspect(&self, bank: &mut Bank) -> Option<Pattern> {
        let source = Some(self.unfold(bank, self.source)).filter(|&term| !bank.is_binder(term))?;
        let metas = bank.metas(&[source]);
        let sorts: Vec<Sort> = metas.iter().map(|&meta| self.sort_of(bank, meta)).collect();
        let written = bank.renumber(source, Bank::numbering(&metas));
        Some(Pattern::new(bank, written, &[], &sorts))
    }

    pub fn export(&self, bank: &Bank) -> certs::Goal {
        let facts = self.facts.iter().map(|fact| fact.export(bank));
        certs::Goal {
            obligation: self.obligation,
            names: self.names.clone(),
            assumptions: facts.chain(self.closed.then_some(certs::Fact::Closed)).collect(),
            source: bank.export(self.source),
            fork: Step::export_all(&self.fork, bank),
            subjects: self.subjects.iter().map(|&subject| bank.export(subject)).collect(),
        }
    }
}
