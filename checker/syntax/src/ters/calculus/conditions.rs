//! From written side conditions to conditions.

use std::collections::HashMap;

use critpair_calculus::{Condition, Operation, Relation, Schema, Sort, Variables};

use super::clause::{Place, Reader, literal};
use super::vocabulary::is_numeral;
use crate::diagnostic::{Fault, Result};
use crate::expression::{Expression, Form};
use crate::ters::provisos::{Proviso, Sign, Statement};

impl Reader<'_> {
    /// Adds a condition. `rules` has the numbers of those that it may ask about.
    pub fn condition(
        &mut self,
        proviso: &Proviso,
        rules: Option<&HashMap<&str, usize>>,
    ) -> Result<()> {
        self.in_condition = true;
        let condition = match (&proviso.statement, rules) {
            (Statement::Relation(left, sign, right), _) => {
                return self.relation(left, *sign, right);
            }
            // Every variable of a binder is fresh: it is told apart from all others.
            (Statement::Fresh(name), _) => match name.bare().map(|name| self.known.get(name)) {
                Some(Some(known)) if known.is_binder => return Ok(()),
                Some(None) if !self.is_production => {
                    self.fresh.push(name.head.clone());
                    return Ok(());
                }
                _ => {
                    let message = "only the variable of a binder can be fresh";
                    return Err(Fault::error(name.head.span, message));
                }
            },
            (_, None) => {
                let message = "only a rule of `rules` can ask whether others match";
                return Err(Fault::error(proviso.span, message));
            }
            (Statement::Otherwise, _) => Condition::Otherwise,
            (Statement::Unmatched(names), Some(rules)) => {
                let numbers = names.iter().map(|name| {
                    let unknown =
                        || Fault::error(name.span, format!("no rule is named ({})", name.text));
                    rules.get(name.text.as_str()).copied().ok_or_else(unknown)
                });
                Condition::Unmatched(numbers.collect::<Result<_>>()?)
            }
        };
        self.conditions.push(condition);
        Ok(())
    }

    /// A class is decided when a term is made, so its conditions must not make larger ones.
    pub fn production_condition(&mut self, proviso: &Proviso) -> Result<()> {
        self.holes = None;
        self.condition(proviso, None)?;
        if self.conditions.iter().all(builds_nothing) {
            return Ok(());
        }
        let fault = Fault::error(proviso.span, "the condition of a production cannot build a term");
        Err(fault.hint("it can compare integers, and ask about the production's own parts"))
    }

    fn relation(&mut self, left: &Expression, sign: Sign, right: &Expression) -> Result<()> {
        let numbers = (self.number(left)?, self.number(right)?);
        let (relation, swaps) = match sign {
            Sign::In | Sign::NotIn => return self.membership(left, sign == Sign::NotIn, right),
            Sign::Equal => (Relation::Equal, false),
            Sign::Unequal => (Relation::Unequal, false),
            Sign::Less | Sign::Greater => (Relation::Less, sign == Sign::Greater),
            Sign::AtMost | Sign::AtLeast => (Relation::AtMost, sign == Sign::AtLeast),
        };
        let negated = sign == Sign::Unequal;
        match (numbers, relation) {
            ((Some(a), Some(b)), _) => {
                let (a, b) = if swaps { (b, a) } else { (a, b) };
                self.conditions.push(Condition::Compares(a, relation, b));
                Ok(())
            }
            ((first, _), Relation::Less | Relation::AtMost) => {
                let culprit = if first.is_none() { left } else { right };
                let fault = Fault::error(culprit.head.span, "expected an integer of the left side");
                Err(fault.hint("a metavariable is one if its stem is declared, as by `integers k`"))
            }
            ((None, Some(sum @ Schema::Arithmetic(..))), _) => self.matches(sum, left, negated),
            ((Some(sum @ Schema::Arithmetic(..)), None), _) => self.matches(sum, right, negated),
            _ => self.equation(left, negated, right),
        }
    }

    /// The integer expression, if `expression` is one.
    fn number(&mut self, expression: &Expression) -> Result<Option<Schema>> {
        let operation = match (expression.form, expression.head.text.as_str()) {
            (Form::Infix, "+") => Operation::Add,
            (Form::Infix, "-" | "−") => Operation::Subtract,
            (Form::Infix, "*" | "×") => Operation::Multiply,
            (Form::Infix, "/") => Operation::Divide,
            (Form::Infix, "mod") => Operation::Modulo,
            _ if expression.bare().is_some_and(is_numeral) => {
                return literal(&expression.head).map(Some);
            }
            _ if expression.bare().is_some() => {
                let schema = self.whole(expression, Place::Subject).ok();
                return Ok(schema.filter(|schema| {
                    let (Schema::Meta(meta, _) | Schema::Element(meta, ..)) = schema else {
                        return false;
                    };
                    self.metas[*meta as usize].sort == Sort::Integer
                }));
            }
            _ => return Ok(None),
        };
        let operands =
            self.number(&expression.arguments[0])?.zip(self.number(&expression.arguments[1])?);
        Ok(operands.map(|operands| Schema::Arithmetic(operation, Box::new(operands.into()))))
    }

    fn require(&mut self, condition: Condition, negated: bool) {
        self.conditions.push(if negated { Condition::Not(vec![condition]) } else { condition });
    }

    /// `x ∈ fvs(e) ∪ bvs(C)`, or `e ∈ class`.
    fn membership(&mut self, member: &Expression, negated: bool, set: &Expression) -> Result<()> {
        let class = if set.bare() == Some("var") {
            Some(Sort::Variable)
        } else {
            set.bare().and_then(|name| self.vocabulary.sort(name))
        };
        let condition = match class.filter(|sort| !matches!(sort, Sort::Contexts(_))) {
            Some(sort) => {
                Condition::Matches(self.whole(member, Place::Subject)?, Schema::Any(sort))
            }
            None if negated && !self.is_production && self.is_new_variable(member) => {
                self.fresh.push(member.head.clone());
                return self.variables(set).map(drop);
            }
            None => {
                let (sets, variable) = (self.variables(set)?, self.variable(member)?);
                for set in sets.iter().filter(|_| negated) {
                    match set {
                        Variables::Free(schema) => schema.each_part(&mut |part| {
                            if let Schema::Meta(meta, _) | Schema::Element(meta, ..) = part {
                                self.apart.push((variable, *meta));
                            }
                        }),
                        Variables::FreeInContext(meta) => self.apart.push((variable, *meta)),
                        Variables::BoundByContext(_) => {}
                    }
                }
                Condition::Occurs(variable, sets)
            }
        };
        self.require(condition, negated);
        Ok(())
    }

    /// Whether `name` can only be that of a binder on the right, which is fresh anyway.
    fn is_new_variable(&self, name: &Expression) -> bool {
        name.bare().is_some_and(|name| {
            !self.known.contains_key(name) && self.vocabulary.sort(name) == Some(Sort::Variable)
        })
    }

    /// The context metavariable that `expression` is, if it is one.
    fn bare_context(&self, expression: &Expression) -> Option<u32> {
        let meta = self.known.get(expression.bare()?)?.meta;
        matches!(self.metas[meta as usize].sort, Sort::Contexts(_)).then_some(meta)
    }

    fn variables(&mut self, set: &Expression) -> Result<Vec<Variables>> {
        let (mut sets, mut terms) = (Vec::new(), Vec::new());
        match (set.form, set.head.text.as_str(), &set.arguments[..]) {
            (Form::Infix, "∪" | "union", [left, right]) => {
                return Ok([self.variables(left)?, self.variables(right)?].concat());
            }
            (Form::Prefix, "bvs" | "bv", [context]) if self.bare_context(context).is_some() => {
                sets.extend(self.bare_context(context).map(Variables::BoundByContext));
            }
            (Form::Prefix, "fvs" | "fv", parts @ [_, ..]) => {
                for part in parts {
                    match self.bare_context(part) {
                        Some(context) => sets.push(Variables::FreeInContext(context)),
                        None => terms.push(part),
                    }
                }
            }
            _ => {
                let fault = Fault::error(set.head.span, "expected a class, or a set of variables");
                return Err(fault
                    .hint("sets are `fvs(term)`, `fvs(context)`, `bvs(context)` and their `∪`"));
            }
        }
        sets.extend(self.items(&terms, Place::Subject)?.into_iter().map(Variables::Free));
        Ok(sets)
    }

    /// `=` or `≠` between contexts, sets or terms. A side with new names is a pattern for the other.
    fn equation(&mut self, left: &Expression, negated: bool, right: &Expression) -> Result<()> {
        if let (Some(context), Form::Hole) = (self.bare_context(left), right.form) {
            self.require(Condition::Empty(context), negated);
            return Ok(());
        } else if matches!(right.bare(), Some("∅" | "empty"))
            && !self.signature.declares(&right.head.text)
        {
            let meet = match (left.head.text.as_str(), &left.arguments[..]) {
                ("∩" | "intersect", [a, b]) => {
                    Condition::Meet(self.variables(a)?, self.variables(b)?)
                }
                _ => Condition::Meet(self.variables(left)?, self.variables(left)?),
            };
            self.require(meet, !negated);
            return Ok(());
        }
        let (subject, other) = match [left, right].map(|side| self.subject(side)) {
            [Ok(subject), Err(_)] => return self.matches(subject, right, negated),
            [Err(_), Ok(subject)] => return self.matches(subject, left, negated),
            [Ok(compound), Ok(bare @ Schema::Meta(..))] => (bare, compound),
            [subject, other] => (subject?, other?),
        };
        if let (&Schema::Meta(x, _), &Schema::Meta(y, _), true) = (&subject, &other, negated)
            && [x, y].iter().all(|&meta| self.metas[meta as usize].sort == Sort::Variable)
        {
            self.apart.extend([(x, y), (y, x)]);
        }
        let mut is_pattern = true;
        other.each_part(&mut |part| {
            is_pattern &= matches!(part, Schema::Apply(..) | Schema::Integer(_))
                || matches!(part, Schema::Meta(_, substitution) if substitution.is_empty());
        });
        let pattern = if is_pattern {
            other
        } else {
            let built = Schema::meta(self.add_meta("", Sort::Terms));
            self.conditions.push(Condition::Matches(other, built.clone()));
            built
        };
        self.require(Condition::Matches(subject, pattern), negated);
        Ok(())
    }

    /// A term whose names are all known. If it is none, it leaves no condition behind.
    fn subject(&mut self, term: &Expression) -> Result<Schema> {
        let before = self.conditions.len();
        self.whole(term, Place::Subject).inspect_err(|_| self.conditions.truncate(before))
    }

    fn matches(&mut self, subject: Schema, pattern: &Expression, negated: bool) -> Result<()> {
        let (known, sequences) = (self.known.clone(), self.sequences.clone());
        let earlier = std::mem::take(&mut self.conditions);
        let schema = self.whole(pattern, Place::Pattern)?;
        let implied = std::mem::replace(&mut self.conditions, earlier);
        if let Schema::Meta(meta, _) = schema
            && self.known.len() > known.len()
        {
            if negated {
                let message = format!("`{}` is not on the left side", pattern.head.text);
                return Err(
                    Fault::error(pattern.head.span, message).hint("to ask for a class, write `∉`")
                );
            } else if let (Schema::Arithmetic(..), Sort::Terms) =
                (&subject, self.metas[meta as usize].sort)
            {
                self.metas[meta as usize].sort = Sort::Integer;
            }
        }
        if let (Schema::Arithmetic(..), true) = (&subject, negated) {
            // A division by zero fails `≠` as it does `=`.
            self.conditions.push(Condition::Compares(
                subject.clone(),
                Relation::Equal,
                subject.clone(),
            ));
        }
        let conditions = [Condition::Matches(subject, schema)].into_iter().chain(implied);
        if negated {
            self.conditions.push(Condition::Not(conditions.collect()));
            (self.known, self.sequences) = (known, sequences);
        } else {
            self.conditions.extend(conditions);
        }
        Ok(())
    }
}

fn builds_nothing(condition: &Condition) -> bool {
    fn is_part(schema: &Schema) -> bool {
        match schema {
            Schema::Meta(_, substitution) | Schema::Element(_, _, substitution) => {
                substitution.is_empty()
            }
            Schema::Run(run) => is_part(&run.element),
            _ => false,
        }
    }
    let are_parts = |sets: &[Variables]| {
        sets.iter()
            .all(|set| if let Variables::Free(schema) = set { is_part(schema) } else { true })
    };
    match condition {
        Condition::Matches(subject, _) => is_part(subject),
        Condition::Occurs(_, sets) => are_parts(sets),
        Condition::Meet(first, second) => are_parts(first) && are_parts(second),
        Condition::Not(conditions) => conditions.iter().all(builds_nothing),
        _ => true,
    }
}
