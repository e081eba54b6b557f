//! What the strictness test asks of a Haskell implementation. This crate is internal to critpair.
//!
//! The test makes every choice itself: types, arguments, and what to look at. An [`Oracle`] only
//! describes a module, and its [`Evaluator`] only runs terms. So the built-in evaluator and GHC
//! get the same questions.
//!
//! ```
//! use critpair_oracle::{Failure, Oracle};
//!
//! /// The exports whose types have a constraint, by either implementation.
//! fn overloaded(oracle: &mut dyn Oracle) -> Result<Vec<String>, Failure> {
//!     let mut found = Vec::new();
//!     for export in oracle.exports()? {
//!         if !oracle.signature(&export.expression)?.context.is_empty() {
//!             found.push(export.expression);
//!         }
//!     }
//!     Ok(found)
//! }
//! ```

mod plan;
mod types;
mod values;

use std::path::PathBuf;

use critpair_certs::Certificate;

pub use plan::{Function, Plan, Shape, Sort, SortId, Variant};
pub use types::{Constraint, Constructor, Declaration, Head, Name, Scalar, Signature, Type};
pub use values::{Clause, Extent, Observed, Pattern, Term};

/// Why a question has no answer. Each holds a phrase for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The user's mistake, such as a name that is not in scope.
    Invalid(String),
    /// Anything else, such as a construct that is not translated, or a time limit.
    Unable(String),
}

/// A function or constant that a module exports. Constructors and methods are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// An expression for it that [`Oracle::signature`] takes and the user can read: `snoc`,
    /// `(+++)`, `Data.Map.insert`.
    pub expression: String,
    /// The line of its definition, if that is in the user's file.
    pub line: Option<usize>,
}

/// A loaded module. Expressions are read in its whole top-level scope.
pub trait Oracle {
    /// What the module both defines and exports, in source order.
    fn exports(&mut self) -> Result<Vec<Export>, Failure>;

    /// The functions through which a user can build and look at an abstract type: the exports of
    /// the module if it defines the type, and otherwise those of the modules that export the type
    /// to it. It may leave out those whose types do not mention the type.
    fn interface(&mut self, of: &Name) -> Result<Vec<Export>, Failure>;

    /// The most general type of an expression.
    fn signature(&mut self, expression: &str) -> Result<Signature, Failure>;

    /// What a type constructor other than `->` is. Synonyms never come up.
    fn declaration(&mut self, of: &Name) -> Result<Declaration, Failure>;

    /// Whether a constraint without variables holds.
    fn holds(&mut self, constraint: &Constraint) -> Result<bool, Failure>;

    /// Makes a plan ready to run.
    fn prepare<'a>(&'a mut self, plan: &'a Plan) -> Result<Box<dyn Evaluator + 'a>, Failure>;
}

/// Runs the terms of one [`Plan`]. No answer depends on the questions before it.
pub trait Evaluator {
    /// Evaluates a well-typed term of a sort, as far as `extent` says.
    fn observe(&mut self, term: &Term, of: SortId, extent: Extent) -> Result<Observed, Failure>;

    /// The places in the user's code that were waiting for a hole when the part of a term at
    /// `path` entered it, outermost first and without repeats. A path lists field indices.
    fn blame(&mut self, _term: &Term, _of: SortId, _path: &[usize]) -> Vec<Site> {
        Vec::new()
    }

    /// Asks the kernel whether a term with one hole yields `proposed` for each total value of that
    /// hole, and yields less as it stands. Only the constructors and literals of `proposed` count.
    fn confirm(&mut self, _term: &Term, _of: SortId, _proposed: &Observed) -> Confirmation {
        Confirmation::Open
    }
}

/// What the kernel made of a proposal.
#[derive(Clone, Debug)]
pub enum Confirmation {
    /// It accepted these: a proof of `total`, and a refutation of `preserves`.
    Certified(Box<[Certificate; 2]>),
    /// It accepted a total value, and one that a user can build, for which the proposal is wrong.
    Refuted,
    /// Neither.
    Open,
}

/// A place in the user's code that evaluates something.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The module or a sibling.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// The character in that line at which `text` starts, from 1.
    pub column: usize,
    /// What is there.
    pub construct: Construct,
    /// Its source text, on one line: `(as, bs)`, `null rest`, `seq`, `reverse`.
    pub text: String,
}

/// The kinds of [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Construct {
    /// A constructor or literal in a pattern.
    Pattern,
    /// A bang pattern.
    Bang,
    /// The condition of a guard, an `if` or a comprehension.
    Condition,
    /// A use of `seq` or `$!`.
    Seq,
    /// A use of a constructor with a strict field.
    StrictField,
    /// A use of a library function, a derived method or a field selector.
    Call,
}
