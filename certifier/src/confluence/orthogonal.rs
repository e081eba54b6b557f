//! **Theorem** (weak orthogonality; Rosen, J. ACM 20(1), 1973, and Huet, J. ACM 27(4), 1980).
//! A system is confluent if it is
//!
//! - *left-linear*: no left side repeats a variable; and
//! - *trivial-pairs*: the two sides of each critical pair are equal.

use super::{System, critical_pairs};
use crate::rejection::Result;

pub fn check(system: &System) -> Result<()> {
    let fault = "the left side repeats a variable";
    system.each_rule("left-linear", fault, |rule| system.terms.is_linear(rule.left))?;
    critical_pairs::closed(system, &[], "trivial-pairs", |_| false)
}
