//! **By the definition**, a rule is no improvement if
//!
//! - *closed*: t ⇒ u by that rule, and both are closed;
//! - *value*: t reaches a value in k steps; and
//! - *worse*: no run of u of at most k steps ends in a value of that shape.

use std::collections::{BTreeSet, HashMap};

use critpair_certs::{Counterexample, Ending};

use super::derivation::Assumptions;
use super::language::{Language, memberships};
use crate::clause::follow;
use crate::rejection::{Result, require};
use crate::term::Term;

pub fn check(language: &Language, proof: &Counterexample) -> Result<()> {
    let terms = language.terms;
    let mut runs = Runs { known: Assumptions::new(language, &[]), reducts: HashMap::new() };
    let source = terms.read(&proof.source)?;
    let refined = runs.known.refine(source, &proof.refinement)?;
    let closed = terms.occurrences(source)?.is_empty() && terms.occurrences(refined)?.is_empty();
    require(closed, "closed", "the counterexample has a metavariable")?;

    let value = follow(source, &proof.run, |term, step| runs.known.evaluate(term, step))?;
    let shape = terms.read(&proof.shape)?;
    let stated = runs.shape(language.values, value)? == Some(shape);
    require(stated, "value", "the run does not end in a value of the stated shape")?;
    runs.worse(refined, shape, proof.run.len())?;

    let last = follow(refined, &proof.refined_run, |term, step| runs.known.evaluate(term, step))?;
    require(runs.ending(last)? == proof.ending, "ending", "the refined run ends otherwise")
}

/// Evaluation of closed terms.
struct Runs<'a> {
    known: Assumptions<'a>,
    reducts: HashMap<Term, BTreeSet<Term>>,
}

impl Runs<'_> {
    fn worse(&mut self, refined: Term, shape: Term, steps: usize) -> Result<()> {
        let values = self.known.language.values;
        let (mut seen, mut layer) = (BTreeSet::from([refined]), vec![refined]);
        for taken in 0..=steps {
            for term in std::mem::take(&mut layer) {
                let as_good = self.shape(values, term)? == Some(shape);
                require(!as_good, "worse", "the refined term reaches such a value in time")?;
                if taken < steps {
                    layer.extend(self.reducts(term)?.into_iter().filter(|&t| seen.insert(t)));
                }
            }
        }
        Ok(())
    }

    fn ending(&mut self, term: Term) -> Result<Ending> {
        Ok(if self.known.member(self.known.language.values, term)? {
            Ending::Value
        } else if self.reducts(term)?.is_empty() {
            Ending::Stuck
        } else {
            Ending::Running
        })
    }

    /// All results of one step.
    fn reducts(&mut self, term: Term) -> Result<BTreeSet<Term>> {
        let (language, terms) = (self.known.language, self.known.language.terms);
        if let Some(reducts) = self.reducts.get(&term) {
            terms.spend(1 + reducts.len())?;
            return Ok(reducts.clone());
        }
        let mut reducts = BTreeSet::new();
        for rule in &language.evaluation {
            if let Some(sigma) = self.known.fit(rule, term)? {
                reducts.insert(terms.substitute(rule.right, &sigma)?);
            }
        }
        for frame in &language.frames {
            if self.known.fit(&frame.clause, term)?.is_some() {
                for inner in self.reducts(terms.subterm(term, &frame.hole)?)? {
                    reducts.insert(terms.replace(term, &frame.hole, inner)?);
                }
            }
        }
        self.reducts.insert(term, reducts.clone());
        Ok(reducts)
    }

    /// What the first matching production spells out, with variable 0 for each open part.
    fn shape(&self, class: u32, term: Term) -> Result<Option<Term>> {
        let terms = self.known.language.terms;
        for production in self.known.language.productions(Some(class))? {
            let Some(mut sigma) = self.known.fit(production, term)? else { continue };
            // A production's metavariables are numbered in the order of its premises.
            for ((class, _), part) in memberships(production).zip(sigma.values_mut()) {
                let inner = class.map(|class| self.shape(class, *part)).transpose()?.flatten();
                *part = inner.map_or_else(|| terms.variable(0), Ok)?;
            }
            return terms.substitute(production.left, &sigma).map(Some);
        }
        Ok(None)
    }
}
