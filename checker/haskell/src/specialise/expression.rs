//! The terms for expressions and for local definitions.

use std::rc::Rc;

use critpair_certs::haskell::Head;

use super::environment::{Block, Environment, Subject, Value};
use super::global::{Found, arity, ignoring, variables};
use super::term::{Body, FunctionId, Origin, Term};
use super::{Job, Specialiser};
use crate::desugared::{Expr, ExprKind, Form, LocalId, Target};
use crate::fault::{Place, Result};
use crate::modules::{ValueId, built_in};
use crate::syntax::literal::Integer;
use crate::types::Type;

impl<'a> Specialiser<'a, '_> {
    pub(super) fn note(&mut self, place: Place) {
        if !self.catalogue.world.in_library(place) {
            self.user = place;
        }
    }

    /// Gives a function its body: a lambda whose patterns meet `arguments`, or a value.
    pub(super) fn define(
        &mut self,
        function: FunctionId,
        body: &'a Expr,
        arguments: Vec<Value<'a>>,
        environment: &Environment<'a>,
    ) -> Result<()> {
        let result = self.functions[function].result;
        let body = match &body.kind {
            ExprKind::Lambda(_, clauses) => {
                self.clauses(clauses, arguments, result, environment, None)?
            }
            _ => self.body(body, environment)?,
        };
        self.functions[function].body = self.settled(body, result, environment)?;
        Ok(())
    }

    /// A lifted function for a lambda or a value, with its arguments. It is not defined yet.
    fn declare(
        &mut self,
        body: &Expr,
        environment: &Environment<'a>,
    ) -> Result<(FunctionId, Vec<Value<'a>>)> {
        let of = self.ground(body.inferred(), environment)?;
        let (parameters, result) = self.parameters(of, arity(body));
        let parameters: Vec<_> = parameters.into_iter().map(|of| self.variable(of)).collect();
        let arguments = parameters.iter().map(|&p| Value::Subject(Subject::bound(p))).collect();
        Ok((self.lift(parameters, result, Body::Term(Term::undefined()), environment)?, arguments))
    }

    pub(super) fn term(&mut self, expr: &'a Expr, environment: &Environment<'a>) -> Result<Term> {
        match self.body(expr, environment)? {
            Body::Term(term) => Ok(term),
            body => {
                let of = self.ground(expr.inferred(), environment)?;
                self.close(body, of, environment)
            }
        }
    }

    pub(super) fn body(&mut self, expr: &'a Expr, environment: &Environment<'a>) -> Result<Body> {
        self.note(expr.place);
        self.nested(|this| match &expr.kind {
            ExprKind::Typed(inner, _) => this.body(inner, environment),
            ExprKind::Case(scrutinees, clauses) => {
                let (scope, mut subjects) = (this.scope(), Vec::new());
                for (at, scrutinee) in scrutinees.iter().enumerate() {
                    let first =
                        clauses.first().filter(|_| at == 0).map(|clause| &clause.patterns[0]);
                    subjects.push(Value::Subject(this.scrutinee(
                        scrutinee,
                        first,
                        scope,
                        environment,
                    )?));
                }
                let of = this.ground(expr.inferred(), environment)?;
                let body = this.clauses(clauses, subjects, of, environment, None)?;
                if this.scopes[scope].is_empty() {
                    Ok(body)
                } else {
                    this.enclose(scope, body, of, environment)
                }
            }
            _ => this.simple(expr, environment).map(Body::Term),
        })
    }

    fn simple(&mut self, expr: &'a Expr, environment: &Environment<'a>) -> Result<Term> {
        match &expr.kind {
            ExprKind::Use(Target::Global(value), _) => {
                let types = self.chosen(*value, expr, environment)?;
                match self.marks {
                    Some(_) => self.marked_use((*value, types), expr.place, environment),
                    None => self.global(*value, types),
                }
            }
            ExprKind::Use(Target::Local(local), chosen) => {
                self.local(*local, chosen.get(), environment)
            }
            ExprKind::Number { value, negated } => {
                let of = self.ground(expr.inferred(), environment)?;
                self.number(*value, *negated, of)
            }
            ExprKind::Char(point) => Ok(Term::new(Head::Literal(i64::from(*point)))),
            ExprKind::Undefined => Ok(Term::undefined()),
            ExprKind::Fail(fail) => self.fail(fail, environment),
            ExprKind::Apply(function, arguments) => self.call(function, arguments, environment),
            ExprKind::Expanded(inner) => {
                let call = self.term(inner, environment)?;
                if self.is_partial(&call) {
                    return Ok(call);
                }
                let of = self.ground(expr.inferred(), environment)?;
                let (parameters, result) = self.parameters(of, 1);
                let parameter = self.variable(parameters[0]);
                let body = Body::Term(call.applied([Term::variable(parameter)]));
                self.lift(vec![parameter], result, body, environment).map(Term::function)
            }
            ExprKind::Lambda(..) => {
                let (function, arguments) = self.declare(expr, environment)?;
                self.define(function, expr, arguments, environment)?;
                Ok(Term::function(function))
            }
            _ => Err(expr.place.unsupported("a guard in this place")),
        }
    }

    /// The types that a use of a top-level value chooses.
    fn chosen(
        &mut self,
        value: ValueId,
        expr: &Expr,
        environment: &Environment,
    ) -> Result<Vec<Type>> {
        if let ExprKind::Use(_, chosen) = &expr.kind
            && let Some(chosen) = chosen.get()
        {
            return self.ground_all(chosen, environment);
        }
        let definition = self.catalogue.definition(self.types, value)?;
        self.ground_all(variables(definition), environment)
    }

    fn call(
        &mut self,
        function: &'a Expr,
        arguments: &'a [Expr],
        environment: &Environment<'a>,
    ) -> Result<Term> {
        let mut key = None;
        if let ExprKind::Use(Target::Global(value), _) = function.kind {
            if self.always_fails(value, arguments.len()) {
                return Ok(Term::undefined());
            } else if arguments.iter().any(|argument| argument.quantified.get().is_some()) {
                key = Some((value, self.chosen(value, function, environment)?));
            }
        }
        let (head, mut terms) = (self.term(function, environment)?, Vec::new());
        for (index, argument) in arguments.iter().enumerate() {
            let Some(variables) = argument.quantified.get() else {
                terms.push(self.term(argument, environment)?);
                continue;
            };
            let key = key.clone().ok_or(argument.place.unsupported("a local rank-2 function"))?;
            let (key, _) = self.follow(key)?;
            for types in self.uses.parameters.get(&(key, index)).cloned().unwrap_or_default() {
                terms.push(self.term(argument, &environment.choosing(variables, &types))?);
            }
        }
        Ok(head.applied(terms))
    }

    fn number(&mut self, value: Integer, negated: bool, of: Type) -> Result<Term> {
        let literal = |value| Term::new(Head::Literal(value));
        let signed = i128::from(value.wrapped) * if negated { -1 } else { 1 };
        if of == Type::constructor(built_in::INT) {
            return Ok(literal(signed as i64));
        } else if of == Type::constructor(built_in::INTEGER) {
            let fitting = i64::try_from(signed).ok().filter(|_| value.exact);
            return fitting
                .map(literal)
                .ok_or(self.user.unsupported("an `Integer` beyond 64 bits"));
        }
        let magnitude = self.number(value, false, Type::constructor(built_in::INTEGER))?;
        let mut apply = |name, argument| {
            let method = self.catalogue.world.known(name, self.user)?;
            Ok(self.global(method, vec![of])?.applied([argument]))
        };
        let positive = apply("fromInteger", magnitude)?;
        if negated { apply("negate", positive) } else { Ok(positive) }
    }

    /// The message names a place in GHC's own way, so only a `fail` that ignores it will do.
    fn fail(&mut self, fail: &'a Expr, environment: &Environment<'a>) -> Result<Term> {
        let value = self.catalogue.world.known("fail", fail.place)?;
        let types = self.chosen(value, fail, environment)?;
        match self.follow((value, types))?.1 {
            Found::Definition(binding, _) if ignoring(&binding.body).is_some() => {
                Ok(self.term(fail, environment)?.applied([Term::undefined()]))
            }
            _ => Err(fail.place.unsupported("a pattern in `do` whose `fail` may read its message")),
        }
    }

    fn local(
        &mut self,
        local: LocalId,
        chosen: Option<&Vec<Type>>,
        environment: &Environment<'a>,
    ) -> Result<Term> {
        let value =
            environment.value(local).ok_or(self.user.unsupported("this use of a variable"))?;
        let chosen = match (chosen, value) {
            (None, Value::Block(block, ..)) => {
                variables(&block.bindings.members[local - block.bindings.first])
            }
            (chosen, _) => chosen.map_or(&[][..], Vec::as_slice),
        };
        let types = self.ground_all(chosen, environment)?;
        match value {
            Value::Subject(subject) => self.value(subject, environment),
            Value::Block(block, outside) => {
                self.member(block, local - block.bindings.first, types, outside)
            }
            Value::RuleVariable(index) => self.polymorphic(*index, types, environment),
            Value::Parameter(key, index, parameters) => {
                let uses = self.uses.parameters.entry((key.clone(), *index)).or_default();
                let position = uses.iter().position(|known| *known == types).unwrap_or_else(|| {
                    uses.push(types);
                    uses.len() - 1
                });
                self.uses.stale |= position >= parameters.len();
                Ok(parameters.get(position).map_or_else(Term::undefined, |&p| Term::variable(p)))
            }
        }
    }

    /// A local definition at some types: the value itself, unless it is recursive or a function.
    fn member(
        &mut self,
        block: &Rc<Block<'a>>,
        index: usize,
        types: Vec<Type>,
        outside: &Environment<'a>,
    ) -> Result<Term> {
        let (member, key) = (&block.bindings.members[index], (block.scope, index, types));
        if let Some(term) = self.locals.get(&key) {
            self.nodes += term.size;
            return Ok(term.clone());
        }
        let mut environment = outside.clone();
        environment.enter(block.clone());
        let environment = environment.choosing(variables(member), &key.2);
        let body = &member.body;
        let term = if block.bindings.recursive[index] || arity(body) > 0 {
            let (function, arguments) = self.declare(body, &environment)?;
            if member.form != Form::Whole {
                self.functions[function].name = member.name.clone();
                self.functions[function].origin = Origin::Local(environment.owner);
            }
            self.jobs.push_back(Job { function, body, arguments, environment, user: self.user });
            Term::function(function)
        } else {
            let (term, of) =
                (self.term(body, &environment)?, self.ground(body.inferred(), &environment)?);
            if block.reused[index] && self.works(&term) {
                self.share(block.scope, term, of)
            } else {
                self.small(term, of, &environment)?
            }
        };
        self.locals.insert(key, term.clone());
        Ok(term)
    }
}
