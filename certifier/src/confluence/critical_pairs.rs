//! **Critical pair lemma** (Knuth and Bendix, 1970; Huet, J. ACM 27(4), 1980). Two steps from one
//! term are at disjoint positions, or one is inside a variable of the other's rule, or they are an
//! instance of a critical pair, in some context.
//!
//! A rule overlaps with its own copy at the root, too. That pair is trivial unless the rule has a
//! variable only on its right.

use std::collections::BTreeMap;

use critpair_certs::{CriticalPair, Label, Valley};

use super::System;
use crate::rejection::{Result, reject, require};
use crate::term::Term;

/// The outer rule, the inner rule, and the position of the inner redex.
type Overlap<'a> = (Label, Label, &'a [u32]);

/// Requires each critical pair with distinct sides to be an instance of one of `pairs`, and each
/// of `pairs` to have `enough` valleys. That condition must be the same for a mirrored pair.
pub fn closed(
    system: &System,
    pairs: &[CriticalPair],
    hypothesis: &'static str,
    enough: impl Fn(&[Valley]) -> bool,
) -> Result<()> {
    let terms = system.terms;
    let mut joined: BTreeMap<Overlap, [Term; 2]> = BTreeMap::new();
    for (number, pair) in (1usize..).zip(pairs) {
        let sides = require(enough(&pair.valleys), hypothesis, "it lacks a join of the right form")
            .and_then(|()| joined_sides(system, pair))
            .map_err(|rejection| rejection.within(format_args!("critical pair {number}")))?;
        joined.insert((pair.outer.label, pair.inner.label, &pair.inner.position), sides);
    }
    for (i, outer) in (0..).zip(&system.rules) {
        for (j, inner) in (0..).zip(&system.copies) {
            outer.overlaps(terms, inner, &mut |position, _, sigma| {
                let left = terms.replace(outer.left, position, inner.right)?;
                let left = terms.substitute(left, sigma)?;
                let right = terms.substitute(outer.right, sigma)?;
                let mirrored = position.is_empty() && j < i;
                if mirrored || left == right {
                    return Ok(());
                }
                match joined.get(&(Label::Rule(i), Label::Rule(j), position)) {
                    Some(&[s, t]) if terms.matches(&[(s, left), (t, right)])? => Ok(()),
                    _ => {
                        let (outer, inner) = (&outer.name, &inner.name);
                        let pair =
                            format!("the critical pair of {inner} in {outer} at {position:?}");
                        Err(reject(hypothesis, format_args!("{pair} is left open")))
                    }
                }
            })?;
        }
    }
    Ok(())
}

/// Checks a pair's peak and all its valleys, and returns its two sides.
fn joined_sides(system: &System, pair: &CriticalPair) -> Result<[Term; 2]> {
    let peak = system.terms.read(&pair.peak)?;
    let (left, right) = (system.step(peak, &pair.inner)?, system.step(peak, &pair.outer)?);
    for valley in &pair.valleys {
        let meet = system.rewrite(left, &valley.left)? == system.rewrite(right, &valley.right)?;
        require(meet, "join", "the two sides end in different terms")?;
    }
    Ok([left, right])
}
