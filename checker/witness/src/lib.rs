//! A lazy evaluator, and the search for arguments that tell two terms apart.
//!
//! Programs and terms must be well-typed, as the kernel checks. The crate is internal to critpair.
//!
//! ```
//! use critpair_certs::haskell::Property;
//!
//! let source = br#"module M where
//! {-# RULES "and" forall b. b && False = False #-}"#;
//! let module = critpair_haskell::Module::load("M.hs".as_ref(), source).unwrap();
//! let program = &module.translate(0).unwrap().samples[0];
//! // Only an undefined `b` tells the sides apart.
//! assert!(critpair_witness::refute(program, Property::Reflects, 1, None).is_some());
//! assert!(critpair_witness::refute(program, Property::Total, 1, None).is_none());
//! ```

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
