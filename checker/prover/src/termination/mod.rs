//! Termination: the searches for a proof and for a loop take turns, with growing effort.

mod obstacles;
mod relation;

use critpair_certs::{Claim, Loop, Problem, Proof, Sort};
use critpair_engine::Bank;
use critpair_termination::{attempt, refute};
use itertools::Itertools;

use crate::Unknown;
use crate::names::Namer;
use crate::portfolio::Method;
use relation::Relation;
pub use relation::replacement_map;

pub const UNDECIDED: &str = "no proof of termination was found, and no loop";

pub const METHODS: [Method; 6] =
    [orders(1), unfolding(1), orders(8), unfolding(8), orders(128), unfolding(128)];

pub const fn orders(effort: usize) -> Method {
    Method { name: "orders", effort, search: prove }
}

const fn unfolding(effort: usize) -> Method {
    Method { name: "unfolding", effort, search: |b, p, c, e| unfold(b, p, c, e).map(Proof::Loop) }
}

fn prove(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let relation = Relation::new(bank, problem, claim)?;
    let outcome = attempt(bank, &relation.system(), effort).map(Proof::Termination);
    outcome.map_err(|remainder| obstacles::report(bank, &relation, &remainder))
}

/// A loop. For evaluation it pays no heed to classes and deep frames, and is only a candidate.
pub fn unfold(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Loop, Unknown> {
    let none = || Unknown::because(UNDECIDED);
    let relation = Relation::new(bank, problem, claim).map_err(|_| none())?;
    // A rule that an order removes is in no loop.
    let rules = attempt(bank, &relation.system(), 1).err().ok_or_else(none)?.rules;
    let found = refute(bank, &relation.system(), &rules, effort).ok_or_else(none)?;
    let terms = found.steps.iter().map(|step| &step.result).chain([&found.start]);
    let terms: Vec<_> = terms.map(|term| bank.import(problem, term)).collect();
    let namer = Namer::new(problem);
    let written =
        relation.written.iter().flat_map(|rule| &rule.metas).map(|meta| meta.name.clone());
    let written = written.filter(|name| namer.suits(name, Sort::Terms)).unique();
    let names = written.chain(std::iter::repeat(namer.for_sort(Sort::Terms)));
    let names = namer.distinct(names.take(bank.next_meta(&terms) as usize).collect());
    Ok(Loop { names, ..found })
}
