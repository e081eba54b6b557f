//! The built-in evaluator, as an oracle for the strictness test. This crate is internal to critpair.
//!
//! It joins the front end of `critpair-haskell` to the machine of `critpair-witness`, and needs as
//! much stack as the former.

mod load;
mod observe;

use std::time::Instant;

use critpair_haskell::{Module, Planned};
use critpair_oracle::{
    Constraint, Declaration, Evaluator, Export, Extent, Failure, Name, Observed, Oracle, Plan,
    Signature, SortId, Term,
};

use load::Loader;

/// Describes a module, and runs its functions, without GHC.
pub struct Builtin<'m> {
    given: &'m Module,
    /// The module with more of the library, once an expression has needed that.
    extended: Option<Module>,
    /// The translation that the last evaluator runs.
    planned: Option<Planned>,
    deadline: Option<Instant>,
}

impl<'m> Builtin<'m> {
    /// An oracle for a module. Several can share one.
    pub fn new(module: &'m Module) -> Self {
        Self { given: module, extended: None, planned: None, deadline: None }
    }

    /// From this time on, [`Evaluator::confirm`] leaves all open.
    pub fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = Some(deadline);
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
        Ok(Box::new(Prepared { loader: Loader::new(plan, planned) }))
    }
}

struct Prepared<'a> {
    loader: Loader<'a>,
}

impl Evaluator for Prepared<'_> {
    fn observe(&mut self, term: &Term, of: SortId, extent: Extent) -> Result<Observed, Failure> {
        Ok(observe::observe(&mut self.loader, term, of, extent))
    }
}
