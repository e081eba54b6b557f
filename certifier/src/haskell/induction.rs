//! **By infinite descent** (Brotherston and Simpson, JLC 21(6), 2011), all lemmas hold if
//!
//! - *inference*: each step of a proof takes a counterexample to its goal to a counterexample to a
//!   goal that it leaves, or to a lemma that it appeals to; and
//! - *descent*: something gets smaller for ever along each endless chain of appeals.
//!
//! What can get smaller is the number of constructors in a variable's value, and the number of
//! counted steps in which the left side shows the counterexample. Nothing has to terminate.

use std::slice;

use critpair_certs::haskell::{self as certs, Inference, Lemma, Meaning, Place, Range, Reading};
use critpair_certs::haskell::{Number, Primitive, Relation, Statement};
use critpair_certs::limits;

use super::descent::{self, Appeal, Measure};
use super::term::{Head, Term, UNDEFINED};
use super::{arithmetic, density, has, language::Language};
use crate::rejection::{Result, nth, reject, require};

/// A statement in the course of its proof.
#[derive(Clone)]
pub struct Goal {
    pub scope: Vec<Term>,
    /// Terms with their types and values.
    pub facts: Vec<(u32, Term, Term)>,
    pub relation: Relation,
    pub of: u32,
    pub sides: [Term; 2],
    /// What splits have made of the lemma's variables.
    patterns: Vec<Term>,
    /// If the left side takes no more steps than the lemma's, whether it takes fewer.
    cheaper: Option<bool>,
    /// What the left side has paid and the right has not: a step, or the evaluation in a fact.
    credit: Vec<Option<u32>>,
}

struct Checker<'a> {
    language: &'a Language<'a>,
    /// What a symbol without a definition ranges over.
    methods: Range,
    has_totality: bool,
    lemmas: Vec<Goal>,
    current: usize,
    proof: slice::Iter<'a, Inference>,
    appeals: Vec<Appeal>,
}

fn valid(holds: bool, otherwise: &str) -> Result<()> {
    require(holds, "inference", otherwise)
}

pub fn check(language: &Language, methods: Range, lemmas: &[Lemma]) -> Result<()> {
    let is_typed = lemmas.is_empty() || !has(language, &Meaning::Instance);
    require(is_typed, "well-typed", "a proof cannot speak of a polymorphic variable")?;
    let has_totality = language.has_totality()?;
    let goals = lemmas.iter().map(|lemma| Goal::new(language, &lemma.statement));
    let (goals, proof, appeals) = (goals.collect::<Result<Vec<_>>>()?, [].iter(), Vec::new());
    let mut checker = Checker {
        language,
        methods,
        has_totality,
        lemmas: goals.clone(),
        current: 0,
        proof,
        appeals,
    };
    for (index, (lemma, goal)) in lemmas.iter().zip(goals).enumerate() {
        (checker.current, checker.proof) = (index, lemma.proof.iter());
        let total = lemma.statement.variables.iter().any(|variable| variable.1 == Range::Total);
        require(has_totality || !total, "totality", "a type has no total values to speak of")?;
        checker.prove(goal, 0).map_err(|rejection| rejection.within(format!("lemma {index}")))?;
        require(checker.proof.next().is_none(), "well-formed", "a proof has steps left over")?;
    }
    descent::check(language, &checker.appeals)
}

impl Goal {
    fn new(language: &Language, statement: &Statement) -> Result<Self> {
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
    fn about(&self, of: u32, sides: [Term; 2]) -> Self {
        Self { of, sides, credit: Vec::new(), ..self.clone() }
    }

    /// A side condition. Steps are counted only in goals about improvement, so those have none.
    fn condition(&self, relation: Relation, of: u32, sides: [Term; 2]) -> Result<Self> {
        valid(self.relation != Relation::ImprovedBy, "an improvement has no side conditions")?;
        Ok(Self { relation, cheaper: None, ..self.about(of, sides) })
    }

    fn totality(&self, of: u32, term: Term) -> Result<Self> {
        self.condition(Relation::Total, of, [term, UNDEFINED])
    }

    fn side(&mut self, place: &Place) -> &mut Term {
        let [left, right] = &mut self.sides;
        if place.right { right } else { left }
    }

    fn size(&self) -> usize {
        self.scope.len() + 3 * self.facts.len() + self.patterns.len() + self.credit.len()
    }
}

impl Checker<'_> {
    fn prove(&mut self, mut goal: Goal, depth: u32) -> Result<()> {
        require(depth < limits::DEPTH, "limit", "a proof is nested too deeply")?;
        loop {
            let speaks = self.has_totality || goal.relation != Relation::Total;
            require(speaks, "totality", "a type has no total values to speak of")?;
            let inference =
                self.proof.next().ok_or_else(|| reject("inference", "a goal is left"))?;
            let mut left = self.infer(goal, inference)?;
            let Some(last) = left.pop() else { return Ok(()) };
            left.into_iter().try_for_each(|earlier| self.prove(earlier, depth + 1))?;
            goal = last;
        }
    }

