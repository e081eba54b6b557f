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
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { method, feature } = self;
        write!(f, "the proof method is {method}, and the export does not cover {feature}")
    }
}

impl Error for Refusal {}
