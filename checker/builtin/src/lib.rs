//! The built-in evaluator, as an oracle for the strictness test. This crate is internal to critpair.
//!
//! It joins the front end of `critpair-haskell` to the machine of `critpair-witness`, and needs as
//! much stack as the former.
//!
//! ```
//! use critpair_oracle::Oracle;
//!
//! let source = br#"module M where
//! twice x = x ++ x"#;
//! let module = critpair_haskell::Module::load("M.hs".as_ref(), source).unwrap();
//! let exports = critpair_builtin::Builtin::new(&module).exports().unwrap();
//! assert_eq!((&exports[0].expression[..], exports[0].line), ("twice", Some(2)));
//! ```

mod blame;
mod confirm;
mod load;
mod observe;

use std::time::{Duration, Instant};

use critpair_haskell::{Module, Planned};
use critpair_oracle::{
    Confirmation, Constraint, Declaration, Evaluator, Export, Extent, Failure, Name, Observed,
    Oracle, Plan, Signature, Site, SortId, Term,
};

use load::Loader;

/// How long the proof of one proposal is sought by default.
const PATIENCE: Duration = Duration::from_millis(100);

/// Describes a module, and runs its functions, without GHC.
pub struct Builtin<'m> {
    given: &'m Module,
    /// The module with more of the library, once an expression has needed that.
    extended: Option<Module>,
    /// The translation that the last evaluator runs.
    planned: Option<Planned>,
    deadline: Option<Instant>,
    patience: Duration,
}

impl<'m> Builtin<'m> {
    /// An oracle for a module. Several can share one.
    pub fn new(module: &'m Module) -> Self {
        Self { given: module, extended: None, planned: None, deadline: None, patience: PATIENCE }
    }

    /// From this time on, [`Evaluator::confirm`] leaves all open.
    pub fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = Some(deadline);
    }

    /// Sets how long one [`Evaluator::confirm`] searches, in place of 0.1 s.
    pub fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
    }

    fn module(&self) -> &Module {
        self.extended.as_ref().unwrap_or(self.given)
    }

    fn extend_for(&mut self, expression: &str) {
        if let Some(extended) = self.module().with_library_for(expression) {
            self.extended = Some(extended);
        }
    }
}

impl Oracle for Builtin<'_> {
    fn exports(&mut self) -> Result<Vec<Export>, Failure> {
        self.module().exports()
    }

    fn interface(&mut self, of: &Name) -> Result<Vec<Export>, Failure> {
        self.module().interface(of)
    }

    fn signature(&mut self, expression: &str) -> Result<Signature, Failure> {
        self.extend_for(expression);
        self.module().signature(expression)
    }

    fn declaration(&mut self, of: &Name) -> Result<Declaration, Failure> {
        self.module().declaration(of)
    }

    fn holds(&mut self, constraint: &Constraint) -> Result<bool, Failure> {
        self.module().holds(constraint)
    }

    fn prepare<'a>(&'a mut self, plan: &'a Plan) -> Result<Box<dyn Evaluator + 'a>, Failure> {
        plan.functions.iter().for_each(|function| self.extend_for(&function.expression));
        let module = self.extended.as_ref().unwrap_or(self.given);
        let planned = self.planned.insert(module.planned(plan)?);
        let (loader, deadline, patience) =
            (Loader::new(plan, planned), self.deadline, self.patience);
        Ok(Box::new(Prepared { module, loader, marked: None, deadline, patience }))
    }
}

struct Prepared<'a> {
    module: &'a Module,
    loader: Loader<'a>,
    /// The translation with marks, once it has been needed.
    marked: Option<Result<Planned, Failure>>,
    deadline: Option<Instant>,
    patience: Duration,
}

impl Evaluator for Prepared<'_> {
    fn observe(&mut self, term: &Term, of: SortId, extent: Extent) -> Result<Observed, Failure> {
        Ok(observe::observe(&mut self.loader, term, of, extent))
    }

    fn blame(&mut self, term: &Term, of: SortId, path: &[usize]) -> Vec<Site> {
        let (module, plan) = (self.module, self.loader.plan);
        match self.marked.get_or_insert_with(|| module.marked(plan)) {
            Ok(marked) => blame::blame(module, Loader::new(plan, marked), term, of, path),
            Err(_) => Vec::new(),
        }
    }

    fn confirm(&mut self, term: &Term, of: SortId, proposed: &Observed) -> Confirmation {
        let now = Instant::now();
        let deadline = self.deadline.into_iter().chain(now.checked_add(self.patience)).min();
        if deadline.is_some_and(|deadline| deadline <= now) {
            return Confirmation::Open;
        }
        let rule = confirm::Rule::new(self.loader.plan, self.loader.planned, term, of, proposed);
        rule.and_then(|rule| confirm::confirm(&rule, deadline)).unwrap_or(Confirmation::Open)
    }
}
