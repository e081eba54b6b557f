//! Haskell modules, from their text to the verdicts on their rules.

mod differential;
mod notation;
mod ters;
