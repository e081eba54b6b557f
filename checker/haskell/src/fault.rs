//! Places in source files, and what is wrong at them.

use std::sync::Arc;

/// An identifier or operator, with its qualifier if it has one.
pub type Name = Arc<str>;

/// A character in a file, and the extent of what starts there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The index of the module, or [`Place::EXPRESSION`].
    pub file: usize,
    pub line: u32,
    pub column: u32,
    /// The line and column after its last character.
    pub end: (u32, u32),
}

impl Place {
    /// The file of an expression that was given on its own.
    pub const EXPRESSION: usize = usize::MAX;

    pub fn start(file: usize) -> Self {
        Self { file, line: 1, column: 1, end: (1, 1) }
    }

    /// From here to the end of `last`.
    pub fn through(self, last: Place) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn fault(self, message: impl AsRef<str>) -> Fault {
        Fault { place: self, message: message.as_ref().into(), cause: Cause::Other }
    }

    /// That `what`, in the singular, is valid Haskell that we do not translate.
    pub fn unsupported(self, what: impl AsRef<str>) -> Fault {
        self.fault(format!("{} is not supported", what.as_ref()))
    }

    /// Something that looks like a mistake in the module.
    pub fn invalid(self, what: impl AsRef<str>) -> Fault {
        self.fault(format!("{} (GHC may reject this too)", what.as_ref())).because(Cause::Mistake)
    }

    pub fn too_many(self, what: &str, limit: usize) -> Fault {
        self.fault(format!("too many {what}: the limit is {limit}"))
    }
}

/// Why something has no translation.
#[derive(Clone, Debug)]
pub struct Fault {
    pub place: Place,
    pub message: Arc<str>,
    pub cause: Cause,
}

/// The kinds of fault that a caller tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The text looks wrong.
    Mistake,
    /// No instance is known for a constraint.
    NoInstance,
    Other,
}

impl Fault {
    pub fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }
}

pub type Result<T> = std::result::Result<T, Fault>;
