//! Located messages about a source.

use std::fmt;

use critpair_certs::notation::printable;

/// Characters of a long line that are shown on either side of the place.
const MARGIN: usize = 60;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input is a kind of system that critpair does not handle.
    Unsupported,
    /// The input is allowed, but probably not meant.
    Warning,
}

/// A message about one place. It displays as `line:column: error: …`, to follow `file:`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    excerpt: String,
}

/// A range of bytes in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn at(offset: usize) -> Self {
        Self { start: offset, end: offset }
    }
}

/// A diagnostic whose line and column have not been counted yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    severity: Severity,
    span: Span,
    message: String,
    hint: Option<String>,
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self { severity, span, message: message.into(), hint: None }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    /// That the input is one of the `systems` that critpair does not handle.
    pub fn unsupported(span: Span, systems: &str) -> Self {
        Self::new(Severity::Unsupported, span, format!("{systems} are not supported"))
    }

    /// That there are more of `what` than `limit`.
    pub fn too_many(span: Span, what: &str, limit: usize) -> Self {
        Self::error(span, format!("too many {what}: the limit is {limit}"))
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn locate(self, text: &str) -> Diagnostic {
        let (before, after) = text.split_at(self.span.start);
        let left: Vec<char> = before.rsplit('\n').next().unwrap_or("").chars().collect();
        let right: Vec<char> = after.chars().take_while(|&c| c != '\n').take(MARGIN).collect();
        let show = |part: &[char]| printable(&String::from_iter(part).replace('\t', " "));
        let shown = show(&left[left.len().saturating_sub(MARGIN)..]);
        let width = text[self.span.start..self.span.end].chars().count().min(right.len()).max(1);
        let marker = " ".repeat(shown.chars().count()) + &"^".repeat(width);
        Diagnostic {
            severity: self.severity,
            line: 1 + before.matches('\n').count(),
            column: 1 + left.len(),
            message: printable(&self.message),
            hint: self.hint.as_deref().map(printable),
            excerpt: if text.is_empty() {
                String::new()
            } else {
                format!("\n  | {shown}{}\n  | {marker}", show(&right))
            },
        }
    }
}

impl Diagnostic {
    /// A message about the byte at `offset` in `text`, for the readers in other crates.
    #[doc(hidden)]
    pub fn at(severity: Severity, text: &str, offset: usize, message: impl Into<String>) -> Self {
        Fault::new(severity, Span::at(offset), message).locate(text)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, message, excerpt, .. } = self;
        let severity = if self.severity == Severity::Warning { "warning" } else { "error" };
        write!(f, "{line}:{column}: {severity}: {message}{excerpt}")?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))
    }
}

impl std::error::Error for Diagnostic {}

/// `1 argument`, `2 arguments`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
