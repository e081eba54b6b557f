//! Refutations by the search of `critpair test`.

use std::time::Instant;

use critpair_calculus::Calculus;
use critpair_certs::{Divergence, Problem};
use critpair_engine::Budget;
use critpair_forks::Options;
use critpair_interpreter::{Interpreter, Plan, Program};

/// For each unit of effort, a round runs this many tests, unless they visit this many terms first.
const TESTS: u64 = 400;
const STATES: u64 = 2_000;
/// The tests between two looks at those limits.
const BATCH: u64 = 32;

/// A shrunk fork, which its two terminal components separate.
#[tracing::instrument(name = "forks", skip_all)]
pub fn search(problem: &Problem, budget: &Budget, effort: usize) -> Option<Divergence> {
    let (calculus, effort) = (Calculus::first_order(problem), effort as u64);
    let program = Program::new(&calculus, Plan::new(&calculus));
    let (mut interpreter, mut options) = (Interpreter::new(&program), Options::default());
    (options.tests, options.fuel) = (BATCH, 20 + 5 * effort);
    let mut states = 0;
    for batch in 0..TESTS * effort / BATCH {
        options.seed = effort << 32 | batch;
        // The search and the shrinking each get the timeout.
        options.timeout = budget.deadline().map(|end| (end - Instant::now()) / 2);
        let report = critpair_forks::test(&mut interpreter, &options, |_| ());
        if let Some(fork) = report.fork {
            return Some(interpreter.divergence(&fork));
        }
        states += report.tally.states;
        if states > STATES * effort || budget.alarm().rings() || report.timed_out {
            break;
        }
    }
    None
}
