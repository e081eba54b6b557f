//! Confluence of a rewrite system. A proof applies criteria in turn. Each leaves a system whose
//! confluence is enough, until no rule is left.

mod approximation;
mod automaton;
mod critical_pairs;
mod development_closed;
mod divergence;
mod knuth_bendix;
mod labelling;
mod ordered;
mod orthogonal;
mod pair_system;
mod parallel_pairs;
mod reducts;
mod redundant;
mod strongly_closed;

use critpair_certs::{Proof, Stage};

use crate::rejection::{Result, reject, require};
use crate::system::System;

pub fn check(system: &System, proof: &Proof) -> Result<()> {
    match proof {
        Proof::KnuthBendix { order, pairs } => knuth_bendix::by_path_order(system, order, pairs),
        Proof::Orthogonal => orthogonal::check(system),
        Proof::StronglyClosed(pairs) => strongly_closed::check(system, pairs),
        Proof::Divergence(proof) => divergence::check(system, proof),
        Proof::Stages(stages) => {
            let mut current = system.with(system.rules.clone())?;
            for (number, stage) in (1usize..).zip(stages) {
                let next = apply(&current, stage);
                current = next.map_err(|fault| fault.within(format_args!("stage {number}")))?;
            }
            require(current.rules.is_empty(), "subsystem", "some rules are not shown confluent")
        }
        _ => Err(reject("claim", "the proof is not about confluence")),
    }
}

fn apply<'a>(system: &System<'a>, stage: &Stage) -> Result<System<'a>> {
    match stage {
        Stage::Redundant { rules, joins } => return redundant::check(system, rules, joins),
        Stage::Labelling { labels, pairs } => return labelling::check(system, labels, pairs),
        Stage::PairSystem { subsystem, pairs, termination } => {
            return pair_system::check(system, subsystem, pairs, termination);
        }
        Stage::Orthogonal => orthogonal::check(system)?,
        Stage::StronglyClosed(pairs) => strongly_closed::check(system, pairs)?,
        Stage::DevelopmentClosed(pairs) => development_closed::check(system, pairs)?,
        Stage::KnuthBendix { termination, pairs } => {
            knuth_bendix::check(system, termination, pairs)?
        }
        Stage::Ordered { order, pairs } => ordered::check(system, order, pairs)?,
    }
    system.with([])
}
