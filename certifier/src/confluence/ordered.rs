//! **Theorem** (ordered rewriting; Bachmair, Dershowitz and Plaisted, Completion without failure,
//! 1989; Martin and Nipkow, CADE 1990; Avenhaus, Hillenbrand and Löchner, JSC 36, 2003).
//!
//! A symbol is *commutative* if `x + y → y + x` is a rule. It is *associative* too if
//! `(x + y) + z → x + (y + z)` and `x + (y + z) → y + (x + z)` are. The first and the last of these
//! are the *equations*, and are their own inverses. A first-order system is confluent if
//!
//! - *total*: a path order keeps every symbol, and every argument once, so that it extends to a total
//!   one on all terms, with the variables as constants;
//! - *terminating*: in that order all rules but the equations decrease; and
//! - *joinable*: such rules lead from the sides of each critical pair to two terms that are equal up
//!   to those laws.
//!
//! No law changes a weight, and associativity decreases only if + compares its first argument first.
//! So either equation decreases just where x > y, and the decreasing steps take terms that are equal up
//! to the laws to one sorted form. Hence those steps, which terminate, are locally confluent. Every
//! other step is the inverse of one of them, or changes nothing.

use std::collections::BTreeSet;

use critpair_certs::{self as certs, CriticalPair, Filter, Label, Valley};

use super::critical_pairs::{Criterion, closed};
use crate::rejection::{Result, require};
use crate::system::System;
use crate::term::{Head, Term, Terms};
use crate::termination::order::Order;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Law {
    Commutes,
    Associates,
    Swaps,
}

struct Theory<'a> {
    terms: &'a Terms<'a>,
    laws: BTreeSet<(Head, Law)>,
    equations: BTreeSet<Label>,
}

pub fn check(system: &System, order: &certs::Order, pairs: &[CriticalPair]) -> Result<()> {
    system.first_order()?;
    system.unrestricted()?;
    let is_total = match order {
        certs::Order::Lexicographic(entries) | certs::Order::KnuthBendix(entries) => {
            entries.iter().all(|entry| matches!(entry.filter, Filter::Keep(_)))
        }
        certs::Order::Matrices { .. } => false,
    };
    require(is_total, "total", "the order takes distinct terms for equal")?;
    let (terms, mut order) = (system.terms, Order::monotone(system, order)?);
    let found = system.rules.iter().map(|rule| law(terms, rule.left, rule.right));
    let found: Vec<Option<(Head, Law)>> = found.collect::<Result<_>>()?;
    let mut theory = Theory {
        terms,
        laws: found.iter().flatten().copied().collect(),
        equations: BTreeSet::new(),
    };
    for (index, (rule, found)) in (0..).zip(system.rules.iter().zip(found)) {
        match found {
            Some((f, law))
                if law == Law::Commutes || law == Law::Swaps && theory.is_associative(f) =>
            {
                theory.equations.insert(system.label(index));
            }
            _ => order.decreases("terminating", [rule.left, rule.right], &rule.name)?,
        }
    }
    closed(system, pairs, &theory)
}

/// The law that a rule is, up to the names of its variables.
fn law(terms: &Terms, left: Term, right: Term) -> Result<Option<(Head, Law)>> {
    let (f, arguments) = terms.open(left)?;
    if arguments.len() != 2 {
        return Ok(None);
    }
    let (x, y, z) = (terms.fresh(&[])?, terms.fresh(&[])?, terms.fresh(&[])?);
    let sum = |s: Term, t: Term| terms.build(f, &[s, t]);
    for (law, l, r) in [
        (Law::Commutes, sum(x, y)?, sum(y, x)?),
        (Law::Associates, sum(sum(x, y)?, z)?, sum(x, sum(y, z)?)?),
        (Law::Swaps, sum(x, sum(y, z)?)?, sum(y, sum(x, z)?)?),
    ] {
        if terms.matches(&[(l, left), (r, right)])? && terms.matches(&[(left, l), (right, r)])? {
            return Ok(Some((f, law)));
        }
    }
    Ok(None)
}

impl Theory<'_> {
    fn is_associative(&self, f: Head) -> bool {
        [Law::Commutes, Law::Associates, Law::Swaps]
            .iter()
            .all(|&law| self.laws.contains(&(f, law)))
    }
}

impl Criterion for Theory<'_> {
    const HYPOTHESIS: &'static str = "joinable";

    fn is_enough(&self, _: [Term; 2], _: bool, valleys: &[(&Valley, Term)]) -> Result<bool> {
        Ok(valleys.iter().any(|(Valley { left, right }, _)| {
            !left.iter().chain(right).any(|step| self.equations.contains(&step.label))
        }))
    }

    /// Nested uses of an associative symbol become one, and a commutative one's arguments are sorted.
    fn canonical(&self, term: Term) -> Result<Term> {
        let ((f, arguments), mut parts) = (self.terms.open(term)?, Vec::new());
        for &argument in arguments.iter() {
            let part = self.canonical(argument)?;
            match self.terms.open(part)? {
                (g, inner) if g == f && self.is_associative(f) => parts.extend(inner.iter()),
                _ => parts.push(part),
            }
        }
        if self.laws.contains(&(f, Law::Commutes)) {
            parts.sort_unstable();
        }
        self.terms.build(f, &parts)
    }
}
