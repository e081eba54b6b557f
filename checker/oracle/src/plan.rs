//! The types and functions that one test needs.

use crate::{Scalar, Term, Type};

/// An index of [`Plan::sorts`].
pub type SortId = usize;

/// All that terms can mention.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The types. Two may be one Haskell type.
    pub sorts: Vec<Sort>,
    /// The functions under test, and those that build and view abstract values.
    pub functions: Vec<Function>,
    /// Infinite values, as terms of constructors that may mention each other.
    pub constants: Vec<(SortId, Term)>,
}

/// A type without variables.
#[derive(Clone, Debug)]
pub struct Sort {
    /// The Haskell type.
    pub of: Type,
    /// How its values are made and observed.
    pub shape: Shape,
}

/// How the values of a sort are made and observed.
#[derive(Clone, Debug)]
pub enum Shape {
    /// As literals.
    Scalar(Scalar),
    /// By all its constructors, in the order of their declaration.
    Data(Vec<Variant>),
    /// From the first sort to the second. An observation only evaluates it.
    Function(SortId, SortId),
    /// Through the function at this index, with its result's sort. Without one, an observation
    /// only evaluates it.
    Abstract(Option<(usize, SortId)>),
}

/// A constructor, at the types of one sort.
#[derive(Clone, Debug)]
pub struct Variant {
    /// As in [`crate::Constructor`].
    pub name: String,
    /// The sort of each field, and whether that is strict.
    pub fields: Vec<(SortId, bool)>,
}

/// An expression at one type.
#[derive(Clone, Debug)]
pub struct Function {
    /// One that [`crate::Oracle::signature`] has taken.
    pub expression: String,
    /// An instance of its signature.
    pub of: SortId,
}
