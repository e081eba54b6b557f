//! Verdicts with their proofs, as one web page or one LaTeX document. This is internal to critpair.
//!
//! An entry is `proved` or `refuted` only if it holds the kernel's [`Theorem`].
//!
//! ```
//! use critpair_report::{Entry, Finding, html};
//!
//! let finding = Finding::Uncertified { verdict: "unknown".into(), details: "a < b".into() };
//! let entry = Entry::new("a.trs", "confluence", "a", finding);
//! assert!(html(&[entry]).contains("a &lt; b"));
//! ```

mod drawing;
mod html;
mod latex;
mod trust;

use critpair_kernel::Theorem;
use critpair_proofs::text::{self, Detail, Piece};

pub use html::{HTML_START, html};
pub use latex::{LATEX_START, latex};

/// A proof whose terms take more bytes is cut to its first joins, and if need be left out.
const PROOF_BYTES: usize = 1 << 20;

/// One claim.
pub struct Entry {
    /// The source file, or else the certificate.
    pub file: String,
    /// The kind of claim.
    pub claim: String,
    /// The rule's name, or the file's stem.
    pub name: String,
    /// What is known of it.
    pub finding: Finding,
    /// Further lines, each with its title: hashes, and where the certificate is.
    pub facts: Vec<(&'static str, String)>,
    /// Text that goes after the proof.
    pub remarks: Vec<String>,
}

/// What became of a claim.
pub enum Finding {
    /// The kernel has just accepted its certificate.
    Certified(Box<Theorem>),
    /// Its certificate is missing, damaged or about something else, for this reason.
    Rejected(String),
    /// It has no certificate.
    Uncertified {
        /// `passed` or `failed` for tests. Anything else counts as `unknown`.
        verdict: String,
        /// The reason, or what the tests did.
        details: String,
    },
}

/// All verdicts, in the order of a summary.
const VERDICTS: [&str; 6] = ["proved", "refuted", "unknown", "passed", "failed", "rejected"];

impl Entry {
    /// One without facts or remarks.
    pub fn new(file: &str, claim: &str, name: &str, finding: Finding) -> Self {
        let [file, claim, name] = [file, claim, name].map(String::from);
        Self { file, claim, name, finding, facts: Vec::new(), remarks: Vec::new() }
    }

    /// The verdict, as one word.
    pub fn verdict(&self) -> &'static str {
        match &self.finding {
            Finding::Certified(theorem) => theorem.verdict(),
            Finding::Rejected(_) => "rejected",
            Finding::Uncertified { verdict, .. } if verdict == "passed" => "passed",
            Finding::Uncertified { verdict, .. } if verdict == "failed" => "failed",
            Finding::Uncertified { .. } => "unknown",
        }
    }

    fn method(&self) -> &'static str {
        let Finding::Certified(theorem) = &self.finding else { return "" };
        text::method(&theorem.certificate().proof)
    }

    /// The headings of its parts, each with its paragraphs.
    fn sections(&self) -> Vec<(&'static str, Vec<Vec<Piece>>)> {
        let words = |text: &str| vec![Piece::Words(text.into())];
        let mut sections = match &self.finding {
            Finding::Certified(theorem) => {
                let (certificate, statement) =
                    (theorem.certificate(), vec![words(&theorem.to_string())]);
                let rest = || {
                    words("This proof is too long to be shown whole. `critpair show` prints it.")
                };
                let proof = text::illustrated(certificate, Detail::Full, PROOF_BYTES)
                    .unwrap_or_else(|| {
                        let start = text::illustrated(certificate, Detail::Summary, PROOF_BYTES);
                        [start.unwrap_or_default(), vec![rest()]].concat()
                    });
                let title = if certificate.proof.refutes() { "Counterexample" } else { "Proof" };
                vec![("Statement", statement), (title, proof)]
            }
            Finding::Rejected(reason) => vec![("Why it is rejected", vec![words(reason)])],
            Finding::Uncertified { details, .. } => {
                vec![("Not certified", details.split("\n\n").map(words).collect())]
            }
        };
        if let Some((_, paragraphs)) = sections.last_mut() {
            paragraphs.extend(self.remarks.iter().map(|remark| words(remark)));
        }
        sections
    }
}

/// The verdict of each entry.
pub fn verdicts(entries: &[Entry]) -> Vec<&'static str> {
    entries.iter().map(Entry::verdict).collect()
}

/// Each verdict that occurs, and how often.
fn tally(verdicts: &[&str]) -> Vec<(&'static str, usize)> {
    let count = |verdict| (verdict, verdicts.iter().filter(|&&other| other == verdict).count());
    VERDICTS.into_iter().map(count).filter(|&(_, count)| count > 0).collect()
}

/// `3 claims: 2 proved, 1 unknown`.
pub fn summary(verdicts: &[&str]) -> String {
    let counts = tally(verdicts).into_iter().map(|(verdict, count)| format!("{count} {verdict}"));
    let (claims, counts) = (text::count(verdicts.len(), "claim"), Vec::from_iter(counts));
    if counts.is_empty() { claims } else { format!("{claims}: {}", counts.join(", ")) }
}
