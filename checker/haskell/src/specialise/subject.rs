//! The values that patterns are matched against.

use std::rc::Rc;

use super::Specialiser;
use super::environment::{Environment, Subject};
use super::term::{Body, Branches, Origin, Term, Variable};
use crate::desugared::Expr;
use crate::fault::Result;
use crate::modules::ValueId;
use crate::types::Type;

impl<'a> Specialiser<'a, '_> {
    pub(super) fn scrutinee(
        &mut self,
        expr: &'a Expr,
        environment: &Environment<'a>,
    ) -> Result<Rc<Subject>> {
        let (term, of) =
            (self.term(expr, environment)?, self.ground(expr.inferred(), environment)?);
        Ok(self.subject(term, of))
    }

    pub(super) fn subject(&mut self, term: Term, of: Type) -> Rc<Subject> {
        if let Some(variable) = term.as_variable() {
            return Subject::bound(variable);
        }
        let mut parts = None;
        if let Some(callee) = term.callee()
            && let Origin::Constructor(constructor) = self.functions[callee].origin
            && self.catalogue.world.fields(constructor).iter().all(|field| !field.strict)
            && self.functions[callee].parameters.len() == term.arguments.len()
        {
            let fields = term.arguments.iter().zip(self.functions[callee].parameters.clone());
            let fields = fields
                .map(|(field, parameter)| self.subject(field.clone(), self.variables[parameter]));
            parts = Some((constructor, fields.collect()));
        }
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
            None => self.shared(term.clone(), self.variables[subject.variable], environment)?,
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