    /// Pays for `count` copies of a goal, before they are made.
    fn copies(&self, goal: &Goal, count: usize) -> Result<()> {
        self.language.spend((goal.size() + 16).saturating_mul(count))
    }

    /// The goals that `inference` leaves.
    fn infer(&mut self, mut goal: Goal, inference: &Inference) -> Result<Vec<Goal>> {
        let (language, [left, right]) = (self.language, goal.sides);
        if !matches!(inference, Inference::Unfold(_) | Inference::Known(..)) {
            self.copies(&goal, 2)?;
        }
        match inference {
            Inference::Same => {
                let below = matches!(goal.relation, Relation::Below | Relation::ImprovedBy);
                let same = left == right && goal.relation != Relation::Total;
                valid(same || (below && left == UNDEFINED), "the sides differ").map(|()| Vec::new())
            }
            Inference::Unfold(place) => {
                let (_, term, needed) = self.find(&mut goal, place)?;
                let (result, counted) =
                    language.step(term)?.ok_or_else(|| reject("inference", "there is no step"))?;
                if counted && needed && !place.right {
                    goal.cheaper = goal.cheaper.map(|_| true);
                }
                self.rewrite(goal, place, result, counted.then_some((None, needed)))
            }
            Inference::Known(place, index) => {
                let (_, term, needed) = self.find(&mut goal, place)?;
                let &(_, known, value) = nth(&goal.facts, *index, "fact")?;
                let ((head, arguments), prefix) = (language.parts(term)?, language.parts(known)?);
                let further = arguments.strip_prefix(&*prefix.1).filter(|_| head == prefix.0);
                let further =
                    further.ok_or_else(|| reject("inference", "the fact does not fit"))?;
                let result = language.apply(value, further)?;
                self.rewrite(goal, place, result, Some((Some(*index), needed)))
            }
            Inference::Replace(place, new) => self.replace(goal, place, new),
            Inference::Parts => self.parts(&goal),
            Inference::Apply => {
                let (argument, result) = language.arrow(goal.of)?.unzip();
                let total = goal.relation == Relation::Total;
                let values = language.is_value(left)? && (total || language.is_value(right)?);
                let (Some(argument), Some(result), true) = (argument, result, values) else {
                    return Err(reject("inference", "the sides may be no functions"));
                };
                let range = if total { Range::Total } else { Range::Any };
                let new = [language.fresh(&mut goal.scope, argument, range)?];
                Ok(vec![
                    goal.about(result, [language.apply(left, &new)?, language.apply(right, &new)?]),
                ])
            }
            Inference::BothWays => {
                valid(goal.relation == Relation::Equal, "the goal is no equation")?;
                let below = |sides| goal.condition(Relation::Below, goal.of, sides);
                Ok(vec![below([left, right])?, below([right, left])?])
            }
            Inference::Split { of, term, total } => self.split(&goal, *of, term, *total),
            Inference::Absurd { of, values: [first, second] } => {
                let read = |value| language.read(value, *of, &goal.scope);
                let sides = [read(first)?, read(second)?];
                valid(language.differ(sides)?, "the values may be equal")?;
                Ok(vec![goal.condition(Relation::Equal, *of, sides)?])
            }
            Inference::Lemma { index, terms, reading } => {
                self.appeal(&goal, *index, terms, *reading)
            }
            Inference::Arithmetic => {
                let factors = arithmetic::check(language, &goal)?;
                self.copies(&goal, factors.len())?;
                factors.into_iter().map(|factor| goal.totality(goal.of, factor)).collect()
            }
        }
    }

