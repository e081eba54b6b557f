//! Many tests on many threads, with the result that one thread would have had.
//!
//! A test depends only on the seed and its number. Threads take batches of numbers, and a batch is
//! counted once all before it have been. The failure with the least number is then run again.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::revisit;
use crate::property::Examiner;
use crate::walk::{Meter, Stop};
use crate::{Fork, Options, System, Tally};

/// Tests in a batch.
const BATCH: u64 = 64;
/// A rewriter recurses on its terms. Only the part that it touches takes memory.
const STACK_BYTES: usize = 256 << 20;

/// What a run found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<T> {
    /// The counts. A run in which nothing passed has shown nothing.
    pub tally: Tally,
    /// The first failure, shrunk.
    pub fork: Option<Fork<T>>,
    /// The [size](System::size) of that test's term, before shrinking.
    pub original_size: usize,
    /// Whether shrinking went on until no shrink of the term failed.
    pub minimal: bool,
    /// Whether the time ran out before the tests did.
    pub timed_out: bool,
    /// The time that the tests took.
    pub searching: Duration,
    /// The time that shrinking took.
    pub shrinking: Duration,
}

/// Tests `system`, and shrinks the first failure. The terms of the report belong to `system`.
/// `progress` is called on this thread, after each of its batches of tests.
pub fn test<S: System + Clone + Send>(
    system: &mut S,
    options: &Options,
    mut progress: impl FnMut(&Tally),
) -> Report<S::Term> {
    let start = Instant::now();
    let campaign = Campaign {
        options,
        deadline: options.deadline(),
        next: AtomicU64::new(0),
        end: AtomicU64::new(options.tests),
        ledger: Mutex::default(),
    };
    let batches = usize::try_from(options.tests.div_ceil(BATCH)).unwrap_or(usize::MAX);
    thread::scope(|scope| {
        for _ in 1..options.jobs.min(batches) {
            let (mut copy, campaign) = (system.clone(), &campaign);
            let worker = move || campaign.work(&mut copy, &mut |_| ());
            if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        campaign.work(system, &mut progress);
    });
    let mut ledger = campaign.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    ledger.waiting.split_off(&campaign.end.into_inner());
    ledger.waiting.values().for_each(|tally| ledger.tally.add(tally));
    let mut report = Report {
        tally: ledger.tally,
        fork: None,
        original_size: 0,
        minimal: false,
        timed_out: ledger.timed_out,
        searching: start.elapsed(),
        shrinking: Duration::ZERO,
    };
    if let Some(number) = ledger.failure {
        revisit(system, options, number, &mut report);
        report.shrinking = start.elapsed() - report.searching;
    }
    report
}

struct Campaign<'a> {
    options: &'a Options,
    deadline: Option<Instant>,
    /// The first test that no thread has taken.
    next: AtomicU64,
    /// The first test that is not needed.
    end: AtomicU64,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// The counts of all tests before `counted`.
    tally: Tally,
    counted: u64,
    /// Later batches, by their first test.
    waiting: BTreeMap<u64, Tally>,
    failure: Option<u64>,
    timed_out: bool,
}

/// Stops the other threads if this one panics in the user's code.
struct Brake<'a>(&'a AtomicU64);

impl Drop for Brake<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.store(0, Relaxed);
        }
    }
}

impl Campaign<'_> {
    fn work<S: System>(&self, system: &mut S, progress: &mut dyn FnMut(&Tally)) {
        let _brake = Brake(&self.end);
        let mut examiner = Examiner::new(system, Meter::until(self.deadline), self.options.fuel);
        loop {
            let first = self.next.fetch_add(BATCH, Relaxed);
            if first >= self.end.load(Relaxed) {
                return;
            }
            let (failure, timed_out) = self.batch(&mut examiner, first);
            let mut guard = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
            let ledger = &mut *guard;
            ledger.failure = ledger.failure.into_iter().chain(failure).min();
            ledger.timed_out |= timed_out;
            ledger.waiting.insert(first, std::mem::take(&mut examiner.meter.tally));
            while ledger.counted < self.end.load(Relaxed)
                && let Some(tally) = ledger.waiting.remove(&ledger.counted)
            {
                ledger.tally.add(&tally);
                if ledger.tally.unbroken == ledger.counted {
                    ledger.tally.unbroken += tally.tests();
                }
                ledger.counted += BATCH;
            }
            let so_far = ledger.tally.clone();
            drop(guard);
            progress(&so_far);
            if timed_out {
                return;
            }
        }
    }

    /// The batch's first failure, and whether the time ran out.
    fn batch<S: System>(&self, examiner: &mut Examiner<S>, first: u64) -> (Option<u64>, bool) {
        let mut failure = None;
        for number in (first..first + BATCH).take_while(|&test| test < self.end.load(Relaxed)) {
            match examiner.run(self.options, number, usize::MAX) {
                Ok(None) => examiner.meter.tally.passed += 1,
                Ok(Some(_)) => {
                    examiner.meter.tally.failed += 1;
                    failure = failure.or(Some(number));
                    if !self.options.keep_going {
                        self.end.fetch_min(number + 1, Relaxed);
                    }
                }
                Err(Stop::Fuel) => examiner.meter.tally.discarded += 1,
                Err(Stop::Time) => return (failure, true),
            }
        }
        (failure, false)
    }
}
