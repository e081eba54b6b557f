//! The installed GHC, as an evaluator. This crate is internal to critpair.
//!
//! One GHCi process interprets the user's module, beside the three modules in `haskell/`. Template
//! Haskell describes the types, and compiles each plan into a table of functions and constructors.
//! A loop then builds terms from that table, so that nothing is compiled for an observation.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use critpair_oracle::Oracle;
//!
//! let mut ghc = critpair_ghc::Ghc::start(Some("Queue.hs".as_ref()), Duration::from_secs(10)).unwrap();
//! for export in ghc.exports().unwrap() {
//!     println!("{}", export.expression);
//! }
//! ```

mod declarations;
mod evaluator;
mod modules;
mod names;
mod process;
mod prompt;
mod session;
mod tree;
mod types;

use std::path::Path;
use std::time::{Duration, Instant};

use critpair_oracle::{
    Constraint, Declaration, Evaluator, Export, Failure, Name, Oracle, Plan, Signature,
};

use evaluator::Server;
use names::{Global, Names, is_syntax};
pub use prompt::{Printed, Prompt, Silence};
use session::Session;
use types::Reader;

/// Stands in for a limit that the clock cannot count to.
const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// GHC with a module loaded. Dropping it ends the process.
pub struct Ghc {
    session: Session,
    names: Names,
    /// The qualifiers in the expressions so far.
    met: Vec<String>,
}

impl Ghc {
    /// Loads a module, or only the Prelude. The limit sets the first deadline.
    pub fn start(file: Option<&Path>, limit: Duration) -> Result<Self, Failure> {
        let mut session = Session::start(file, Instant::now() + limit.min(YEAR))?;
        let mut names = Names::default();
        for global in session.reflect("built-in", &[])?.iter().filter_map(Global::read) {
            names.add_built_in(global);
        }
        Ok(Self { session, names, met: Vec::new() })
    }

    /// From this moment on, questions fail. If one is under way, the process is ended, and the
    /// next question under a later deadline starts another.
    pub fn set_deadline(&mut self, deadline: Instant) {
        self.session.deadline = deadline;
    }

    fn reader(&mut self) -> Reader<'_> {
        Reader { session: &mut self.session, names: &mut self.names }
    }
}

impl Oracle for Ghc {
    fn exports(&mut self) -> Result<Vec<Export>, Failure> {
        self.session.wake()?;
        self.own_exports()
    }

    fn interface(&mut self, of: &Name) -> Result<Vec<Export>, Failure> {
        self.session.wake()?;
        if is_syntax(of) { Ok(Vec::new()) } else { self.functions_over(of) }
    }

    fn signature(&mut self, expression: &str) -> Result<Signature, Failure> {
        self.session.wake()?;
        let variable = self.session.bind(expression)?;
        self.meet(expression);
        let info = self.session.info(variable)?;
        let ("VarI", [_, of, _]) = info.node() else {
            return Err(Failure::Unable("GHC cannot describe its type".into()));
        };
        let signature = self.reader().signature(of)?;
        Ok(Signature { instances: self.instances(&signature.context)?, ..signature })
    }

    fn declaration(&mut self, of: &Name) -> Result<Declaration, Failure> {
        self.session.wake()?;
        if is_syntax(of) {
            return Ok(declarations::syntax(of));
        }
        let global = self.names.global(of)?.clone();
        if let Some(scalar) = declarations::scalar(&global) {
            return Ok(Declaration::Scalar(scalar));
        }
        let mut declaration = self.reader().declaration(&global)?;
        if let Declaration::Data { constructors, is_abstract, .. } = &mut declaration {
            *is_abstract = !of.module.is_empty() && self.hides(&global, constructors)?;
        }
        Ok(declaration)
    }

    fn holds(&mut self, constraint: &Constraint) -> Result<bool, Failure> {
        self.session.wake()?;
        let constraint = self.names.applied(&constraint.class, &constraint.arguments)?;
        Ok(self.session.request("holds", &[constraint])?.answer.is_some())
    }

    fn prepare<'a>(&'a mut self, plan: &'a Plan) -> Result<Box<dyn Evaluator + 'a>, Failure> {
        self.session.wake()?;
        Ok(Box::new(Server::start(&mut self.session, &self.names, plan)?))
    }
}
