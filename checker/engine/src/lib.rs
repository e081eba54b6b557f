//! The rewriting engine behind the searches. Nothing here is trusted, and the kernel shares none
//! of it.
//! The crate is internal to critpair.
//!
//! Functions recurse on terms that are at most a few times [`MAX_DEPTH`] deep, and need a stack
//! of [`STACK_BYTES`] for the deepest.
//!
//! ```
//! use critpair_engine::{Scope, Stop, run};
//! use critpair_syntax::{Format, parse};
//!
//! let document = parse(Format::Cops, b"(VAR x) (RULES f(s(x)) -> f(x)  f(z) -> z)").unwrap();
//! let term = document.term("f(s(s(z)))", true).unwrap().term;
//! let run = run(&document.problem, Scope::Anywhere, &term, 100);
//! assert_eq!((run.steps.len(), run.stop), (3, Stop::NormalForm));
//! ```

mod bank;
mod binding;
mod budget;
mod classifier;
mod fact;
mod grammar;
mod index;
mod isolation;
mod pattern;
mod reach;
mod rewriter;
mod rule;
mod run;
mod shape;
mod spelling;
mod substitution;
mod unification;

pub use bank::{Arguments, Bank, Head, Term};
pub use binding::Assignment;
pub use budget::{Alarm, Budget};
pub use classifier::{Classifier, Solutions};
pub use fact::Fact;
pub use grammar::{Frame, Grammar, Place};
pub use isolation::isolated;
pub use pattern::{Pattern, Slot};
pub use reach::Reach;
pub use rewriter::{Rewriter, Scope, Step};
pub use rule::{Rule, RuleSet};
pub use run::{Run, Stop, run};
pub use spelling::Speller;
pub use substitution::Substitution;

/// Searches leave a term alone if it is nested deeper than this.
pub const MAX_DEPTH: u32 = 4_000;
/// Searches leave a term alone if it has more nodes than this, written out.
pub const MAX_SIZE: u32 = 50_000;
/// The stack that a thread needs for terms within those limits.
pub const STACK_BYTES: usize = 256 << 20;
