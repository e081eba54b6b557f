//! Haskell modules, from their text to the verdicts on their rules.

mod answers;
mod commands;
mod differential;
mod kernel;
mod notation;
mod search;
mod soundness;
mod ters;
