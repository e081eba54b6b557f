//! The table of instances, and the reduction of constraints by it.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::Catalogue;
use crate::desugared::Binding;
use crate::fault::{Cause, Fault, Name, Place, Result};
use crate::limits;
use crate::modules::{InstanceHead, Methods, RefusedInstance, TypeId};
use crate::resolve::Reader;
use crate::types::{Clash, Constraint, Shape, Type, Types};

pub struct Instance {
    /// An index of the world's instances.
    pub declaration: usize,
    pub class: TypeId,
    pub names: Vec<Name>,
    pub variables: Vec<Type>,
    pub head: Type,
    /// In the order of the class.
    pub(super) methods: Vec<OnceLock<Result<Option<Binding>>>>,
}

/// Whether a type is a case of the head of an instance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    /// That depends on its variables.
    Perhaps,
    Yes,
}

impl Catalogue {
    pub(super) fn enter_instances(&mut self, types: &mut Types) {
        for (index, declaration) in self.world.instances.iter().enumerate() {
            let reader = Reader::new(&self.world, types, declaration.class.place.file);
            // A class that we lack has no methods that could be used.
            let Ok(class) = reader.class(&declaration.class) else { continue };
            types.steps = 0;
            match self.read_instance(types, index, class) {
                Ok(instance) => self.instances.entry(class).or_default().push(instance),
                Err(fault) => {
                    let mut words = vec![&*self.world.types[class].name];
                    match &declaration.head {
                        InstanceHead::Written(head) => head.words(&mut words),
                        InstanceHead::Of(data) => words.push(&self.world.types[*data].name),
                    }
                    let words = words.into_iter().map(Name::from).collect();
                    let overlaps = declaration.overlaps;
                    self.refused_instances.push(RefusedInstance { words, overlaps, fault });
                }
            }
        }
    }

    /// How many arguments the types of a class take.
    pub fn class_arity(&self, types: &mut Types, class: TypeId) -> usize {
        let arities = self.world.types[class].members.iter().filter_map(|&method| {
            let scheme = self.scheme(types, method).ok()?;
            types.occurrence(scheme.variables[0], scheme.body).ok()?
        });
        arities.max().unwrap_or(0)
    }

    fn read_instance(&self, types: &mut Types, index: usize, class: TypeId) -> Result<Instance> {
        let declaration = &self.world.instances[index];
        let members = &self.world.types[class].members;
        if let Methods::Written(written) = &declaration.methods {
            let is_known =
                |name: &Name| members.iter().any(|&m| self.world.values[m].name == *name);
            if let Some(stranger) = written.iter().find(|method| !is_known(&method.name)) {
                let (name, class) = (&stranger.name, &self.world.types[class].name);
                let message = format!("`{name}` is no method of `{class}` that critpair knows");
                return Err(stranger.place.fault(message));
            }
        }
        let (names, variables, head);
        match &declaration.head {
            InstanceHead::Written(node) => {
                let mut reader = Reader::new(&self.world, types, node.place.file);
                names = reader.free(node)?;
                variables = reader.quantify(&names);
                head = reader.read(node)?;
            }
            InstanceHead::Of(data) => {
                let parameters = &self.world.types[*data].parameters;
                let kept = parameters.len().checked_sub(self.class_arity(types, class));
                let unfit = || declaration.class.place.invalid("the type has too few parameters");
                names = parameters[..kept.ok_or_else(unfit)?].to_vec();
                variables = names.iter().map(|name| types.rigid(name)).collect();
                head = types.apply(Type::constructor(*data), variables.iter().copied());
            }
        }
        let methods = members.iter().map(|_| OnceLock::new()).collect();
        Ok(Instance { declaration: index, class, names, variables, head, methods })
    }

    /// The instance for a constraint, with the types for its variables. There is none as long as
    /// that depends on a type variable.
    pub fn instance(
        &self,
        types: &mut Types,
        Constraint { class, of }: Constraint,
        place: Place,
    ) -> Result<Option<(&Instance, Vec<Type>)>> {
        let name = &self.world.types[class].name;
        if let Some(refused) = self.refused(class).find(|refused| refused.overlaps) {
            return Err(refused.fault.clone());
        }
        let (mut found, mut candidates) = (None, 0);
        for instance in self.instances.get(&class).into_iter().flatten() {
            let mut chosen = vec![None; instance.variables.len()];
            let fit =
                fit(types, instance, instance.head, of, &mut chosen, 0).map_err(|c| c.at(place))?;
            candidates += usize::from(fit != Fit::No);
            if fit == Fit::Yes {
                // A variable that a synonym drops stands for nothing.
                let chosen = chosen.into_iter().map(|choice| choice.unwrap_or(of));
                found = Some((instance, chosen.collect()));
            }
        }
        match found {
            Some((instance, _))
                if candidates > 1 || self.world.instances[instance.declaration].overlaps =>
            {
                let place = self.world.instances[instance.declaration].class.place;
                Err(place.fault(format!("overlapping instances of `{name}` are not supported")))
            }
            None if candidates == 0 && types.data(of).is_some() => {
                Err(self.missing(types, class, of, place))
            }
            found => Ok(found),
        }
    }

