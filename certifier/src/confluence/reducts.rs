//! **By induction on the steps**, two terms have no common reduct if two finite sets of terms are
//!
//! - *closed*: each step from a member, by any rule at any active position, ends in the same set; and
//! - *separating*: the first has the one term, the second has the other, and no term is in both.
//!
//! The variables of the terms count as constants.

use std::collections::BTreeSet;

use critpair_certs as certs;

use crate::rejection::{Result, require};
use crate::system::System;
use crate::term::Term;

pub fn check(system: &System, sets: &[Vec<certs::Term>; 2], s: Term, t: Term) -> Result<()> {
    let read = |set: &[certs::Term]| -> Result<BTreeSet<Term>> {
        set.iter().map(|term| system.terms.read(term)).collect()
    };
    let [first, second] = sets;
    let (first, second) = (read(first)?, read(second)?);
    closed(system, &first)?;
    closed(system, &second)?;
    let apart = first.contains(&s) && second.contains(&t) && first.is_disjoint(&second);
    require(apart, "separating", "the sets do not keep the terms apart")
}

fn closed(system: &System, set: &BTreeSet<Term>) -> Result<()> {
    let terms = system.terms;
    set.iter().try_for_each(|&member| {
        system.visit(member, &mut Vec::new(), &mut |position, part| {
            system.each_rule("closed", "a step leaves the set", |rule| {
                let Some(sigma) = system.matcher(rule, part)? else { return Ok(true) };
                // A variable only on the right gives infinitely many steps.
                let (contractum, is_whole) = terms.instance(rule.right, 0, &sigma)?;
                Ok(is_whole && set.contains(&terms.replace(member, position, contractum)?))
            })
        })
    })
}
