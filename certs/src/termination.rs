//! Evidence for and against termination. As in `proof.rs`, only ever append a variant.

use serde::{Deserialize, Serialize};

use crate::{Step, Term};

/// Why the strict rules of a system cannot apply without end. They come before the weak ones, and a
/// rule keeps its index when others are removed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Termination {
    /// Each removes some rules.
    pub removals: Vec<Removal>,
    /// If a strict rule is left, each removes some dependency pairs of all rules that are left.
    pub cuts: Vec<Cut>,
}

/// A monotone order in which no rule increases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Removal {
    /// The order.
    pub order: Order,
    /// The rules that decrease.
    pub rules: Vec<u32>,
}

/// Dependency pairs that decrease, while nothing on a cycle with them increases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// What they are measured by.
    pub measure: Measure,
    /// Each pair, as a rule and the position of a call in its right side.
    pub pairs: Vec<(u32, Vec<u32>)>,
}

/// How dependency pairs are compared. The marked copy of symbol f has the index f + the size of
/// the signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// For each marked symbol an argument, which is compared by the subterm relation.
    Subterm(Vec<(u32, u32)>),
    /// An order in which no usable rule increases.
    Order(Order),
}

/// An order on terms. It lists the symbols that it is asked about, each once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// A lexicographic path order, in which the weights play no part.
    Lexicographic(Vec<Precedence>),
    /// A weighted path order, which includes the Knuth-Bendix order: by weight, and then as a
    /// lexicographic path order.
    KnuthBendix(Vec<Precedence>),
    /// Linear functions on vectors of natural numbers.
    Matrices {
        /// The length of a vector.
        dimension: u32,
        /// The functions.
        symbols: Vec<Interpretation>,
    },
}

/// A symbol's place in a path order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Precedence {
    /// Its index.
    pub symbol: u32,
    /// A symbol precedes those of lower rank.
    pub rank: u32,
    /// What it adds to the weight of its arguments.
    pub weight: u32,
    /// What the order sees of its terms.
    pub filter: Filter,
}

/// An argument filter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// The symbol with these distinct arguments, which are compared in this order.
    Keep(Vec<u32>),
    /// This argument, without the symbol.
    Collapse(u32),
}

/// The function `f(x₁, …, xₙ) = M₁x₁ + … + Mₙxₙ + constant`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interpretation {
    /// The symbol's index.
    pub symbol: u32,
    /// A square matrix for each argument, row by row.
    pub matrices: Vec<Vec<u32>>,
    /// A vector.
    pub constant: Vec<u32>,
}

/// A term that reaches an instance of itself, in some context.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    /// Names for the variables, for display.
    pub names: Vec<String>,
    /// The term.
    pub start: Term,
    /// The steps from it.
    pub steps: Vec<Step>,
    /// Where the instance lies in the last term.
    pub position: Vec<u32>,
}
