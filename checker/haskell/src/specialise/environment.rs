//! What names and type variables stand for at a place, and what is known of values there.

use std::rc::Rc;

use super::global::Key;
use super::sharing::ScopeId;
use super::term::{FunctionId, Term, Variable};
use crate::desugared::{Bindings, Demand, LocalId};
use crate::modules::ValueId;
use crate::types::Type;

/// A list that shares its tail.
pub struct List<T>(Option<Rc<(T, List<T>)>>);

/// A value that patterns are matched against.
pub struct Subject {
    pub variable: Variable,
    /// What the variable stands for, unless it is bound. It is bound where it has been examined.
    pub term: Option<Term>,
    /// Its constructor and fields, if the term shows them.
    pub parts: Option<Parts>,
}

pub type Parts = (ValueId, Rc<[Rc<Subject>]>);

#[derive(Clone)]
pub enum Value<'a> {
    Subject(Rc<Subject>),
    /// The rank-2 parameter at this index of a function, as one parameter for each of its uses.
    Parameter(Key, usize, Rc<[Variable]>),
    /// The rank-2 variable at this index of the rule.
    RuleVariable(usize),
    /// The members of a block, with the environment outside it.
    Block(Rc<Block<'a>>, Environment<'a>),
}

/// A `let` or `where` that has been entered.
pub struct Block<'a> {
    pub bindings: &'a Bindings,
    pub scope: ScopeId,
    /// Whether each member is a value that one evaluation may use more than once.
    pub reused: Vec<bool>,
}

#[derive(Clone)]
pub struct Environment<'a> {
    /// The function after which lifted ones are named.
    pub owner: FunctionId,
    /// Where the user's code calls this code, if a program has marks and this is not the user's.
    pub caller: Option<Demand>,
    values: List<(LocalId, Value<'a>)>,
    choices: List<(Type, Type)>,
    /// The variables that have been evaluated, with their parts if they have been matched.
    pub known: List<(Variable, Option<Parts>)>,
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> List<T> {
    pub fn push(&mut self, item: T) {
        self.0 = Some(Rc::new((item, Self(self.0.take()))));
    }

    fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.as_deref(), |(_, rest)| rest.0.as_deref()).map(|cell| &cell.0)
    }
}

impl Subject {
    pub fn bound(variable: Variable) -> Rc<Self> {
        Rc::new(Self { variable, term: None, parts: None })
    }
}

impl<'a> Environment<'a> {
    pub fn new(owner: FunctionId) -> Self {
        Self { owner, caller: None, values: List(None), choices: List(None), known: List(None) }
    }

    pub fn bind(&mut self, local: LocalId, value: Value<'a>) {
        self.values.push((local, value));
    }

    pub fn enter(&mut self, block: Rc<Block<'a>>) {
        self.bind(block.bindings.first, Value::Block(block, self.clone()));
    }

    pub fn value(&self, local: LocalId) -> Option<&Value<'a>> {
        let binds = |(first, value): &&(LocalId, Value)| match value {
            Value::Block(block, ..) => {
                (*first..first + block.bindings.members.len()).contains(&local)
            }
            _ => *first == local,
        };
        self.values.iter().find(binds).map(|(_, value)| value)
    }

    pub fn choosing(&self, variables: &[Type], types: &[Type]) -> Self {
        let mut environment = self.clone();
        variables.iter().zip(types).for_each(|(&v, &of)| environment.choices.push((v, of)));
        environment
    }

    pub fn choice(&self, variable: Type) -> Option<Type> {
        self.choices.iter().find(|choice| choice.0 == variable).map(|choice| choice.1)
    }

    pub fn is_evaluated(&self, subject: &Subject) -> bool {
        self.known.iter().any(|known| known.0 == subject.variable)
    }

    pub fn parts<'s>(&'s self, subject: &'s Subject) -> Option<&'s Parts> {
        let matched = || self.known.iter().find(|known| known.0 == subject.variable)?.1.as_ref();
        subject.parts.as_ref().or_else(matched)
    }
}
