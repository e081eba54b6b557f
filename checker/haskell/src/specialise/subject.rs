//! The values that patterns are matched against.

use std::rc::Rc;

use critpair_oracle::Construct;

use super::Specialiser;
use super::environment::{Environment, Subject};
use super::sharing::ScopeId;
use super::term::{Body, Branches, Origin, Term, Variable};
use crate::desugared::{Demand, Expr, Pattern};
use crate::fault::Result;
use crate::modules::ValueId;
use crate::types::Type;

impl<'a> Specialiser<'a, '_> {
    /// The subject for an expression. What the `first` pattern for it does not evaluate is shared
    /// in `scope`, since variables may be bound to it.
    pub(super) fn scrutinee(
        &mut self,
        expr: &'a Expr,
        first: Option<&Pattern>,
        scope: ScopeId,
        environment: &Environment<'a>,
    ) -> Result<Rc<Subject>> {
        let (mut term, of) =
            (self.term(expr, environment)?, self.ground(expr.inferred(), environment)?);
        if !first.is_some_and(|first| self.forces(first)) || self.shown(&term).is_some() {
            term = self.with_shared_parts(term, of, scope);
        }
        Ok(self.subject(term, of))
    }

    pub(super) fn forces(&self, pattern: &Pattern) -> bool {
        self.forcing(pattern).is_some()
    }

    /// The part of a pattern that evaluates its value first. For a newtype, only its field's can.
    pub(super) fn forcing(&self, pattern: &Pattern) -> Option<Demand> {
        let world = &self.catalogue.world;
        match pattern {
            Pattern::Bang(inner, place) => self.forcing(inner).or(Some((*place, Construct::Bang))),
            Pattern::As(_, inner) | Pattern::Typed(inner, ..) => self.forcing(inner),
            Pattern::Constructor(value, fields, demand) => match world.constructor(*value) {
                Some(constructor) if world.is_newtype(constructor.data) => {
                    fields.iter().find_map(|(_, field)| self.forcing(field))
                }
                _ => Some(*demand),
            },
            _ => None,
        }
    }

    fn with_shared_parts(&mut self, term: Term, of: Type, scope: ScopeId) -> Term {
        match self.shown(&term) {
            Some((_, fields)) => {
                let fields =
                    fields.into_iter().map(|(field, of)| self.with_shared_parts(field, of, scope));
                Term::new(term.head).applied(fields)
            }
            None if self.works(&term) => self.share(scope, term, of),
            None => term,
        }
    }

    /// The constructor of a term that is a value as it stands, and its fields with their types.
    fn shown(&self, term: &Term) -> Option<(ValueId, Vec<(Term, Type)>)> {
        let function = &self.functions[term.callee()?];
        let Origin::Constructor(constructor) = function.origin else { return None };
        let is_value = self.catalogue.world.fields(constructor).iter().all(|field| !field.strict)
            && function.parameters.len() == term.arguments.len();
        let types = function.parameters.iter().map(|&parameter| self.variables[parameter]);
        is_value.then(|| (constructor, term.arguments.iter().cloned().zip(types).collect()))
    }

    pub(super) fn subject(&mut self, term: Term, of: Type) -> Rc<Subject> {
        if let Some(variable) = term.as_variable() {
            return Subject::bound(variable);
        }
        let parts = self.shown(&term).map(|(constructor, fields)| {
            (constructor, fields.into_iter().map(|(field, of)| self.subject(field, of)).collect())
        });
        Rc::new(Subject { variable: self.variable(of), term: Some(term), parts })
    }

    /// A term for a subject that is small enough to be copied.
    pub(super) fn value(&mut self, subject: &Subject, environment: &Environment) -> Result<Term> {
        let Some(term) = subject.term.as_ref().filter(|_| !environment.is_evaluated(subject))
        else {
            return Ok(Term::variable(subject.variable));
        };
        let term = match self.scrutinees.get(&subject.variable) {
            Some(shared) => shared.clone(),
            None => self.small(term.clone(), self.variables[subject.variable], environment)?,
        };
        self.nodes += term.size;
        self.scrutinees.insert(subject.variable, term.clone());
        Ok(term)
    }

    /// A subject for a match of its own on the same value.
    pub(super) fn again(
        &mut self,
        subject: &Subject,
        environment: &Environment,
    ) -> Result<Rc<Subject>> {
        let term = self.value(subject, environment)?;
        Ok(self.subject(term, self.variables[subject.variable]))
    }

    /// Each constructor of a subject's type, with new variables for its fields.
    pub(super) fn alternatives(
        &mut self,
        subject: &Subject,
    ) -> Result<Vec<(ValueId, Vec<Variable>)>> {
        let data = self.types.data(self.variables[subject.variable]);
        let (data, arguments) = data.ok_or_else(|| self.user.invalid("type error in a pattern"))?;
        let mut alternatives = Vec::new();
        for &constructor in self.catalogue.world.constructors(data) {
            let function = self.constructor(constructor, &arguments)?;
            let fields = self.functions[function].parameters.clone();
            let fields = fields.into_iter().map(|field| self.variable(self.variables[field]));
            alternatives.push((constructor, fields.collect()));
        }
        Ok(alternatives)
    }

    /// The field of a newtype, which is taken out only when it is needed.
    pub(super) fn unwrapped(
        &mut self,
        subject: &Subject,
        environment: &Environment,
    ) -> Result<Rc<Subject>> {
        let whole = self.again(subject, environment)?;
        let fields = self.alternatives(&whole)?.remove(0).1;
        let (field, of) = (Term::variable(fields[0]), self.variables[fields[0]]);
        let branches = Branches::Match(vec![(fields, field)]);
        let body =
            Body::Examine { variable: whole.variable, scrutinee: whole.term.clone(), branches };
        let term = self.close(body, of, environment)?;
        Ok(self.subject(term, of))
    }
}
