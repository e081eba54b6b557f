//! Functions that may still have free variables, and their terms.

use std::rc::Rc;

use critpair_certs::haskell::{Head, Meaning};

use super::Specialiser;
use super::environment::Environment;
use super::sharing::ScopeId;
use crate::desugared::Demand;
use crate::fault::{Name, Result};
use crate::limits;
use crate::modules::ValueId;
use crate::types::Type;

/// Terms up to this size are copied to each use. A larger one becomes a function.
const SMALL: usize = 24;

pub type FunctionId = usize;
/// A variable stands for the same value in all the functions that have it.
pub type Variable = usize;

#[derive(Clone)]
pub struct Term {
    pub head: Head,
    pub arguments: Rc<[Term]>,
    pub size: usize,
}

/// What a call comes to.
pub enum Body {
    Term(Term),
    Examine {
        variable: Variable,
        /// What the variable stands for, unless it is bound already.
        scrutinee: Option<Term>,
        branches: Branches,
    },
    /// A term in which the shared values of this scope are variables. It becomes no symbol.
    Scope(ScopeId, Term),
    /// A term whose calls have their captured variables already.
    Explicit(Term),
    /// A meaning that mentions no function.
    Given(Meaning),
}

pub enum Branches {
    /// The fields and the term of each constructor.
    Match(Vec<(Vec<Variable>, Term)>),
    Seq(Term),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Global,
    Constructor(ValueId),
    /// A named function or recursive value inside this function.
    Local(FunctionId),
    /// Something without a name of its own inside this function.
    Lifted(FunctionId),
    /// An identity function, through which this text evaluates a value.
    Mark(Demand),
}

pub struct Function {
    pub name: Name,
    /// The module that defines it.
    pub file: usize,
    pub origin: Origin,
    pub parameters: Vec<Variable>,
    pub result: Type,
    pub body: Body,
}

impl Term {
    pub fn new(head: Head) -> Self {
        Self { head, arguments: Rc::new([]), size: 1 }
    }

    pub fn function(function: FunctionId) -> Self {
        Self::new(Head::Symbol(function as u32))
    }

    pub fn variable(variable: Variable) -> Self {
        Self::new(Head::Variable(variable as u32))
    }

    pub fn undefined() -> Self {
        Self::new(Head::Undefined)
    }

    pub fn applied(self, more: impl IntoIterator<Item = Term>) -> Self {
        if self.head == Head::Undefined {
            return self;
        }
        let arguments: Rc<[Term]> = self.arguments.iter().cloned().chain(more).collect();
        let size = 1 + arguments.iter().map(|argument| argument.size).sum::<usize>();
        Self { head: self.head, arguments, size }
    }

    pub fn callee(&self) -> Option<FunctionId> {
        if let Head::Symbol(function) = self.head { Some(function as usize) } else { None }
    }

    pub fn as_variable(&self) -> Option<Variable> {
        match self.head {
            Head::Variable(variable) if self.arguments.is_empty() => Some(variable as usize),
            _ => None,
        }
    }

    /// Each occurrence of a variable.
    pub fn variables(&self) -> Vec<Variable> {
        let mut variables = Vec::new();
        self.visit(&mut |head, _| {
            if let Head::Variable(variable) = head {
                variables.push(variable as usize);
            }
        });
        variables
    }

    pub fn replaced(&self, variable: Variable, by: &Term) -> Self {
        let head = if self.head == Head::Variable(variable as u32) {
            by.clone()
        } else {
            Self::new(self.head)
        };
        head.applied(self.arguments.iter().map(|argument| argument.replaced(variable, by)))
    }

    /// Visits its heads in prefix order, each with the number of its arguments.
    pub fn visit(&self, visit: &mut impl FnMut(Head, usize)) {
        visit(self.head, self.arguments.len());
        self.arguments.iter().for_each(|argument| argument.visit(visit));
    }
}

impl Body {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Term(term)
            | Self::Scope(_, term)
            | Self::Explicit(term)
            | Self::Examine { branches: Branches::Seq(term), .. } => vec![term],
            Self::Examine { branches: Branches::Match(alternatives), .. } => {
                alternatives.iter().map(|(_, term)| term).collect()
            }
            Self::Given(_) => Vec::new(),
        }
    }
}

impl Specialiser<'_, '_> {
    pub(super) fn variable(&mut self, of: Type) -> Variable {
        self.variables.push(of);
        self.variables.len() - 1
    }

    pub(super) fn add(&mut self, function: Function) -> Result<FunctionId> {
        if self.functions.len() >= limits::SYMBOLS {
            return Err(self
                .user
                .too_many("functions, with a copy for each type", limits::SYMBOLS));
        }
        self.functions.push(function);
        Ok(self.functions.len() - 1)
    }

    /// Whether a term is a function that lacks arguments, and so a value.
    pub(super) fn is_partial(&self, term: &Term) -> bool {
        term.callee()
            .is_some_and(|callee| term.arguments.len() < self.functions[callee].parameters.len())
    }

    /// A new function inside the environment's owner.
    pub(super) fn lift(
        &mut self,
        parameters: Vec<Variable>,
        result: Type,
        body: Body,
        environment: &Environment,
    ) -> Result<FunctionId> {
        let (file, origin) =
            (self.functions[environment.owner].file, Origin::Lifted(environment.owner));
        self.add(Function { name: "".into(), file, origin, parameters, result, body })
    }

    /// A body as a term, by a function for what it examines.
    pub(super) fn close(
        &mut self,
        body: Body,
        of: Type,
        environment: &Environment,
    ) -> Result<Term> {
        match body {
            Body::Term(term) => Ok(term),
            Body::Examine { variable, scrutinee: Some(scrutinee), branches } => {
                let body = Body::Examine { variable, scrutinee: None, branches };
                let function = self.lift(vec![variable], of, body, environment)?;
                Ok(Term::function(function).applied([scrutinee]))
            }
            body => self.lift(Vec::new(), of, body, environment).map(Term::function),
        }
    }

    /// A body that a function can have: one that examines nothing but a variable.
    pub(super) fn settled(
        &mut self,
        body: Body,
        of: Type,
        environment: &Environment,
    ) -> Result<Body> {
        match body {
            Body::Examine { scrutinee: Some(_), .. } => {
                self.close(body, of, environment).map(Body::Term)
            }
            body => Ok(body),
        }
    }

    /// A term for the same value that is small enough to be copied.
    pub(super) fn small(
        &mut self,
        term: Term,
        of: Type,
        environment: &Environment,
    ) -> Result<Term> {
        // A scope is written out at each use, so it is larger than it looks.
        let mut has_scope = false;
        term.visit(&mut |head, _| {
            if let Head::Symbol(callee) = head {
                has_scope |= matches!(self.functions[callee as usize].body, Body::Scope(..));
            }
        });
        if term.size <= SMALL && !has_scope {
            return Ok(term);
        }
        self.lift(Vec::new(), of, Body::Term(term), environment).map(Term::function)
    }
}
