//! Bounds on a certificate and on the work that it may cause. Going past one is a rejection.

/// Bytes in the binary form.
pub const BINARY_BYTES: usize = 16 << 20;
/// Bytes in the JSON form.
pub const JSON_BYTES: usize = 256 << 20;
/// Nesting of any term that the kernel reads or builds.
pub const DEPTH: u32 = 10_000;
/// Every metavariable's index lies below this.
pub const METAS: u32 = 1 << 16;
/// Stages, assumptions and inferences in a proof, together.
pub const ITEMS: usize = 1_000_000;
/// Distinct subterms that the kernel holds.
pub const TERMS: usize = 2_000_000;
/// Elementary operations of the kernel, such as a look at one symbol.
pub const WORK: usize = 100_000_000;
/// Bytes of names and terms in the printed statement, as `Problem::printed_bytes` bounds them.
pub const STATEMENT_BYTES: usize = 32 << 20;
/// Bytes in the name of a symbol, class, rule or metavariable.
pub const NAME_BYTES: usize = 1024;
