//! The export to Coq.
