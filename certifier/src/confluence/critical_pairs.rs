//! **Critical pair lemma** (Knuth and Bendix, 1970; Huet, J. ACM 27(4), 1980; with binders, Nipkow,
//! LICS 1991). Two steps from one term are at disjoint positions, or one is inside a variable of the
//! other's rule, or they are an instance of a critical pair, in some context.
//!
//! A rule overlaps with its own copy at the root, too. That pair is trivial unless the rule has a
//! variable only on its right.
//!
//! With a replacement map, only active overlaps count. But a step inside a variable that is also
//! frozen, on either side, cannot be copied. It makes a further pair, which assumes that step (LH
//! pairs; Lucas, Vítores and Gutiérrez, JLAMP 126, 2022). Without such, the rules are *homogeneous*:
//! each copy of such a step is active, so Huet's proofs by parallel and by strong closure carry over.

use std::collections::{BTreeMap, BTreeSet};

use critpair_certs::{CriticalPair, Label, Step, Valley};

use crate::clause::{Clause, follow};
use crate::rejection::{Result, reject, require};
use crate::system::System;
use crate::term::{Head, Term};

/// What a criterion asks of the critical pairs.
pub trait Criterion {
    const HYPOTHESIS: &'static str;
    /// Whether it allows LH pairs.
    const IS_CONDITIONAL: bool = false;

    /// Whether these valleys are enough for a pair with these sides. Each comes with its last term
    /// on the left. At the root, the answer must be the same for a mirrored pair.
    fn is_enough(
        &self,
        sides: [Term; 2],
        at_root: bool,
        valleys: &[(&Valley, Term)],
    ) -> Result<bool>;

    /// One term for all that count as equal. That must hold of their instances too.
    fn canonical(&self, term: Term) -> Result<Term> {
        Ok(term)
    }
}

/// The outer rule, the inner rule, and the position of the inner redex.
type Overlap<'a> = (Label, Label, &'a [u32]);

/// Requires each critical pair with distinct sides to be an instance of one of `pairs`, and each
/// of `pairs` to have enough valleys.
pub fn closed<C: Criterion>(system: &System, pairs: &[CriticalPair], criterion: &C) -> Result<()> {
    let terms = system.terms;
    let mut joined: BTreeMap<Overlap, [Term; 3]> = BTreeMap::new();
    for (number, pair) in (1usize..).zip(pairs) {
        let sides = joined_sides(system, pair, criterion)
            .map_err(|rejection| rejection.within(format_args!("critical pair {number}")))?;
        joined.insert((pair.outer.label, pair.inner.label, &pair.inner.position), sides);
    }
    // The peak tells what a metavariable with arguments is, and what an LH pair assumes.
    let is_covered = |overlap: Overlap, [peak, left, right]: [Term; 3]| {
        let Some(&[u, s, t]) = joined.get(&overlap) else { return Ok(false) };
        let needs_peak = terms.has_variables || overlap.1 == Label::Assumed;
        terms.matches(&Vec::from_iter(
            needs_peak.then_some((u, peak)).into_iter().chain([(s, left), (t, right)]),
        ))
    };
    let mut copies: BTreeMap<Head, Vec<(u32, Clause)>> = BTreeMap::new();
    for (j, rule) in (0..).zip(&system.rules) {
        copies.entry(terms.head(rule.left)?).or_default().push((j, rule.lift(terms, 1, 0)?));
    }
    for (i, outer) in (0..).zip(&system.rules) {
        // No left side is a variable, so a rule overlaps only such terms as hold its head.
        let mut heads = BTreeSet::new();
        terms.visit(outer.left, &mut |_, _, part| terms.head(part).map(|h| _ = heads.insert(h)))?;
        for &(j, ref inner) in heads.iter().filter_map(|head| copies.get(head)).flatten() {
            outer.overlaps(terms, inner, &mut |position, inner, sigma| {
                let left = terms.replace(outer.left, position, inner.right)?;
                let [peak, left, right] =
                    [outer.left, left, outer.right].map(|term| terms.substitute(term, sigma));
                let (peak, left, right) = (peak?, left?, right?);
                let is_settled = position.is_empty() && j < i
                    || !system.is_active_position(outer.left, position)?
                    || criterion.canonical(left)? == criterion.canonical(right)?
                    || is_covered(
                        (system.label(i), system.label(j), position),
                        [peak, left, right],
                    )?;
                let (outer, inner) = (&outer.name, &inner.name);
                let pair = format_args!("the critical pair of {inner} in {outer} at {position:?}");
                if is_settled {
                    Ok(())
                } else {
                    Err(reject(C::HYPOTHESIS, format_args!("{pair} is left open")))
                }
            })?;
        }
        let frozen = frozen_variables(system, outer)?;
        system.visit(outer.left, &mut Vec::new(), &mut |position, part| {
            if !frozen.contains(&part) {
                return Ok(());
            }
            let sides =
                [outer.left, terms.replace(outer.left, position, terms.fresh(&[])?)?, outer.right];
            let covered = is_covered((system.label(i), Label::Assumed, position), sides)?;
            require(
                covered,
                "homogeneous",
                "a variable is active on the left, and frozen elsewhere",
            )
            .map_err(|fault| fault.within(&outer.name))
        })?;
    }
    Ok(())
}

/// The variables that occur at a position of a rule that is not active.
fn frozen_variables(system: &System, rule: &Clause) -> Result<BTreeSet<Term>> {
    let (terms, mut frozen) = (system.terms, BTreeSet::new());
    for side in [rule.left, rule.right] {
        terms.visit(side, &mut |position, _, part| {
            if terms.is_meta(part)? && !system.is_active_position(side, position)? {
                frozen.insert(part);
            }
            Ok(())
        })?;
    }
    Ok(frozen)
}

/// Checks a pair's peak and all its valleys, and returns the peak and its two sides.
fn joined_sides<C: Criterion>(
    system: &System,
    pair: &CriticalPair,
    criterion: &C,
) -> Result<[Term; 3]> {
    let (terms, inner) = (system.terms, &pair.inner);
    let (peak, mut assumed) = (terms.read(&pair.peak)?, None);
    if inner.label == Label::Assumed {
        require(C::IS_CONDITIONAL, "homogeneous", "this criterion allows no assumed step")?;
        let part = |term: Term| Ok(terms.subterm(term, &inner.position)?.0);
        assumed = Some([part(peak)?, part(terms.read(&inner.result)?)?]);
    }
    let step = |term: Term, step: &Step| system.step(term, step, assumed);
    let (left, right) = (step(peak, inner)?, step(peak, &pair.outer)?);
    let mut valleys = Vec::new();
    for valley in &pair.valleys {
        let (s, t) = (follow(left, &valley.left, step)?, follow(right, &valley.right, step)?);
        let meet = criterion.canonical(s)? == criterion.canonical(t)?;
        require(meet, "join", "the two sides end in different terms")?;
        valleys.push((valley, s));
    }
    let enough = criterion.is_enough([left, right], inner.position.is_empty(), &valleys)?;
    require(enough, C::HYPOTHESIS, "it lacks a join of the right form")?;
    Ok([peak, left, right])
}
