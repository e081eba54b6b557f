//! Certificates for Isabelle.

use critpair_certs::Certificate;

use crate::export::{File, Refusal};

/// The files of the export. Give it only what the kernel has accepted.
pub fn export(certificate: &Certificate) -> Result<Vec<File>, Refusal> {
    Err(Refusal::new(&certificate.proof, "this method"))
}
