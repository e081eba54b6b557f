//! Readers for critpair's input formats. Each gives a well-formed [`Problem`] or a located error.
//!
//! ```
//! use critpair_syntax::{Format, parse};
//!
//! let document = parse(Format::Cops, b"(VAR x) (RULES f(f(x)) -> x)")?;
//! assert_eq!(document.problem.rules.len(), 1);
//! let error = parse(Format::Ari, b"(format TRS)\n(fun f 1)\n(rule (f x x) x)").unwrap_err();
//! assert_eq!((error.line, error.column), (3, 8));
//! # Ok::<(), critpair_syntax::Diagnostic>(())
//! ```
//!
//! The readers recurse on terms. Those nested as deeply as [`limits`] allows need 16 MiB of stack.

mod ari;
mod cops;
mod diagnostic;
mod expression;
mod hrs;
pub mod limits;
mod plain_rules;
mod questions;
mod replacement_map;
mod source;
mod ters;

use std::path::Path;

use critpair_certs::{Claim, Problem, Term};

pub use diagnostic::{Diagnostic, Severity};
use diagnostic::{Fault, Span};
use expression::{Expression, is_blank};
use questions::Kind;
pub use questions::NoClaim;
#[doc(hidden)]
pub use source::Source;
use ters::Notations;

/// An input format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// critpair's own language, `.ters`.
    Ters,
    /// The Confluence Competition's format, `.ari`.
    Ari,
    /// Its predecessor, `.trs`, for first-order and higher-order systems.
    Cops,
}

impl Format {
    /// The format that a file's extension announces.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "ters" => Some(Self::Ters),
            "ari" => Some(Self::Ari),
            "trs" => Some(Self::Cops),
            _ => None,
        }
    }

    /// The format that a file's first token announces.
    pub fn of_content(bytes: &[u8]) -> Self {
        let text = decode(bytes);
        let text = text.trim_start_matches(is_blank);
        match text.strip_prefix('(').map(|rest| rest.trim_start_matches(is_blank)) {
            Some(keyword) if keyword.starts_with(char::is_uppercase) => Self::Cops,
            Some(_) => Self::Ari,
            None if text.starts_with(';') => Self::Ari,
            None => Self::Ters,
        }
    }
}

/// What a source file holds.
#[derive(Clone, Debug)]
pub struct Document {
    /// The system.
    pub problem: Problem,
    /// The questions that the file asks. [`Document::claim`] gives others that can be asked of it.
    pub claims: Vec<Claim>,
    /// What is allowed but looks like a slip.
    pub warnings: Vec<Diagnostic>,
    format: Format,
    kind: Kind,
    notations: Notations,
    /// Where each refinement rule starts.
    lines: Vec<usize>,
}

/// A term that was given on its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The term.
    pub term: Term,
    /// The names of its metavariables.
    pub names: Vec<String>,
    /// The problem's names for bound variables, followed by the term's own.
    pub variables: Vec<String>,
}

/// Text from UTF-8, or from UTF-16 with a byte order mark. A bad sequence becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text of a source file, if it can be one.
fn text(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > limits::FILE_BYTES {
        let message =
            format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(Fault::error(Span::at(0), message).locate(""));
    }
    let text = decode(bytes);
    if text.contains('\0') {
        let fault = Fault::error(Span::at(0), "this is a binary file, not text");
        return Err(fault
            .hint("save it as UTF-8; to check a certificate, use `critpair verify`")
            .locate(""));
    }
    if text.trim().is_empty() {
        let fault = Fault::error(Span::at(0), "the file is empty");
        return Err(fault.hint("docs/input.md shows what a system looks like").locate(""));
    }
    Ok(text)
}

/// Reads a source file. One that only `critpair test` can take is [`Severity::Unsupported`].
pub fn parse(format: Format, bytes: &[u8]) -> Result<Document, Diagnostic> {
    let text = text(bytes)?;
    let system = match format {
        Format::Ters => return ters::parse(&text),
        Format::Ari => ari::parse(&text),
        Format::Cops => cops::parse(&text),
    };
    let (problem, kind) = system.map_err(|fault| fault.locate(&text))?;
    let (claims, notations) = (vec![kind.claim()], Notations::default());
    Ok(Document {
        problem,
        claims,
        warnings: Vec::new(),
        format,
        kind,
        notations,
        lines: Vec::new(),
    })
}

fn expression(format: Format, notations: &Notations, text: &str) -> diagnostic::Result<Expression> {
    if format == Format::Ari && text.trim_start().starts_with(['(', '|']) {
        ari::expression(text)
    } else {
        ters::expression(text, notations)
    }
}

impl Document {
    /// The line of the rule that `claim` is about, if it is about one.
    pub fn line(&self, claim: Claim) -> Option<usize> {
        let Claim::Improvement(rule) = claim else { return None };
        self.lines.get(rule as usize).copied()
    }

    /// Reads a term, whose undeclared names are metavariables. There must be none if it has to be
    /// `closed`. It is written as in a `.ters` file or, for ARI, also as an S-expression.
    pub fn term(&self, text: &str, closed: bool) -> Result<Input, Diagnostic> {
        let expression = expression(self.format, &self.notations, text);
        let term = expression.and_then(|expression| ters::term(&self.problem, &expression, closed));
        term.map_err(|fault| fault.locate(text))
    }
}