    /// The type of the subterm at `place`, the subterm, and whether the side starts by evaluating it.
    fn find(&self, goal: &mut Goal, place: &Place) -> Result<(u32, Term, bool)> {
        let (mut of, mut term, mut needed) = (goal.of, *goal.side(place), true);
        for &index in &place.path {
            let (head, arguments) = self.language.parts(term)?;
            needed &= self.language.examined(term)?.iter().any(|examined| examined.0 == index);
            term = *nth(&arguments, index, "argument")?;
            of = *nth(&self.language.signature(head, arguments.len())?.0, index, "argument")?;
        }
        Ok((of, term, needed))
    }

    /// Puts a cheaper form of the same value at `place`. The right side of an improvement may
    /// save only what it would have paid once, and the left side has paid.
    fn rewrite(
        &self,
        mut goal: Goal,
        place: &Place,
        new: Term,
        saving: Option<(Option<u32>, bool)>,
    ) -> Result<Vec<Goal>> {
        if let (Relation::ImprovedBy, Some((coin, needed))) = (goal.relation, saving) {
            if place.right {
                self.language.spend(goal.credit.len())?;
                let paid = goal.credit.iter().position(|&paid| paid == coin).filter(|_| needed);
                goal.credit
                    .swap_remove(paid.ok_or_else(|| reject("credit", "a step is not paid for"))?);
            } else if needed {
                goal.credit.push(coin);
            }
        }
        *goal.side(place) = self.language.replace(*goal.side(place), &place.path, new)?;
        Ok(vec![goal])
    }

    fn replace(&self, mut goal: Goal, place: &Place, new: &certs::Term) -> Result<Vec<Goal>> {
        let (of, old, _) = self.find(&mut goal, place)?;
        let new = self.language.read(new, of, &goal.scope)?;
        let link = match goal.relation {
            Relation::Total => goal.condition(Relation::Equal, of, [old, new])?,
            _ if place.right => Goal { cheaper: None, ..goal.about(of, [new, old]) },
            _ => goal.about(of, [old, new]),
        };
        // What lies above the left side may take more steps than it does.
        if goal.relation == Relation::Below && !place.right {
            goal.cheaper = None;
        }
        Ok([vec![link], self.rewrite(goal, place, new, None)?].concat())
    }

    fn parts(&self, goal: &Goal) -> Result<Vec<Goal>> {
        let [left, right] = goal.sides;
        let (head, lefts) = self.language.parts(left)?;
        let (other, mut rights) = self.language.parts(right)?;
        if goal.relation == Relation::Total {
            valid(self.is_total(head, &lefts, goal.of)?, "the head may not be total")?;
            rights = vec![UNDEFINED; lefts.len()].into();
        } else {
            valid(head == other && lefts.len() == rights.len(), "the heads differ")?;
        }
        if lefts.is_empty() {
            return Ok(Vec::new());
        }
        self.copies(goal, lefts.len())?;
        let (types, _) = self.language.signature(head, lefts.len())?;
        let pairs = lefts.iter().zip(rights.iter());
        Ok(types.into_iter().zip(pairs).map(|(of, (&l, &r))| goal.about(of, [l, r])).collect())
    }

    /// Whether `head` with these arguments is total, if they are.
    fn is_total(&self, head: Head, arguments: &[Term], of: u32) -> Result<bool> {
        let language = self.language;
        let symbol = match head {
            Head::Symbol(symbol) => language.symbol(symbol)?,
            Head::Variable { range: Range::Defined, .. } => {
                return Ok(arguments.is_empty() && language.number(of)?.is_some());
            }
            Head::Variable { range, .. } => return Ok(range == Range::Total),
            Head::Literal(..) | Head::Undefined => return Ok(head != Head::Undefined),
        };
        Ok(match symbol.meaning {
            Meaning::Primitive(Primitive::Quot | Primitive::Rem) => {
                let divisor =
                    arguments.get(1).map(|&divisor| language.form(divisor)).transpose()?;
                divisor.flatten().is_some_and(|divisor| divisor != 0 && divisor != -1)
            }
            Meaning::Primitive(Primitive::Convert) => {
                language.number(symbol.result)? != Some(Number::Char)
            }
            Meaning::Constructor(_) | Meaning::Primitive(_) => true,
            Meaning::Unknown => self.methods == Range::Total,
            _ => false,
        })
    }

