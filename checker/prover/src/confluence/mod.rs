//! Confluence: the methods for and against it take turns, with growing effort.

mod approximation;
mod completion;
mod criteria;
mod descent;
mod development;
mod diagrams;
mod divergence;
mod forks;
mod join;
mod labelling;
mod lemmas;
mod normaliser;
mod pair_system;
mod pairs;
mod parallel_pairs;
mod peaks;
mod redundant;
mod second_order;
mod separation;
mod strongly_closed;
mod system;
mod tcap;
mod theory;

use critpair_certs::{
    Claim, Divergence, Filter, Order, Precedence, Problem, Proof, Stage, Status, Symbol,
    Termination,
};
use critpair_engine::Bank;

use crate::Unknown;
use crate::portfolio::Method;
use criteria::Criteria;
use divergence::Refuter;
use system::System;

pub const REASON: &str = "no criterion applies, and no counterexample was found";

/// Each round's effort, as a factor on the limits of the first.
const ROUNDS: [usize; 5] = [1, 4, 16, 64, 200];

/// The methods for a claim of confluence, or why there are none.
pub fn methods(problem: &Problem, claim: Claim) -> Result<Vec<Method>, Unknown> {
    let is_fixed = !system::has_fresh_metas(problem, claim)?;
    let is_plain = is_fixed && !problem.has_binders() && !claim.is_about_evaluation();
    // A counterexample to evaluation must be closed, and is found elsewhere.
    let refutes = !matches!(claim, Claim::Evaluation(_));
    let round = |effort: usize| {
        let method = |name, search| Method { name, effort, search };
        [
            Some(method("criteria", by_criteria)),
            refutes.then(|| method("divergence", by_divergence)),
            is_plain.then(|| method("completion", by_completion)),
            is_fixed.then(|| method("redundant", by_redundant_rules)),
            (refutes && is_fixed && !problem.has_binders())
                .then(|| method("approximation", by_approximation)),
        ]
    };
    Ok(ROUNDS.into_iter().flat_map(round).flatten().collect())
}

/// The refutation by a fork that a test found.
pub fn refutation(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    fork: Divergence,
) -> Result<Proof, Unknown> {
    if problem.has_binders() || matches!(claim, Claim::Evaluation(_)) {
        return Ok(Proof::Divergence(fork));
    }
    let system = System::new(bank, problem, claim)?;
    Ok(Proof::Divergence(Refuter::new(&system).of_fork(bank, fork)))
}

fn by_criteria(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem, claim)?;
    let stages = Criteria::new(effort, join::join).prove(bank, &system);
    stages
        .map(|stages| proof(problem, stages))
        .map_err(|obstacles| Unknown { obstacles, ..Unknown::because(REASON) })
}

fn by_divergence(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem, claim)?;
    let pairs = pairs::critical_pairs(bank, &system)?;
    let divergence = match problem.has_binders() {
        true => second_order::search(bank, &system, &pairs, effort),
        false => Refuter::new(&system).search(bank, &pairs, effort),
    };
    found(divergence.map(Proof::Divergence))
}

fn by_completion(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem, claim)?;
    found(completion::search(bank, &system, effort).map(|stages| proof(problem, stages)))
}

fn by_redundant_rules(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem, claim)?;
    found(redundant::search(bank, &system, effort).map(|stages| proof(problem, stages)))
}

fn by_approximation(
    bank: &mut Bank,
    problem: &Problem,
    claim: Claim,
    effort: usize,
) -> Result<Proof, Unknown> {
    let system = System::new(bank, problem, claim)?;
    let pairs = pairs::critical_pairs(bank, &system)?;
    found(separation::search(bank, &system, &pairs, effort).map(Proof::Divergence))
}

fn found(proof: Option<Proof>) -> Result<Proof, Unknown> {
    proof.ok_or_else(|| Unknown::because(REASON))
}

/// The proof with these stages, in its short form if it has one.
fn proof(problem: &Problem, stages: Vec<Stage>) -> Proof {
    let short = match &stages[..] {
        [Stage::Orthogonal] => Some(Proof::Orthogonal),
        [Stage::StronglyClosed(pairs)] => Some(Proof::StronglyClosed(pairs.clone())),
        [Stage::KnuthBendix { termination, pairs }] => statuses(problem, termination)
            .map(|order| Proof::KnuthBendix { order, pairs: pairs.clone() }),
        _ => None,
    };
    short.unwrap_or(Proof::Stages(stages))
}

/// The path order, if termination is by a single one that keeps all symbols and arguments.
fn statuses(
    problem: &Problem,
    Termination { removals, cuts }: &Termination,
) -> Option<Vec<Status>> {
    let ([removal], []) = (&removals[..], &cuts[..]) else { return None };
    let Order::Lexicographic(entries) = &removal.order else { return None };
    let status = |(index, symbol): (usize, &Symbol)| match entries.get(index)? {
        Precedence { symbol: own, rank, filter: Filter::Keep(kept), .. }
            if *own as usize == index && kept.len() == symbol.binders.len() =>
        {
            Some(Status { rank: *rank, arguments: kept.clone() })
        }
        _ => None,
    };
    problem.signature.iter().enumerate().map(status).collect()
}
