//! Claims about a Haskell rule, and their evidence. `docs/haskell-theory.md` gives their meaning.
//!
//! The order of fields and variants is the byte format: only ever append a variant.

mod evidence;
mod notation;
mod printer;
mod program;
mod size;
mod statement;
mod variables;

pub use evidence::*;
pub use program::*;
