//! Random testing of confluence, for any rewriter, after Koen Claessen's talk *QuickChecking
//! Confluence* (2026).
//!
//! Give a [`Tester`] your `step` function and a generator. It looks for a [`Fork`]: a term with
//! two traces that end in different normal forms. Here, `ab → c` and `bb → b` disagree on `abb`:
//!
//! ```
//! use critpair_forks::{Options, Random, Tester};
//!
//! fn step(word: &String) -> Vec<String> {
//!     let mut reducts = Vec::new();
//!     for at in 0..word.len() {
//!         for (left, right) in [("ab", "c"), ("bb", "b")] {
//!             if let Some(rest) = word[at..].strip_prefix(left) {
//!                 reducts.push(format!("{}{right}{rest}", &word[..at]));
//!             }
//!         }
//!     }
//!     reducts
//! }
//! let generate = |random: &mut Random| (0..20).map(|_| ['a', 'b'][random.below(2)]).collect();
//! let without_a_letter = |word: &String| {
//!     (0..word.len()).map(|at| format!("{}{}", &word[..at], &word[at + 1..])).collect()
//! };
//!
//! let report = Tester::new(step, generate).shrink(without_a_letter).run(&Options::default());
//! let fork = report.fork.expect("the rules are not confluent");
//! assert_eq!(fork.term, "abb");
//! assert_eq!(fork.branches.map(|branch| branch.component), [["cb"], ["c"]]);
//! ```
//!
//! Rules may loop. A *normal form* is a terminal strongly connected component of the reduction
//! graph: a set of terms that all reach each other, and nothing else. Two different ones have no
//! common reduct, so a fork is a real counterexample, whether or not the rules terminate. A test
//! that finds no normal form within its fuel is discarded.
//!
//! Terms are compared by `==`. If they have binders, make that ignore the names of bound
//! variables, for example with de Bruijn indices. A rewriter with state of its own, such as a
//! table of shared terms, implements [`System`] and calls [`test()`].

mod campaign;
mod failure;
mod fork;
mod options;
mod property;
mod random;
mod shortest;
mod shrink;
mod system;
mod tally;
mod tester;
mod walk;

pub use campaign::{Report, test};
pub use fork::{Branch, Fork, Step};
pub use options::{Options, Property};
pub use random::Random;
pub use system::{Reducts, System};
pub use tally::Tally;
pub use tester::Tester;
