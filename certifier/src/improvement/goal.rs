//! An obligation about some terms, for all their instances that satisfy some assumptions.

use std::collections::BTreeSet;

use critpair_certs::{self as certs, Obligation};

use super::derivation::Assumptions;
use super::language::Language;
use crate::clause::{Fact, Relation};
use crate::rejection::{Result, reject};
use crate::substitution::{Substitution, side_by_side};
use crate::term::{Head, Term, Terms};

#[derive(Clone)]
pub struct Goal {
    pub obligation: Obligation,
    /// The source, the result of each step that the obligation speaks of, and its subjects.
    pub terms: Vec<Term>,
    pub facts: Vec<Fact>,
    /// Whether only closed instances are meant.
    pub closed: bool,
}

impl Goal {
    /// Reads a case's goal. Its fork is checked so that the labels shown to people are right.
    pub fn read(language: &Language, goal: &certs::Goal) -> Result<Self> {
        let store = language.terms;
        let facts = goal.assumptions.iter().filter_map(|fact| read_fact(store, fact).transpose());
        let facts: Vec<Fact> = facts.collect::<Result<_>>()?;
        let closed = goal.assumptions.contains(&certs::Fact::Closed);
        let known = Assumptions::new(language, &facts, closed);
        let source = store.read_scoped(&goal.source)?;
        let evaluate = |step| known.evaluate(source, step);
        let refine = |step| known.refine_freely(source, step).map(|(result, ..)| result);
        let mut terms = match (goal.obligation, goal.fork.as_slice(), goal.subjects.len()) {
            (Obligation::Coherent, [one, other], 0) => vec![source, evaluate(one)?, refine(other)?],
            (Obligation::Diamond, [one, other], 0) => {
                vec![source, evaluate(one)?, evaluate(other)?]
            }
            (Obligation::Stays(_) | Obligation::KeepsShape(_), [step], 0)
            | (Obligation::Rigid(_) | Obligation::KeepsFiller, [step], 0)
            | (Obligation::KeepsContext(_), [step], 1 | 2) => vec![source, refine(step)?],
            (Obligation::Unambiguous(_) | Obligation::Impossible, [], 0) => vec![source],
            (Obligation::Unique, [], count) if count % 2 == 0 => vec![source],
            _ => return Err(reject("well-formed", "the fork does not suit the obligation")),
        };
        for subject in &goal.subjects {
            terms.push(store.read_context(subject)?);
        }
        Ok(Self { obligation: goal.obligation, terms, facts, closed })
    }

    pub fn known<'a>(&'a self, language: &'a Language<'a>) -> Assumptions<'a> {
        Assumptions::new(language, &self.facts, self.closed)
    }

    /// Whether this goal has an instance with these `terms` whose assumptions are `known`.
    pub fn applies(&self, terms: &[Term], known: &Assumptions) -> Result<bool> {
        known.language.terms.spend(terms.len())?;
        Ok(self.terms.len() == terms.len()
            && (known.closed || !self.closed)
            && !known.solutions(&side_by_side(&self.terms, terms), &self.facts)?.is_empty())
    }

    /// The instance under a unifier, or `None` if the variables show that it has no instance.
    ///
    /// Neither a step's result, nor a context, nor its filler has a free variable that the term
    /// they come from lacks. So their metavariables lose those arguments.
    pub fn instance(&self, store: &Terms, sigma: &Substitution) -> Result<Option<Self>> {
        let (mut goal, mut sigma) = (self.clone(), sigma.clone());
        loop {
            let image = |term: Term| store.substitute(term, &sigma);
            goal.terms = goal.terms.iter().map(|&term| image(term)).collect::<Result<_>>()?;
            goal.facts = goal.facts.iter().map(|fact| fact.map(image)).collect::<Result<_>>()?;
            let Some(equation) = goal.surplus(store)? else { return Ok(Some(goal)) };
            let Some(pruning) = store.unifier(&[equation])? else { return Ok(None) };
            sigma = pruning;
        }
    }

    /// An equation that confines an object to the variables of its subject, if one has others.
    fn surplus(&self, store: &Terms) -> Result<Option<(Term, Term)>> {
        for fact in &self.facts {
            for &object in &fact.objects {
                let allowed: BTreeSet<u32> = store.loose_variables(fact.subject)?;
                if !store.loose_variables(object)?.is_subset(&allowed) {
                    let heads = allowed.into_iter().map(Head::Bound).chain([Head::Hole]);
                    let parameters = heads.map(|head| store.leaf(head));
                    return Ok(Some((
                        store.fresh(&parameters.collect::<Result<Vec<_>>>()?)?,
                        object,
                    )));
                }
            }
        }
        Ok(None)
    }
}

/// An assumption, unless it is that the terms are closed.
pub fn read_fact(store: &Terms, fact: &certs::Fact) -> Result<Option<Fact>> {
    let term = |term: &certs::Term| store.body(store.read_scoped(term)?);
    Ok(Some(match fact {
        certs::Fact::Member(class, t) => Fact::new(Relation::Member(*class), term(t)?, &[]),
        certs::Fact::Variable(t) => Fact::new(Relation::Variable, term(t)?, &[]),
        certs::Fact::Evaluates(s, t) => Fact::new(Relation::Evaluates, term(s)?, &[term(t)?]),
        certs::Fact::Fills(grammar, whole, context, filler) => {
            let context = store.body(store.read_context(context)?)?;
            Fact::new(Relation::Fills(*grammar), term(whole)?, &[context, term(filler)?])
        }
        certs::Fact::Closed => return Ok(None),
    }))
}
