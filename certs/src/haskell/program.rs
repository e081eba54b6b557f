//! A rule and all that it calls, in a lazy language without polymorphism, classes or binders.

use serde::{Deserialize, Serialize};

/// A rule with its definitions. Types and symbols are known by their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    /// The rule's name.
    pub rule: String,
    /// The types. Two indices are two types.
    pub types: Vec<Type>,
    /// The constructors and functions, with a copy for each type at which one is used.
    pub symbols: Vec<Symbol>,
    /// The rule, at each choice of class instances. A claim is about all of them.
    pub equations: Vec<Equation>,
}

/// A type. Each has the value `undefined`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Type {
    /// Any type at all, such as `a`.
    Opaque(String),
    /// A type of literals.
    Number(Number),
    /// Functions from the first type to the second. Both come earlier in the table.
    Function(u32, u32),
    /// An algebraic type.
    Data {
        /// The type as Haskell writes it, such as `Maybe [Int]`.
        name: String,
        /// The constructors, as symbols, in the order of their declaration.
        constructors: Vec<u32>,
    },
}

/// A type of literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Number {
    /// 64 bits, which wrap around.
    Int,
    /// Unbounded. An operation whose result needs more than 64 bits is not carried out.
    Integer,
    /// A code point, from 0 to 0x10FFFF.
    Char,
}

/// A constructor or a function, at one type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symbol {
    /// Its name, without parentheses around an operator: `map`, `++`, `:`, `[]`, `(,)`, `()`.
    /// A function that the translation made has a `#` after the name of its origin: `count#1`.
    pub name: String,
    /// The module that defines it.
    pub module: String,
    /// The types of the arguments that it needs before anything happens.
    pub parameters: Vec<u32>,
    /// The type of a call with those arguments. It may be a function type.
    pub result: u32,
    /// Whether a call costs a step. Those of the source's recursive functions do.
    pub counted: bool,
    /// What a call comes to.
    pub meaning: Meaning,
}

/// What a call comes to. In its terms, variables from 0 are the arguments. An argument that is
/// examined is evaluated in place, so its variable stands for the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Meaning {
    /// A value, once the arguments at these indices have been evaluated.
    Constructor(Vec<u32>),
    /// This term.
    Term(Term),
    /// Examines an argument of an algebraic type.
    Match {
        /// The index of that argument.
        argument: u32,
        /// A term for each constructor. The variables after the arguments are its fields.
        alternatives: Vec<Term>,
    },
    /// Examines an argument of any type. Without cases this is `seq`.
    Select {
        /// The index of that argument.
        argument: u32,
        /// Terms for some literals. The first that fits is taken.
        cases: Vec<(i64, Term)>,
        /// The term for each other value.
        otherwise: Term,
    },
    /// A built-in operation, which evaluates all of its arguments.
    Primitive(Primitive),
    /// Any value of its type: a method of an instance that is not known.
    Unknown,
    /// Its one argument, which is a polymorphic variable of the rule, at the type of one use.
    /// The argument's type has an opaque type for each quantifier. No proof may use this.
    Instance,
}

/// An operation on literals. A test's result is a type with two constants, false and then true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Primitive {
    /// `+`, on `Int` or `Integer`, as are the next four.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `quot`. It is undefined for 0, and for `minBound` by -1 on `Int`.
    Quot,
    /// `rem`. It is undefined for 0.
    Rem,
    /// `==`, on any type of literals.
    Equal,
    /// `<=`, on any type of literals.
    AtMost,
    /// The same number in another type of literals. It is undefined if that is no `Char`.
    Convert,
}

/// The head of a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Head {
    /// A symbol, with any number of arguments that its type allows.
    Symbol(u32),
    /// A variable.
    Variable(u32),
    /// A literal of the type that its place expects. It has no arguments.
    Literal(i64),
    /// `undefined`, at any type. It has no arguments.
    Undefined,
}

/// A term in prefix order: a head and the number of its arguments, then those arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Term(pub Vec<(Head, u32)>);

/// The two sides of a rule, at one type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equation {
    /// The types that were chosen for the rule's type variables, such as `m = Nat`, or nothing.
    pub instance: String,
    /// The names and types of its variables.
    pub variables: Vec<(String, u32)>,
    /// The type of both sides.
    pub of: u32,
    /// The left side.
    pub left: Term,
    /// The right side.
    pub right: Term,
}

impl Term {
    /// `head` applied to `arguments`.
    pub fn new(head: Head, arguments: impl IntoIterator<Item = Term>) -> Self {
        let mut nodes = vec![(head, 0)];
        for Term(argument) in arguments {
            nodes[0].1 += 1;
            nodes.extend(argument);
        }
        Self(nodes)
    }
}

impl From<Head> for Term {
    fn from(head: Head) -> Self {
        Self(vec![(head, 0)])
    }
}

impl Meaning {
    /// The terms in it.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Term(term) => vec![term],
            Self::Match { alternatives, .. } => alternatives.iter().collect(),
            Self::Select { cases, otherwise, .. } => {
                cases.iter().map(|case| &case.1).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Symbol {
    /// Whether a call evaluates the argument at `index` before anything else happens.
    pub fn examines(&self, index: usize) -> bool {
        match &self.meaning {
            Meaning::Constructor(strict) => strict.iter().any(|&field| field as usize == index),
            Meaning::Match { argument, .. } | Meaning::Select { argument, .. } => {
                *argument as usize == index
            }
            Meaning::Primitive(_) => index < self.parameters.len(),
            Meaning::Term(_) | Meaning::Unknown | Meaning::Instance => false,
        }
    }
}
