//! A source file, read for testing.

use critpair_calculus::{Calculus, Clause};
use critpair_certs::{Claim, Problem, Question};

use crate::questions::Kind;
use crate::ters::{self, Notations, Vocabulary};
use crate::{Diagnostic, Document, Format, NoClaim, Severity};

/// The `rules` of a file, in any of the language. This is internal to critpair.
#[derive(Debug)]
pub struct Source {
    /// The system.
    pub calculus: Calculus,
    /// The same, with the same numbers for symbols and rules, if a certificate can hold it.
    pub problem: Option<Problem>,
    /// Whether the file has rules whose confluence is in question.
    pub claims_confluence: bool,
    /// What is allowed but looks like a slip.
    pub warnings: Vec<Diagnostic>,
    pub(crate) format: Format,
    pub(crate) notations: Notations,
    pub(crate) vocabulary: Vocabulary,
}

impl Source {
    /// Reads a source file.
    pub fn parse(format: Format, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if format == Format::Ters {
            return ters::source(&crate::text(bytes)?);
        }
        let document = crate::parse(format, bytes)?;
        if let Err(NoClaim::Unsupported(reason)) = document.claim(Question::Confluence) {
            return Err(Diagnostic::at(Severity::Unsupported, "", 0, reason));
        }
        let Document { problem, kind, .. } = document;
        let calculus = match &problem.typing {
            Some(typing) => Calculus::higher_order(&problem, typing),
            None if kind == Kind::ContextSensitive => Calculus::context_sensitive(&problem),
            None => Calculus::first_order(&problem),
        };
        Ok(Self {
            vocabulary: Vocabulary::of_symbols(&calculus.symbols),
            calculus,
            problem: Some(problem),
            claims_confluence: true,
            warnings: Vec::new(),
            format,
            notations: Notations::default(),
        })
    }

    /// The claim that a fork refutes.
    pub fn claim(&self) -> Claim {
        match self.calculus {
            Calculus { typing: Some(_), .. } => Claim::TypedConfluence,
            Calculus { frozen: Some(_), .. } => Claim::ContextSensitive(Question::Confluence),
            _ => Claim::Confluence,
        }
    }

    /// Reads a term. Its undeclared names are free variables, whose metavariables come with it.
    pub fn term(&self, text: &str) -> Result<(Clause, Vec<u32>), Diagnostic> {
        let expression = crate::expression(self.format, &self.notations, text);
        let term = expression.and_then(|term| ters::open_term(&self.vocabulary, &term));
        term.map_err(|fault| fault.locate(text))
    }
}
