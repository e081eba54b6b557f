//! Reads Haskell modules, and translates their rules. This crate is internal to critpair.
//!
//! `docs/haskell-language.md` says what is read. The stages are `syntax`, `modules`, `resolve`,
//! `infer` and `specialise`. The last three run on demand, from the rule outwards.
//!
//! They recurse on syntax. Modules as deeply nested as [`limits`] allows need 256 MiB of stack.
//!
//! ```
//! let source = br#"module M where
//! {-# RULES "and" forall b. b && False = False #-}"#;
//! let module = critpair_haskell::Module::load("M.hs".as_ref(), source).unwrap();
//! assert_eq!(module.rules()[0].left, "b && False");
//! assert_eq!(module.translate(0).unwrap().general[0].equations.len(), 1);
//! ```

mod components;
mod describe;
mod desugared;
mod equate;
mod fault;
mod infer;
pub mod limits;
mod modules;
pub mod outline;
mod resolve;
mod showable;
mod specialise;
mod syntax;
mod types;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use critpair_certs::haskell::Program;
use critpair_certs::notation::printable;
use critpair_oracle::{Failure, Signature};
use critpair_syntax::{Diagnostic, Severity};
use rustc_hash::FxHashMap;

pub use describe::Planned;
use fault::{Fault, Name};
use infer::{Catalogue, Quantified};
use types::Types;

/// A Haskell module with all that it imports.
pub struct Module {
    catalogue: Catalogue,
    types: Mutex<Types>,
    rules: Vec<Rule>,
    warnings: Vec<Diagnostic>,
    /// The answers of [`Module::signature`] so far.
    signatures: Mutex<FxHashMap<String, Result<Signature, Failure>>>,
}

/// A rule of a `RULES` pragma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Its name, without the quotes.
    pub name: String,
    /// The line of its name, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// When GHC may use it.
    pub phase: Phase,
    /// The left side, as Haskell on one line.
    pub left: String,
    /// The right side, likewise.
    pub right: String,
}

/// The phases of GHC's simplifier in which a rule is active. They count down to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// All.
    Always,
    /// `[n]`: this one and the later ones.
    From(u32),
    /// `[~n]`: those before this one.
    Before(u32),
    /// `[~]`: none.
    Never,
}

/// Why a rule has no translation. It displays as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported {
    /// The file with the cause. If that lies in the library, this is the place that uses it.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is not supported.
    pub message: String,
}

/// A rule as programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    /// A proof about any one of these proves the rule. The best comes first.
    pub general: Vec<Program>,
    /// The rule at particular types, with one equation each. A witness for any one refutes it.
    pub samples: Vec<Program>,
}

impl Module {
    /// Reads a module. `path` finds the sibling modules and names locations.
    pub fn load(path: &Path, bytes: &[u8]) -> Result<Module, Diagnostic> {
        let text =
            modules::text(bytes).map_err(|why| Diagnostic::at(Severity::Error, "", 0, why))?;
        Self::read(path, &text, &[])
    }

    fn read(path: &Path, text: &str, further: &[Name]) -> Result<Module, Diagnostic> {
        let world = modules::load(path, text, further)
            .map_err(|fault| locate(Severity::Error, text, &fault))?;
        let unit = &world.units[world.main];
        let rules = unit.rules.iter().map(syntax::RuleText::summary).collect();
        let mut warnings: Vec<_> = unit.warnings.iter().take(limits::WARNINGS).collect();
        warnings.sort_by_key(|fault| (fault.place.line, fault.place.column));
        let warnings =
            warnings.into_iter().map(|fault| locate(Severity::Warning, text, fault)).collect();
        let mut types = Types::new(&world);
        let catalogue = Catalogue::new(world, &mut types);
        let (types, signatures) = (Mutex::new(types), Mutex::default());
        Ok(Module { catalogue, types, rules, warnings, signatures })
    }

    /// The module's name.
    pub fn name(&self) -> &str {
        &self.catalogue.world.units[self.catalogue.world.main].name
    }

    /// The name and the text of each module that was read from beside it.
    pub fn siblings(&self) -> impl Iterator<Item = (&str, &str)> {
        let world = &self.catalogue.world;
        let units = world.units.iter().enumerate();
        let others = units.filter(|(index, unit)| *index != world.main && !unit.library);
        others.map(|(_, unit)| (&*unit.name, &unit.text[..]))
    }

    /// Its own rules, in source order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// What was passed over in reading it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Translates the rule at this index of [`Module::rules`].
    pub fn translate(&self, rule: usize) -> Result<Translation, Unsupported> {
        let (catalogue, name) = (&self.catalogue, &self.rules[rule].name);
        let mut translation = self.run(|types| {
            let quantified = catalogue.rule(types, catalogue.world.main, rule)?;
            specialise::translate(catalogue, types, &quantified)
        })?;
        let programs = translation.general.iter_mut().chain(&mut translation.samples);
        programs.for_each(|program| program.rule.clone_from(name));
        Ok(translation)
    }

    /// Translates an expression in the module's scope, with type variables at `Int`. The program
    /// has one equation without variables, both of whose sides are the expression.
    pub fn expression(&self, text: &str) -> Result<Program, Unsupported> {
        self.run(|types| {
            let quantified = self.typed(types, text)?;
            specialise::expression(&self.catalogue, types, &quantified)
        })
    }

    fn typed(&self, types: &mut Types, expression: &str) -> fault::Result<Quantified> {
        let (catalogue, main) = (&self.catalogue, self.catalogue.world.main);
        let node = syntax::expression(expression, &catalogue.world.units[main].extensions)?;
        let statement = catalogue.resolver(types, main).lone_expression(&node)?;
        catalogue.quantify(types, main, statement)
    }

    fn run<T>(&self, work: impl FnOnce(&mut Types) -> fault::Result<T>) -> Result<T, Unsupported> {
        self.attempt(work).map_err(|fault| self.unsupported(fault))
    }

    fn attempt<T>(&self, work: impl FnOnce(&mut Types) -> fault::Result<T>) -> fault::Result<T> {
        let world = &self.catalogue.world;
        match &world.units[world.main].extensions.refusal {
            Some(fault) => Err(fault.clone()),
            None => work(&mut self.types.lock().unwrap_or_else(PoisonError::into_inner)),
        }
    }

    fn unsupported(&self, Fault { place, message, .. }: Fault) -> Unsupported {
        let unit = self.catalogue.world.units.get(place.file);
        Unsupported {
            file: unit.map_or("<expression>".into(), |unit| unit.path.clone()),
            line: place.line as usize,
            column: place.column as usize,
            message: printable(&message),
        }
    }
}

fn locate(severity: Severity, text: &str, Fault { place, message, .. }: &Fault) -> Diagnostic {
    Diagnostic::at(severity, text, syntax::offset(text, (place.line, place.column)), &**message)
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file.display(), self.line, self.column, self.message)
    }
}

impl std::error::Error for Unsupported {}
