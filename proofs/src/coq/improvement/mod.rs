//! Proofs and refutations of improvement.

mod binders;
mod case;
mod evidence;
mod system;

use critpair_certs::Certificate;

use super::directory::{Claim, Library, library};
use crate::export::{File, Refusal};
use system::System;

const LIBRARY: Library = library!(
    "Improvement": "Lists", "Substitution", "Instances", "Language", "Stability", "Sequents",
    "Clauses", "Matching", "Derivation", "Unification", "Splitting", "Parses", "Inclusions",
    "Cases", "Overlaps", "Redexes", "Classes", "Values", "Frames", "Contexts", "Coherence",
    "Diamond", "Improves", "Ground", "Counterexample", "Checker";
    [
        ("Sequents", "Sequent, Fact, Member, IsTerm, IsVariable, Steps, Fills"),
        ("Cases", "Case, Coherent, Diamond, Stays, KeepsShape, Impossible, Unique, KeepsContext"),
        ("Cases", "Join, ByGrammar, Around, Split, Induction, Evaluate, AsAssumed, Refine"),
        ("Counterexample", "Counterexample"),
    ]
);
const DEFINED: [&str; 6] = ["L", "claimed", "lemmas", "inclusions", "cases", "counterexample"];

pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    let mut names = LIBRARY.names(&DEFINED);
    let system = System::new(certificate, &mut names)?;
    let definitions = system.definitions(&mut names)?;
    let (evidence, theorem) = evidence::write(&system, &mut names)?;
    let negation = if certificate.proof.refutes() { "~ " } else { "" };
    let improves = "Critpair.Definitions.improvement Critpair.Claim.L Critpair.Claim.claimed";
    let claim = Claim {
        system: &definitions,
        evidence: &evidence,
        statement: &format!("{negation}{improves}"),
        theorem: &theorem,
    };
    Ok(claim.files(&LIBRARY))
}
