//! A statement in the course of its proof, and the ways in which it changes.

use critpair_certs::haskell::{self as certs, Place, Range, Relation, Statement};

use super::language::Language;
use super::term::{Head, Term, UNDEFINED};
use crate::rejection::{Result, nth, reject, require};

#[derive(Clone)]
pub struct Goal {
    pub scope: Vec<Term>,
    /// Terms with their types and values.
    pub facts: Vec<(u32, Term, Term)>,
    pub relation: Relation,
    pub of: u32,
    pub sides: [Term; 2],
    /// What splits have made of the lemma's variables.
    pub patterns: Vec<Term>,
    /// If the left side takes no more steps than the lemma's, whether it takes fewer.
    pub cheaper: Option<bool>,
    /// What the left side has paid and the right has not: a step, or the evaluation in a fact.
    pub credit: Vec<Option<u32>>,
}

impl Goal {
    pub fn new(language: &Language, statement: &Statement) -> Result<Self> {
        let &Statement { relation, of, .. } = statement;
        let scope = language.scope(statement.variables.iter().copied())?;
        let read = |term: &certs::Term, of: u32| language.read(term, of, &scope);
        let mut facts = Vec::new();
        for premise in &statement.premises {
            // A premise of this form that holds of infinite values holds of large finite parts.
            let value = read(&premise.value, premise.of)?;
            let is_flat = value == UNDEFINED || language.form(value)?.is_some();
            require(is_flat && premise.value.0.len() == 1, "admissible", "a premise is not flat")?;
            facts.push((premise.of, read(&premise.term, premise.of)?, value));
        }
        let sides = [read(&statement.left, of)?, read(&statement.right, of)?];
        let cheaper = matches!(relation, Relation::Below | Relation::ImprovedBy).then_some(false);
        let (patterns, credit) = (scope.clone(), Vec::new());
        Ok(Self { scope, facts, relation, of, sides, patterns, cheaper, credit })
    }

    /// The same relation between other terms, which cost no more than the sides.
    pub fn about(&self, of: u32, sides: [Term; 2]) -> Self {
        Self { of, sides, credit: Vec::new(), ..self.clone() }
    }

    /// A side condition. Steps are counted only in goals about improvement, so those have none.
    pub fn condition(&self, relation: Relation, of: u32, sides: [Term; 2]) -> Result<Self> {
        require(
            self.relation != Relation::ImprovedBy,
            "inference",
            "an improvement has no conditions",
        )?;
        Ok(Self { relation, cheaper: None, ..self.about(of, sides) })
    }

    pub fn totality(&self, of: u32, term: Term) -> Result<Self> {
        self.condition(Relation::Total, of, [term, UNDEFINED])
    }

    fn side(&mut self, place: &Place) -> &mut Term {
        let [left, right] = &mut self.sides;
        if place.right { right } else { left }
    }

    /// Pays for `count` copies of the goal, before they are made.
    pub fn copies(&self, language: &Language, count: usize) -> Result<()> {
        let size =
            self.scope.len() + 3 * self.facts.len() + self.patterns.len() + self.credit.len();
        language.spend((4 * size + 16).saturating_mul(count))
    }

    /// The type of the subterm at `place`, the subterm, and whether the side starts by evaluating it.
    pub fn find(&mut self, language: &Language, place: &Place) -> Result<(u32, Term, bool)> {
        let (mut of, mut term, mut needed) = (self.of, *self.side(place), true);
        for &index in &place.path {
            let (head, arguments) = language.parts(term)?;
            needed &= language.examined(term)?.iter().any(|examined| examined.0 == index);
            term = *nth(&arguments, index, "argument")?;
            of = *nth(&language.signature(head, arguments.len())?.0, index, "argument")?;
        }
        Ok((of, term, needed))
    }

    pub fn put(mut self, language: &Language, place: &Place, new: Term) -> Result<Self> {
        *self.side(place) = language.replace(*self.side(place), &place.path, new)?;
        Ok(self)
    }

    /// Books the cost that a change at `place` saves. The right side of an improvement may save
    /// only what it would have paid exactly once, and the left side has paid.
    pub fn save(&mut self, place: &Place, needed: bool, cost: Option<u32>) -> Result<()> {
        if self.relation == Relation::ImprovedBy && place.right {
            let paid = self.credit.iter().position(|&paid| paid == cost).filter(|_| needed);
            self.credit
                .swap_remove(paid.ok_or_else(|| reject("credit", "a step is not paid for"))?);
        } else if self.relation == Relation::ImprovedBy && needed {
            self.credit.push(cost);
        }
        Ok(())
    }

    /// The goal in each case of `term`, after the goal that it is `total` or the case `undefined`.
    pub fn split(
        &self,
        language: &Language,
        of: u32,
        term: Term,
        total: bool,
    ) -> Result<Vec<Self>> {
        let range = |strict: bool| match (total, strict) {
            (true, _) => Range::Total,
            (_, true) => Range::Defined,
            _ => Range::Any,
        };
        let mut goals = Vec::new();
        if total {
            goals.push(self.totality(of, term)?);
        } else if !language.is_value(term)? {
            goals.push(self.clone().assume(language, of, term, UNDEFINED)?);
        }
        let Some(constructors) = language.constructors(of)? else {
            let mut case = self.clone();
            let value = language.fresh(&mut case.scope, of, range(true))?;
            goals.push(case.assume(language, of, term, value)?);
            return Ok(goals);
        };
        self.copies(language, constructors.len())?;
        for &constructor in constructors {
            let (mut case, symbol) = (self.clone(), language.symbol(constructor)?);
            let fields = symbol.parameters.iter().enumerate().map(|(index, &field)| {
                language.spend(symbol.parameters.len())?;
                language.fresh(&mut case.scope, field, range(symbol.examines(index)))
            });
            let value = language.make(Head::Symbol(constructor), fields.collect::<Result<_>>()?)?;
            goals.push(case.assume(language, of, term, value)?);
        }
        Ok(goals)
    }

    /// The goal in which `term` has this value. Where steps count, a variable is no value yet.
    fn assume(mut self, language: &Language, of: u32, term: Term, value: Term) -> Result<Self> {
        if self.relation == Relation::ImprovedBy || !self.scope.contains(&term) {
            self.facts.push((of, term, value));
            return Ok(self);
        }
        let values: Vec<Term> =
            self.scope.iter().map(|&v| if v == term { value } else { v }).collect();
        let facts = self.facts.iter_mut().flat_map(|(_, term, value)| [term, value]);
        for part in facts.chain(&mut self.sides).chain(&mut self.patterns) {
            *part = language.substitute(*part, &values)?;
        }
        Ok(self)
    }
}
