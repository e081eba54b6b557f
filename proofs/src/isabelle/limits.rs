//! Bounds on an export. Going past one is a refusal.

/// A feature of a certificate that the export does not cover, as a noun phrase.
pub type Uncovered = &'static str;
pub type Result<T> = std::result::Result<T, Uncovered>;

/// Nesting of a term or a derivation. Each function that recurses stays within it.
pub const DEPTH: usize = 500;
pub const TOO_DEEP: Uncovered = "terms or derivations that are nested more than 500 deep";

/// Looks at one node, in the whole export.
pub const WORK: usize = 10_000_000;
pub const TOO_HARD: Uncovered = "steps that take more than 10 million operations to derive";

/// Bytes of the theory. Isabelle would need hours for more.
pub const BYTES: usize = 16 << 20;
pub const TOO_LONG: Uncovered = "a theory of more than 16 MiB";

/// What no certificate has that the kernel accepts.
pub const MALFORMED: Uncovered = "a malformed certificate";
