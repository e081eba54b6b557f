//! The installed GHC, as an evaluator. This crate is internal to critpair.
