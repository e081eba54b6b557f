//! **By the definition**, the rules do not terminate if t →⁺ C[tσ] with a strict step, where the hole
//! of C is active (*loop*): the same steps apply to tσ, and so on.

use critpair_certs::Loop;

use crate::rejection::{Result, any, require};
use crate::system::System;

pub fn check(system: &System, strict: usize, proof: &Loop) -> Result<()> {
    let (terms, Loop { steps, position, .. }) = (system.terms, proof);
    let start = terms.read(&proof.start)?;
    let last = system.rewrite(start, steps)?;
    let is_strict = any(steps, |step| Ok((system.index(step)? as usize) < strict))?;
    require(is_strict, "loop", "no step is by a strict rule")?;
    let returns = terms.matches(&[(start, terms.subterm(last, position)?.0)])?;
    require(returns, "loop", "no instance of the term comes back")?;
    require(system.is_active_position(last, position)?, "loop", "the instance is not active")
}
