//! **Theorem** (redundant rules; Nagele, Felgenhauer and Middeldorp, RTA 2015). A system is confluent
//! if another one is, and
//!
//! - *derived*: each rule of the other is a sequence of its steps; and
//! - *redundant*: the two sides of each of its rules join in the other.
//!
//! Two reducts of a term are then convertible in the other system, so they join there, and so here.

use critpair_certs::{Derived, Valley};

use crate::rejection::{Result, require};
use crate::system::System;

pub fn check<'a>(system: &System<'a>, rules: &[Derived], joins: &[Valley]) -> Result<System<'a>> {
    let derived = rules.iter().map(|Derived { rule, steps }| {
        let rule = system.read(rule, false)?;
        let reached = system.rewrite(rule.left, steps).map_err(|fault| fault.within(&rule.name))?;
        require(reached == rule.right, "derived", "the steps do not end in the right side")
            .map_err(|fault| fault.within(&rule.name))?;
        Ok(rule)
    });
    let next = system.with(derived.collect::<Result<Vec<_>>>()?)?;
    if system.terms.has_variables {
        next.no_fresh_variables()?;
    }
    let mut joins = joins.iter();
    system.each_rule("redundant", "the two sides do not join", |rule| {
        let Some(Valley { left, right }) = joins.next() else { return Ok(false) };
        Ok(next.rewrite(rule.left, left)? == next.rewrite(rule.right, right)?)
    })?;
    require(joins.next().is_none(), "well-formed", "there are more joins than rules")?;
    Ok(next)
}
