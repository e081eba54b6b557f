//! Chooses types for the type variables of a rule.

use critpair_certs::haskell::Program;

use super::rule::program;
use crate::Translation;
use crate::fault::Result;
use crate::infer::{Catalogue, Quantified};
use crate::limits;
use crate::modules::{TypeId, built_in};
use crate::types::{Constraint, Type, Types};

/// Choices that are looked at for samples, and types that are looked at for a variable's kind.
const CONSIDERED: usize = 400;
/// Choices for which a program is tried.
const TRIED: usize = 3 * limits::SAMPLES;

struct Chooser<'a> {
    catalogue: &'a Catalogue,
    types: &'a mut Types,
    rule: &'a Quantified,
    variables: Vec<Type>,
}

pub fn translate(
    catalogue: &Catalogue,
    types: &mut Types,
    rule: &Quantified,
) -> Result<Translation> {
    let mut chooser = Chooser::new(catalogue, types, rule);
    let opaque = program(catalogue, chooser.types, rule, &[chooser.variables.clone()], false);
    let instances = chooser.all_instances();
    let instances =
        instances.and_then(|all| program(catalogue, chooser.types, rule, &all, false).ok());
    let samples = match &opaque {
        // Nothing that could be chosen would help.
        Err(fault) if rule.context.is_empty() => return Err(fault.clone()),
        _ => chooser.samples(limits::SAMPLES).unwrap_or_default(),
    };
    match opaque {
        Err(fault) if instances.is_none() && samples.is_empty() => Err(fault),
        opaque => {
            Ok(Translation { general: opaque.into_iter().chain(instances).collect(), samples })
        }
    }
}

/// Whether an expression has a translation, for all types or for some.
pub fn check(catalogue: &Catalogue, types: &mut Types, rule: &Quantified) -> Result<()> {
    let mut chooser = Chooser::new(catalogue, types, rule);
    let opaque = program(catalogue, chooser.types, rule, &[chooser.variables.clone()], false);
    opaque.map(drop).or_else(|fault| chooser.samples(1).map(drop).map_err(|_| fault))
}

pub fn expression(catalogue: &Catalogue, types: &mut Types, rule: &Quantified) -> Result<Program> {
    Ok(Chooser::new(catalogue, types, rule).samples(1)?.remove(0))
}

/// The ways to pick one index below each of `lengths`, those with the smallest sum first.
fn combinations(lengths: &[usize], limit: usize) -> Vec<Vec<usize>> {
    let mut found = Vec::from_iter((!lengths.contains(&0)).then(|| vec![0; lengths.len()]));
    let mut next = 0;
    while let Some(picked) = found.get(next).cloned().filter(|_| found.len() < limit) {
        // Raising only from the last raised index on reaches each combination once.
        let last = picked.iter().rposition(|&index| index > 0).unwrap_or(0);
        for at in (last..lengths.len()).filter(|&at| picked[at] + 1 < lengths[at]) {
            found.push(picked.clone());
            found.last_mut().into_iter().for_each(|raised| raised[at] += 1);
        }
        next += 1;
    }
    found
}

impl<'a> Chooser<'a> {
    fn new(catalogue: &'a Catalogue, types: &'a mut Types, rule: &'a Quantified) -> Self {
        Self {
            catalogue,
            types,
            rule,
            variables: rule.variables.iter().map(|named| named.1).collect(),
        }
    }

    fn is_users(&self, id: TypeId) -> bool {
        !self.catalogue.world.in_library(self.catalogue.world.types[id].place)
    }

    /// The classes that constrain a variable itself.
    fn classes(&self, variable: Type) -> Vec<TypeId> {
        let own = self
            .rule
            .context
            .iter()
            .filter(|constraint| self.types.find(constraint.of) == variable);
        own.map(|constraint| constraint.class).collect()
    }

    fn is_constrained(&mut self, variable: Type) -> bool {
        self.types.steps = 0;
        self.rule.context.iter().any(|c| !matches!(self.types.occurrence(variable, c.of), Ok(None)))
    }

    fn meets_constraints(&mut self, choice: &[Type]) -> Result<()> {
        let (place, mut wanted) = (self.rule.statement.left.place, Vec::new());
        self.types.steps = 0;
        for &Constraint { class, of } in &self.rule.context {
            let of = self.types.substitute(of, &self.variables, choice).map_err(|c| c.at(place))?;
            wanted.push((Constraint { class, of }, place));
        }
        match self.catalogue.reduce(self.types, wanted, true)?.is_empty() {
            true => Ok(()),
            false => Err(place.unsupported("a constraint that no one instance decides")),
        }
    }

    /// The instances of a class of the user's, if all are known and none has variables.
    fn finite(&mut self, class: TypeId) -> Option<Vec<Type>> {
        let instances = self.catalogue.instances.get(&class).filter(|_| self.is_users(class))?;
        let world = &self.catalogue.world;
        // A module that we lack can have instances, but only for a class that it can import.
        let hidden =
            world.incomplete || world.lacks_import && world.types[class].place.file != world.main;
        let closed = !hidden && self.catalogue.refused(class).next().is_none();
        let heads =
            instances.iter().map(|each| (closed && each.variables.is_empty()).then_some(each.head));
        heads.collect()
    }

