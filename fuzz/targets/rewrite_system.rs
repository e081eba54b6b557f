//! What the targets for `.ters`, ARI and COPS ask of a reader.

use critpair_certs::{Certificate, Proof};
use critpair_syntax::{Format, Source, parse};

/// Both readers end without a panic. What was read can be encoded and stated, and its first line
/// can be tried as a term.
pub fn read(format: Format, bytes: &[u8]) {
    let line = String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned();
    let term = line.trim_start_matches(['-', ';']);
    if let Ok(source) = Source::parse(format, bytes) {
        drop(source.term(term));
    }
    let Ok(document) = parse(format, bytes) else { return };
    drop(document.term(term, false));
    if let Some(&claim) = document.claims.first() {
        let certificate =
            Certificate { problem: document.problem, claim, proof: Proof::Orthogonal };
        assert!(!certificate.statement().contains('\u{1b}'));
        assert_eq!(Certificate::decode(&certificate.encode()), Ok(certificate));
    }
}
