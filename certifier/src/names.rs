//! A statement is read by its names, so two things that can stand in one place need two names.

use std::collections::BTreeSet;

use critpair_certs::{Claim, Proof, Rule, limits};

use crate::rejection::{Result, require};
use crate::term::Terms;

pub fn distinct_names(terms: &Terms, claim: Claim, proof: &Proof) -> Result<()> {
    let problem = terms.problem;
    let symbols = fresh(&BTreeSet::new(), problem.signature.iter().map(|symbol| &symbol.name))?;
    if claim != Claim::Confluence {
        let classes = problem.classes.iter().map(|class| &class.name);
        fresh(&symbols, classes.chain([&problem.terms, &problem.contexts]))?;
    }
    let (mut lemmas, mut variables): (&[Rule], Vec<&Vec<String>>) = (&[], Vec::new());
    match proof {
        Proof::Coherence(coherence) => {
            lemmas = &coherence.lemmas;
            variables.extend(coherence.cases.iter().map(|case| &case.goal.names));
        }
        Proof::KnuthBendix { pairs, .. } | Proof::StronglyClosed(pairs) => {
            variables.extend(pairs.iter().map(|pair| &pair.names));
        }
        Proof::Divergence(divergence) => variables.push(&divergence.names),
        Proof::Counterexample(_) | Proof::Orthogonal => {}
    }
    for names in variables {
        fresh(&symbols, names)?;
    }
    for block in [&problem.evaluation, &problem.refinement, &problem.rules, lemmas] {
        fresh(&BTreeSet::new(), block.iter().map(|rule| &rule.name))?;
        for rule in block {
            // Printing a metavariable looks for a class of its name.
            terms.spend(rule.metas.len().saturating_mul(problem.classes.len()))?;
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
