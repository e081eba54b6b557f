//! Keeps a value that is used more than once from being computed more than once.
//!
//! The meaning is that of call-by-name, so it would be right to substitute. But an evaluator would
//! then take exponential time over `let y = f (n - 1) in y + y`. Such a value is a variable until
//! the lifted functions have their arguments. If it then occurs once, it is substituted after all.
//! Otherwise it is passed to a function.

use std::collections::BTreeSet;

use critpair_certs::haskell::{Head, Meaning};

use super::Specialiser;
use super::environment::Environment;
use super::global::arity;
use super::occurrence::Counter;
use super::term::{Body, Branches, Function, FunctionId, Origin, Term, Variable};
use crate::components::components;
use crate::desugared::{Bindings, Expr, Form, Guard};
use crate::fault::Result;
use crate::types::Type;

/// An index of the scopes of shared values.
pub type ScopeId = usize;

impl Specialiser<'_, '_> {
    pub(super) fn scope(&mut self) -> ScopeId {
        self.scopes.push(Vec::new());
        self.scopes.len() - 1
    }

    /// Which members of a block are values that `guards` and `result` may use more than once. A
    /// variable of a pattern binding is none: it only selects.
    pub(super) fn reused(
        &mut self,
        bindings: &Bindings,
        guards: &[Guard],
        result: &Expr,
    ) -> Result<Vec<bool>> {
        let mut reused = Vec::new();
        for (index, member) in bindings.members.iter().enumerate() {
            let mut counter = Counter { local: bindings.first + index, steps: 0 };
            let is_value = !bindings.recursive[index] && arity(&member.body) == 0;
            let counted = is_value && member.form != Form::Part;
            reused.push(
                counted
                    && (member.form == Form::Whole
                        || counter.guards(guards) + counter.expression(result) > 1),
            );
            self.types.steps += counter.steps / 8;
            self.types.step(0).map_err(|clash| clash.at(self.user))?;
        }
        Ok(reused)
    }

    /// Whether a term has a call that takes more than constant time.
    pub(super) fn works(&self, term: &Term) -> bool {
        let mut works = false;
        term.visit(&mut |head, arguments| {
            works |= match head {
                Head::Symbol(callee) => match &self.functions[callee as usize] {
                    Function {
                        body: Body::Given(Meaning::Constructor(_) | Meaning::Primitive(_)),
                        ..
                    } => false,
                    Function { origin: Origin::Global, .. } if arguments == 0 => false,
                    function => arguments >= function.parameters.len(),
                },
                _ => arguments > 0,
            }
        });
        works
    }

    /// A variable for a term, throughout a scope.
    pub(super) fn share(&mut self, scope: ScopeId, term: Term, of: Type) -> Term {
        let variable = self.variable(of);
        self.scopes[scope].push((variable, term));
        Term::variable(variable)
    }

    /// Makes a body the extent of a scope, or each of its branches if it starts by examining.
    pub(super) fn enclose(
        &mut self,
        scope: ScopeId,
        body: Body,
        of: Type,
        environment: &Environment,
    ) -> Result<Body> {
        let is_shared = |variable| self.scopes[scope].iter().any(|shared| shared.0 == variable);
        let mut body = match body {
            Body::Examine { variable, scrutinee: None, .. } if !is_shared(variable) => body,
            _ => Body::Term(self.close(body, of, environment)?),
        };
        let terms = match &mut body {
            Body::Examine { branches: Branches::Match(all), .. } => {
                all.iter_mut().map(|a| &mut a.1).collect()
            }
            Body::Term(term) | Body::Examine { branches: Branches::Seq(term), .. } => vec![term],
            _ => Vec::new(),
        };
        for term in terms.into_iter().filter(|term| term.head != Head::Undefined) {
            *term = Term::function(self.lift(
                Vec::new(),
                of,
                Body::Scope(scope, term.clone()),
                environment,
            )?);
        }
        Ok(body)
    }

    /// A term without scopes, in which each call has the variables that its function captures.
    pub(super) fn explicit(
        &mut self,
        term: &Term,
        captured: &[BTreeSet<Variable>],
    ) -> Result<Term> {
        self.types.step(0).map_err(|clash| clash.at(self.user))?;
        let mut head = Term::new(term.head);
        if let Some(callee) = term.callee() {
            head = match &self.functions[callee].body {
                Body::Scope(scope, inner) => {
                    self.unscoped(callee, *scope, &inner.clone(), captured)?
                }
                _ => {
                    head.applied(captured[callee].iter().map(|&variable| Term::variable(variable)))
                }
            };
        }
        let arguments = term.arguments.iter().map(|argument| self.explicit(argument, captured));
        let term = head.applied(arguments.collect::<Result<Vec<_>>>()?);
        self.types.steps += term.arguments.len();
        Ok(term)
    }

    fn unscoped(
        &mut self,
        id: FunctionId,
        scope: ScopeId,
        inner: &Term,
        captured: &[BTreeSet<Variable>],
    ) -> Result<Term> {
        let (mut term, mut values) = (self.explicit(inner, captured)?, self.scopes[scope].clone());
        for (_, value) in &mut values {
            *value = self.explicit(value, captured)?;
        }
        let index =
            |variable: &Variable| values.binary_search_by_key(variable, |shared| shared.0).ok();
        let needs =
            values.iter().map(|(_, value)| value.variables().iter().filter_map(index).collect());
        for at in components(&needs.collect::<Vec<_>>()).into_iter().flatten().rev() {
            let ((variable, value), mut parameters) = (&values[at], term.variables());
            self.types.steps += term.size;
            self.types.step(0).map_err(|clash| clash.at(self.user))?;
            if parameters.iter().filter(|&other| other == variable).count() <= 1 {
                term = term.replaced(*variable, value);
                continue;
            }
            parameters.sort_unstable_by_key(|&other| (other == *variable, other));
            parameters.dedup();
            let arguments: Vec<_> =
                parameters.iter().map(|&p| Term::variable(p).replaced(*variable, value)).collect();
            let Function { file, origin, result, .. } = self.functions[id];
            let function = Function {
                name: "".into(),
                file,
                origin,
                parameters,
                result,
                body: Body::Explicit(term),
            };
            term = Term::function(self.add(function)?).applied(arguments);
        }
        Ok(term)
    }
}
