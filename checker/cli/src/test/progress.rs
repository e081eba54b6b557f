//! The progress of a run of tests.

use std::time::{Duration, Instant};

use critpair_forks::{Options, Tally};
use indicatif::ProgressBar;

/// The bar's full length.
const WHOLE: f64 = 1_000.0;
const REDRAW: Duration = Duration::from_millis(100);

/// It shows whichever limit is nearer, and disappears when it is dropped.
pub struct Progress<'a> {
    bar: ProgressBar,
    options: &'a Options,
    start: Instant,
    due: Duration,
}

impl<'a> Progress<'a> {
    pub fn new(options: &'a Options) -> Self {
        let bar = crate::progress::bar(WHOLE as u64, "{bar:30} {wide_msg}");
        Self { bar, options, start: Instant::now(), due: REDRAW }
    }

    pub fn show(&mut self, tally: &Tally) {
        let elapsed = self.start.elapsed();
        if elapsed < self.due {
            return;
        }
        self.due = elapsed + REDRAW;
        let Options { seed, tests, timeout, .. } = self.options;
        let by_time = timeout.map_or(0.0, |timeout| elapsed.div_duration_f64(timeout));
        let (done, discarded) = (tally.tests(), tally.discarded);
        self.bar.set_position((WHOLE * by_time.max(done as f64 / *tests as f64)) as u64);
        self.bar.set_message(format!("{done} tests, {discarded} discarded, seed {seed}"));
    }
}
