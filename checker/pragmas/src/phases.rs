//! When rules are active. Phases count down to 0.

use std::ops::RangeInclusive;

use critpair_haskell::Phase;

/// The phases in which a rule is active, from the last to the first, if there are any.
pub fn active(phase: Phase) -> Option<RangeInclusive<u64>> {
    match phase {
        Phase::Always => Some(0..=u64::MAX),
        Phase::From(first) => Some(0..=first.into()),
        Phase::Before(stop) => Some(u64::from(stop) + 1..=u64::MAX),
        Phase::Never => None,
    }
}

/// The words that name `phase`, unless all the rules are active throughout.
pub fn mention(phase: u64, rules: impl IntoIterator<Item = Phase>) -> String {
    match rules.into_iter().all(|rule| rule == Phase::Always) {
        true => String::new(),
        false => format!(" in phase {phase}"),
    }
}
