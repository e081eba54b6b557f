//! Gates and small numbers over a SAT solver, whose work is counted. This is internal to critpair.
//!
//! ```
//! use critpair_engine::{Bank, Budget};
//! use critpair_sat::{Circuit, Natural};
//!
//! let bank = Bank::new(Budget::until(None));
//! let mut circuit = Circuit::new(&bank, u64::MAX);
//! let number = Natural::unknown(&mut circuit, 0, 3);
//! assert!(circuit.solve(&bank, &[number.at_least(&circuit, 3)], 1_000_000));
//! assert_eq!(number.value(&circuit), 3);
//! ```

mod circuit;
mod natural;

pub use circuit::{Circuit, Lit};
pub use natural::{Arithmetic, Natural};
