//! What the exporters return.

use std::{error::Error, fmt};

use critpair_certs::Proof;

use crate::text;

/// One file of an export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its place in the output folder, with `/` between the parts.
    pub path: String,
    /// Its contents.
    pub text: String,
}

/// Why a certificate has no export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    method: &'static str,
    feature: String,
}

impl Refusal {
    /// `feature` is a noun phrase, such as "context metavariables".
    pub(crate) fn new(proof: &Proof, feature: impl Into<String>) -> Self {
        Self { method: text::method(proof), feature: feature.into() }
    }

    pub(crate) fn of_haskell(proof: &Proof) -> Self {
        Self::new(proof, "claims about Haskell rules")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { method, feature } = self;
        write!(f, "the proof method is {method}, and the export does not cover {feature}")
    }
}

impl Error for Refusal {}

/// `files`, unless they are too large for a proof assistant to be of use.
///
/// A certificate refers to a name by its index, so its export can be a thousand times as large.
pub fn bounded(proof: &Proof, files: Vec<File>) -> Result<Vec<File>, Refusal> {
    let bytes: usize = files.iter().map(|file| file.text.len()).sum();
    if bytes > 64 << 20 {
        Err(Refusal::new(proof, "output of more than 64 MiB"))
    } else {
        Ok(files)
    }
}
