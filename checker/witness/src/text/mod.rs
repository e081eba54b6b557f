//! Values and witnesses as Haskell text.

mod expression;
mod value;

pub use value::{Limits, evaluate};
