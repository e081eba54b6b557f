//! **Theorem** (van Oostrom, Developing developments, TCS 175(1), 1997; for first order also Kohl and
//! Middeldorp, ITP 2023). A multistep contracts any set of a term's redexes at once. A pattern system
//! is confluent if it is
//!
//! - *left-linear*: no left side repeats a variable; and
//! - *development-closed*: for each critical pair below the root, a multistep leads from the inner
//!   step's result to the outer one's. At the root, a multistep from either side, whichever is
//!   given, leads to a reduct of the other. With binders we ask that it leads to the other itself,
//!   since only first-order systems have a formal proof of the weaker condition.

use std::collections::BTreeSet;

use critpair_certs::{CriticalPair, Valley};

use super::critical_pairs::{Criterion, closed};
use crate::rejection::Result;
use crate::system::System;
use crate::term::Term;

struct Developments<'a>(&'a System<'a>);

pub fn check(system: &System, pairs: &[CriticalPair]) -> Result<()> {
    system.unrestricted()?;
    system.left_linear()?;
    closed(system, pairs, &Developments(system))
}

impl Criterion for Developments<'_> {
    const HYPOTHESIS: &'static str = "development-closed";

    fn is_enough(
        &self,
        [s, t]: [Term; 2],
        at_root: bool,
        valleys: &[(&Valley, Term)],
    ) -> Result<bool> {
        let meets = |results: BTreeSet<Term>| valleys.iter().any(|(_, end)| results.contains(end));
        Ok(if at_root && !self.0.terms.has_variables {
            meets(self.multisteps(s)?) && meets(self.multisteps(t)?)
        } else {
            self.multisteps(s)?.contains(&t) && (!at_root || self.multisteps(t)?.contains(&s))
        })
    }
}

impl Developments<'_> {
    /// The results of all multisteps from `term`.
    fn multisteps(&self, term: Term) -> Result<BTreeSet<Term>> {
        let (terms, mut results) = (self.0.terms, BTreeSet::new());
        let (head, arguments) = terms.open(term)?;
        for arguments in self.choices(arguments.iter())? {
            results.insert(terms.build(head, &arguments)?);
        }
        for rule in &self.0.rules {
            let Some(sigma) = self.0.matcher(rule, term)? else { continue };
            for bodies in self.choices(sigma.values())? {
                results.insert(
                    terms.substitute(rule.right, &sigma.keys().copied().zip(bodies).collect())?,
                );
            }
        }
        Ok(results)
    }

    /// Each way to take a multistep from each of the `parts`.
    fn choices<'b>(&self, parts: impl Iterator<Item = &'b Term>) -> Result<Vec<Vec<Term>>> {
        let mut choices = vec![Vec::new()];
        for (done, &part) in parts.enumerate() {
            let results = self.multisteps(part)?;
            self.0
                .terms
                .spend(choices.len().saturating_mul(results.len()).saturating_mul(32 + done))?;
            let extended = |before: &Vec<Term>| {
                Vec::from_iter(results.iter().map(|&t| [before, &[t][..]].concat()))
            };
            choices = choices.iter().flat_map(extended).collect();
        }
        Ok(choices)
    }
}
