//! What the families of orders have in common: their parameters are unknowns in a circuit.

use critpair_certs::Order;
use critpair_engine::{Bank, Head, Term};
use critpair_sat::{Circuit, Lit};

use crate::linear::Comparison;

/// The arguments in which a decrease has to be a decrease of the whole term.
#[derive(Clone, Copy)]
pub enum Monotone<'a> {
    Nowhere,
    Everywhere,
    In(&'a [Vec<bool>]),
}

impl Monotone<'_> {
    pub fn includes(self, symbol: u32, argument: usize) -> bool {
        match self {
            Self::Nowhere => false,
            Self::Everywhere => true,
            Self::In(active) => active[symbol as usize][argument],
        }
    }
}

/// An order with unknown parameters. `None` means that the circuit may grow no further.
pub trait Template {
    /// Makes the unknowns of a symbol, unless it has them.
    fn declare(&mut self, circuit: &mut Circuit, symbol: u32, arity: usize);

    /// Compares two terms whose symbols are declared.
    fn relate(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        sides: [Term; 2],
    ) -> Option<Comparison>;

    /// That the order depends on this argument of a declared symbol.
    fn sees(&self, circuit: &mut Circuit, symbol: u32, argument: usize) -> Lit;

    /// The order in the circuit's model.
    fn order(&self, circuit: &Circuit) -> Order;

    /// Compares any two terms.
    fn compare(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        sides: [Term; 2],
    ) -> Option<Comparison> {
        for part in sides.into_iter().flat_map(|side| bank.subterms(side)) {
            circuit.proceed(bank)?;
            if let Head::Symbol(symbol) = bank.head(part) {
                self.declare(circuit, symbol, bank.arguments(part).len());
            }
        }
        if sides[0] == sides[1] {
            return Some(Comparison { weak: circuit.yes, strict: !circuit.yes });
        }
        self.relate(circuit, bank, sides)
    }
}
