//! The terms that an evaluator is given, and what it sees of their values.

use crate::SortId;

/// A closed term. Its parts are evaluated lazily, and at most once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// `undefined` at a sort, with a label that tells which one was entered.
    Hole(SortId, u32),
    /// A value of a scalar sort.
    Literal(SortId, i64),
    /// The constructor at an index of its sort, with all its fields.
    Construct(SortId, usize, Vec<Term>),
    /// The function at an index of the plan, with any number of arguments.
    Call(usize, Vec<Term>),
    /// The constant at an index of the plan.
    Constant(usize),
    /// A function of this sort, defined by clauses as in Haskell. All have one number of patterns,
    /// at least 1, and the last has only wildcards.
    Table(SortId, Vec<Clause>),
    /// The only field of the constructor at an index of the term's sort, applied to any number
    /// of arguments. It is an error if the term has another constructor.
    Unwrap(SortId, usize, Box<Term>, Vec<Term>),
}

/// A clause of a [`Term::Table`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    /// They are matched from left to right, and from the outside in.
    pub patterns: Vec<Pattern>,
    /// The result.
    pub result: Term,
}

/// A pattern without variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// `_`.
    Wildcard,
    /// As in a [`Term`].
    Literal(SortId, i64),
    /// As in a [`Term`]. It evaluates the value, that of a `newtype` too.
    Construct(SortId, usize, Vec<Pattern>),
}

/// How much of a value to look at.
#[derive(Clone, Copy, Debug)]
pub enum Extent<'a> {
    /// This many parts, breadth first and from left to right.
    Parts(usize),
    /// The parts at which this has [`Observed::Data`], [`Observed::Literal`] or
    /// [`Observed::Evaluated`]. Below another constructor than it has, nothing is looked at.
    Within(&'a Observed),
}

/// A value, as far as it was looked at.
///
/// A value of an abstract sort with a view is not evaluated itself. It is `Data(0, [seen])`,
/// where `seen` is its view. That counts as a part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Observed {
    /// The constructor at an index of its sort, with all its fields.
    Data(usize, Vec<Observed>),
    /// A value of a scalar sort.
    Literal(i64),
    /// A function, or an abstract value without a view, that is not `undefined`.
    Evaluated,
    /// It needs the hole with this label.
    Hole(u32),
    /// It is certainly undefined for another reason: it raises an exception or needs its own value.
    Error,
    /// Nothing is known: fuel ran out, or it is a number beyond 64 bits. Once fuel has run out,
    /// the parts that are still to be looked at may be given up as this too.
    Unknown,
    /// It lies beyond the extent.
    Unseen,
}
