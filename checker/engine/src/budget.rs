//! Time and work. Searches divide their effort by work, which is the same on every machine; the
//! clock only ever stops them.

use std::cell::Cell;
use std::time::Instant;

/// Reading the clock costs as much as some dozens of units of work.
const CLOCK_INTERVAL: u64 = 2048;

/// The work done so far, and the time at which to give up.
#[derive(Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    work: Cell<u64>,
    next_look: Cell<u64>,
    expired: Cell<bool>,
}

impl Budget {
    /// A budget that lasts until `deadline`.
    pub fn until(deadline: Option<Instant>) -> Self {
        Self { deadline, work: Cell::new(0), next_look: Cell::new(0), expired: Cell::new(false) }
    }

    /// When the time is up.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Records work, in units of about one look at a symbol.
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Whether the time is up. Once it is, the engine's answers may be incomplete.
    pub fn expired(&self) -> bool {
        self.spend(1);
        if self.work() >= self.next_look.get() {
            self.next_look.set(self.work() + CLOCK_INTERVAL);
            self.expired.set(self.deadline.is_some_and(|deadline| Instant::now() >= deadline));
        }
        self.expired.get()
    }
}
