//! The certificate format: plain data, its two encodings, and the words in which it is stated.
//!
//! Decoding checks hashes and layout only. Whether a certificate proves anything is for the
//! kernel to say. `docs/certificate-format.md` specifies the bytes.
//!
//! ```
//! use critpair_certs::{Certificate, Claim, FormatError, Problem, Proof};
//!
//! let problem = Problem::default();
//! let certificate = Certificate { problem, claim: Claim::Confluence, proof: Proof::Orthogonal };
//! assert_eq!(Certificate::decode(certificate.to_json().as_bytes())?, certificate);
//! let bytes = certificate.encode();
//! assert_eq!(Certificate::decode(&bytes[..30]), Err(FormatError::CutOff(30)));
//! # Ok::<(), FormatError>(())
//! ```

mod binary;
mod bounded;
mod confluence;
mod error;
pub mod haskell;
mod json;
mod layout;
pub mod limits;
pub mod notation;
mod problem;
mod proof;
mod statement;
mod termination;
mod typing;

use std::{fs::File, io, io::Read, path::Path};

pub use binary::VERSION;
pub use confluence::*;
pub use error::FormatError;
pub use problem::*;
pub use proof::*;
pub use termination::*;
pub use typing::*;

/// A problem, a claim about it, and the evidence for or against that claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// The whole system.
    pub problem: Problem,
    /// The question.
    pub claim: Claim,
    /// The answer, with its evidence.
    pub proof: Proof,
}

impl Certificate {
    /// Reads either encoding, and checks both hashes.
    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        let is_json = text.trim_ascii_start().starts_with(b"{");
        bounded::counting(|| if is_json { json::decode(text) } else { binary::decode(bytes) })
    }
}

/// Reads a file, but no more than one byte past `limit`, so that an endless one can be refused.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
