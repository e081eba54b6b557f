//! Bounds on a source file. Going past one is a located error.

/// Bytes in a file.
pub const FILE_BYTES: usize = 16 << 20;
/// Nesting of a term.
pub const DEPTH: usize = 2_000;
/// Nodes in a term.
pub const TERM_NODES: usize = 20_000;
/// Arguments of a symbol.
pub const ARITY: usize = 255;
/// Bytes in a name.
pub const NAME_BYTES: usize = 512;
/// Classes in a file, that of values included; and likewise context grammars.
pub const CLASSES: usize = 64;
/// Productions in one grammar, and symbols in a signature.
pub const PRODUCTIONS: usize = 50_000;
/// Nodes in all the evaluation contexts that stand for a replacement map.
pub const FRAME_NODES: usize = 1_000_000;
/// Steps that bring the rules of a higher-order system into long normal form.
pub const REDUCTION_STEPS: usize = 5_000_000;
