//! Repairs of small modules, and what the verifier says of them.

mod files;
mod harness;
#[path = "../../../../tests/prerequisites.rs"]
mod prerequisites;
mod relations;
mod repairs;
