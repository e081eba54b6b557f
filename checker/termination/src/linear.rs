//! The value of a term when each symbol is a linear function with unknown coefficients.

use std::collections::BTreeMap;
use std::rc::Rc;

use critpair_engine::{Bank, Head, Term};
use critpair_sat::{Arithmetic, Circuit, Lit, Natural};
use itertools::iproduct;
use rustc_hash::FxHashMap;

/// Row by row. A vector is a matrix with one column.
pub type Matrix = Vec<Natural>;

/// A square matrix for each argument of a symbol or each variable of a term, and a vector.
pub struct Linear {
    pub matrices: BTreeMap<u32, Matrix>,
    pub constant: Matrix,
}

/// That a term is at least another, and that it is greater.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub weak: Lit,
    pub strict: Lit,
}

pub struct Algebra {
    dimension: usize,
    arithmetic: Arithmetic,
    /// A symbol is entered here before a term with it is compared.
    pub functions: BTreeMap<u32, Rc<Linear>>,
    values: FxHashMap<Term, Rc<Linear>>,
}

impl Algebra {
    /// No entry in the value of a smaller term may reach `cap`.
    pub fn new(dimension: usize, cap: usize) -> Self {
        let (functions, values) = Default::default();
        Self { dimension, arithmetic: Arithmetic::new(cap), functions, values }
    }

    pub fn compare(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        [s, t]: [Term; 2],
    ) -> Option<Comparison> {
        let (s, t) = (self.value(circuit, bank, s)?, self.value(circuit, bank, t)?);
        let (mut needed, zero) = (Vec::new(), Natural::default());
        let coefficients = t.matrices.iter().map(|(x, matrix)| (s.matrices.get(x), matrix));
        for (greater, smaller) in coefficients.chain([(Some(&s.constant), &t.constant)]) {
            circuit.proceed(bank)?;
            for (index, entry) in smaller.iter().enumerate() {
                let bound = greater.map_or(&zero, |matrix| &matrix[index]);
                needed.push(self.arithmetic.exceeds(circuit, bound, entry, 0));
            }
        }
        let weak = circuit.all(needed);
        let decreases = self.arithmetic.exceeds(circuit, &s.constant[0], &t.constant[0], 1);
        Some(Comparison { weak, strict: circuit.all([weak, decreases]) })
    }

    fn value(&mut self, circuit: &mut Circuit, bank: &Bank, term: Term) -> Option<Rc<Linear>> {
        if let Some(known) = self.values.get(&term) {
            return Some(Rc::clone(known));
        }
        let value = Rc::new(match bank.head(term) {
            Head::Symbol(f) => self.application(circuit, bank, f, bank.arguments(term))?,
            _ => self.variable(circuit, bank.as_meta(term)?),
        });
        self.values.insert(term, Rc::clone(&value));
        Some(value)
    }

    fn variable(&self, circuit: &Circuit, index: u32) -> Linear {
        let entry = |(i, j)| Natural::bit(circuit, if i == j { circuit.yes } else { !circuit.yes });
        let identity = iproduct!(0..self.dimension, 0..self.dimension).map(entry).collect();
        let constant = vec![Natural::default(); self.dimension];
        Linear { matrices: [(index, identity)].into(), constant }
    }

    fn application(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        symbol: u32,
        arguments: &[Term],
    ) -> Option<Linear> {
        let function = Rc::clone(&self.functions[&symbol]);
        let mut sum = Linear { matrices: BTreeMap::new(), constant: function.constant.clone() };
        for (factor, &argument) in function.matrices.values().zip(arguments) {
            let value = self.value(circuit, bank, argument)?;
            self.accumulate(circuit, bank, &mut sum.constant, factor, &value.constant)?;
            for (&x, matrix) in &value.matrices {
                let zero = || vec![Natural::default(); matrix.len()];
                let total = sum.matrices.entry(x).or_insert_with(zero);
                self.accumulate(circuit, bank, total, factor, matrix)?;
            }
        }
        Some(sum)
    }

    /// Adds the product of `a` and `b` to `total`.
    fn accumulate(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        total: &mut Matrix,
        a: &Matrix,
        b: &Matrix,
    ) -> Option<()> {
        let (size, columns) = (self.dimension, b.len() / self.dimension);
        for (i, j, k) in iproduct!(0..size, 0..columns, 0..size) {
            circuit.proceed(bank)?;
            let product = self.arithmetic.product(circuit, &a[i * size + k], &b[k * columns + j]);
            let entry = &mut total[i * columns + j];
            *entry = self.arithmetic.sum(circuit, entry, &product);
        }
        Some(())
    }
}
