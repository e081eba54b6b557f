//! What follows from some assumptions by the clauses of the language.
//!
//! Whatever is derived here holds of every closed instance that satisfies the assumptions. For a
//! closed term and no assumptions, whatever holds is derived.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use critpair_certs::{Label, Step};

use super::language::{Language, memberships};
use crate::clause::{Change, Clause, Fact};
use crate::rejection::{Result, all, any, nth, reject, require};
use crate::term::Term;
use crate::unification::Substitution;

pub struct Assumptions<'a> {
    pub language: &'a Language<'a>,
    facts: &'a [Fact],
    /// Without this, an ambiguous grammar takes exponential time.
    members: RefCell<HashMap<(u32, Term), bool>>,
}

impl<'a> Assumptions<'a> {
    pub fn new(language: &'a Language<'a>, facts: &'a [Fact]) -> Self {
        Self { language, facts, members: RefCell::default() }
    }

    pub fn entail(&self, fact: Fact) -> Result<bool> {
        self.language.terms.spend(1 + self.facts.len())?;
        match fact {
            Fact::Member(None, _) => Ok(true),
            Fact::Member(Some(class), term) => self.member(class, term),
            Fact::Evaluates(..) => Ok(self.facts.contains(&fact)),
        }
    }

    pub fn member(&self, class: u32, term: Term) -> Result<bool> {
        self.language.terms.spend(4 + self.facts.len())?;
        if let Some(&known) = self.members.borrow().get(&(class, term)) {
            return Ok(known);
        }
        self.language.terms.spend(16)?;
        let assumed = |fact: &Fact| match *fact {
            Fact::Member(Some(part), subject) if subject == term => {
                self.language.terms.spend(16)?;
                Ok(part == class || self.language.inclusions.contains(&(part, class)))
            }
            _ => Ok(false),
        };
        let productions = self.language.productions(Some(class))?;
        let found = any(self.facts, assumed)?
            || any(productions, |production| Ok(self.fit(production, term)?.is_some()))?;
        self.members.borrow_mut().insert((class, term), found);
        Ok(found)
    }

    /// Matches a clause's left side against `term`, with each metavariable in its class.
    pub fn fit(&self, clause: &Clause, term: Term) -> Result<Option<Substitution>> {
        let Some(sigma) = self.language.terms.matcher(&[(clause.left, term)])? else {
            return Ok(None);
        };
        Ok(self.respect_classes(clause, &sigma)?.then_some(sigma))
    }

    fn respect_classes(&self, clause: &Clause, sigma: &Substitution) -> Result<bool> {
        all(memberships(clause), |(class, variable)| {
            self.entail(Fact::Member(class, self.language.terms.substitute(variable, sigma)?))
        })
    }

    /// Whether some nest of frames leads from the root of `term` to `position`.
    fn is_evaluation_position(&self, mut term: Term, position: &[u32]) -> Result<bool> {
        let mut hole_depths = BTreeSet::from([0]);
        for (depth, &index) in position.iter().enumerate() {
            let rest = position.get(depth..).unwrap_or_default();
            if hole_depths.contains(&depth) {
                for frame in &self.language.frames {
                    self.language.terms.spend(frame.hole.len())?;
                    if rest.starts_with(&frame.hole) && self.fit(&frame.clause, term)?.is_some() {
                        hole_depths.insert(depth + frame.hole.len());
                    }
                }
            }
            term = self.language.terms.subterm(term, &[index])?;
        }
        Ok(hole_depths.contains(&position.len()))
    }

    /// Checks a step `source` → result, and returns the result.
    pub fn evaluate(&self, source: Term, step: &Step) -> Result<Term> {
        let change = Change::new(self.language.terms, source, step)?;
        match step.label {
            Label::Evaluation(rule) => {
                self.apply(nth(&self.language.evaluation, rule, "evaluation rule")?, &change)?;
            }
            Label::Assumed => {
                let assumed = self.entail(Fact::Evaluates(change.redex, change.contractum))?;
                require(assumed, "step", "the step is not among the assumptions")?;
            }
            _ => return Err(reject("step", "an evaluation step is needed here")),
        }
        let evaluated = self.is_evaluation_position(source, &step.position)?;
        require(evaluated, "step", "the redex is not in an evaluation context")?;
        Ok(change.result)
    }

    /// Checks a step `source` ⇒ result, and returns the result.
    pub fn refine(&self, source: Term, step: &Step) -> Result<Term> {
        let change = Change::new(self.language.terms, source, step)?;
        let unknown = || reject("step", "a step by the claimed rule or a lemma is needed here");
        self.apply(self.language.refinement.get(&step.label).ok_or_else(unknown)?, &change)?;
        Ok(change.result)
    }

    fn apply(&self, rule: &Clause, change: &Change) -> Result<()> {
        let sigma = change.instance_of(self.language.terms, rule)?;
        let respected = self.respect_classes(rule, &sigma)?;
        require(respected, "step", "a term is not known to be in its class")
            .map_err(|rejection| rejection.within(&rule.name))
    }

    /// Whether both terms are in `class` and can be parsed alike, down to the parts that the
    /// grammar leaves open. Where parsing decides the shape, they then have one shape.
    pub fn parse_alike(&self, class: u32, one: Term, other: Term) -> Result<bool> {
        let terms = self.language.terms;
        if one == other {
            return self.member(class, one);
        }
        any(self.language.productions(Some(class))?, |production| {
            let (Some(sigma), Some(tau)) =
                (self.fit(production, one)?, self.fit(production, other)?)
            else {
                return Ok(false);
            };
            all(memberships(production), |(class, part)| {
                let (one, other) = (terms.substitute(part, &sigma)?, terms.substitute(part, &tau)?);
                class.map_or(Ok(true), |class| self.parse_alike(class, one, other))
            })
        })
    }
}
