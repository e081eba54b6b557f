//! The Haskell front end, through its public interface.

mod bad_input;
mod harness;
mod imports;
mod rules;
mod shape;
mod unsupported;
mod values;
