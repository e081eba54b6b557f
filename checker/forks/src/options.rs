//! What to test, and for how long.

use std::time::{Duration, Instant};

/// The talk's five statements of confluence, in its order. Each failure is a real one. They differ
/// in what a test costs, in how likely it is to fail, and in how a failure shrinks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// The whole reduction graph has one normal form. It misses nothing, and is very expensive.
    AllNormalForms,
    /// Two random traces end alike. A smaller term gets two new traces, so shrinking stops early.
    TwoRandom,
    /// The same test, shrunk by looking at all normal forms.
    RandomFork,
    /// A random trace ends as the leftmost one does. A failing trace is halved down to one step,
    /// and its term is then shrunk as for `OneStep`.
    #[default]
    Trace,
    /// Each reduct has the leftmost normal form of the term itself.
    OneStep,
}

/// The settings of a run. Start from `Options::default()`, and assign to the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What each test checks.
    pub property: Property,
    /// Decides every random choice. The default is 0.
    pub seed: u64,
    /// How many terms to test, discarded ones included. The default is 10,000.
    pub tests: u64,
    /// The time for the search. Shrinking may take as long again. The default is no limit.
    pub timeout: Option<Duration>,
    /// How many threads to use, 1 by default. Unless the time runs out, it changes no result.
    pub jobs: usize,
    /// The steps that the search for one normal form may take, 1,000 by default. The search for
    /// all normal forms may take 100 times as many.
    pub fuel: u64,
    /// Whether to shrink the first failure, as is the default.
    pub shrink: bool,
    /// After shrinking, this many further terms are generated. Those with a smaller
    /// [`size`](crate::System::size) are tested, which gets past a local minimum. The default is 0.
    pub restarts: u64,
    /// Whether to go on after the first failure, and count the others.
    pub keep_going: bool,
    /// For one of several runs that share a seed: the number of its first test, and how far apart
    /// its tests are. The default is `(0, 1)`.
    pub stride: (u64, u64),
}

impl Options {
    /// When the time is up, for something that starts now.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.timeout?)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            property: Property::default(),
            seed: 0,
            tests: 10_000,
            timeout: None,
            jobs: 1,
            fuel: 1_000,
            shrink: true,
            restarts: 0,
            keep_going: false,
            stride: (0, 1),
        }
    }
}
