//! The search for proofs and refutations. It is untrusted: whatever it finds goes to the kernel,
//! and only the kernel's [`Theorem`] comes back as a verdict.
//!
//! Each stage gets a fixed amount of work, so a search finds the same certificate on every
//! machine unless the deadline stops it.
//!
//! ```
//! use critpair_prover::decide;
//! use critpair_syntax::{Format, parse};
//!
//! let document = parse(Format::Cops, b"(RULES a -> b  a -> c)")?;
//! let theorem = decide(&document.problem, document.claims[0], None).unwrap();
//! assert_eq!(theorem.verdict(), "refuted");
//! # Ok::<(), critpair_syntax::Diagnostic>(())
//! ```

mod confluence;
mod egraph;
mod improvement;
mod names;
mod unknown;

use std::time::Instant;

use critpair_certs::{Certificate, Claim, Divergence, Problem, Proof};
use critpair_engine::{Bank, Budget, isolated};
use critpair_kernel::Theorem;

pub use unknown::{Obstacle, Standing, Subject, Suggestion, Unknown};

/// Proves or refutes a claim about a problem from `critpair_syntax`, or says why it could not.
pub fn decide(
    problem: &Problem,
    claim: Claim,
    deadline: Option<Instant>,
) -> Result<Theorem, Unknown> {
    certified(problem, claim, deadline, |bank| match claim {
        Claim::Improvement(rule) => improvement::search(bank, problem, rule),
        Claim::Confluence => confluence::search(bank, problem),
        Claim::Haskell(_) => Err(Unknown::because("`critpair check` decides claims about Haskell")),
    })
}

/// Refutes confluence by a fork from `critpair test`. This is internal to critpair.
#[doc(hidden)]
pub fn refute(problem: &Problem, fork: Divergence) -> Result<Theorem, Unknown> {
    certified(problem, Claim::Confluence, None, |bank| confluence::refutation(bank, problem, fork))
}

fn certified(
    problem: &Problem,
    claim: Claim,
    deadline: Option<Instant>,
    search: impl FnOnce(&mut Bank) -> Result<Proof, Unknown> + Send,
) -> Result<Theorem, Unknown> {
    if claim == Claim::Confluence && !problem.is_first_order() {
        let reason =
            "the system has binders or contexts; confluence is decided for first-order ones";
        return Err(Unknown::because(reason));
    }
    let span = tracing::Span::current();
    isolated(|| span.in_scope(|| verified(problem, claim, deadline, search)))
        .map_err(Unknown::because)?
}

fn verified(
    problem: &Problem,
    claim: Claim,
    deadline: Option<Instant>,
    search: impl FnOnce(&mut Bank) -> Result<Proof, Unknown>,
) -> Result<Theorem, Unknown> {
    let bank = &mut Bank::new(Budget::until(deadline));
    let proof = search(bank).map_err(|unknown| unknown.stopped_by(bank))?;
    let certificate = Certificate { problem: problem.clone(), claim, proof };
    let _kernel = tracing::info_span!("kernel").entered();
    critpair_kernel::verify(&certificate.encode()).map_err(|rejection| {
        // A search that was cut short may take a case for impossible that is not.
        Unknown::because(format!("the kernel rejected what the search found: {rejection}"))
            .stopped_by(bank)
    })
}
