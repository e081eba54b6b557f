//! Why the kernel did not accept a certificate.

use std::fmt;

/// The hypothesis that could not be established, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    hypothesis: &'static str,
    detail: String,
}

pub(crate) type Result<T> = std::result::Result<T, Rejection>;

impl Rejection {
    /// The hypothesis's name in `docs/theory.md`, or `format` or `limit`.
    pub fn hypothesis(&self) -> &'static str {
        self.hypothesis
    }

    /// Says in which part of the certificate the fault lies.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { detail: format!("{place}: {}", self.detail), ..self }
    }
}

pub(crate) fn reject(hypothesis: &'static str, detail: impl fmt::Display) -> Rejection {
    Rejection { hypothesis, detail: detail.to_string() }
}

pub(crate) fn require(holds: bool, hypothesis: &'static str, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(reject(hypothesis, otherwise)) }
}

/// Looks up an index that the certificate supplied.
pub(crate) fn nth<'a, T>(items: &'a [T], index: u32, what: &str) -> Result<&'a T> {
    let missing = || reject("well-formed", format_args!("there is no {what} {index}"));
    items.get(index as usize).ok_or_else(missing)
}

/// `Iterator::any`, for a test that may run into a limit.
pub(crate) fn any<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    for item in items {
        if test(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `Iterator::all`, for a test that may run into a limit.
pub(crate) fn all<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    Ok(!any(items, |item| Ok(!test(item)?))?)
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] {}", self.hypothesis, self.detail)
    }
}

impl std::error::Error for Rejection {}
