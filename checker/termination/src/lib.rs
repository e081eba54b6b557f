//! The search for termination proofs and loops in first-order systems. Nothing here is trusted: the
//! evidence goes to the kernel.
//! The crate is internal to critpair.
//!
//! An *effort* is a factor on limits of counted work, so an answer is the same on every machine
//! unless the bank's alarm stops the search. Effort 1 takes some tens of milliseconds at most.
//!
//! ```
//! use critpair_engine::{Bank, Budget};
//! use critpair_syntax::{Format, parse};
//! use critpair_termination::{System, prove};
//!
//! let problem = &parse(Format::Cops, b"(VAR x) (RULES f(f(x)) -> f(g(f(x))))").unwrap().problem;
//! let (bank, rule) = (&mut Bank::new(Budget::until(None)), &problem.rules[0]);
//! let rules = &[[&rule.left, &rule.right].map(|side| bank.import(problem, side))];
//! assert!(prove(bank, &System { problem, rules, strict: 1, active: None }, 1).is_some());
//! ```

mod definitions;
mod graph;
mod linear;
mod matrices;
mod narrowing;
mod orientation;
mod orienter;
mod path_order;
mod precedence;
mod strategy;
mod subterm;
mod template;
mod unfolding;

use critpair_certs::{Loop, Problem, Termination};
use critpair_engine::{Bank, Term};

pub use orienter::{Kind, Orienter};
use template::Monotone;

/// First-order rules over a problem's signature. No left side is a variable.
#[derive(Clone, Copy)]
pub struct System<'a> {
    /// It gives the signature.
    pub problem: &'a Problem,
    /// The two sides of each rule.
    pub rules: &'a [[Term; 2]],
    /// So many of the first rules are to terminate, relative to the others.
    pub strict: usize,
    /// For each symbol and argument, whether steps may happen there. `None` means everywhere.
    pub active: Option<&'a [Vec<bool>]>,
}

/// Where the search for a proof got stuck.
#[derive(Clone, Debug)]
pub struct Remainder {
    /// The rules that no order has removed.
    pub rules: Vec<u32>,
    /// Why their dependency pairs were of no help.
    pub impasse: Impasse,
}

/// Why dependency pairs gave no proof.
#[derive(Clone, Debug)]
pub enum Impasse {
    /// This rule has a variable only on its right.
    FreshVariable(u32),
    /// Their graph is too large for the effort.
    Size,
    /// These calls may follow each other for ever. Each is a rule and a position in its right side.
    Cycle(Vec<(u32, Vec<u32>)>),
}

/// Why the strict rules terminate, if that is found.
pub fn prove(bank: &mut Bank, system: &System, effort: usize) -> Option<Termination> {
    attempt(bank, system, effort).ok()
}

/// The same, or else what is left to show.
pub fn attempt(bank: &mut Bank, system: &System, effort: usize) -> Result<Termination, Remainder> {
    strategy::run(bank, system, effort)
}

/// A loop with a strict step that uses only the `rules` with these indices, if one is found. Its
/// variables are numbered from 0 and have no names yet. With a replacement map, its steps are
/// labelled as evaluation.
pub fn refute(bank: &mut Bank, system: &System, rules: &[u32], effort: usize) -> Option<Loop> {
    unfolding::run(bank, system, rules, effort)
}

impl System<'_> {
    fn sides(&self, rules: &[u32]) -> Vec<[Term; 2]> {
        rules.iter().map(|&rule| self.rules[rule as usize]).collect()
    }

    fn monotone(&self) -> Monotone<'_> {
        self.active.map_or(Monotone::Everywhere, Monotone::In)
    }
}
