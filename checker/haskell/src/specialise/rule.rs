//! The program for a rule at some choices of types.

use critpair_certs::haskell::{Meaning, Program};

use super::environment::{Environment, Subject, Value};
use super::global::Uses;
use super::term::{Body, Function, Origin, Term, Variable};
use super::{Built, Specialiser};
use crate::fault::{Place, Result};
use crate::infer::{Catalogue, Quantified};
use crate::types::{Type, Types};

/// How often a program is built again because a rank-2 parameter has a new use.
const ROUNDS: usize = 32;

/// A variable of the rule with a rank-2 type.
pub struct Polymorphic {
    index: usize,
    of: Type,
    /// In a sample, the one variable of which each use is an instance.
    whole: Option<Variable>,
    /// The types of each use, with its term.
    uses: Vec<(Vec<Type>, Term)>,
}

/// An equation whose terms may still have free variables in their functions.
pub struct Sides {
    pub instance: String,
    pub variables: Vec<(String, Variable)>,
    pub of: Type,
    pub terms: [Term; 2],
}

/// The program with an equation for each choice of types for the rule's type variables.
pub fn program(
    catalogue: &Catalogue,
    types: &mut Types,
    rule: &Quantified,
    choices: &[Vec<Type>],
    sample: bool,
) -> Result<Program> {
    build(catalogue, types, rule.statement.left.place, |specialiser| {
        choices.iter().map(|choice| specialiser.sides(rule, choice, sample)).collect()
    })
    .map(|(program, _)| program)
}

/// The program for some equations, which are made anew for each round.
pub(super) fn build<'a>(
    catalogue: &'a Catalogue,
    types: &mut Types,
    place: Place,
    equations: impl Fn(&mut Specialiser<'a, '_>) -> Result<Vec<Sides>>,
) -> Result<Built> {
    let mut uses = Uses::default();
    for _ in 0..ROUNDS {
        let mut specialiser = Specialiser::new(catalogue, types, uses, place);
        let mut attempt = || {
            let sides = equations(&mut specialiser)?;
            specialiser.finish_jobs()?;
            specialiser.user = place;
            if specialiser.uses.stale { Ok(None) } else { specialiser.assemble(&sides).map(Some) }
        };
        match attempt() {
            Ok(Some(built)) => return Ok(built),
            Ok(None) => uses = Uses { stale: false, ..specialiser.uses },
            Err(fault) => return Err(catalogue.world.blame(fault, specialiser.user)),
        }
    }
    Err(place.too_many("rank-2 parameters that are handed on", ROUNDS))
}

impl<'a> Specialiser<'a, '_> {
    pub(super) fn sides(
        &mut self,
        rule: &'a Quantified,
        choice: &[Type],
        sample: bool,
    ) -> Result<Sides> {
        let (world, statement) = (&self.catalogue.world, &rule.statement);
        let variables: Vec<_> = rule.variables.iter().map(|variable| variable.1).collect();
        let mut environment = Environment::new(0).choosing(&variables, choice);
        let of = self.ground(statement.left.inferred(), &environment)?;
        if self.functions.is_empty() {
            // It is never called. The functions that are lifted from the sides are named after it.
            let (name, file, body) = ("rule".into(), world.main, Body::Term(Term::undefined()));
            self.add(Function {
                name,
                file,
                origin: Origin::Global,
                parameters: Vec::new(),
                result: of,
                body,
            })?;
        }
        self.uses.variables.clear();
        let mut named = Vec::new();
        for (index, &(_, of)) in statement.variables.iter().enumerate() {
            let scheme = self.types.forall(of);
            let mut variable = None;
            if sample || scheme.is_none() {
                let (own, body) = scheme.as_ref().map_or((&[][..], of), |s| (&s.variables, s.body));
                let of = self.ground(body, &environment.choosing(own, own))?;
                variable = Some(self.variable(of));
            }
            named.extend(variable.map(|variable| (index, variable)));
            match variable.filter(|_| scheme.is_none()) {
                Some(variable) => environment.bind(index, Value::Subject(Subject::bound(variable))),
                None => {
                    environment.bind(index, Value::RuleVariable(self.uses.variables.len()));
                    self.uses.variables.push(Polymorphic {
                        index,
                        of,
                        whole: variable,
                        uses: Vec::new(),
                    });
                }
            }
        }
        let left = self.term(&statement.left, &environment)?;
        let right = statement.right.as_ref().map(|right| self.term(right, &environment));
        let right = right.unwrap_or_else(|| Ok(left.clone()))?;
        // A local function in a side may be the first to use a rank-2 variable at some type.
        self.finish_jobs()?;

        for polymorphic in self.uses.variables.iter().filter(|_| !sample) {
            for (_, term) in &polymorphic.uses {
                named.extend(term.as_variable().map(|variable| (polymorphic.index, variable)));
            }
        }
        named.sort_unstable();
        let mut variables: Vec<(String, Variable)> = Vec::new();
        for (index, variable) in named {
            let own = &*statement.variables[index].0;
            let mut name = own.to_string();
            while variables.iter().any(|other| other.0 == name)
                || name != own && statement.variables.iter().any(|other| *other.0 == name)
            {
                name.push('\'');
            }
            variables.push((name, variable));
        }
        let chosen =
            rule.variables.iter().zip(choice).filter(|((_, variable), of)| variable != *of);
        let chosen = chosen
            .map(|((name, _), &of)| format!("{name} = {}", self.types.show(world, of, false)));
        Ok(Sides {
            instance: chosen.collect::<Vec<_>>().join(", "),
            variables,
            of,
            terms: [left, right],
        })
    }

    /// A use of the rank-2 variable at `index`.
    pub(super) fn polymorphic(
        &mut self,
        index: usize,
        types: Vec<Type>,
        environment: &Environment,
    ) -> Result<Term> {
        let Polymorphic { of, whole, ref uses, .. } = self.uses.variables[index];
        if let Some((_, term)) = uses.iter().find(|(known, _)| *known == types) {
            return Ok(term.clone());
        }
        let scheme = self.types.forall(of).ok_or(self.user.invalid("type error"))?;
        let result = self.ground(scheme.body, &environment.choosing(&scheme.variables, &types))?;
        let term = match whole {
            None => Term::variable(self.variable(result)),
            Some(whole) => {
                let (name, file) = ("instance#".into(), self.catalogue.world.main);
                let (parameters, body) =
                    (vec![self.variable(self.variables[whole])], Body::Given(Meaning::Instance));
                let function = self.add(Function {
                    name,
                    file,
                    origin: Origin::Global,
                    parameters,
                    result,
                    body,
                })?;
                Term::function(function).applied([Term::variable(whole)])
            }
        };
        self.uses.variables[index].uses.push((types, term.clone()));
        Ok(term)
    }
}
