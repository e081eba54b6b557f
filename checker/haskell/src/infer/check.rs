//! The types of expressions and patterns.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Catalogue;
use crate::desugared::{Clause, Expr, ExprKind, Guard, Pattern, Target};
use crate::fault::{Place, Result};
use crate::modules::{TypeId, built_in};
use crate::types::{Clash, Constraint, Level, Scheme, Shape, Type, Types};

/// Infers one top-level group or one rule.
pub struct Inference<'a> {
    pub catalogue: &'a Catalogue,
    pub types: &'a mut Types,
    pub file: usize,
    pub level: Level,
    pub wanted: Vec<(Constraint, Place)>,
    pub assumptions: FxHashMap<Target, Assumption>,
}

pub struct Assumption {
    pub scheme: Arc<Scheme>,
    /// Whether its group is being inferred, so that a use chooses no types.
    pub in_progress: bool,
    /// Whether what uses it may be generalised under `MonoLocalBinds`.
    pub closed: bool,
}

impl<'a> Inference<'a> {
    pub fn new(catalogue: &'a Catalogue, types: &'a mut Types, file: usize) -> Self {
        let (wanted, assumptions) = (Vec::new(), FxHashMap::default());
        Self { catalogue, types, file, level: 0, wanted, assumptions }
    }

    pub fn fresh(&mut self) -> Type {
        self.types.add(Shape::Unknown(self.level))
    }

    fn unify(&mut self, found: Type, expected: Type, place: Place) -> Result<()> {
        self.types.unify(found, expected).map_err(|clash| match clash {
            Clash::Mismatch => {
                let [found, expected] = [found, expected].map(|of| {
                    let name = self.types.show(&self.catalogue.world, of, false);
                    name.chars().take(200).collect::<String>()
                });
                place.invalid(format!("type error: `{found}` where `{expected}` is expected"))
            }
            other => other.at(place),
        })
    }

    /// Gives a variable its type, which is polymorphic if it is a rank-2 parameter.
    pub fn assume(&mut self, target: Target, of: Type) {
        let scheme = self.types.forall(of).unwrap_or_else(|| Scheme::monomorphic(of));
        self.assumptions.insert(target, Assumption { scheme, in_progress: false, closed: false });
    }

    pub fn scheme(&mut self, target: Target, place: Place) -> Result<Arc<Scheme>> {
        match (self.assumptions.get(&target), target) {
            (Some(assumption), _) => Ok(assumption.scheme.clone()),
            (None, Target::Global(value)) => {
                let scheme = self.catalogue.scheme(self.types, value);
                scheme.map_err(|fault| self.catalogue.world.blame(fault, place))
            }
            (None, Target::Local(_)) => Err(place.unsupported("this use of a variable")),
        }
    }

    /// The types that are chosen for a scheme's variables, and its body with them.
    fn instantiate(&mut self, scheme: &Scheme, place: Place) -> Result<(Vec<Type>, Type)> {
        if scheme.variables.is_empty() {
            return Ok((Vec::new(), scheme.body));
        }
        let chosen: Vec<_> = scheme.variables.iter().map(|_| self.fresh()).collect();
        let mut copy =
            |of| self.types.substitute(of, &scheme.variables, &chosen).map_err(|c| c.at(place));
        for &Constraint { class, of } in &scheme.context {
            self.wanted.push((Constraint { class, of: copy(of)? }, place));
        }
        let body = copy(scheme.body)?;
        Ok((chosen, body))
    }

    fn split(&mut self, of: Type, place: Place) -> Result<(Type, Type)> {
        if let Some(parts) = self.types.arrow(of) {
            return Ok(parts);
        }
        let (parameter, result) = (self.fresh(), self.fresh());
        let function = self.types.function(&[parameter], result);
        self.unify(of, function, place)?;
        Ok((parameter, result))
    }

    fn infer(&mut self, expr: &Expr) -> Result<Type> {
        let ExprKind::Use(target, types) = &expr.kind else {
            let of = self.fresh();
            return self.check(expr, of).map(|()| of);
        };
        let scheme = self.scheme(*target, expr.place)?;
        let (chosen, of) = self.instantiate(&scheme, expr.place)?;
        if !self.assumptions.get(target).is_some_and(|assumption| assumption.in_progress) {
            types.get_or_init(|| chosen);
        }
        Ok(*expr.of.get_or_init(|| of))
    }

    fn want(&mut self, class: &str, of: Type, place: Place) -> Result<()> {
        let world = &self.catalogue.world;
        let class: TypeId = world.type_named(world.base, class, place)?;
        self.wanted.push((Constraint { class, of }, place));
        Ok(())
    }

