//! Certificates written out for readers other than the kernel. This is internal to critpair.
//!
//! ```
//! use critpair_certs::{Certificate, Claim, Problem, Proof};
//! use critpair_proofs::{coq, text};
//!
//! let problem = Problem::default();
//! let certificate = Certificate { problem, claim: Claim::Confluence, proof: Proof::Orthogonal };
//! assert_eq!(text::method(&certificate.proof), "orthogonal");
//! let files = coq::export(&certificate).expect("Coq has this criterion");
//! assert!(files.iter().any(|file| file.path == "Claim.v"));
//! ```

pub mod coq;
pub mod export;
pub mod isabelle;
pub mod ters;
pub mod text;
