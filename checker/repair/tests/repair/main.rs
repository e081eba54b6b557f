//! Repairs of small modules, and what the verifier says of them.

mod files;
mod harness;
mod relations;
mod repairs;
