//! Certificates written out for readers other than the kernel.

pub mod text;
