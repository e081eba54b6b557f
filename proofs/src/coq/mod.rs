//! A certificate as a directory in which Coq proves the claim itself.
//!
//! The directory holds the definitions, the part of the library under `proofs/coq` that the claim
//! needs, and `Claim.v`, which is all that is generated.

mod confluence;
mod coverage;
mod directory;
mod improvement;
mod names;
mod printer;
mod scope;
mod signature;
mod syntax;

use critpair_certs::{Certificate, Proof};

use crate::export::{File, Refusal};

/// The files of the export. Nothing is checked here: Coq rejects the export of a wrong proof.
pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    coverage::require(certificate)?;
    match certificate.proof {
        Proof::Coherence(_) | Proof::Counterexample(_) => improvement::export(certificate),
        _ => confluence::export(certificate),
    }
}
