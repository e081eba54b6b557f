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
mod evaluation;
mod improvement;
mod names;
mod portfolio;
mod termination;
mod unknown;

use std::{num::NonZeroUsize, time::Instant};

use critpair_certs::{Claim, Divergence, Problem, Question};
use critpair_engine::Alarm;
use critpair_kernel::Theorem;

use portfolio::Task;
pub use unknown::{Obstacle, Standing, Subject, Suggestion, Unknown};

/// Proves or refutes a claim about a problem from `critpair_syntax`, or says why it could not.
pub fn decide(
    problem: &Problem,
    claim: Claim,
    deadline: Option<Instant>,
) -> Result<Theorem, Unknown> {
    decide_in_parallel(problem, claim, deadline, NonZeroUsize::MIN)
}

/// The same, with the same certificate, but with up to `threads` methods at work at once.
pub fn decide_in_parallel(
    problem: &Problem,
    claim: Claim,
    deadline: Option<Instant>,
    threads: NonZeroUsize,
) -> Result<Theorem, Unknown> {
    let task = Task { problem, claim, deadline, threads };
    match claim {
        Claim::Improvement(rule) => {
            task.attempt(Alarm::at(deadline), |bank| improvement::search(bank, problem, rule))
        }
        Claim::Confluence
        | Claim::TypedConfluence
        | Claim::ContextSensitive(Question::Confluence) => {
            task.race(&confluence::methods(problem, claim)?, confluence::REASON)
        }
        Claim::Termination
        | Claim::RelativeTermination(_)
        | Claim::ContextSensitive(Question::Termination) => {
            task.race(&termination::METHODS, termination::UNDECIDED)
        }
        Claim::Evaluation(Question::Termination) => {
            task.race(&evaluation::TERMINATION, termination::UNDECIDED)
        }
        Claim::Evaluation(Question::Confluence) => {
            let mut methods = evaluation::CONFLUENCE.to_vec();
            methods.extend(confluence::methods(problem, claim).unwrap_or_default());
            methods.sort_by_key(|method| method.effort);
            task.race(&methods, confluence::REASON)
        }
        Claim::Haskell(_) => Err(Unknown::because("`critpair check` decides claims about Haskell")),
    }
}

/// Refutes confluence by a fork from `critpair test`. This is internal to critpair.
#[doc(hidden)]
pub fn refute(problem: &Problem, fork: Divergence) -> Result<Theorem, Unknown> {
    refute_claim(problem, Claim::Confluence, fork)
}

/// The same for any claim of confluence.
#[doc(hidden)]
pub fn refute_claim(problem: &Problem, claim: Claim, fork: Divergence) -> Result<Theorem, Unknown> {
    Task { problem, claim, deadline: None, threads: NonZeroUsize::MIN }
        .attempt(Alarm::default(), |bank| confluence::refutation(bank, problem, claim, fork))
}
