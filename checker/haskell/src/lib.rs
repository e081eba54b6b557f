//! Reads Haskell modules, and translates their rules.
