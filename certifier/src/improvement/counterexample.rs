//! **By the definition**, a rule is no improvement if
//!
//! - *closed*: t ⇒ u by that rule, and both are closed;
//! - *value*: t reaches a value in k steps; and
//! - *worse*: no run of u of at most k steps ends in a value of that shape.

use std::collections::{BTreeSet, HashMap};

use critpair_certs::{Counterexample, Ending, Observation};

use super::derivation::Assumptions;
use super::language::Language;
use crate::clause::follow;
use crate::rejection::{Result, require};
use crate::substitution::side_by_side;
use crate::term::{Head, Term};

pub fn check(language: &Language, proof: &Counterexample) -> Result<()> {
    let terms = language.terms;
    let mut runs = Runs::new(language);
    let source = terms.read(&proof.source)?;
    let refined = runs.known.refine(source, &proof.refinement)?;
    let closed = terms.is_ground(source)? && terms.is_ground(refined)?;
    require(closed, "closed", "the counterexample has a metavariable")?;

    let value = follow(source, &proof.run, |term, step| runs.known.evaluate(term, step))?;
    let shape = terms.read(&proof.shape)?;
    let stated = runs.observe(value)? == Some(shape);
    require(stated, "value", "the run does not end in a value of the stated shape")?;
    runs.worse(refined, shape, proof.run.len())?;

    let last = follow(refined, &proof.refined_run, |term, step| runs.known.evaluate(term, step))?;
    require(runs.ending(last)? == proof.ending, "ending", "the refined run ends otherwise")
}

/// Evaluation of terms without metavariables.
pub struct Runs<'a> {
    pub known: Assumptions<'a>,
    reducts: HashMap<Term, BTreeSet<Term>>,
}

impl<'a> Runs<'a> {
    pub fn new(language: &'a Language) -> Self {
        Self { known: Assumptions::new(language, &[], true), reducts: HashMap::new() }
    }

    fn worse(&mut self, refined: Term, shape: Term, steps: usize) -> Result<()> {
        let (mut seen, mut layer) = (BTreeSet::from([refined]), vec![refined]);
        for taken in 0..=steps {
            for term in std::mem::take(&mut layer) {
                let as_good = self.observe(term)? == Some(shape);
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
    pub fn reducts(&mut self, term: Term) -> Result<BTreeSet<Term>> {
        let (language, terms) = (self.known.language, self.known.language.terms);
        if let Some(reducts) = self.reducts.get(&term) {
            terms.spend(1 + reducts.len())?;
            return Ok(reducts.clone());
        }
        let mut reducts = BTreeSet::new();
        for rule in language.rules() {
            for sigma in self.known.solutions(&[(rule.left, term)], &rule.premises)? {
                reducts.insert(terms.substitute(rule.right, &sigma)?);
            }
        }
        for hole in self.known.layers(0, term)? {
            for inner in self.reducts(terms.subterm(term, &hole)?.0)? {
                reducts.insert(terms.replace(term, &hole, inner)?);
            }
        }
        self.reducts.insert(term, reducts.clone());
        Ok(reducts)
    }

    /// The shape of `term` if it is a value. Where shapes are not observed, it is all open.
    fn observe(&self, term: Term) -> Result<Option<Term>> {
        let (values, terms) = (self.known.language.values, self.known.language.terms);
        match terms.problem.observation {
            Observation::Shapes => self.shape(values, term),
            Observation::Termination => {
                self.known.member(values, term)?.then(|| terms.leaf(Head::Meta(0))).transpose()
            }
        }
    }

    /// What the first matching production spells out, with metavariable 0 for each open part.
    fn shape(&self, class: u32, term: Term) -> Result<Option<Term>> {
        for production in self.known.language.productions(Some(class))? {
            if self.known.fit(production, term)?.is_some() {
                let classes: Vec<Option<u32>> = production.memberships().map(|m| m.0).collect();
                return self.spelled(production.left, &classes, term, false).map(Some);
            }
        }
        Ok(None)
    }

    /// The shape of the part of a member that matches `pattern`, whose metavariables have these
    /// `classes`. What is `bound` lies just under a binder.
    fn spelled(
        &self,
        pattern: Term,
        classes: &[Option<u32>],
        term: Term,
        bound: bool,
    ) -> Result<Term> {
        let terms = self.known.language.terms;
        let open = terms.leaf(Head::Meta(0))?;
        match terms.open(pattern)? {
            (head, _) if bound && head != Head::Binder => Ok(open),
            (Head::Meta(index), _) => match classes.get(index) {
                Some(&Some(class)) => Ok(self.shape(class, term)?.unwrap_or(open)),
                _ => Ok(open),
            },
            (head, patterns) => {
                let parts = side_by_side(&patterns, &terms.open(term)?.1).into_iter();
                let parts = parts.map(|(p, t)| self.spelled(p, classes, t, head == Head::Binder));
                terms.build(head, &parts.collect::<Result<Vec<_>>>()?)
            }
        }
    }
}
