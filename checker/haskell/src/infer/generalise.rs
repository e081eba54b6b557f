//! Generalisation and defaulting: of definitions, and of rules.

use std::sync::Arc;

use super::Catalogue;
use super::check::{Assumption, Inference};
use crate::desugared::{Binding, Bindings, Form, Statement, Target};
use crate::fault::{Name, Place, Result};
use crate::modules::built_in;
use crate::types::{Constraint, Level, Scheme, Shape, Type, Types};

/// A typed rule or expression.
pub struct Quantified {
    pub statement: Statement,
    /// The type variables, which stand for all types that meet the constraints.
    pub variables: Vec<(Name, Type)>,
    pub context: Vec<Constraint>,
}

type Wanted = Vec<(Constraint, Place)>;

impl Inference<'_> {
    pub fn top_level(mut self, group: &[&Binding]) -> Result<Vec<Arc<Scheme>>> {
        let schemes = self.group(group)?;
        let wanted = std::mem::take(&mut self.wanted);
        self.default(wanted, 1)?;
        Ok(schemes)
    }

    pub fn bindings(&mut self, bindings: &Bindings) -> Result<()> {
        for member in &bindings.members {
            if let Some(scheme) = &member.signature {
                let closed = self.is_closed(scheme, member.body.place)?;
                let assumption = Assumption { scheme: scheme.clone(), in_progress: false, closed };
                self.assumptions.insert(member.target, assumption);
            }
        }
        for group in &bindings.groups {
            self.group(&group.iter().map(|&index| &bindings.members[index]).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn mono_local_binds(&self) -> bool {
        self.catalogue.world.units[self.file].extensions.mono_local_binds
    }

    /// Whether a scheme has no free variables, where that matters.
    fn is_closed(&mut self, scheme: &Scheme, place: Place) -> Result<bool> {
        let mut closed = true;
        if self.mono_local_binds() {
            let mut visit = |types: &mut Types, leaf, _| {
                let is_variable = matches!(types.shape(leaf), Shape::Unknown(_) | Shape::Rigid(..));
                // The variables of an inner `forall` are never entered.
                let is_inner = matches!(types.shape(leaf), Shape::Rigid(0, _));
                closed &= !is_variable || is_inner || scheme.variables.contains(&leaf);
                Ok(())
            };
            self.types.leaves(scheme.body, &mut visit).map_err(|clash| clash.at(place))?;
        }
        Ok(closed)
    }

    fn may_generalise(&mut self, group: &[&Binding]) -> Result<bool> {
        if group[0].form == Form::Worker {
            return Ok(false);
        } else if !self.mono_local_binds() || matches!(group[0].target, Target::Global(_)) {
            return Ok(true);
        }
        let place = group[0].body.place;
        for &used in group.iter().flat_map(|member| &member.uses) {
            let closed = match self.assumptions.get(&used) {
                _ if group.iter().any(|member| member.target == used) => true,
                Some(assumption) => assumption.closed,
                None => {
                    self.scheme(used, place).and_then(|scheme| self.is_closed(&scheme, place))?
                }
            };
            if !closed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn group(&mut self, group: &[&Binding]) -> Result<Vec<Arc<Scheme>>> {
        let (place, mark) = (group[0].body.place, self.wanted.len());
        self.level += 1;
        if let Some(scheme) = &group[0].signature {
            for &variable in &scheme.variables {
                if let Shape::Rigid(_, name) = self.types.shape(variable) {
                    self.types.set(variable, Shape::Rigid(self.level, name.clone()));
                }
            }
            self.check(&group[0].body, scheme.body)?;
            self.level -= 1;
            group[0].variables.get_or_init(|| scheme.variables.clone());
            return Ok(vec![scheme.clone()]);
        }
        let bodies: Vec<_> = group.iter().map(|_| self.fresh()).collect();
        for (member, &of) in group.iter().zip(&bodies) {
            let scheme = Scheme::monomorphic(of);
            self.assumptions
                .insert(member.target, Assumption { scheme, in_progress: true, closed: false });
        }
        group.iter().zip(&bodies).try_for_each(|(member, &of)| self.check(&member.body, of))?;
        self.level -= 1;

        let wanted = self.wanted.split_off(mark);
        let mut wanted = self.catalogue.reduce(self.types, wanted, false)?;
        let generalised = self.may_generalise(group)?;
        let restricted = group.iter().any(|member| member.form != Form::Function)
            && !self.catalogue.world.units[self.file].extensions.no_monomorphism_restriction;
        let mut variables = self.unknowns(bodies.iter().copied(), self.level + 1, place)?;
        let context = self.constraints_on(&mut variables, &mut wanted)?;
        let kept = match (generalised, restricted) {
            (false, _) => variables.clone(),
            (true, true) => context.iter().map(|(constraint, _)| constraint.of).collect(),
            (true, false) => Vec::new(),
        };
        kept.into_iter()
            .try_for_each(|of| self.types.lower(of, self.level).map_err(|c| c.at(place)))?;
        variables
            .retain(|&v| matches!(*self.types.shape(v), Shape::Unknown(own) if own > self.level));
        for &variable in &variables {
            self.types.set(variable, Shape::Rigid(self.level + 1, "a".into()));
        }
        self.wanted.extend(wanted);
        let context = if generalised && !restricted {
            context.into_iter().map(|(constraint, _)| constraint).collect()
        } else {
            self.wanted.extend(context);
            Vec::new()
        };
        let mut schemes = Vec::new();
        for (member, body) in group.iter().zip(bodies) {
            let scheme =
                Arc::new(Scheme { variables: variables.clone(), context: context.clone(), body });
            let closed = generalised && self.is_closed(&scheme, place)?;
            member.variables.get_or_init(|| variables.clone());
            schemes.push(scheme.clone());
            self.assumptions
                .insert(member.target, Assumption { scheme, in_progress: false, closed });
        }
        Ok(schemes)
    }

    fn unknowns(
        &mut self,
        types: impl IntoIterator<Item = Type>,
        level: Level,
        place: Place,
    ) -> Result<Vec<Type>> {
        let mut found = Vec::new();
        for of in types {
            self.types.unknowns(of, level, &mut found).map_err(|clash| clash.at(place))?;
        }
        Ok(found)
    }

    /// Takes out the constraints on `variables`, to which their other inner unknowns are added.
    fn constraints_on(&mut self, variables: &mut Vec<Type>, wanted: &mut Wanted) -> Result<Wanted> {
        let mut taken = Vec::new();
        loop {
            let before = variables.len();
            for (constraint, place) in std::mem::take(wanted) {
                let mut own = self.unknowns([constraint.of], self.level + 1, place)?;
                if own.iter().any(|unknown| variables.contains(unknown)) {
                    own.retain(|unknown| !variables.contains(unknown));
                    variables.extend(own);
                    taken.push((constraint, place));
                } else {
                    wanted.push((constraint, place));
                }
            }
            if variables.len() == before {
                return Ok(taken);
            }
        }
    }

    /// Makes `Integer` of each ambiguous number at `level` or deeper, and gives the unknowns that
    /// are left, with their constraints. Constraints on shallower ones are put off.
    fn default_numbers(&mut self, wanted: Wanted, level: Level) -> Result<Wanted> {
        let world = &self.catalogue.world;
        let mut wanted = self.catalogue.reduce(self.types, wanted, false)?;
        let is_standard = |class: usize| world.in_library(world.types[class].place);
        for &(Constraint { class, of }, place) in &wanted {
            if matches!(*self.types.shape(of), Shape::Unknown(own) if own >= level)
                && matches!(&*world.types[class].name, "Num" | "Real" | "Integral")
                && wanted.iter().all(|(other, _)| other.of != of || is_standard(other.class))
            {
                if let Some(declaration) = world.units[self.file].defaults {
                    return Err(declaration.unsupported("a `default` declaration"));
                }
                self.types.steps += wanted.len() / 16;
                let integer = Type::constructor(built_in::INTEGER);
                self.types.unify(of, integer).map_err(|clash| clash.at(place))?;
            }
        }
        let mut ambiguous = Vec::new();
        for (constraint, place) in
            self.catalogue.reduce(self.types, std::mem::take(&mut wanted), false)?
        {
            if self.unknowns([constraint.of], level, place)?.is_empty() {
                self.types.pending.push((constraint, place));
            } else {
                ambiguous.push((constraint, place));
            }
        }
        Ok(ambiguous)
    }

    pub fn default(&mut self, wanted: Wanted, level: Level) -> Result<()> {
        match self.default_numbers(wanted, level)?.first() {
            Some((constraint, place)) => {
                let class = &self.catalogue.world.types[constraint.class].name;
                Err(place
                    .invalid(format!("the type for this use of the class `{class}` is ambiguous")))
            }
            None => Ok(()),
        }
    }

    /// GHC quantifies a rule over the types of its variables and sides, and over the constraints
    /// of its left side. In an expression, what GHC would find ambiguous is quantified too.
    fn statement(mut self, statement: Statement) -> Result<Quantified> {
        let place = statement.left.place;
        self.level = 1;
        for (index, &(_, of)) in statement.variables.iter().enumerate() {
            self.assume(Target::Local(index), of);
        }
        let of = self.fresh();
        self.check(&statement.left, of)?;
        let on_left = if statement.right.is_some() { self.wanted.len() } else { 0 };
        statement.right.iter().try_for_each(|right| self.check(right, of))?;
        let wanted = std::mem::take(&mut self.wanted);
        let mut roots: Vec<_> = statement.variables.iter().map(|variable| variable.1).collect();
        roots.push(of);
        let left = self.catalogue.reduce(self.types, wanted[..on_left].to_vec(), false)?;
        roots.extend(left.iter().map(|(constraint, _)| constraint.of));
        let mut unknowns = self.unknowns(roots, 1, place)?;
        let mut wanted = self.catalogue.reduce(self.types, wanted, false)?;
        self.level = 0;
        let mut context = self.constraints_on(&mut unknowns, &mut wanted)?;
        if statement.right.is_some() {
            self.default(wanted, 1)?;
        } else {
            context.extend(self.default_numbers(wanted, 1)?);
            let constrained = context.iter().map(|(constraint, _)| constraint.of);
            unknowns = self.unknowns(unknowns.into_iter().chain(constrained), 1, place)?;
        }

        let written = &statement.type_names;
        let letters = ('a'..='z').map(String::from).chain((1..).map(|n| format!("t{n}")));
        let mut unused =
            letters.map(Name::from).filter(|name| written.iter().all(|w| w.0 != *name));
        let mut variables = Vec::new();
        for unknown in unknowns {
            let name = written.iter().find(|(_, of)| self.types.find(*of) == unknown);
            let name =
                name.map(|named| named.0.clone()).or_else(|| unused.next()).unwrap_or_default();
            self.types.set(unknown, Shape::Rigid(1, name.clone()));
            variables.push((name, unknown));
        }
        let context = context.into_iter().map(|(constraint, _)| constraint).collect();
        Ok(Quantified { statement, variables, context })
    }
}

impl Catalogue {
    pub fn quantify(
        &self,
        types: &mut Types,
        file: usize,
        statement: Statement,
    ) -> Result<Quantified> {
        types.steps = 0;
        Inference::new(self, types, file).statement(statement)
    }

    pub fn rule(&self, types: &mut Types, file: usize, index: usize) -> Result<Quantified> {
        let parts = self.world.units[file].rules[index].parse()?;
        let statement = self.resolver(types, file).rule(&parts)?;
        self.quantify(types, file, statement)
    }
}
