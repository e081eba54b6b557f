//! The evaluator, the tester and the search for witnesses, on Haskell source.

mod cases;
mod conjectures;
mod evaluation;
mod harness;
mod refutation;
mod replay;
mod text;

// The command has no library, and replay needs nothing else of it.
#[path = "../../../cli/src/haskell/ghc.rs"]
mod ghc;
#[path = "../../../../tests/prerequisites.rs"]
mod prerequisites;