    fn split(&self, goal: &Goal, of: u32, term: &certs::Term, total: bool) -> Result<Vec<Goal>> {
        let language = self.language;
        let term = language.read(term, of, &goal.scope)?;
        let range = |strict: bool| match (total, strict) {
            (true, _) => Range::Total,
            (_, true) => Range::Defined,
            _ => Range::Any,
        };
        let mut goals = Vec::new();
        if total {
            goals.push(goal.totality(of, term)?);
        } else if !language.is_value(term)? {
            goals.push(self.assume(goal.clone(), of, term, UNDEFINED)?);
        }
        let Some(constructors) = language.constructors(of)? else {
            let mut case = goal.clone();
            let value = language.fresh(&mut case.scope, of, range(true))?;
            return Ok([goals, vec![self.assume(case, of, term, value)?]].concat());
        };
        self.copies(goal, constructors.len())?;
        for &constructor in constructors {
            let (mut case, symbol) = (goal.clone(), language.symbol(constructor)?);
            let fields = symbol.parameters.iter().enumerate().map(|(index, &field)| {
                language.spend(symbol.parameters.len())?;
                language.fresh(&mut case.scope, field, range(symbol.examines(index)))
            });
            let value = language.make(Head::Symbol(constructor), fields.collect::<Result<_>>()?)?;
            goals.push(self.assume(case, of, term, value)?);
        }
        Ok(goals)
    }

    /// The goal in which `term` has this value. Where steps count, a variable is no value yet.
    fn assume(&self, mut goal: Goal, of: u32, term: Term, value: Term) -> Result<Goal> {
        if goal.relation == Relation::ImprovedBy || !goal.scope.contains(&term) {
            goal.facts.push((of, term, value));
            return Ok(goal);
        }
        let values: Vec<Term> =
            goal.scope.iter().map(|&v| if v == term { value } else { v }).collect();
        let facts = goal.facts.iter_mut().flat_map(|(_, term, value)| [term, value]);
        for part in facts.chain(&mut goal.sides).chain(&mut goal.patterns) {
            *part = self.language.substitute(*part, &values)?;
        }
        Ok(goal)
    }

    fn appeal(
        &mut self,
        goal: &Goal,
        index: u32,
        terms: &[certs::Term],
        reading: Reading,
    ) -> Result<Vec<Goal>> {
        let (language, lemma) = (self.language, nth(&self.lemmas, index, "lemma")?);
        let is_equation = lemma.relation == Relation::Equal;
        let alike = lemma.relation == goal.relation && (is_equation || reading == Reading::Forward);
        let suits = alike || (is_equation && goal.relation == Relation::Below);
        valid(suits && terms.len() == lemma.scope.len(), "the lemma is of another kind")?;
        if reading == Reading::Dense {
            valid(goal.relation == Relation::Below, "density gives an inequality")?;
            density::check(language, lemma)?;
        }
        self.copies(goal, lemma.size())?;
        let (mut values, mut conditions, mut arcs) = (Vec::new(), Vec::new(), Vec::new());
        for (to, (&variable, term)) in lemma.scope.iter().zip(terms).enumerate() {
            let Head::Variable { of, range, .. } = language.parts(variable)?.0 else { continue };
            let value = language.read(term, of, &goal.scope)?;
            values.push(value);
            match range {
                _ if reading == Reading::Dense => continue,
                Range::Total => conditions.push(goal.totality(of, value)?),
                Range::Defined => valid(language.is_value(value)?, "a term may be undefined")?,
                Range::Any => {}
            }
            for (from, &pattern) in goal.patterns.iter().enumerate() {
                let smaller =
                    descent::is_part(language, value, pattern)?.then_some(value != pattern);
                arcs.extend(
                    smaller.map(|smaller| (Measure::Size(from), Measure::Size(to), smaller)),
                );
            }
        }
        arcs.extend(
            goal.cheaper.filter(|_| alike).map(|less| (Measure::Steps, Measure::Steps, less)),
        );
        let [left, right] = lemma.sides.map(|side| language.substitute(side, &values));
        let sides = if reading == Reading::Backward { [right?, left?] } else { [left?, right?] };
        valid(sides == goal.sides && lemma.of == goal.of, "the goal is no instance of the lemma")?;
        for &(of, term, value) in &lemma.facts {
            let sides = [language.substitute(term, &values)?, value];
            conditions.push(goal.condition(Relation::Equal, of, sides)?);
        }
        self.appeals.push(Appeal { from: self.current, to: index as usize, arcs });
        Ok(conditions)
    }
}
