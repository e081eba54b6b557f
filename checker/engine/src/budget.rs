//! Time and work. Searches divide their effort by work, which is the same on every machine; the
//! clock only ever stops them.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Reading the clock costs as much as some dozens of units of work.
const CLOCK_INTERVAL: u64 = 2048;

/// When to give up: at a deadline, or once another thread has no more use for the answer.
#[derive(Clone, Debug, Default)]
pub struct Alarm {
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
}

impl Alarm {
    /// One that rings at `deadline`.
    pub fn at(deadline: Option<Instant>) -> Self {
        Self { deadline, ..Self::default() }
    }

    /// Makes it and its clones ring now.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether it is time to give up. This reads the clock.
    pub fn rings(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The work done so far, and the time at which to give up.
#[derive(Debug)]
pub struct Budget {
    alarm: Alarm,
    work: Cell<u64>,
    next_look: Cell<u64>,
    expired: Cell<bool>,
}

impl Budget {
    /// A budget that lasts until `deadline`.
    pub fn until(deadline: Option<Instant>) -> Self {
        Self::with(Alarm::at(deadline))
    }

    /// A budget that lasts until `alarm` rings.
    pub fn with(alarm: Alarm) -> Self {
        Self { alarm, work: Cell::new(0), next_look: Cell::new(0), expired: Cell::new(false) }
    }

    /// When the time is up.
    pub fn deadline(&self) -> Option<Instant> {
        self.alarm.deadline
    }

    /// What ends it, for a solver that looks for itself.
    pub fn alarm(&self) -> &Alarm {
        &self.alarm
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
            self.expired.set(self.alarm.rings());
        }
        self.expired.get()
    }
}
