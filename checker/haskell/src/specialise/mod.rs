//! From a typed rule to programs: makes a copy of each definition for each type, compiles
//! patterns to decision trees, and lifts what is local to the top.

mod assemble;
mod capture;
mod choice;
mod environment;
mod expression;
mod global;
mod mark;
mod matching;
mod merge;
mod occurrence;
mod plan;
mod rule;
mod sharing;
mod subject;
mod term;

use std::collections::VecDeque;

use critpair_certs::haskell::Program;
use rustc_hash::FxHashMap;

pub use choice::{check, expression, translate};
use environment::{Environment, Value};
use global::{Key, Uses};
pub use plan::planned;
use term::{Function, FunctionId, Term, Variable};

use crate::desugared::{Demand, Expr};
use crate::fault::{Place, Result};
use crate::infer::Catalogue;
use crate::limits;
use crate::types::{Type, Types};

/// Builds one program.
struct Specialiser<'a, 't> {
    catalogue: &'a Catalogue,
    types: &'t mut Types,
    functions: Vec<Function>,
    /// The type of each variable.
    variables: Vec<Type>,
    globals: FxHashMap<Key, Term>,
    /// The copies of top-level values, if the program is to have marks.
    marks: Option<mark::Copies>,
    /// By the block's scope, the member's index and the types.
    locals: FxHashMap<(usize, usize, Vec<Type>), Term>,
    /// The terms for scrutinees that are used before they are examined.
    scrutinees: FxHashMap<Variable, Term>,
    jobs: VecDeque<Job<'a>>,
    uses: Uses,
    /// The place in the user's code that led to what is being translated.
    user: Place,
    /// The shared values of each block or `case`.
    scopes: Vec<Vec<(Variable, Term)>>,
    nodes: usize,
    depth: usize,
}

/// A program, and its symbols that are marks.
pub type Built = (Program, Vec<(u32, Demand)>);

/// A function whose body is still to be translated.
struct Job<'a> {
    function: FunctionId,
    body: &'a Expr,
    arguments: Vec<Value<'a>>,
    environment: Environment<'a>,
    user: Place,
}

impl<'a, 't> Specialiser<'a, 't> {
    fn new(catalogue: &'a Catalogue, types: &'t mut Types, uses: Uses, user: Place) -> Self {
        types.steps = 0;
        Self {
            catalogue,
            types,
            functions: Vec::new(),
            variables: Vec::new(),
            globals: FxHashMap::default(),
            marks: None,
            locals: FxHashMap::default(),
            scrutinees: FxHashMap::default(),
            jobs: VecDeque::new(),
            uses,
            user,
            scopes: Vec::new(),
            nodes: 0,
            depth: 0,
        }
    }

    fn finish_jobs(&mut self) -> Result<()> {
        while let Some(job) = self.jobs.pop_front() {
            self.user = job.user;
            self.define(job.function, job.body, job.arguments, &job.environment)?;
        }
        Ok(())
    }

    /// Runs `translate` one level deeper, within the limits.
    fn nested<T>(&mut self, translate: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        (self.depth, self.nodes) = (self.depth + 1, self.nodes + 1);
        if self.depth > limits::TERM_DEPTH {
            return Err(self.user.too_many("nested expressions and matches", limits::TERM_DEPTH));
        } else if self.nodes > limits::TERM_NODES {
            return Err(self.user.too_many("nodes in the translation", limits::TERM_NODES));
        }
        let translated = translate(self);
        self.depth -= 1;
        translated
    }

    fn ground(&mut self, of: Type, environment: &Environment) -> Result<Type> {
        self.types.ground(of, &|variable| environment.choice(variable)).map_err(|c| c.at(self.user))
    }

    fn ground_all(&mut self, types: &[Type], environment: &Environment) -> Result<Vec<Type>> {
        types.iter().map(|&of| self.ground(of, environment)).collect()
    }

    /// The first `arity` parameters of a function type, and the rest of it.
    fn parameters(&self, mut of: Type, arity: usize) -> (Vec<Type>, Type) {
        let mut parameters = Vec::new();
        while let Some((parameter, result)) =
            self.types.arrow(of).filter(|_| parameters.len() < arity)
        {
            parameters.push(parameter);
            of = result;
        }
        (parameters, of)
    }
}
