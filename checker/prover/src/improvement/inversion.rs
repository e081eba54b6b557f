//! Splitting a goal by the clauses that can derive one of its assumptions.

use std::borrow::Cow;

use critpair_certs::{Label, Sort};
use critpair_engine::{Bank, Fact, Term};

use super::goal::{Goal, Oversized};
use super::language::{Clause, Language};

impl Goal {
    /// One goal for each clause by which the fact with this index can hold.
    pub fn invert(
        &self,
        bank: &mut Bank,
        language: &Language,
        index: usize,
    ) -> Result<Vec<Self>, Oversized> {
        let (fact, mut parts) = (self.facts[index], Vec::new());
        let scope = fact.scope(bank);
        let (clauses, binders): (Cow<[Clause]>, u32) = match fact {
            Fact::Member(class, _) => (language.productions(bank, class).into(), scope),
            Fact::Evaluates(..) => (language.steps[..].into(), scope),
            Fact::Fills(grammar, ..) => (language.fillings(bank, grammar).into(), scope),
            Fact::Variable(term) => (self.variables(bank, language, term).into(), 0),
        };
        for clause in clauses.iter() {
            if !may_unify(bank, clause.left, fact.subject()) {
                continue;
            }
            let clause = clause.lifted(bank, self.names.len(), binders);
            let mut part = self.clone();
            part.facts.remove(index);
            if let (Fact::Evaluates(from, to), Some(inner)) = (fact, &clause.step) {
                for step in part.fork.iter_mut().filter(|step| step.label == Label::Assumed) {
                    let change = [self.source, step.result].map(|t| bank.at(t, &step.position));
                    if change == [Some(from), Some(to)] {
                        step.label = inner.label;
                        step.position.extend(&inner.position);
                    }
                }
                // The result's old name would otherwise pass to a metavariable of the clause.
                if let Some(result) = bank.as_meta(to) {
                    part.names[result as usize] = language.namer.for_sort(Sort::Terms);
                }
            }
            let objects = clause
                .step
                .iter()
                .map(|step| step.result)
                .chain(clause.filling.into_iter().flatten());
            let conclusion: Vec<Term> = [clause.left].into_iter().chain(objects).collect();
            // The last equation is solved first, and the subject determines the rest.
            let equations: Vec<(Term, Term)> =
                fact.terms().into_iter().zip(conclusion).rev().collect();
            if let Some(sigma) = bank.unify(&equations) {
                part.names.extend(clause.names);
                part.facts.extend(clause.facts);
                parts.extend(part.instance(bank, language, &sigma)?);
            }
        }
        Ok(parts)
    }

    /// The variables that `term` can be: its own loose ones, or one that is free in its metavariable.
    fn variables(&self, bank: &mut Bank, language: &Language, term: Term) -> Vec<Clause> {
        let own = bank.variables(bank.scope(term)).into_iter();
        let mut clauses: Vec<Clause> =
            own.map(|x| Clause::new(Vec::new(), Vec::new(), x)).collect();
        if !self.closed && bank.as_meta(term).is_some() {
            let x = bank.meta(0);
            clauses.push(Clause::new(
                vec![language.namer.for_variable()],
                vec![Fact::Variable(x)],
                x,
            ));
        }
        clauses
    }
}

/// A look at the two heads, which saves renaming a clause apart.
pub fn may_unify(bank: &Bank, s: Term, t: Term) -> bool {
    bank.budget.spend(1);
    bank.head(s) == bank.head(t) || bank.as_meta(s).is_some() || bank.as_meta(t).is_some()
}
