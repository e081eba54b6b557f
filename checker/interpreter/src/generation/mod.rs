//! Terms to test, all from the grammar: random ones, all in order of size, and overlaps of rules.

mod enumeration;
mod overlaps;
mod random;
mod shapes;
mod sketch;

pub use enumeration::Enumerator;
pub use overlaps::Overlaps;
pub use random::Generator;
pub use shapes::Shapes;
