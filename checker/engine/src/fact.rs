//! Assumptions about terms with metavariables.

use critpair_certs::{self as certs, Problem};
use smallvec::{SmallVec, smallvec};

use crate::{Bank, Term};

/// The loose variables of a fact stand for any distinct variables that its metavariables do not
/// mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    /// The term is in the class. `None` is the class of all terms.
    Member(Option<u32>, Term),
    /// The first term evaluates to the second in one step.
    Evaluates(Term, Term),
    /// The term is a variable.
    Variable(Term),
    /// For a context grammar: the first term is the second, a context, around the third.
    Fills(u32, Term, Term, Term),
}

impl Fact {
    /// The same fact about the images of its terms.
    pub fn map(self, mut image: impl FnMut(Term) -> Term) -> Self {
        match self {
            Self::Member(class, term) => Self::Member(class, image(term)),
            Self::Evaluates(from, to) => Self::Evaluates(image(from), image(to)),
            Self::Variable(term) => Self::Variable(image(term)),
            Self::Fills(grammar, whole, context, filler) => {
                Self::Fills(grammar, image(whole), image(context), image(filler))
            }
        }
    }

    /// Its terms, the subject first.
    pub fn terms(self) -> SmallVec<[Term; 3]> {
        match self {
            Self::Member(_, term) | Self::Variable(term) => smallvec![term],
            Self::Evaluates(from, to) => smallvec![from, to],
            Self::Fills(_, whole, context, filler) => smallvec![whole, context, filler],
        }
    }

    /// The term that the fact is about.
    pub fn subject(self) -> Term {
        self.terms()[0]
    }

    /// The number of binders that the fact lies under.
    pub fn scope(self, bank: &Bank) -> u32 {
        self.terms().into_iter().map(|term| bank.scope(term)).max().unwrap_or(0)
    }

    /// The fact under [`Bank::lift`].
    pub fn lift(self, bank: &mut Bank, offset: u32, count: u32) -> Self {
        let scope = self.scope(bank);
        self.map(|term| bank.lift(term, scope, offset, count))
    }

    /// Writes the fact out for a certificate.
    pub fn export(self, bank: &Bank) -> certs::Fact {
        let export = |term: Term| bank.export_under(term, self.scope(bank));
        match self {
            Self::Member(class, term) => certs::Fact::Member(class, export(term)),
            Self::Evaluates(from, to) => certs::Fact::Evaluates(export(from), export(to)),
            Self::Variable(term) => certs::Fact::Variable(export(term)),
            Self::Fills(grammar, whole, context, filler) => {
                certs::Fact::Fills(grammar, export(whole), export(context), export(filler))
            }
        }
    }

    /// Reads a fact about terms.
    pub fn import(bank: &mut Bank, problem: &Problem, fact: &certs::Fact) -> Option<Self> {
        let mut read = |term: &certs::Term| {
            let term = bank.import(problem, term);
            bank.body(term)
        };
        Some(match fact {
            certs::Fact::Member(class, term) => Self::Member(*class, read(term)),
            certs::Fact::Evaluates(from, to) => Self::Evaluates(read(from), read(to)),
            certs::Fact::Variable(term) => Self::Variable(read(term)),
            certs::Fact::Fills(grammar, whole, context, filler) => {
                Self::Fills(*grammar, read(whole), read(context), read(filler))
            }
            certs::Fact::Closed => return None,
        })
    }
}
