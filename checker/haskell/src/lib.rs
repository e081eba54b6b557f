//! Reads Haskell modules, and translates their rules. This crate is internal to critpair.

use std::fmt;
use std::path::{Path, PathBuf};

use critpair_certs::haskell::Program;
use critpair_syntax::{Diagnostic, Severity};

/// A Haskell module with all that it imports.
pub struct Module {
    name: String,
    rules: Vec<Rule>,
    warnings: Vec<Diagnostic>,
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
    pub fn load(_path: &Path, _bytes: &[u8]) -> Result<Module, Diagnostic> {
        Err(Diagnostic::at(Severity::Unsupported, "", 0, "Haskell modules are not supported"))
    }

    /// The module's name.
    pub fn name(&self) -> &str {
        &self.name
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
        self.expression(&self.rules[rule].left)
            .map(|program| Translation { general: vec![program], samples: Vec::new() })
    }

    /// Translates an expression in the module's scope, with type variables at `Int`. The program
    /// has one equation without variables, both of whose sides are the expression.
    pub fn expression(&self, text: &str) -> Result<Program, Unsupported> {
        let message = format!("`{text}` is not supported");
        Err(Unsupported { file: PathBuf::new(), line: 1, column: 1, message })
    }
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file.display(), self.line, self.column, self.message)
    }
}

impl std::error::Error for Unsupported {}
