//! A lazy evaluator, and the search for arguments that tell two terms apart.
