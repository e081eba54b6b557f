//! The test whether a Haskell function is too strict. This crate is internal to critpair.
//!
//! A function is least strict if, for each partial input, it yields the greatest lower bound of
//! what it yields for the total inputs above that one (Chitil, *StrictCheck*, 2006). [`analyse`]
//! looks for inputs where it yields less. `docs/strictness.md` describes the method.
//!
//! ```
//! use critpair_strictness::{Options, Source, Verdict, analyse};
//!
//! let source = br#"module M where
//! never :: Bool -> Bool
//! never b = b && False"#;
//! let module = critpair_haskell::Module::load("M.hs".as_ref(), source).unwrap();
//! let mut oracle = critpair_builtin::Builtin::new(&module);
//! let options = Options { depth: 3, deadline: None };
//! let report = analyse(&mut oracle, None, &Source::default(), "never", options).unwrap();
//! assert_eq!(report.verdict(), Verdict::TooStrict);
//! assert_eq!(report.findings[0].examples[0].proposed, "False");
//! ```

mod analysis;
mod bound;
mod compare;
mod completions;
mod cost;
mod enumeration;
mod grammar;
mod groups;
mod inputs;
mod instance;
mod interface;
mod lexer;
mod narrowing;
mod pattern;
mod probe;
mod proposal;
mod random;
mod report;
mod scalars;
mod sequential;
mod source;
mod survey;
mod terms;
mod text;
mod types;
mod universe;

use std::time::Instant;

pub use analysis::analyse;
pub use compare::{Comparison, Difference, Oracles, Progress, Version, compare, progress};
pub use report::{Example, Finding, Report, Verdict};
pub use source::Source;

/// How far a test goes.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many recursive constructors an input has on a path, at most.
    pub depth: usize,
    /// When the test stops.
    pub deadline: Option<Instant>,
}

impl Options {
    /// About how many inputs are run. Sizes with more are sampled.
    fn inputs(self) -> usize {
        500 * self.depth
    }

    /// How many parts of a result are looked at.
    fn parts(self) -> usize {
        16 * self.depth.max(3)
    }
}
