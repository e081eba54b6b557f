//! What a reader of a report has to trust, and what made it.

use critpair_certs::Claim;

use crate::{Entry, Finding};

pub fn versions() -> String {
    let (release, format) = (env!("CARGO_PKG_VERSION"), critpair_certs::VERSION);
    format!("critpair {release}, kernel {release}, certificate format {format}")
}

/// The sentences that apply to these entries.
pub fn statements(entries: &[Entry]) -> Vec<&'static str> {
    let is_haskell = |entry: &Entry| match &entry.finding {
        Finding::Certified(theorem) => matches!(theorem.certificate().claim, Claim::Haskell(_)),
        _ => false,
    };
    let is_uncertified = |entry: &Entry| matches!(entry.finding, Finding::Uncertified { .. });
    let always = [
        "The kernel checked the certificate of each proved and refuted claim while this report was \
         made. Such a verdict rests on the kernel, on the code that decodes a certificate and prints \
         its statement, and on the Rust compiler. The search that found the proof is not trusted.",
        "What was checked is the statement, as it is printed here. Read it: a valid proof may be \
         about other rules than you think.",
        "The words and diagrams of a proof are for reading, and the kernel does not check them. Nor \
         does this report prove anything: anyone can edit it. To be sure, run critpair verify on the \
         certificates, whose hashes are given.",
    ];
    let haskell = "A claim about Haskell also trusts critpair's translation of the module, and its \
                   stand-in for the base library. Its steps are not GHC's run time.";
    let tests = "Unknown, passed and failed claims have no certificate. They are shown as they were \
                 recorded. Tests that pass are no proof.";
    let further =
        [(haskell, entries.iter().any(is_haskell)), (tests, entries.iter().any(is_uncertified))];
    always.into_iter().chain(further.into_iter().filter(|line| line.1).map(|line| line.0)).collect()
}
