//! Answers the questions of the strictness test. [`critpair_oracle::Oracle`] says what they mean.

mod types;

use std::sync::PoisonError;

use critpair_certs::haskell::{Program, Term};
use critpair_oracle::{self as oracle, Declaration, Export, Failure, Name, Plan, Signature, Site};

use crate::desugared::Demand;
use crate::fault::{Cause, Place, Result};
use crate::infer::Quantified;
use crate::modules::{ValueId, is_in_library};
use crate::types::{Constraint, Type, Types};
use crate::{Module, specialise, syntax};

type Answer<T> = std::result::Result<T, Failure>;

/// A [`Plan`] as a program without equations.
#[derive(Clone, Debug)]
pub struct Planned {
    /// The definitions.
    pub program: Program,
    /// The program's type for each sort.
    pub sorts: Vec<u32>,
    /// A closed term for each function.
    pub functions: Vec<Term>,
    /// The symbols that are marks, in ascending order.
    marks: Vec<(u32, Demand)>,
}

impl Module {
    /// This module again, if an expression has qualified names from parts of the library that are
    /// not loaded yet. They are loaded in the copy.
    pub fn with_library_for(&self, expression: &str) -> Option<Module> {
        let world = &self.catalogue.world;
        let mut further = syntax::qualifiers(expression);
        further.retain(|name| is_in_library(name) && world.units.iter().all(|u| u.name != *name));
        if further.is_empty() {
            return None;
        }
        let loaded = world.units.iter().filter(|unit| unit.library && is_in_library(&unit.name));
        further.extend(loaded.map(|unit| unit.name.clone()));
        let main = &world.units[world.main];
        Self::read(&main.path, &main.text, &further).ok()
    }

    /// The functions and constants that it both defines and exports.
    pub fn exports(&self) -> Answer<Vec<Export>> {
        let world = &self.catalogue.world;
        let mut own = world.exported_functions(world.main);
        own.retain(|&value| world.values[value].place.file == world.main);
        self.answer(|_| Ok(self.described(own.into_iter().map(|value| (world.main, value)))))
    }

    /// The exports through which a type reaches the user, less those that do not mention it.
    pub fn interface(&self, of: &Name) -> Answer<Vec<Export>> {
        let world = &self.catalogue.world;
        self.answer(|types| {
            let (data, mut functions) = (types::named(world, of)?, Vec::new());
            for file in world.providers(data) {
                for value in world.exported_functions(file) {
                    let mentions = self.catalogue.scheme(types, value).map(|scheme| {
                        types.steps = 0;
                        !matches!(types.occurrence(Type::constructor(data), scheme.body), Ok(None))
                    });
                    if mentions.unwrap_or(true) && functions.iter().all(|&(_, v)| v != value) {
                        functions.push((file, value));
                    }
                }
            }
            Ok(self.described(functions))
        })
    }

    /// Each value comes with a module that exports it.
    fn described(&self, values: impl IntoIterator<Item = (usize, ValueId)>) -> Vec<Export> {
        let world = &self.catalogue.world;
        let names = world.shortest_names(world.main);
        let export = |(file, id): (usize, ValueId)| {
            let value = &world.values[id];
            let qualified = || format!("{}.{}", world.units[file].name, value.name);
            let name = names.get(&id).map_or_else(qualified, ToString::to_string);
            let is_word = value.name.starts_with(|c: char| c.is_alphabetic() || c == '_');
            Export {
                expression: if is_word { name } else { format!("({name})") },
                line: (value.place.file == world.main).then_some(value.place.line as usize),
            }
        };
        values.into_iter().map(export).collect()
    }

    /// The most general type of an expression. One without a translation has none, so that it
    /// never gets into a plan with others.
    pub fn signature(&self, expression: &str) -> Answer<Signature> {
        let mut known = self.signatures.lock().unwrap_or_else(PoisonError::into_inner);
        let infer = |types: &mut Types| {
            let quantified = self.typed(types, expression)?;
            let signature = self.generalised(types, &quantified)?;
            specialise::check(&self.catalogue, types, &quantified).map(|()| signature)
        };
        known.entry(expression.into()).or_insert_with(|| self.answer(infer)).clone()
    }

