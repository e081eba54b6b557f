//! Warnings about how the rules of a Haskell module fire.
