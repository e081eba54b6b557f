//! The kernel: the only code that can turn a certificate into a [`Theorem`].
//!
//! It recomputes every obligation from the problem, and takes nothing but evidence from the
//! certificate. Each file under `improvement/`, `confluence/`, `termination/` and `haskell/` checks
//! the hypotheses of one theorem. `docs/theory.md` and `docs/haskell-theory.md` prove them.
//!
//! ```
//! use critpair_certs::{Certificate, Claim, Problem, Proof};
//!
//! // A system without rules is orthogonal.
//! let problem = Problem::default();
//! let certificate = Certificate { problem, claim: Claim::Confluence, proof: Proof::Orthogonal };
//! let theorem = critpair_kernel::verify(&certificate.encode())?;
//! assert!(theorem.to_string().starts_with("proved: the rules are confluent."));
//! # Ok::<(), critpair_kernel::Rejection>(())
//! ```

#![forbid(unsafe_code)]
#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]

mod binding;
mod clause;
mod confluence;
mod haskell;
mod improvement;
mod names;
mod reading;
mod rejection;
mod rule;
mod substitution;
mod system;
mod term;
mod termination;
mod typing;
mod unification;

use std::{fmt, thread};

use critpair_certs::{Certificate, Claim, Proof, Question, Separation};

pub use rejection::Rejection;
use rejection::{Result, reject};
use system::System;
use term::Terms;

/// Recursion follows terms, whose depth is limited. This is ample for the deepest.
const STACK_BYTES: usize = 256 << 20;

/// A certificate that the kernel has accepted. It displays as its verdict and statement.
#[derive(Clone, Debug)]
pub struct Theorem(Certificate);

impl Theorem {
    /// What was accepted.
    pub fn certificate(&self) -> &Certificate {
        &self.0
    }

    /// `proved` or `refuted`.
    pub fn verdict(&self) -> &'static str {
        if self.0.proof.refutes() { "refuted" } else { "proved" }
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict(), self.0.statement())
    }
}

/// Checks a certificate in either encoding, within the bounds of [`critpair_certs::limits`].
pub fn verify(bytes: &[u8]) -> Result<Theorem> {
    let certificate = Certificate::decode(bytes).map_err(|error| reject("format", error))?;
    // A thread of its own makes the stack's size independent of the caller.
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let checker = builder.spawn_scoped(scope, || check(&certificate));
        let outcome = checker.map_err(|error| reject("limit", error))?.join();
        outcome.map_err(|_| reject("internal", "the kernel failed"))?
    })?;
    Ok(Theorem(certificate))
}

fn check(Certificate { problem, claim, proof }: &Certificate) -> Result<()> {
    if let Claim::Haskell(property) = *claim {
        return haskell::check(problem, property, proof);
    }
    names::printable(problem)?;
    names::distinct_names(problem, *claim, proof)?;
    // These proofs take evaluation as its grammars define it. All others take a rewrite system.
    let is_general = match proof {
        Proof::Divergence(proof) => {
            matches!(proof.separation, Separation::NormalForms | Separation::Reducts(_))
        }
        _ => matches!(proof, Proof::Diamond(_) | Proof::Loop(_)),
    };
    match *claim {
        Claim::Improvement(rule) => improvement::check(&Terms::new(problem, true), rule, proof),
        Claim::Evaluation(question) if is_general => {
            improvement::check_evaluation(&Terms::new(problem, true), question, proof)
        }
        _ => {
            let terms = Terms::new(problem, problem.has_binders());
            let system = System::new(&terms, *claim, matches!(proof, Proof::Termination(_)))?;
            match claim.question() {
                Some(Question::Termination) => termination::check(&system, proof),
                _ => confluence::check(&system, proof),
            }
        }
    }
}
