//! The simple types of a higher-order system whose symbols are of second order.

use serde::{Deserialize, Serialize};

/// The base types, and the type of each symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Typing {
    /// The names of the base types.
    pub types: Vec<String>,
    /// One for each symbol of the signature.
    pub symbols: Vec<SymbolType>,
}

/// The type of a symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SymbolType {
    /// The type of each argument, with a parameter for each variable that is bound in it.
    pub arguments: Vec<Arrow>,
    /// A base type.
    pub result: u32,
}

/// A function from base types to one. Without parameters, it is that base type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrow {
    /// Base types, outermost first.
    pub parameters: Vec<u32>,
    /// A base type.
    pub result: u32,
}
