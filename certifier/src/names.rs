//! A statement is read by its names, so two things that can stand in one place need two names.

use std::collections::BTreeSet;

use critpair_certs::{Claim, Problem, Proof, Rule, Stage, limits};

use crate::rejection::{Result, require};

/// The statement can be printed whole.
pub fn printable(problem: &Problem) -> Result<()> {
    let short = problem.names().all(|name| name.len() <= limits::NAME_BYTES);
    require(short, "limit", "a name is too long")?;
    let fits = problem.printed_bytes() <= limits::STATEMENT_BYTES as u64;
    require(fits, "limit", "the statement is too long to print")
}

pub fn distinct_names(problem: &Problem, claim: Claim, proof: &Proof) -> Result<()> {
    let symbols = fresh(&BTreeSet::new(), problem.signature.iter().map(|symbol| &symbol.name))?;
    if claim.question().is_none() || claim.is_about_evaluation() {
        fresh(&symbols, problem.nonterminals())?;
    }
    fresh(&BTreeSet::new(), problem.typing.iter().flat_map(|typing| &typing.types))?;
    let mut blocks: Vec<Vec<&Rule>> = Vec::new();
    let mut variables: Vec<&Vec<String>> = Vec::new();
    match proof {
        Proof::Coherence(coherence) | Proof::Diamond(coherence) => {
            blocks.push(coherence.lemmas.iter().collect());
            variables.extend(coherence.cases.iter().map(|case| &case.goal.names));
        }
        Proof::KnuthBendix { pairs, .. } | Proof::StronglyClosed(pairs) => {
            variables.extend(pairs.iter().map(|pair| &pair.names));
        }
        Proof::Divergence(divergence) => variables.push(&divergence.names),
        Proof::Loop(looping) => variables.push(&looping.names),
        Proof::Stages(stages) => stages.iter().for_each(|stage| match stage {
            Stage::Redundant { rules, .. } => blocks.push(rules.iter().map(|r| &r.rule).collect()),
            Stage::StronglyClosed(pairs)
            | Stage::DevelopmentClosed(pairs)
            | Stage::KnuthBendix { pairs, .. }
            | Stage::Ordered { pairs, .. } => variables.extend(pairs.iter().map(|p| &p.names)),
            Stage::Labelling { pairs, .. } | Stage::PairSystem { pairs, .. } => {
                variables.extend(pairs.iter().map(|pair| &pair.names));
            }
            Stage::Orthogonal => {}
        }),
        _ => {}
    }
    for names in variables {
        fresh(&symbols, names)?;
    }
    blocks.extend([&problem.evaluation, &problem.refinement, &problem.rules].map(Vec::from_iter));
    for block in blocks {
        fresh(&BTreeSet::new(), block.iter().map(|rule| &rule.name))?;
        for rule in block {
            fresh(&symbols, rule.metas.iter().map(|meta| &meta.name))?;
        }
    }
    Ok(())
}

/// The set of `names`, if they differ from each other and from those that are `taken`.
fn fresh<'a>(
    taken: &BTreeSet<&String>,
    names: impl IntoIterator<Item = &'a String>,
) -> Result<BTreeSet<&'a String>> {
    let mut seen = BTreeSet::new();
    for name in names {
        require(name.len() <= limits::NAME_BYTES, "limit", "a name is too long")?;
        let new = !taken.contains(name) && seen.insert(name);
        require(new, "distinct-names", "one name stands for two things")?;
    }
    Ok(seen)
}
