//! Which claims can be made of a file.

use critpair_certs::{Claim, Problem, Question};

use crate::Document;

/// What kind of system a file holds, beyond what its problem shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `.ters` file, with or without these two blocks.
    Blocks {
        evaluation: bool,
        rules: bool,
    },
    Plain,
    ContextSensitive,
    /// So many rules are strict, and some are weak.
    Relative(u32),
    HigherOrder,
}

/// What a file in a competition's format holds.
pub type System = (Problem, Kind);

impl Kind {
    /// What a file in a competition's format asks.
    pub fn claim(self) -> Claim {
        match self {
            Self::Blocks { .. } | Self::Plain => Claim::Confluence,
            Self::ContextSensitive => Claim::ContextSensitive(Question::Confluence),
            Self::Relative(strict) => Claim::RelativeTermination(strict),
            Self::HigherOrder => Claim::TypedConfluence,
        }
    }
}

/// Why a question cannot be asked of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoClaim {
    /// The file has no such rules.
    Absent,
    /// No certificate can state it, for this reason.
    Unsupported(&'static str),
}

impl Document {
    /// The claim that the file's rewrite relation is confluent, or terminates. In a `.ters` file
    /// that is the relation of the `rules` block, or without one evaluation.
    pub fn claim(&self, question: Question) -> Result<Claim, NoClaim> {
        match (self.kind, question) {
            (Kind::Blocks { rules: false, .. }, _) => self.evaluation_claim(question),
            (Kind::Blocks { .. } | Kind::Plain, Question::Termination) => Ok(Claim::Termination),
            (Kind::ContextSensitive, _) => Ok(Claim::ContextSensitive(question)),
            (Kind::Relative(_), Question::Confluence) => Err(NoClaim::Unsupported(
                "confluence of relative rules is not supported, only their termination",
            )),
            (Kind::HigherOrder, Question::Termination) => Err(NoClaim::Unsupported(
                "termination of higher-order systems is not supported, only their confluence",
            )),
            (kind, _) => Ok(kind.claim()),
        }
    }

    /// The same claim about the `evaluation` block of a `.ters` file.
    pub fn evaluation_claim(&self, question: Question) -> Result<Claim, NoClaim> {
        match self.kind {
            Kind::Blocks { evaluation: true, .. } => Ok(Claim::Evaluation(question)),
            _ => Err(NoClaim::Absent),
        }
    }

    /// Whether `claim` speaks of the problem as the file means it. A certificate can also make
    /// others, such as that the `rules` of a file without any are confluent.
    pub fn admits(&self, claim: Claim) -> bool {
        let asks = |question| [self.claim(question), self.evaluation_claim(question)];
        self.claims.contains(&claim)
            || claim.question().is_some_and(|question| asks(question).contains(&Ok(claim)))
    }
}
