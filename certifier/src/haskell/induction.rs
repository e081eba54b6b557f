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
use critpair_certs::haskell::{Number, Primitive, Relation};
use critpair_certs::limits;

use super::descent::{self, Appeal, Measure};
use super::term::{Head, Term, UNDEFINED};
use super::{arithmetic, density, goal::Goal, has, language::Language, order};
use crate::rejection::{Result, nth, reject, require};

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

    /// The goals that `inference` leaves.
    fn infer(&mut self, mut goal: Goal, inference: &Inference) -> Result<Vec<Goal>> {
        let (language, [left, right]) = (self.language, goal.sides);
        goal.copies(language, 1)?;
        match inference {
            Inference::Same => {
                let below = matches!(goal.relation, Relation::Below | Relation::ImprovedBy);
                let same = left == right && goal.relation != Relation::Total;
                valid(same || (below && left == UNDEFINED), "the sides differ").map(|()| Vec::new())
            }
            Inference::Unfold(place) => {
                let (_, term, needed) = goal.find(language, place)?;
                let (result, counted) =
                    language.step(term)?.ok_or_else(|| reject("inference", "there is no step"))?;
                if counted && needed && !place.right {
                    goal.cheaper = goal.cheaper.map(|_| true);
                }
                if counted {
                    goal.save(place, needed, None)?;
                }
                Ok(vec![goal.put(language, place, result)?])
            }
            Inference::Known(place, index) => {
                let (_, term, needed) = goal.find(language, place)?;
                let &(_, known, value) = nth(&goal.facts, *index, "fact")?;
                let ((head, arguments), prefix) = (language.parts(term)?, language.parts(known)?);
                let further = arguments.strip_prefix(&*prefix.1).filter(|_| head == prefix.0);
                let further =
                    further.ok_or_else(|| reject("inference", "the fact does not fit"))?;
                let result = language.apply(value, further)?;
                goal.save(place, needed, Some(*index))?;
                Ok(vec![goal.put(language, place, result)?])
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
            Inference::Split { of, term, total } => {
                goal.split(language, *of, language.read(term, *of, &goal.scope)?, *total)
            }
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
                goal.copies(language, factors.len())?;
                factors.into_iter().map(|factor| goal.totality(goal.of, factor)).collect()
            }
            Inference::Order => order::check(language, &goal).map(|()| Vec::new()),
            Inference::Constant => {
                let is_free =
                    goal.relation == Relation::ImprovedBy && language.is_constant(right)?;
                valid(is_free, "the right side may take steps")?;
                let below = goal.about(goal.of, goal.sides);
                Ok(vec![Goal { relation: Relation::Below, cheaper: None, ..below }])
            }
        }
    }

    fn replace(&self, mut goal: Goal, place: &Place, new: &certs::Term) -> Result<Vec<Goal>> {
        let language = self.language;
        let (of, old, _) = goal.find(language, place)?;
        let new = language.read(new, of, &goal.scope)?;
        let link = match goal.relation {
            Relation::Total => goal.condition(Relation::Equal, of, [old, new])?,
            _ if place.right => Goal { cheaper: None, ..goal.about(of, [new, old]) },
            _ => goal.about(of, [old, new]),
        };
        // What lies above the left side may take more steps than it does.
        if goal.relation == Relation::Below && !place.right {
            goal.cheaper = None;
        }
        Ok(vec![link, goal.put(language, place, new)?])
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
        goal.copies(self.language, lefts.len())?;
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
        goal.copies(language, lemma.scope.len() + lemma.facts.len())?;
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
                if descent::is_part(language, value, pattern)? {
                    language.spend(64)?;
                    arcs.push((Measure::Size(from), Measure::Size(to), value != pattern));
                }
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
