//! **Theorem** (Huet, J. ACM 27(4), 1980). A system is confluent if it is
//!
//! - *linear*: neither side of a rule repeats a variable; and
//! - *strongly-closed*: each critical pair (s, t) has a join with at most one step from s, and a
//!   join with at most one step from t.

use critpair_certs::CriticalPair;

use super::{System, critical_pairs};
use crate::rejection::Result;

pub fn check(system: &System, pairs: &[CriticalPair]) -> Result<()> {
    system.each_rule("linear", "a side repeats a variable", |rule| {
        Ok(system.terms.is_linear(rule.left)? && system.terms.is_linear(rule.right)?)
    })?;
    critical_pairs::closed(system, pairs, "strongly-closed", |valleys| {
        valleys.iter().any(|valley| valley.left.len() <= 1)
            && valleys.iter().any(|valley| valley.right.len() <= 1)
    })
}
