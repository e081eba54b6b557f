//! Why some bytes are not a certificate.

use std::fmt;

use crate::notation::printable;

/// A fault in a certificate's encoding, found before any of its reasoning is looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// The file is longer than this many bytes.
    TooLarge(usize),
    /// The file is in neither encoding.
    NotACertificate,
    /// The file ends at this offset, before the certificate does.
    CutOff(usize),
    /// The file has a format version that this build does not know.
    Version(u32),
    /// The named hash does not match the content.
    Altered(&'static str),
    /// The content does not follow the layout.
    Malformed(String),
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AGAIN: &str = "hint: copy it again, or write a new one with `critpair check`";
        match self {
            Self::TooLarge(limit) => write!(f, "larger than the limit of {} MiB", limit >> 20),
            Self::NotACertificate => {
                write!(f, "not a certificate (hint: `critpair check` writes .cert files)")
            }
            Self::CutOff(offset) => write!(f, "the file is cut off at byte {offset} ({AGAIN})"),
            Self::Version(version) => write!(
                f,
                "format version {version} is not known; this build reads version {}",
                crate::VERSION
            ),
            Self::Altered(what) => write!(
                f,
                "the SHA-256 of the {what} does not match, so the file was altered ({AGAIN})"
            ),
            Self::Malformed(detail) => write!(f, "malformed certificate: {}", printable(detail)),
        }
    }
}

impl std::error::Error for FormatError {}
