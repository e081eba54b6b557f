//! A lazy evaluator, and the search for arguments that tell two terms apart.
//!
//! Programs and terms must be well-typed, as the kernel checks. The crate is internal to critpair.

mod arguments;
mod comparison;
mod machine;
mod refutation;
mod replay;
mod search;
mod tester;
mod text;

pub use machine::{Form, Graph, Halt, Test};
pub use refutation::{refute, suspects};
pub use replay::extended;
pub use tester::Tester;
pub use text::{Binding, Explanation, Expression, Limits, Steps, evaluate, explain};
