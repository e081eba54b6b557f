//! Values and witnesses as Haskell text.

mod explanation;
mod expression;
mod names;
mod probe;
mod term;
mod value;

pub use explanation::{Binding, Explanation, Steps, explain};
pub use expression::Expression;
pub use value::{Limits, evaluate};