    fn generalised(&self, types: &mut Types, expression: &Quantified) -> Result<Signature> {
        let (world, left) = (&self.catalogue.world, &expression.statement.left);
        let of = types::write(world, types, left.inferred(), left.place)?;
        for &(_, variable) in &expression.variables {
            if matches!(types.occurrence(variable, left.inferred()), Ok(None)) {
                return Err(left.place.invalid("a type in this expression is ambiguous"));
            }
        }
        let (mut context, mut instances) = (Vec::new(), Vec::new());
        for &Constraint { class, of } in &expression.context {
            let arguments = vec![types::write(world, types, of, left.place)?];
            context.push(oracle::Constraint { class: types::name(world, class), arguments });
            if !world.in_library(world.types[class].place) {
                instances.extend(self.catalogue.instances.get(&class).into_iter().flatten());
            }
        }
        instances.sort_by_key(|instance| instance.declaration);
        let mut heads = Vec::new();
        for instance in instances {
            let place = world.instances[instance.declaration].class.place;
            let head = types::write(world, types, instance.head, place).ok();
            heads.extend(head.filter(|head| !heads.contains(head)));
        }
        Ok(Signature { context, of, instances: heads })
    }

    /// What a type constructor is.
    pub fn declaration(&self, of: &Name) -> Answer<Declaration> {
        let catalogue = &self.catalogue;
        self.answer(|types| {
            types::declaration(catalogue, types, types::named(&catalogue.world, of)?)
        })
    }

    /// Whether the module and the library have the instances for a constraint without variables.
    pub fn holds(&self, constraint: &oracle::Constraint) -> Answer<bool> {
        let (world, place) = (&self.catalogue.world, Place::start(Place::EXPRESSION));
        self.answer(|types| {
            let [of] = &constraint.arguments[..] else {
                return Err(place.unsupported("a constraint that is not a class and one type"));
            };
            let (class, of) =
                (types::named(world, &constraint.class)?, types::read(world, types, of)?);
            types.steps = 0;
            match self.catalogue.reduce(types, vec![(Constraint { class, of }, place)], true) {
                Err(fault) if fault.cause == Cause::NoInstance => Ok(false),
                left => Ok(left?.is_empty()),
            }
        })
    }

    /// Translates the sorts and functions of a plan.
    pub fn planned(&self, plan: &Plan) -> Answer<Planned> {
        self.translated(plan, false)
    }

    /// Likewise, but the user's code evaluates all values through symbols that have a
    /// [`Module::site`]. The program is larger and slower, and has the same results.
    pub fn marked(&self, plan: &Plan) -> Answer<Planned> {
        self.translated(plan, true)
    }

    /// The text for which a symbol of a [`Module::marked`] program evaluates its argument.
    pub fn site(&self, marked: &Planned, symbol: u32) -> Option<Site> {
        let at = marked.marks.binary_search_by_key(&symbol, |mark| mark.0).ok()?;
        let (place, construct) = marked.marks[at].1;
        let unit = &self.catalogue.world.units[place.file];
        let written = syntax::excerpt(&unit.text, place);
        let (mut column, mut text) = (place.column as usize, &*written);
        if let Some(quoted) = text.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
            column += 1 + quoted.chars().take_while(|c| c.is_whitespace()).count();
            text = quoted.trim();
        }
        let (file, line) = (unit.path.clone(), place.line as usize);
        Some(Site { file, line, column, construct, text: text.into() })
    }

    fn translated(&self, plan: &Plan, has_marks: bool) -> Answer<Planned> {
        let world = &self.catalogue.world;
        self.answer(|types| {
            let sorts = plan.sorts.iter().map(|sort| types::read(world, types, &sort.of));
            let sorts = sorts.collect::<Result<Vec<_>>>()?;
            let mut expressions = Vec::new();
            for function in &plan.functions {
                expressions.push((self.typed(types, &function.expression)?, sorts[function.of]));
            }
            let (mut program, marks) =
                specialise::planned(&self.catalogue, types, &expressions, &sorts, has_marks)?;
            let sorts = program.equations.drain(expressions.len()..).map(|sort| sort.of).collect();
            let functions = program.equations.drain(..).map(|function| function.left).collect();
            Ok(Planned { program, sorts, functions, marks })
        })
    }

    /// Only a mistake in an expression is the user's: one in the module may be ours.
    fn answer<T>(&self, work: impl FnOnce(&mut Types) -> Result<T>) -> Answer<T> {
        self.attempt(work).map_err(|fault| {
            let (is_given, cause) = (fault.place.file == Place::EXPRESSION, fault.cause);
            let located = self.unsupported(fault);
            match (is_given, cause) {
                (true, Cause::Mistake) => Failure::Invalid(located.message),
                (true, _) => Failure::Unable(located.message),
                (false, _) => Failure::Unable(located.to_string()),
            }
        })
    }
}
