//! The copy of a top-level value for some types.

use critpair_certs::haskell::{Head, Meaning, Primitive};
use rustc_hash::FxHashMap;

use super::environment::{Environment, Subject, Value};
use super::rule::Polymorphic;
use super::term::{Body, Function, FunctionId, Origin, Term};
use super::{Job, Specialiser};
use crate::desugared::{Binding, Clause, Demand, Expr, ExprKind, Pattern, Target};
use crate::fault::{Name, Result};
use crate::modules::{ValueId, ValueKind};
use crate::types::{Constraint, Type};

/// How many aliases are followed. A cycle of them ends in a function that calls itself.
const ALIASES: usize = 64;

/// A value, with the types for its variables.
pub type Key = (ValueId, Vec<Type>);

/// The types at which polymorphic values are used.
#[derive(Default)]
pub struct Uses {
    /// For each rank-2 parameter. Calls are built before bodies, so a body that finds a new use
    /// makes the program `stale`, and it is built again.
    pub parameters: FxHashMap<(Key, usize), Vec<Vec<Type>>>,
    pub stale: bool,
    /// For each rank-2 variable of the rule.
    pub variables: Vec<Polymorphic>,
}

/// What a value at some types comes to.
pub enum Found<'a> {
    Definition(&'a Binding, Vec<Type>),
    Term(Term),
}

/// The clauses of a function that looks at none of its arguments.
pub fn ignoring(body: &Expr) -> Option<&[Clause]> {
    let ExprKind::Lambda(_, clauses) = &body.kind else { return None };
    let mut patterns = clauses.iter().flat_map(|clause| &clause.patterns);
    patterns.all(|pattern| matches!(pattern, Pattern::Wildcard)).then_some(clauses)
}

