//! **Theorem** (Huet, J. ACM 27(4), 1980). A homogeneous first-order system is confluent if it is
//!
//! - *linear*: neither side of a rule repeats a variable; and
//! - *strongly-closed*: each critical pair (s, t) has a join with at most one step from s, and a
//!   join with at most one step from t.

use critpair_certs::{CriticalPair, Valley};

use super::critical_pairs::{Criterion, closed};
use crate::rejection::Result;
use crate::system::System;
use crate::term::Term;

struct Strong;

impl Criterion for Strong {
    const HYPOTHESIS: &'static str = "strongly-closed";

    fn is_enough(&self, _: [Term; 2], _: bool, valleys: &[(&Valley, Term)]) -> Result<bool> {
        Ok(valleys.iter().any(|(valley, _)| valley.left.len() <= 1)
            && valleys.iter().any(|(valley, _)| valley.right.len() <= 1))
    }
}

pub fn check(system: &System, pairs: &[CriticalPair]) -> Result<()> {
    system.first_order()?;
    system.each_rule("linear", "a side repeats a variable", |rule| {
        Ok(system.terms.is_linear(rule.left)? && system.terms.is_linear(rule.right)?)
    })?;
    closed(system, pairs, &Strong)
}
