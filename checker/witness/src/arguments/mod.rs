//! Arguments that are made up as evaluation asks for them, which is lazy narrowing.
//!
//! An argument starts as a hole. When the machine enters it, a chooser gives it one layer of
//! shape, whose parts are holes again. Functions are no exception: a lambda's body is a hole that
//! sees the lambda's variable, and may examine, apply or return it.

mod chooser;
mod extraction;
mod menu;
mod sketch;

pub use chooser::{Chooser, Frontier};
pub use extraction::Extraction;
pub use menu::literals_met;
pub use sketch::{Root, Shape, Sketch};
