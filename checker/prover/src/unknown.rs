//! Why a claim stays undecided, and what to try.

use critpair_certs::{Case, CriticalPair, Goal, Rule};
use critpair_engine::Bank;

/// The state in which a search gave up. None of it has been through the kernel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unknown {
    /// The reason, in one line.
    pub reason: String,
    /// The cases of an improvement proof that did close, laid out as in a certificate.
    pub closed: Vec<Case>,
    /// What stands in the way of a proof.
    pub obstacles: Vec<Obstacle>,
    /// Whether the search went wrong, or found what the kernel does not accept.
    pub(crate) is_fault: bool,
}

/// A hypothesis that could not be shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its name in `docs/theory.md`.
    pub hypothesis: &'static str,
    /// What is missing, in words.
    pub explanation: String,
    /// Where it fails.
    pub subject: Option<Subject>,
    /// A rule that would close the subject.
    pub suggestion: Option<Suggestion>,
}

/// The instance of a hypothesis that stays open.
#[derive(Clone, Debug)]
pub enum Subject {
    /// An obligation of an improvement proof.
    Goal(Goal),
    /// A critical pair of a system whose confluence is in question.
    Pair(CriticalPair),
}

/// A rule to try adding to the `refinement` block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// The rule.
    pub rule: Rule,
    /// What is known of it.
    pub standing: Standing,
}

/// What is known of a suggested rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// Tests found nothing against it.
    Plausible,
    /// It fails a test, and needs to be narrowed.
    TooGeneral,
    /// The file has it already, and it could not be proved either.
    Stated,
}

impl Unknown {
    /// An outcome with a reason and nothing else to show.
    pub fn because(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), closed: Vec::new(), obstacles: Vec::new(), is_fault: false }
    }

    pub(crate) fn fault(reason: String) -> Self {
        Self { is_fault: true, ..Self::because(reason) }
    }

    pub(crate) fn out_of_time() -> Self {
        Self::because("the time ran out before the search had tried everything (see --timeout)")
    }

    /// Names the limit that ended the search, if one did.
    pub(crate) fn stopped_by(self, bank: &Bank) -> Self {
        let reason = if bank.is_full() {
            "the search ran out of memory for terms".into()
        } else if bank.budget.expired() {
            Self::out_of_time().reason
        } else {
            return self;
        };
        Self { reason, is_fault: false, ..self }
    }
}

impl Obstacle {
    pub(crate) fn new(hypothesis: &'static str, explanation: impl Into<String>) -> Self {
        Self { hypothesis, explanation: explanation.into(), subject: None, suggestion: None }
    }

    pub(crate) fn at(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}
