//! Mechanical repairs of Haskell functions that are too strict. This crate is internal to critpair.