impl<'a> Specialiser<'a, '_> {
    pub(super) fn global(&mut self, value: ValueId, types: Vec<Type>) -> Result<Term> {
        let key = (value, types);
        if let Some(term) = self.globals.get(&key) {
            return Ok(term.clone());
        }
        let (last, found) = self.follow(key.clone())?;
        let term = match (self.globals.get(&last), found) {
            (Some(term), _) => term.clone(),
            (None, Found::Term(term)) => term,
            (None, Found::Definition(binding, types)) => self.copy(&last, binding, &types, None)?,
        };
        self.globals.extend([(key, term.clone()), (last, term.clone())]);
        Ok(term)
    }

    /// Goes through instances and aliases.
    pub(super) fn follow(&mut self, mut key: Key) -> Result<(Key, Found<'a>)> {
        for _ in 0..ALIASES {
            let found = self.find(&key)?;
            let Found::Definition(binding, types) = &found else { return Ok((key, found)) };
            let ExprKind::Use(Target::Global(next), chosen) = &binding.body.kind else {
                return Ok((key, found));
            };
            let Some(chosen) = chosen.get() else { return Ok((key, found)) };
            self.note(binding.body.place);
            let environment = Environment::new(0).choosing(variables(binding), types);
            key = (*next, self.ground_all(chosen, &environment)?);
        }
        self.find(&key).map(|found| (key, found))
    }

    pub(super) fn find(&mut self, key: &Key) -> Result<Found<'a>> {
        let (catalogue, (value, types)) = (self.catalogue, key);
        let declaration = &catalogue.world.values[*value];
        let (name, file) = (&declaration.name, declaration.place.file);
        let (name, arity, meaning, origin) = match &declaration.kind {
            ValueKind::Constructor(constructor) => {
                let fields = constructor.fields.iter().zip(0..);
                let strict =
                    fields.filter(|(field, _)| field.strict).map(|(_, index)| index).collect();
                (
                    name.clone(),
                    constructor.fields.len(),
                    Meaning::Constructor(strict),
                    Origin::Constructor(*value),
                )
            }
            ValueKind::Primitive(_) if &**name == "undefined" => {
                return Ok(Found::Term(Term::undefined()));
            }
            ValueKind::Primitive(_) => {
                let (name, arity, meaning) = primitive(name);
                (name, arity, meaning, Origin::Global)
            }
            ValueKind::Method { class, default, .. } => {
                let constraint = Constraint { class: *class, of: types[0] };
                match catalogue.instance(self.types, constraint, self.user)? {
                    None => (name.clone(), 0, Meaning::Unknown, Origin::Global),
                    Some((instance, chosen)) => {
                        let place = catalogue.world.instances[instance.declaration].class.place;
                        return Ok(match catalogue.method(self.types, instance, *value)? {
                            Some(own) => Found::Definition(own, [&chosen, &types[1..]].concat()),
                            None if default.is_some() => Found::Definition(
                                catalogue.definition(self.types, *value)?,
                                types.clone(),
                            ),
                            // The class may have a default in base that the library lacks.
                            None if catalogue.world.in_library(declaration.place)
                                && catalogue.world.in_library(place) =>
                            {
                                return Err(place.fault(format!(
                                    "`{name}` is not in critpair's library for this type"
                                )));
                            }
                            None => Found::Term(Term::undefined()),
                        });
                    }
                }
            }
            _ => {
                return Ok(Found::Definition(
                    catalogue.definition(self.types, *value)?,
                    types.clone(),
                ));
            }
        };
        if let Some(term) = self.globals.get(key) {
            return Ok(Found::Term(term.clone()));
        }
        let scheme = catalogue.scheme(self.types, *value)?;
        let of =
            self.ground(scheme.body, &Environment::new(0).choosing(&scheme.variables, types))?;
        let (parameters, result) = self.parameters(of, arity);
        let parameters: Vec<_> = parameters.into_iter().map(|of| self.variable(of)).collect();
        let body = Body::Given(meaning);
        let term =
            Term::function(self.add(Function { name, file, origin, parameters, result, body })?);
        self.globals.insert(key.clone(), term.clone());
        Ok(Found::Term(term))
    }

    pub(super) fn copy(
        &mut self,
        key: &Key,
        binding: &'a Binding,
        types: &[Type],
        caller: Option<Demand>,
    ) -> Result<Term> {
        let id = self.functions.len();
        let mut environment = Environment::new(id).choosing(variables(binding), types);
        environment.caller = caller;
        let (parameter_types, result) =
            self.parameters(binding.body.inferred(), arity(&binding.body));
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (index, of) in parameter_types.into_iter().enumerate() {
            let Some(scheme) = self.types.forall(of) else {
                let of = self.ground(of, &environment)?;
                parameters.push(self.variable(of));
                arguments.push(Value::Subject(Subject::bound(parameters[parameters.len() - 1])));
                continue;
            };
            let first = parameters.len();
            for chosen in
                self.uses.parameters.get(&(key.clone(), index)).cloned().unwrap_or_default()
            {
                let of =
                    self.ground(scheme.body, &environment.choosing(&scheme.variables, &chosen))?;
                parameters.push(self.variable(of));
            }
            arguments.push(Value::Parameter(key.clone(), index, parameters[first..].into()));
        }
        let (result, body) = (self.ground(result, &environment)?, Body::Term(Term::undefined()));
        let (name, file) = (binding.name.clone(), binding.body.place.file);
        self.add(Function { name, file, origin: Origin::Global, parameters, result, body })?;
        self.jobs.push_back(Job {
            function: id,
            body: &binding.body,
            arguments,
            environment,
            user: self.user,
        });
        Ok(Term::function(id))
    }

    /// Whether this is a function of the library like `error`, whose message is never looked at.
    pub(super) fn always_fails(&mut self, value: ValueId, arguments: usize) -> bool {
        let world = &self.catalogue.world;
        let declaration = &world.values[value];
        if !world.in_library(declaration.place)
            || !matches!(declaration.kind, ValueKind::Binding(_))
        {
            return false;
        }
        let Ok(binding) = self.catalogue.definition(self.types, value) else { return false };
        let is_undefined = |clause: &Clause| {
            matches!(clause.result.kind, ExprKind::Use(Target::Global(used), _)
                if world.values[used].place.file == 0 && &*world.values[used].name == "undefined")
        };
        arity(&binding.body) <= arguments
            && ignoring(&binding.body).is_some_and(|clauses| clauses.iter().all(is_undefined))
    }

    /// The function that a constructor is for these arguments of its type.
    pub(super) fn constructor(&mut self, value: ValueId, arguments: &[Type]) -> Result<FunctionId> {
        let term = self.global(value, arguments.to_vec())?;
        term.callee().ok_or_else(|| self.user.invalid("expected a constructor"))
    }
}

pub fn variables(binding: &Binding) -> &[Type] {
    binding.variables.get().map_or(&[], Vec::as_slice)
}

pub fn arity(body: &Expr) -> usize {
    if let ExprKind::Lambda(arity, _) = body.kind { arity } else { 0 }
}

fn primitive(name: &str) -> (Name, usize, Meaning) {
    let (name, arity, primitive) = match name {
        "primAdd" => ("+", 2, Primitive::Add),
        "primSubtract" => ("-", 2, Primitive::Subtract),
        "primMultiply" => ("*", 2, Primitive::Multiply),
        "primQuot" => ("quot", 2, Primitive::Quot),
        "primRem" => ("rem", 2, Primitive::Rem),
        "primEqual" => ("==", 2, Primitive::Equal),
        "primAtMost" => ("<=", 2, Primitive::AtMost),
        "primConvert" => ("fromIntegral", 1, Primitive::Convert),
        _ => {
            let otherwise = Head::Variable(1).into();
            return (name.into(), 2, Meaning::Select { argument: 0, cases: Vec::new(), otherwise });
        }
    };
    (name.into(), arity, Meaning::Primitive(primitive))
}
