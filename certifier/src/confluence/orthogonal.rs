//! **Theorem** (weak orthogonality; Rosen, J. ACM 20(1), 1973, and Huet, J. ACM 27(4), 1980; with
//! binders, van Oostrom and van Raamsdonk, LFCS 1994; with a replacement map, after Gramlich and
//! Lucas, RTA 2006). A homogeneous system is confluent if it is
//!
//! - *left-linear*: no left side repeats a variable; and
//! - *trivial-pairs*: the two sides of each critical pair are equal.

use critpair_certs::Valley;

use super::critical_pairs::{Criterion, closed};
use crate::rejection::Result;
use crate::system::System;
use crate::term::Term;

struct Trivial;

impl Criterion for Trivial {
    const HYPOTHESIS: &'static str = "trivial-pairs";

    fn is_enough(&self, _: [Term; 2], _: bool, _: &[(&Valley, Term)]) -> Result<bool> {
        Ok(false)
    }
}

pub fn check(system: &System) -> Result<()> {
    system.left_linear()?;
    closed(system, &[], &Trivial)
}
