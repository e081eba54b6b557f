//! What a run has done.

/// The counts of a run, up to its first failure and without the shrinking.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Tests in which the property held.
    pub passed: u64,
    /// Tests that found a fork.
    pub failed: u64,
    /// Tests that used up their fuel, or that the system gave up.
    pub discarded: u64,
    /// All tests with a number below this were run. When the time runs out, later ones may be too.
    pub unbroken: u64,
    /// Terms that were visited. Each search for a normal form counts a term once.
    pub states: u64,
    /// How many steps were taken by each rule, up to the last that fired.
    pub fired: Vec<u64>,
}

impl Tally {
    /// All tests, whatever came of them.
    pub fn tests(&self) -> u64 {
        self.passed + self.failed + self.discarded
    }

    pub(crate) fn fire(&mut self, rule: usize, times: u64) {
        if rule >= self.fired.len() {
            self.fired.resize(rule + 1, 0);
        }
        self.fired[rule] += times;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.discarded += other.discarded;
        self.states += other.states;
        other.fired.iter().enumerate().for_each(|(rule, &times)| self.fire(rule, times));
    }
}
