//! Proofs and refutations of improvement.

use critpair_certs::Certificate;

use crate::export::{File, Refusal};

pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    Err(Refusal::new(&certificate.proof, "this method"))
}
