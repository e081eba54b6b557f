//! From the number of a failing test to the fork that is reported.

use crate::fork::Traces;
use crate::property::{Examiner, WHOLE_GRAPH};
use crate::shrink::Shrinker;
use crate::walk::{Meter, Stop};
use crate::{Options, Random, Report, System, shortest};

/// The restarts take at most this many times the fuel in steps.
const EFFORT: u64 = 1_000;

/// Runs the failing test again, on this system, and shrinks it.
pub fn revisit<S: System>(
    system: &mut S,
    options: &Options,
    number: u64,
    to: &mut Report<S::Term>,
) {
    let examiner = &mut Examiner::new(system, Meter::until(None), options.fuel);
    let Ok(Some(mut found)) = examiner.run(options, number, usize::MAX) else { return };
    to.original_size = examiner.system.size(&found.term);
    let start = std::time::Instant::now();
    examiner.meter.deadline = options.deadline();
    if options.shrink {
        (found, to.minimal) = shrink(examiner, options, number, found);
    }
    // Generating a term may invalidate the others, so the best test has to be shrunk once more.
    let affordable = options.timeout.is_none_or(|timeout| start.elapsed() < timeout / 4);
    if options.shrink && options.restarts > 0 && affordable {
        let deadline = examiner.meter.deadline;
        examiner.meter.deadline = options.timeout.and_then(|time| start.checked_add(time / 2));
        let best = restart(examiner, options, number, examiner.system.size(&found.term));
        examiner.meter.deadline = None;
        let Ok(Some(again)) = examiner.run(options, best, usize::MAX) else { return };
        examiner.meter.deadline = deadline;
        (found, to.minimal) = shrink(examiner, options, best, again);
    }
    let fuel = options.fuel.saturating_mul(WHOLE_GRAPH);
    to.fork = Some(shortest::fork(examiner.system, &mut examiner.meter, found, fuel));
}

fn shrink<S: System>(
    examiner: &mut Examiner<S>,
    options: &Options,
    number: u64,
    found: Traces<S::Term>,
) -> (Traces<S::Term>, bool) {
    Shrinker::new(examiner, Random::new(!options.seed, number)).shrink(options.property, found)
}

/// Of test `first`, which shrinks to `size`, and those after it, the one that shrinks furthest.
fn restart<S: System>(
    examiner: &mut Examiner<S>,
    options: &Options,
    first: u64,
    mut size: usize,
) -> u64 {
    let (mut best, end) =
        (first, examiner.meter.ticks.saturating_add(options.fuel.saturating_mul(EFFORT)));
    for number in (first + 1..).take(options.restarts.try_into().unwrap_or(usize::MAX)) {
        match examiner.run(options, number, size) {
            Ok(Some(found)) => {
                let (smaller, _) = shrink(examiner, options, number, found);
                (best, size) = (number, examiner.system.size(&smaller.term));
            }
            Err(Stop::Time) => break,
            _ if examiner.meter.ticks > end => break,
            _ => {}
        }
    }
    best
}
