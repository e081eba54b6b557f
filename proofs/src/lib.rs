//! Certificates written out for readers other than the kernel.

pub mod coq;
pub mod export;
pub mod isabelle;
pub mod ters;
pub mod text;
