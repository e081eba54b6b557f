//! Marks: identity functions that tell which text of the user's is evaluating a value.
//!
//! Library code runs lazily, long after its call has returned. So each use of it gets a copy of
//! its own, whose marks all name that use.

use critpair_certs::haskell::{Head, Meaning};
use critpair_oracle::Construct;

use super::Specialiser;
use super::environment::Environment;
use super::global::{Found, Key};
use super::term::{Body, Function, Origin, Term, Variable};
use crate::desugared::{Binding, Demand};
use crate::fault::{Place, Result};
use crate::modules::{Methods, ValueId, ValueKind};
use crate::types::{Constraint, Type};

/// The terms for top-level values, by their [`Environment::caller`].
pub type Copies = rustc_hash::FxHashMap<(Key, Option<Demand>), Term>;

impl Specialiser<'_, '_> {
    /// The scrutinee of an examination of `variable`, with a mark if the program has those.
    pub(super) fn marked(
        &mut self,
        variable: Variable,
        scrutinee: Option<Term>,
        demand: Demand,
        environment: &Environment,
    ) -> Result<Option<Term>> {
        if self.marks.is_none() {
            return Ok(scrutinee);
        }
        let term = scrutinee.unwrap_or_else(|| Term::variable(variable));
        self.mark(term, self.variables[variable], environment.caller.unwrap_or(demand)).map(Some)
    }

    fn mark(&mut self, term: Term, of: Type, demand: Demand) -> Result<Term> {
        if !self.is_users(demand.0) {
            return Ok(term);
        }
        let otherwise = Head::Variable(0).into();
        let body = Body::Given(Meaning::Select { argument: 0, cases: Vec::new(), otherwise });
        let (name, file, origin) = ("mark#".into(), demand.0.file, Origin::Mark(demand));
        let parameters = vec![self.variable(of)];
        let mark = self.add(Function { name, file, origin, parameters, result: of, body })?;
        Ok(Term::function(mark).applied([term]))
    }

    fn is_users(&self, place: Place) -> bool {
        self.catalogue.world.units.get(place.file).is_some_and(|unit| !unit.library)
    }

    /// A use of a top-level value in a program with marks.
    pub(super) fn marked_use(
        &mut self,
        key: Key,
        place: Place,
        environment: &Environment,
    ) -> Result<Term> {
        let demand = environment.caller.unwrap_or((place, self.construct(key.0)));
        let (binding, types) = match self.find(&key)? {
            Found::Term(term) => return self.with_marked_operands(term, demand),
            Found::Definition(binding, types) => (binding, types),
        };
        let caller = (!self.is_written(&key, binding)?).then_some(demand);
        let copy = (key, caller);
        if let Some(term) = self.marks.as_ref().and_then(|copies| copies.get(&copy)) {
            return Ok(term.clone());
        }
        let term = self.copy(&copy.0, binding, &types, caller)?;
        self.marks.get_or_insert_default().insert(copy, term.clone());
        Ok(term)
    }

    fn construct(&self, value: ValueId) -> Construct {
        let value = &self.catalogue.world.values[value];
        match (&value.kind, &*value.name) {
            (ValueKind::Constructor(_), _) => Construct::StrictField,
            (_, "seq" | "$!") if !self.is_users(value.place) => Construct::Seq,
            _ => Construct::Call,
        }
    }

    /// Whether a definition is in the user's text, as a selector or a derived method is not.
    fn is_written(&mut self, (value, types): &Key, binding: &Binding) -> Result<bool> {
        let world = &self.catalogue.world;
        let is_generated = match world.values[*value].kind {
            ValueKind::Selector(_) => true,
            ValueKind::Method { class, .. } => {
                let constraint = Constraint { class, of: types[0] };
                let found = self.catalogue.instance(self.types, constraint, self.user)?;
                found.is_some_and(|(instance, _)| {
                    matches!(world.instances[instance.declaration].methods, Methods::Derived(_))
                })
            }
            _ => false,
        };
        Ok(!is_generated && self.is_users(binding.body.place))
    }

    /// A primitive or a constructor, with a mark on each argument that it evaluates.
    fn with_marked_operands(&mut self, term: Term, demand: Demand) -> Result<Term> {
        let world = &self.catalogue.world;
        let Some(function) = term.callee().map(|id| &self.functions[id]) else { return Ok(term) };
        let is_newtype = matches!(function.origin, Origin::Constructor(value)
            if world.constructor(value).is_some_and(|constructor| world.is_newtype(constructor.data)));
        let evaluated = match &function.body {
            Body::Given(Meaning::Constructor(strict)) if !is_newtype => strict.clone(),
            Body::Given(Meaning::Primitive(_)) => (0..function.parameters.len() as u32).collect(),
            Body::Given(Meaning::Select { argument, .. }) => vec![*argument],
            _ => Vec::new(),
        };
        if evaluated.is_empty() {
            return Ok(term);
        }
        let (name, file, result) = (function.name.clone(), function.file, function.result);
        let (mut parameters, mut operands) = (Vec::new(), Vec::new());
        for (index, given) in (0..).zip(function.parameters.clone()) {
            let of = self.variables[given];
            let parameter = self.variable(of);
            let operand = Term::variable(parameter);
            parameters.push(parameter);
            operands.push(match evaluated.contains(&index) {
                true => self.mark(operand, of, demand)?,
                false => operand,
            });
        }
        let (origin, body) = (Origin::Global, Body::Term(term.applied(operands)));
        self.add(Function { name, file, origin, parameters, result, body }).map(Term::function)
    }
}
