//! The built-in oracle, asked as the strictness test asks it.

mod blame;
mod confirm;
mod describe;
mod harness;
mod notation;
mod observe;
