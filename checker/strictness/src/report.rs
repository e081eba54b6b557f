//! What the test says about one function.

use critpair_certs::Certificate;
use critpair_oracle::{Observed, Site, Term};

/// The outcome for one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A Haskell function could yield more, and nowhere less.
    TooStrict,
    /// Each proposal would make it stricter for another input.
    NonSequential,
    /// Each input gives all that its completions share.
    NoGap,
    /// The test could not tell.
    Unknown,
}

/// The findings for one function.
#[derive(Debug, Default)]
pub struct Report {
    /// The type at which it was tested.
    pub instance: String,
    /// Those that are too strict come first, and the smallest first among those.
    pub findings: Vec<Finding>,
    /// How many partial inputs were run.
    pub inputs: usize,
    /// How many of those used up their fuel.
    pub exhausted: usize,
    /// How many had a proposal that a comment allows.
    pub allowed: usize,
    /// The lines of the `allow` comments for it that matched nothing.
    pub idle_comments: Vec<usize>,
    /// For each abstract type, a sentence on how it was built and viewed.
    pub abstractions: Vec<String>,
    /// Why the test is incomplete.
    pub doubt: Option<String>,
}

/// Counterexamples with one cause.
#[derive(Debug)]
pub struct Finding {
    /// Whether a Haskell function can meet the proposals without becoming stricter elsewhere.
    pub is_sequential: bool,
    /// Why that would be costly.
    pub cost: Option<&'static str>,
    /// What was waiting for the undefined part of the first example, outermost first.
    pub sites: Vec<Site>,
    /// At least one, the smallest first.
    pub examples: Vec<Example>,
    /// The kernel's acceptance of the first example's proposal.
    pub certificates: Option<Box<[Certificate; 2]>>,
}

/// A partial input, as Haskell.
#[derive(Clone, Debug)]
pub struct Example {
    /// The arguments.
    pub input: String,
    /// What the function yields.
    pub current: String,
    /// What it yields for each total completion that was tried.
    pub proposed: String,
    pub(crate) call: Term,
    pub(crate) values: [Observed; 2],
}

impl Verdict {
    /// As it is printed.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooStrict => "too-strict",
            Self::NonSequential => "non-sequential",
            Self::NoGap => "no-gap",
            Self::Unknown => "unknown",
        }
    }
}

impl Report {
    /// A finding of too much strictness stands even if the test is incomplete.
    pub fn verdict(&self) -> Verdict {
        match self.findings.first() {
            Some(finding) if finding.is_sequential => Verdict::TooStrict,
            _ if self.doubt.is_some() => Verdict::Unknown,
            Some(_) => Verdict::NonSequential,
            None => Verdict::NoGap,
        }
    }

    /// Why it would be costly, if that holds for each way in which the function is too strict.
    pub fn cost(&self) -> Option<&'static str> {
        let mut all = self.findings.iter().filter(|finding| finding.is_sequential);
        all.next()?.cost.filter(|_| all.all(|finding| finding.cost.is_some()))
    }
}