    pub fn check(&mut self, expr: &Expr, expected: Type) -> Result<()> {
        let place = expr.place;
        match &expr.kind {
            ExprKind::Use(..) => {
                let found = self.infer(expr)?;
                self.unify(found, expected, place)?;
            }
            ExprKind::Number { .. } => self.want("Num", expected, place)?,
            ExprKind::Char(_) => self.unify(Type::constructor(built_in::CHAR), expected, place)?,
            ExprKind::Undefined => {}
            ExprKind::Fail(fail) => {
                let fail = self.infer(fail)?;
                let (_, action) = self.split(fail, place)?;
                self.unify(action, expected, place)?;
            }
            ExprKind::Apply(function, arguments) => {
                let (mut result, mut parameters) = (self.infer(function)?, Vec::new());
                for _ in arguments {
                    let (parameter, rest) = self.split(result, place)?;
                    parameters.push(parameter);
                    result = rest;
                }
                self.unify(result, expected, place)?;
                for (argument, parameter) in arguments.iter().zip(parameters) {
                    self.argument(argument, parameter)?;
                }
            }
            ExprKind::Expanded(function) => {
                self.split(expected, place)?;
                self.check(function, expected)?;
            }
            ExprKind::Lambda(arity, clauses) => {
                let (mut result, mut parameters) = (expected, Vec::new());
                for _ in 0..*arity {
                    let (parameter, rest) = self.split(result, place)?;
                    parameters.push(parameter);
                    result = rest;
                }
                self.clauses(clauses, &parameters, result)?;
            }
            ExprKind::Case(scrutinees, clauses) => {
                let mut parameters = Vec::new();
                for scrutinee in scrutinees {
                    parameters.push(self.monomorphic(scrutinee)?);
                }
                self.clauses(clauses, &parameters, expected)?;
            }
            ExprKind::Guarded(clauses) => self.clauses(clauses, &[], expected)?,
            ExprKind::Typed(inner, of) => {
                self.check(inner, *of)?;
                self.unify(*of, expected, place)?;
            }
        }
        expr.of.get_or_init(|| expected);
        Ok(())
    }

    fn monomorphic(&mut self, expr: &Expr) -> Result<Type> {
        let of = self.fresh();
        self.check(expr, of).map(|()| of)
    }

    fn argument(&mut self, argument: &Expr, parameter: Type) -> Result<()> {
        let Some(scheme) = self.types.forall(parameter) else {
            return self.check(argument, parameter);
        };
        self.level += 1;
        let rigid = |_| self.types.add(Shape::Rigid(self.level, "b".into()));
        let variables: Vec<_> = scheme.variables.iter().map(rigid).collect();
        let body = self.types.substitute(scheme.body, &scheme.variables, &variables);
        self.check(argument, body.map_err(|clash| clash.at(argument.place))?)?;
        self.level -= 1;
        argument.quantified.get_or_init(|| variables);
        Ok(())
    }

    fn clauses(&mut self, clauses: &[Clause], parameters: &[Type], result: Type) -> Result<()> {
        for clause in clauses {
            for (pattern, &parameter) in clause.patterns.iter().zip(parameters) {
                self.pattern(pattern, parameter, clause.result.place)?;
            }
            for guard in &clause.guards {
                match guard {
                    Guard::Let(bindings) => self.bindings(bindings)?,
                    Guard::Match(pattern, value) => {
                        let of = self.monomorphic(value)?;
                        self.pattern(pattern, of, value.place)?;
                    }
                }
            }
            self.check(&clause.result, result)?;
        }
        Ok(())
    }

    fn pattern(&mut self, pattern: &Pattern, of: Type, near: Place) -> Result<()> {
        match pattern {
            Pattern::Wildcard => Ok(()),
            Pattern::As(local, inner) => {
                self.assume(Target::Local(*local), of);
                self.pattern(inner, of, near)
            }
            _ if self.types.forall(of).is_some() => {
                Err(near.unsupported("a pattern for a polymorphic argument"))
            }
            Pattern::Constructor(value, fields, (place, _)) => {
                let scheme = self.scheme(Target::Global(*value), *place)?;
                let (mut result, mut parameters) =
                    (self.instantiate(&scheme, *place)?.1, Vec::new());
                while let Some((field, rest)) = self.types.arrow(result) {
                    parameters.push(field);
                    result = rest;
                }
                self.unify(result, of, *place)?;
                fields
                    .iter()
                    .try_for_each(|(at, field)| self.pattern(field, parameters[*at], *place))
            }
            Pattern::Bang(inner, _) => self.pattern(inner, of, near),
            Pattern::Lazy(inner, variables) => {
                self.pattern(inner, of, near)?;
                variables.iter().try_for_each(|(_, variable)| self.infer(variable).map(drop))
            }
            Pattern::View(view, inner) => {
                let result = self.fresh();
                let function = self.types.function(&[of], result);
                self.check(view, function)?;
                self.pattern(inner, result, view.place)
            }
            Pattern::Equals(parts) => {
                let test = self.types.function(&[of, of], Type::constructor(built_in::BOOL));
                self.check(&parts[0], test)?;
                self.check(&parts[1], of)
            }
            Pattern::Typed(inner, written, place) => {
                self.unify(*written, of, *place)?;
                self.pattern(inner, of, *place)
            }
        }
    }
}
