//! Bounds on a Haskell module, and on the translation of one rule.

/// Bytes in a file.
pub const FILE_BYTES: usize = 4 << 20;
/// Modules that one module imports, directly or not; and likewise import declarations in a file.
pub const MODULES: usize = 500;
/// Tokens in one declaration or rule, and expressions in it after desugaring.
pub const DECLARATION_SIZE: usize = 50_000;
/// Nesting of syntax. Each operator, argument, statement, list element or character of a string
/// is one level.
pub const NESTING: usize = 2_000;
/// Nesting of brackets and of blocks such as `let`. The grammar's scanner has room for about 120.
pub const BRACKETS: usize = 100;
/// Components of a tuple.
pub const TUPLE: usize = 15;
/// Nesting of a type, and of the instances that one constraint needs.
pub const TYPE_DEPTH: usize = 200;
/// Bytes in the name of a type.
pub const TYPE_NAME_BYTES: usize = 4_096;
/// Steps in inferring the types of one group of definitions, or in building one program.
pub const STEPS: usize = 5_000_000;
/// Types in a program.
pub const TYPES: usize = 5_000;
/// Constructors and functions in a program, with a copy for each type.
pub const SYMBOLS: usize = 20_000;
/// Nodes in all the terms of a program.
pub const TERM_NODES: usize = 500_000;
/// Nesting of the expressions and matches in a function, once local values are substituted.
pub const TERM_DEPTH: usize = 5_000;
/// Choices of types for which a rule is given as a sample.
pub const SAMPLES: usize = 8;
/// Combinations of instances over which a rule is proved one by one.
pub const COMBINATIONS: usize = 32;
/// Warnings about one module.
pub const WARNINGS: usize = 100;
