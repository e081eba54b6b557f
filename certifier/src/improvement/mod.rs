//! Contextual improvement.
//!
//! Write → for evaluation and ⇒ for one refinement step anywhere in a term. A rule is an
//! *improvement* if, whenever t ⇒ u are closed and t reaches a value in k steps, u reaches a value
//! of the same shape in at most k steps.

mod cases;
mod coherence;
mod contexts;
mod counterexample;
mod derivation;
mod diamond;
mod evaluation;
mod goal;
mod grammar;
mod language;
mod steps;

use critpair_certs::Proof;

use crate::rejection::{Result, reject};
use crate::term::Terms;
pub use evaluation::check as check_evaluation;
use language::Language;

pub fn check(terms: &Terms, rule: u32, proof: &Proof) -> Result<()> {
    match proof {
        Proof::Coherence(proof) => coherence::check(
            &Language::new(terms, Some(rule), &proof.lemmas, &proof.inclusions)?,
            proof,
        ),
        Proof::Counterexample(proof) => {
            counterexample::check(&Language::new(terms, Some(rule), &[], &[])?, proof)
        }
        _ => Err(reject("claim", "the proof is not about improvement")),
    }
}