    /// Each combination of instances for the constrained variables, if there are few enough.
    fn all_instances(&mut self) -> Option<Vec<Vec<Type>>> {
        let mut options = Vec::new();
        for variable in self.variables.clone() {
            options.push(match self.is_constrained(variable) {
                true => self.classes(variable).into_iter().find_map(|class| self.finite(class))?,
                false => vec![variable],
            });
        }
        let lengths: Vec<_> = options.iter().map(Vec::len).collect();
        let all = combinations(&lengths, limits::COMBINATIONS + 1);
        let all: Vec<_> = all.iter().map(|picked| pick(&options, picked)).collect();
        // One that seems to lack an instance may have it in base, so it cannot be left out.
        let complete = !self.rule.context.is_empty()
            && all.len() <= limits::COMBINATIONS
            && all.iter().all(|choice| self.meets_constraints(choice).is_ok());
        complete.then_some(all)
    }

    /// How many arguments a variable takes.
    fn arity(&mut self, variable: Type) -> usize {
        let statement = &self.rule.statement;
        let mut types: Vec<_> = statement.variables.iter().map(|named| named.1).collect();
        types.extend(self.rule.context.iter().map(|constraint| constraint.of));
        types.push(statement.left.inferred());
        // In `ReaderT r m a`, only the fields show that `m` takes an argument.
        self.types.steps = 0;
        for at in 0..CONSIDERED {
            let Some(&of) = types.get(at) else { break };
            let mut parts = self.types.spine(of).1;
            if let Some((data, arguments)) = self.types.data(of) {
                for &constructor in self.catalogue.world.constructors(data) {
                    parts.extend(
                        self.catalogue
                            .fields(self.types, constructor, &arguments)
                            .unwrap_or_default(),
                    );
                }
            }
            parts.retain(|part| !types.contains(part));
            types.extend(parts.into_iter().take(CONSIDERED.saturating_sub(types.len())));
        }
        let applied =
            types.into_iter().filter_map(|of| self.types.occurrence(variable, of).ok()?).max();
        let classes = self.classes(variable).into_iter();
        classes
            .map(|class| self.catalogue.class_arity(self.types, class))
            .chain(applied)
            .max()
            .unwrap_or(0)
    }

    /// The types to try for a variable, best first.
    fn candidates(&mut self, variable: Type) -> Vec<Type> {
        let world = &self.catalogue.world;
        let [int, bool, list, arrow] =
            [built_in::INT, built_in::BOOL, built_in::LIST, built_in::ARROW].map(Type::constructor);
        let maybe = world
            .type_named(world.base, "Maybe", self.rule.statement.left.place)
            .map_or(list, Type::constructor);
        let ints = self.types.apply(list, [int]);
        let constrained = self.is_constrained(variable);
        let mut familiar = match self.arity(variable) {
            0 => vec![int, bool, ints, self.types.apply(maybe, [int])],
            1 => vec![list, maybe],
            _ => vec![arrow],
        };
        if !constrained {
            return familiar[..1].to_vec();
        }
        let classes = self.classes(variable);
        let (mut users, mut others) = (Vec::new(), Vec::new());
        for instance in
            classes.iter().flat_map(|class| self.catalogue.instances.get(class)).flatten()
        {
            let is_users = !world.in_library(world.instances[instance.declaration].class.place);
            for filler in [int, ints] {
                let fillers = vec![filler; instance.variables.len()];
                let head = self.types.substitute(instance.head, &instance.variables, &fillers).ok();
                // The second filler is for an instance whose context `Int` does not meet.
                if let Some(head) = head.filter(|&head| self.has_instances(head, &classes)) {
                    if is_users { &mut users } else { &mut others }.push(head);
                    break;
                }
            }
        }
        familiar.retain(|&of| self.has_instances(of, &classes));
        let has_own_type =
            |of: &Type| self.types.data(*of).is_some_and(|(data, _)| self.is_users(data));
        users.sort_by_key(|of| !has_own_type(of));
        let first = if classes.iter().any(|&class| self.is_users(class)) {
            0
        } else {
            familiar.len().min(2)
        };
        let mut candidates = Vec::new();
        for of in [&familiar[..first], &users, &familiar[first..], &others].concat() {
            candidates.extend(Some(of).filter(|of| !candidates.contains(of)));
        }
        candidates
    }

    fn has_instances(&mut self, of: Type, classes: &[TypeId]) -> bool {
        let place = self.rule.statement.left.place;
        let wanted = classes.iter().map(|&class| (Constraint { class, of }, place)).collect();
        self.types.steps = 0;
        self.catalogue.reduce(self.types, wanted, true).is_ok_and(|left| left.is_empty())
    }

    /// At least one program, and at most `count`.
    fn samples(&mut self, count: usize) -> Result<Vec<Program>> {
        let options: Vec<_> =
            self.variables.clone().into_iter().map(|v| self.candidates(v)).collect();
        let lengths: Vec<_> = options.iter().map(Vec::len).collect();
        let (mut programs, mut first_fault, mut tried, mut steps) = (Vec::new(), None, 0, 0);
        for picked in combinations(&lengths, CONSIDERED) {
            let choice = pick(&options, &picked);
            let sample = self.meets_constraints(&choice).and_then(|()| {
                tried += 1;
                program(self.catalogue, self.types, self.rule, &[choice], true)
            });
            match sample {
                Ok(program) => programs.push(program),
                Err(fault) => drop(first_fault.get_or_insert(fault)),
            }
            steps += self.types.steps;
            if programs.len() == count || tried == TRIED || steps > limits::STEPS {
                break;
            }
        }
        let place = self.rule.statement.left.place;
        let no_types = || place.fault("no types are known that meet the constraints");
        if programs.is_empty() { Err(first_fault.unwrap_or_else(no_types)) } else { Ok(programs) }
    }
}

fn pick(options: &[Vec<Type>], picked: &[usize]) -> Vec<Type> {
    options.iter().zip(picked).map(|(options, &index)| options[index]).collect()
}
