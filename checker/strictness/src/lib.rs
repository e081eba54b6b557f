//! The test whether a Haskell function is too strict. This crate is internal to critpair.
