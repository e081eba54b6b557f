//! End-to-end tests of `critpair` and its kernel. They form one binary, which links once.

mod answers;
mod bad_input;
mod batches;
mod binders;
mod bundle;
mod commands;
mod competition;
mod coq;
mod criteria;
mod encoding;
mod export;
mod harness;
mod haskell;
mod isabelle;
mod kernel;
mod limits;
mod mutation;
mod naive;
mod output_folder;
#[path = "../prerequisites.rs"]
mod prerequisites;
mod random_calculi;
mod random_rules;
mod random_systems;
mod report;
mod search;
mod soundness;
mod spellings;
mod strictness;
mod termination;
mod testing;
mod tutorial;
mod usage;
