//! Proofs and refutations of improvement.

mod binders;
mod case;
mod evidence;
mod system;

use critpair_certs::Certificate;

use super::directory::{Claim, Library, library};
use super::names::Names;
use crate::export::{File, Refusal};
use system::System;

const LIBRARY: &Library = library!(
    "Improvement": "Lists", "Substitution", "Instances", "Language", "Stability", "Sequents",
    "Clauses", "Matching", "Derivation", "Unification", "Splitting", "Parses", "Inclusions",
    "Cases", "Overlaps", "Redexes", "Classes", "Values", "Frames", "Contexts", "Coherence",
    "Diamond", "Improves", "Ground", "Counterexample", "Checker",
);

/// All that `Claim.v` imports from each module, so no other name is hidden.
const IMPORTS: [(&str, &str); 4] = [
    ("Sequents", "Sequent, Fact, Member, IsTerm, IsVariable, Steps, Fills"),
    ("Cases", "Case, Coherent, Diamond, Stays, KeepsShape, Impossible, Unique, KeepsContext"),
    ("Cases", "Join, ByGrammar, Around, Split, Induction, Evaluate, AsAssumed, Refine"),
    ("Counterexample", "Counterexample"),
];
const DEFINED: [&str; 6] = ["L", "claimed", "lemmas", "inclusions", "cases", "counterexample"];

pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    let imported = IMPORTS.iter().flat_map(|(_, names)| names.split(", "));
    let mut names = Names::new(&Vec::from_iter(imported.chain(DEFINED)));
    let system = System::new(certificate, &mut names)?;
    let definitions = system.definitions(&mut names)?;
    let (evidence, theorem) = evidence::write(&system, &mut names)?;
    let imports = IMPORTS.map(|(module, names)| format!("Import {module}({names}).\n")).concat();
    let negation = if certificate.proof.refutes() { "~ " } else { "" };
    let claim = Claim {
        system: &definitions,
        evidence: &format!("From Critpair Require Improvement.Checker.\n{imports}\n{evidence}"),
        statement: &format!("{negation}Critpair.Definitions.improvement Claim.L Claim.claimed"),
        theorem: &theorem,
    };
    Ok(claim.files(LIBRARY))
}
