//! The built-in evaluator, as an oracle for the strictness test. This crate is internal to critpair.
