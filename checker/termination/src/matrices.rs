//! Matrix interpretations, and with one dimension linear polynomials.

use std::rc::Rc;

use critpair_certs::{Interpretation, Order};
use critpair_engine::{Bank, Head, Term};
use critpair_sat::{Circuit, Lit, Natural};
use itertools::iproduct;

use crate::linear::{Algebra, Comparison, Linear, Matrix};
use crate::template::{Monotone, Template};

/// The bounds within which an interpretation is sought.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub dimension: usize,
    /// The greatest entry of a symbol's matrix.
    pub coefficient: usize,
    /// The greatest entry of a symbol's vector.
    pub constant: usize,
    /// The entries in the value of a right side stay below this, which exceeds the other two.
    pub cap: usize,
    /// Whether all entries below the diagonal are 0, which makes for a much smaller circuit.
    pub is_triangular: bool,
}

pub struct Matrices<'a> {
    shape: Shape,
    monotone: Monotone<'a>,
    algebra: Algebra,
}

impl<'a> Matrices<'a> {
    pub fn new(shape: Shape, monotone: Monotone<'a>) -> Self {
        Self { shape, monotone, algebra: Algebra::new(shape.dimension, shape.cap) }
    }
}

impl Template for Matrices<'_> {
    fn declare(&mut self, circuit: &mut Circuit, symbol: u32, arity: usize) {
        let Shape { dimension, coefficient, constant, is_triangular, .. } = self.shape;
        self.algebra.functions.entry(symbol).or_insert_with(|| {
            let matrix = |argument: usize| {
                let is_strict = self.monotone.includes(symbol, argument);
                let entries = iproduct!(0..dimension, 0..dimension).map(|(i, j)| {
                    let most = if is_triangular && i > j { 0 } else { coefficient };
                    Natural::unknown(circuit, usize::from(is_strict && i + j == 0), most)
                });
                (argument as u32, entries.collect())
            };
            let matrices = (0..arity).map(matrix).collect();
            let constant = (0..dimension).map(|_| Natural::unknown(circuit, 0, constant)).collect();
            Rc::new(Linear { matrices, constant })
        });
    }

    fn relate(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        sides: [Term; 2],
    ) -> Option<Comparison> {
        self.algebra.compare(circuit, bank, sides)
    }

    fn sees(&self, circuit: &mut Circuit, symbol: u32, argument: usize) -> Lit {
        let matrix = &self.algebra.functions[&symbol].matrices[&(argument as u32)];
        let positive: Vec<Lit> = matrix.iter().map(|entry| entry.at_least(circuit, 1)).collect();
        circuit.any(positive)
    }

    fn order(&self, circuit: &Circuit) -> Order {
        let read = |matrix: &Matrix| matrix.iter().map(|entry| entry.value(circuit)).collect();
        let symbols = self.algebra.functions.iter().map(|(&symbol, function)| Interpretation {
            symbol,
            matrices: function.matrices.values().map(read).collect(),
            constant: read(&function.constant),
        });
        Order::Matrices { dimension: self.shape.dimension as u32, symbols: symbols.collect() }
    }
}

/// A bound on the entries in the values of `term` and its parts, if it fits into the kernel's 64
/// bits. The circuit does not see how far a value lies above its cap.
pub fn magnitude(bank: &Bank, symbols: &[Interpretation], term: Term) -> Option<u64> {
    let Head::Symbol(f) = bank.head(term) else { return Some(1) };
    let place = symbols.binary_search_by_key(&f, |entry| entry.symbol).ok()?;
    let Interpretation { matrices, constant, .. } = &symbols[place];
    let mut bound = u64::from(*constant.iter().max()?);
    for (matrix, &argument) in matrices.iter().zip(bank.arguments(term)) {
        let norm = matrix.chunks(constant.len()).map(|row| row.iter().sum::<u32>()).max()?;
        if norm > 0 {
            let part = magnitude(bank, symbols, argument)?;
            bound = bound.checked_add(part.checked_mul(norm.into())?)?;
        }
    }
    Some(bound)
}
