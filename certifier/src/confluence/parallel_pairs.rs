//! **Parallel critical pairs** (Toyama, 1981; Gramlich, CAAP 1996) come from unifying left sides, each
//! renamed apart, with the parts of one left side at any disjoint positions that hold no variable.
//! The criteria that use them are about left-linear first-order systems.

use std::collections::BTreeMap;

use critpair_certs::ParallelPair;

use crate::clause::Clause;
use crate::rejection::{Result, reject, require};
use crate::substitution::Substitution;
use crate::system::System;
use crate::term::Term;

/// The outer rule, and from left to right each inner rule with its position.
type Overlap = (u32, Vec<(u32, Vec<u32>)>);

struct Enumeration<'a> {
    system: &'a System<'a>,
    hypothesis: &'static str,
    /// The peak and the two sides of each pair of the certificate.
    joined: BTreeMap<Overlap, [Term; 3]>,
    /// Whether a pair among these rules needs no join.
    is_exempt: &'a dyn Fn(u32) -> bool,
}

/// Requires each of `pairs` to join, and each parallel critical pair with distinct sides to be an
/// instance of one, unless all its rules are exempt. Returns the peak and the sides of each.
/// Of two pairs that mirror each other at the root, one is passed over.
pub fn closed(
    system: &System,
    pairs: &[ParallelPair],
    hypothesis: &'static str,
    is_exempt: &dyn Fn(u32) -> bool,
) -> Result<Vec<[Term; 3]>> {
    system.first_order()?;
    system.unrestricted()?;
    system.left_linear()?;
    let (mut all, mut found) =
        (Enumeration { system, hypothesis, joined: BTreeMap::new(), is_exempt }, Vec::new());
    for (number, pair) in (1usize..).zip(pairs) {
        let (overlap, sides) = joined_sides(system, pair)
            .map_err(|rejection| rejection.within(format_args!("critical pair {number}")))?;
        all.joined.insert(overlap, sides);
        found.push(sides);
    }
    for (index, outer) in (0..).zip(&system.rules) {
        let mut sites = Vec::new();
        system.terms.visit(outer.left, &mut |position, _, part| {
            sites.extend((!system.terms.is_meta(part)?).then(|| (position.to_vec(), part)));
            system.terms.spend(position.len())
        })?;
        all.extend(outer, &sites, &mut (index, Vec::new()), &mut Vec::new(), outer.left)?;
    }
    Ok(found)
}

fn joined_sides(system: &System, pair: &ParallelPair) -> Result<(Overlap, [Term; 3])> {
    let peak = system.terms.read(&pair.peak)?;
    let (left, right) = (system.rewrite(peak, &pair.inner)?, system.step(peak, &pair.outer, None)?);
    let meet =
        system.rewrite(left, &pair.valley.left)? == system.rewrite(right, &pair.valley.right)?;
    require(meet, "join", "the two sides end in different terms")?;
    let inner = pair.inner.iter().map(|step| Ok((system.index(step)?, step.position.clone())));
    Ok(((system.index(&pair.outer)?, inner.collect::<Result<_>>()?), [peak, left, right]))
}

impl Enumeration<'_> {
    /// Checks each overlap that adds some of the `sites`, which are in prefix order. So far it has
    /// these `equations`, and the inner steps give `result`.
    fn extend(
        &self,
        outer: &Clause,
        mut sites: &[(Vec<u32>, Term)],
        overlap: &mut Overlap,
        equations: &mut Vec<(Term, Term)>,
        result: Term,
    ) -> Result<()> {
        let terms = self.system.terms;
        while let Some(((position, part), rest)) = sites.split_first() {
            sites = rest;
            terms.spend(rest.len() * (1 + position.len() / 8))?;
            let beside = rest.split_at(rest.partition_point(|site| site.0.starts_with(position))).1;
            for (index, inner) in (0..).zip(&self.system.rules) {
                if !terms.may_unify(*part, inner.left)? || position.is_empty() && index < overlap.0
                {
                    continue;
                }
                let renaming =
                    terms.counts(inner.left)?.into_keys().map(|x| Ok((x, terms.fresh(&[])?)));
                let renaming: Substitution = renaming.collect::<Result<_>>()?;
                equations.push((*part, terms.substitute(inner.left, &renaming)?));
                overlap.1.push((index, position.clone()));
                if let Some(sigma) = terms.unifier(equations)? {
                    let result = terms.replace(
                        result,
                        position,
                        terms.substitute(inner.right, &renaming)?,
                    )?;
                    self.cover(overlap, [outer.left, result, outer.right], &sigma)
                        .map_err(|fault| fault.within(&outer.name))?;
                    self.extend(outer, beside, overlap, equations, result)?;
                }
                equations.pop();
                overlap.1.pop();
            }
        }
        Ok(())
    }

    fn cover(&self, overlap: &Overlap, sides: [Term; 3], sigma: &Substitution) -> Result<()> {
        let terms = self.system.terms;
        let [peak, left, right] = sides.map(|side| terms.substitute(side, sigma));
        let (peak, left, right) = (peak?, left?, right?);
        let mut rules = overlap.1.iter().map(|inner| inner.0).chain([overlap.0]);
        match self.joined.get(overlap) {
            _ if left == right || rules.all(self.is_exempt) => Ok(()),
            Some(&[u, s, t]) if terms.matches(&[(u, peak), (s, left), (t, right)])? => Ok(()),
            _ => Err(reject(self.hypothesis, "a parallel critical pair is left open")),
        }
    }
}