    /// The instances that may be of this class, and that could not be read.
    pub fn refused(&self, class: TypeId) -> impl Iterator<Item = &RefusedInstance> {
        let name = &self.world.types[class].name;
        self.refused_instances.iter().filter(|refused| refused.words.contains(name))
    }

    fn missing(&self, types: &Types, class: TypeId, of: Type, place: Place) -> Fault {
        let head = types.data(of).map(|(data, _)| &self.world.types[data].name);
        let is_about = |words: &FxHashSet<Name>| {
            head.is_some_and(|head| words.contains(head) || head.starts_with(['(', '[']))
        };
        if let Some(refused) = self.refused(class).find(|refused| is_about(&refused.words)) {
            return refused.fault.clone();
        }
        let (class, of) = (&self.world.types[class].name, types.show(&self.world, of, true));
        let message =
            format!("the instance `{class} {of}` is missing, or not in critpair's library");
        place.fault(message).because(Cause::NoInstance)
    }

    /// What an instance needs, with these types for its variables.
    fn context(
        &self,
        types: &mut Types,
        instance: &Instance,
        chosen: &[Type],
    ) -> Result<Vec<Constraint>> {
        let declaration = &self.world.instances[instance.declaration];
        if let InstanceHead::Of(data) = declaration.head {
            return self.derived_context(types, instance, data, chosen);
        }
        let mut reader = Reader::new(&self.world, types, declaration.class.place.file);
        reader.scope = instance.names.iter().cloned().zip(chosen.iter().copied()).collect();
        let mut context = Vec::new();
        declaration.context.iter().try_for_each(|node| reader.context(node, &mut context))?;
        Ok(context)
    }

    /// The constraints with unknowns that are left when instances are applied. Those without can
    /// decide no type, so they are followed only if it is to be `thorough`.
    pub fn reduce(
        &self,
        types: &mut Types,
        wanted: Vec<(Constraint, Place)>,
        thorough: bool,
    ) -> Result<Vec<(Constraint, Place)>> {
        let (mut left, mut seen) = (Vec::new(), FxHashSet::default());
        let mut open: Vec<_> = wanted.into_iter().rev().map(|(c, place)| (c, place, 0)).collect();
        while let Some((Constraint { class, of }, place, depth)) = open.pop() {
            let mut unknowns = Vec::new();
            let of = types.substitute(of, &[], &[]).map_err(|clash| clash.at(place))?;
            types.unknowns(of, 0, &mut unknowns).map_err(|clash| clash.at(place))?;
            if depth > limits::TYPE_DEPTH {
                return Err(Clash::TooLarge.at(place));
            } else if unknowns.is_empty() && !thorough || !seen.insert((class, of)) {
                continue;
            }
            let blame = |fault| self.world.blame(fault, place);
            match self.instance(types, Constraint { class, of }, place).map_err(blame)? {
                Some((instance, chosen)) => {
                    let context = self.context(types, instance, &chosen).map_err(blame)?;
                    open.extend(context.into_iter().map(|needed| (needed, place, depth + 1)));
                }
                None => left.push((Constraint { class, of }, place)),
            }
        }
        Ok(left)
    }
}

fn fit(
    types: &mut Types,
    instance: &Instance,
    head: Type,
    of: Type,
    chosen: &mut [Option<Type>],
    depth: usize,
) -> std::result::Result<Fit, Clash> {
    types.step(depth)?;
    let (head, of) = (types.find(head), types.find(of));
    if let Some(index) = instance.variables.iter().position(|&variable| variable == head) {
        return Ok(if *chosen[index].get_or_insert(of) == of { Fit::Yes } else { Fit::Perhaps });
    }
    Ok(match (types.shape(head), types.shape(of)) {
        (&Shape::Apply(f, x), &Shape::Apply(g, y)) => {
            match fit(types, instance, f, g, chosen, depth + 1)? {
                Fit::No => Fit::No,
                function => function.min(fit(types, instance, x, y, chosen, depth + 1)?),
            }
        }
        (_, Shape::Undecided(fault)) => return Err(Clash::Undecided(fault.clone())),
        (_, Shape::Unknown(_) | Shape::Rigid(..)) => Fit::Perhaps,
        _ if head == of => Fit::Yes,
        _ => Fit::No,
    })
}
