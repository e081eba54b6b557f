//! **Theorem** (Knuth and Bendix, 1970). A system is confluent if it is
//!
//! - *terminating*: here, each left side is greater than its right side in a lexicographic path
//!   order (Kamin and Lévy, 1980); and
//! - *joinable*: each critical pair has a common reduct.

use std::collections::HashMap;

use critpair_certs::{CriticalPair, Status};

use super::{System, critical_pairs};
use crate::rejection::{Result, all, any, nth, require};
use crate::term::{Head, Term, Terms};

pub fn check(system: &System, order: &[Status], pairs: &[CriticalPair]) -> Result<()> {
    terminating(system, order)?;
    critical_pairs::closed(system, pairs, "joinable", |valleys| !valleys.is_empty())
}

fn terminating(system: &System, statuses: &[Status]) -> Result<()> {
    let signature = &system.terms.problem.signature;
    require(statuses.len() == signature.len(), "path-order", "each symbol needs one status")?;
    for (status, symbol) in statuses.iter().zip(signature) {
        let mut sorted = status.arguments.clone();
        sorted.sort_unstable();
        let permutes = sorted.iter().map(|&index| index as usize).eq(0..symbol.binders.len());
        require(permutes, "path-order", "a status is not a permutation of the arguments")?;
    }
    let mut order = PathOrder { terms: system.terms, statuses, known: HashMap::new() };
    let fault = "the left side is not greater than the right";
    system.each_rule("terminating", fault, |rule| order.greater(rule.left, rule.right))
}

struct PathOrder<'a> {
    terms: &'a Terms<'a>,
    statuses: &'a [Status],
    known: HashMap<(Term, Term), bool>,
}

impl PathOrder<'_> {
    fn greater(&mut self, s: Term, t: Term) -> Result<bool> {
        if let Some(&known) = self.known.get(&(s, t)) {
            return self.terms.spend(4).map(|()| known);
        }
        self.terms.spend(16)?;
        let ((f, ss), (g, ts)) = (self.terms.open(s)?, self.terms.open(t)?);
        let greater = (self.leads(f, &ss, g, &ts)? && all(ts.iter(), |&t| self.greater(s, t))?)
            || any(ss.iter(), |&s| Ok(s == t || self.greater(s, t)?))?;
        self.known.insert((s, t), greater);
        Ok(greater)
    }

    /// Whether f precedes g, or they are one symbol and the first arguments that differ decrease.
    fn leads(&mut self, f: Head, ss: &[Term], g: Head, ts: &[Term]) -> Result<bool> {
        let (Head::Symbol(f), Head::Symbol(g)) = (f, g) else { return Ok(false) };
        let status = nth(self.statuses, f, "status")?;
        if f != g {
            return Ok(status.rank > nth(self.statuses, g, "status")?.rank);
        }
        for &index in &status.arguments {
            let (&s, &t) = (nth(ss, index, "argument")?, nth(ts, index, "argument")?);
            if s != t {
                return self.greater(s, t);
            }
        }
        Ok(false)
    }
}
