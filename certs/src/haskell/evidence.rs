//! The four claims about a rule, proofs by induction, and witnesses.

use serde::{Deserialize, Serialize};

use super::{Symbol, Term};

/// A claim about a rule `left = right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    /// Whatever the left side yields, the right side yields too, on all arguments.
    Preserves,
    /// Whatever the right side yields, the left side yields too.
    Reflects,
    /// The sides are equal on total arguments. Sides that are functions get further ones.
    Total,
    /// The rule preserves, and no program takes more steps for it.
    Improvement,
}

impl Property {
    /// All four, in the order in which they are reported.
    pub const ALL: [Self; 4] = [Self::Preserves, Self::Reflects, Self::Total, Self::Improvement];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Preserves => "preserves",
            Self::Reflects => "reflects",
            Self::Total => "total",
            Self::Improvement => "improvement",
        }
    }
}

/// What a variable ranges over. Each is part of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Range {
    /// All values of its type, partial and infinite ones too.
    Any,
    /// All but `undefined`.
    Defined,
    /// Finite, fully defined data, and functions that take total arguments to total results.
    Total,
}

/// What a [`Statement`] says of its two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// They have one value.
    Equal,
    /// Whatever the left yields, the right yields too.
    Below,
    /// The right may stand for the left in any program, at no extra step.
    ImprovedBy,
    /// The left is total. The right is `undefined`, and means nothing.
    Total,
}

/// A term, and the constant, literal or `undefined` that it is assumed to equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Premise {
    /// The type of both.
    pub of: u32,
    /// The term.
    pub term: Term,
    /// Its value, which has no arguments.
    pub value: Term,
}

/// A relation between two terms, for all values of the variables that meet the premises.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    /// The type and range of each variable.
    pub variables: Vec<(u32, Range)>,
    /// What is assumed.
    pub premises: Vec<Premise>,
    /// What is said.
    pub relation: Relation,
    /// The type of both sides.
    pub of: u32,
    /// The left side.
    pub left: Term,
    /// The right side.
    pub right: Term,
}

/// A statement with its proof, which may appeal to any lemma, this one included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    /// What is proved.
    pub statement: Statement,
    /// The proof tree in prefix order: an inference, then the proof of each goal that it leaves.
    #[serde(deserialize_with = "crate::bounded::list")]
    pub proof: Vec<Inference>,
}

/// A subterm of a goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// Whether it lies in the right side.
    pub right: bool,
    /// The arguments to go down by, counted from 0.
    pub path: Vec<u32>,
}

/// One step of a proof, from a goal to the goals that are left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Inference {
    /// The sides are one term, or the left is `undefined` and only has to lie below.
    Same,
    /// Takes an evaluation step at the place.
    Unfold(Place),
    /// Puts the value from the fact with this index at the place. Facts are the premises, and then
    /// the cases of the splits above.
    Known(Place, u32),
    /// Puts the term at the place. That the two are related is the first goal that is left.
    Replace(Place, Term),
    /// The sides have one head, or a term has a total one. Leaves a goal for each argument.
    Parts,
    /// The sides are functions. Applies them to a new variable.
    Apply,
    /// Leaves that each side is below the other.
    BothWays,
    /// Leaves a goal for each constructor of a term's type, or one for all its defined values,
    /// with new variables. Before them comes the goal for `undefined`, or that the term is total.
    Split {
        /// The type.
        of: u32,
        /// The term.
        term: Term,
        /// Whether the term is shown to be total.
        total: bool,
    },
    /// Leaves that two different values are equal.
    Absurd {
        /// Their type.
        of: u32,
        /// The values.
        values: [Term; 2],
    },
    /// The goal is an instance of a lemma. Leaves that the terms for its total variables are
    /// total, and then its premises.
    Lemma {
        /// The index of the lemma.
        index: u32,
        /// A term for each of its variables.
        terms: Vec<Term>,
        /// How it is read.
        reading: Reading,
    },
    /// The sides are one polynomial. Leaves that the factors that only one side has are total.
    Arithmetic,
    /// The facts about `==` and `<=` on numbers cannot all hold, or make the sides equal.
    Order,
    /// The right side of an improvement is a constant. Leaves that the left is below it.
    Constant,
}

/// How a lemma is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// As it stands.
    Forward,
    /// An equation, with its sides exchanged.
    Backward,
    /// An equation about total values, as an inequality about all values.
    Dense,
}

/// Arguments on which the sides of a rule differ, and where they do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Witness {
    /// The index of the equation.
    pub equation: u32,
    /// Functions that the arguments need, numbered on from the program's symbols. None is counted.
    /// Like the arguments, each mentions no symbols but constructors and earlier ones of these.
    pub functions: Vec<Symbol>,
    /// A closed term for each variable. For `total`, one follows for each argument that the sides
    /// can still take, and `undefined` occurs nowhere in the witness.
    pub arguments: Vec<Term>,
    /// The way from the two results to the parts that differ, in their outermost form or, for
    /// `improvement`, in the steps that it takes to go all this way.
    pub path: Vec<Probe>,
    /// Proofs that terms hang. One that puts a closed term below `undefined` is used in evaluation.
    pub lemmas: Vec<Lemma>,
}

/// One step into a pair of values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Probe {
    /// Both have one constructor. Takes its field with this index.
    Field(u32),
    /// Both are functions. Applies them to this closed term.
    Apply(Term),
}
