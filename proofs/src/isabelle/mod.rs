//! The joins and runs of a certificate as an Isabelle/HOL theory. `docs/isabelle.md` describes it.
//!
//! The exporter cannot count on anyone having run Isabelle on its output. So it leaves no search to
//! Isabelle: it finds each derivation itself, and writes it down rule by rule.

mod clauses;
mod definitions;
mod derivation;
mod header;
mod lemma;
mod limits;
mod matching;
mod names;
mod printer;
mod script;
mod statements;
mod terms;

use critpair_certs::{Certificate, Proof};

use crate::export::{File, Refusal};
use clauses::System;
use script::Script;
use terms::Terms;

const ROOT: &str = "session Critpair_Export = HOL +\n  theories\n    Certificate\n";

/// `ROOT` and `Certificate.thy`. Give it only what the kernel has accepted.
pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    if certificate.problem.program.is_some() {
        return Err(Refusal::of_haskell(&certificate.proof));
    }
    if certificate.claim.is_about_evaluation() {
        let feature = "confluence or termination of steps in evaluation contexts";
        return Err(Refusal::new(&certificate.proof, feature));
    } else if let Proof::Termination(_) = certificate.proof {
        let feature = "proofs of termination, which have no join or run";
        return Err(Refusal::new(&certificate.proof, feature));
    }
    let text = theory(certificate).map_err(|feature| Refusal::new(&certificate.proof, feature))?;
    Ok(vec![
        File { path: "ROOT".into(), text: ROOT.into() },
        File { path: "Certificate.thy".into(), text },
    ])
}

fn theory(certificate: &Certificate) -> limits::Result<String> {
    let terms = Terms::new(&certificate.problem);
    let system = System::new(&terms, certificate)?;
    // What comes last is written first, since it decides what has to come before it.
    let [mut theory, mut predicates, mut lemmas] = [(); 3].map(|()| Script::new(&system));
    definitions::predicates(&mut predicates)?;
    statements::lemmas(&mut lemmas, &certificate.proof)?;
    theory.say(&header::header(certificate, &lemmas))?;
    theory.say("\ntheory Certificate\n  imports Main\nbegin")?;
    definitions::datatype(&mut theory)?;
    if predicates.substitutes || lemmas.substitutes {
        definitions::substitution(&mut theory)?;
    }
    theory.say(&format!("{}{}\nend", predicates.text, lemmas.text))?;
    Ok(theory.text)
}
