//! Small natural numbers in unary, where the solver propagates bounds by itself.

use itertools::iproduct;
use rustc_hash::FxHashMap;

use crate::circuit::{Circuit, Lit, Literals};

/// Literal k says that the number exceeds k. The empty list is 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(Literals);

impl Natural {
    /// An unknown number from `least` to `most`.
    pub fn unknown(circuit: &mut Circuit, least: usize, most: usize) -> Self {
        let digit = |k| if k < least { circuit.yes } else { circuit.fresh() };
        let digits: Literals = (0..most).map(digit).collect();
        digits.windows(2).for_each(|pair| circuit.require([pair[0], !pair[1]]));
        Self(digits)
    }

    /// 1 if the literal holds, and else 0.
    pub fn bit(circuit: &Circuit, literal: Lit) -> Self {
        Self([literal].into_iter().filter(|&literal| literal != !circuit.yes).collect())
    }

    /// That it reaches `bound`.
    pub fn at_least(&self, circuit: &Circuit, bound: usize) -> Lit {
        let Some(k) = bound.checked_sub(1) else { return circuit.yes };
        self.0.get(k).copied().unwrap_or(!circuit.yes)
    }

    /// What it is in the model that was just found.
    pub fn value(&self, circuit: &Circuit) -> u32 {
        self.0.iter().filter(|&&digit| circuit.holds(digit)).count() as u32
    }
}

/// Sums and products that stop growing at a cap, which stands for all numbers from there on.
pub struct Arithmetic {
    cap: usize,
    sums: FxHashMap<[Natural; 2], Natural>,
}

impl Arithmetic {
    /// No operand may have room for more than `cap`.
    pub fn new(cap: usize) -> Self {
        Self { cap, sums: FxHashMap::default() }
    }

    /// `a + b`, or the cap.
    pub fn sum(&mut self, circuit: &mut Circuit, a: &Natural, b: &Natural) -> Natural {
        if a.0.is_empty() || b.0.is_empty() {
            return a.max(b).clone();
        }
        let key = [a.min(b).clone(), a.max(b).clone()];
        let sum = || operation(circuit, self.cap, a, b, |i, j| i + j);
        self.sums.entry(key).or_insert_with(sum).clone()
    }

    /// `a · b`, or the cap.
    pub fn product(&self, circuit: &mut Circuit, a: &Natural, b: &Natural) -> Natural {
        match (&a.0[..], &b.0[..]) {
            ([], _) | (_, []) => Natural::default(),
            (&[bit], digits) | (digits, &[bit]) => {
                Natural(digits.iter().map(|&digit| circuit.all([bit, digit])).collect())
            }
            _ => operation(circuit, self.cap, a, b, |i, j| i * j),
        }
    }

    /// That `a` is at least `b + margin`, and `b` is below the cap.
    pub fn exceeds(&self, circuit: &mut Circuit, a: &Natural, b: &Natural, margin: usize) -> Lit {
        let mut needed = vec![!b.at_least(circuit, self.cap)];
        for k in 0..=b.0.len() {
            needed.push(circuit.any([!b.at_least(circuit, k), a.at_least(circuit, k + margin)]));
        }
        circuit.all(needed)
    }
}

/// The result of a monotone operation: bounds on both operands give a bound on it.
fn operation(
    circuit: &mut Circuit,
    cap: usize,
    a: &Natural,
    b: &Natural,
    apply: fn(usize, usize) -> usize,
) -> Natural {
    let [is, js] =
        [a, b].map(|n| n.0.iter().take_while(|&&digit| digit == circuit.yes).count()..=n.0.len());
    let (least, most) = (apply(*is.start(), *js.start()), apply(*is.end(), *js.end()));
    let result = Natural::unknown(circuit, least, most.min(cap));
    for (i, j) in iproduct!(is, js) {
        let value = apply(i, j);
        let lower = [(a, i), (b, j), (&result, value.min(cap))];
        let [x, y, z] = lower.map(|(n, bound)| n.at_least(circuit, bound));
        circuit.require([!x, !y, z]);
        let upper = [(a, i), (b, j), (&result, value)];
        let [x, y, z] = upper.map(|(n, bound)| n.at_least(circuit, bound + 1));
        circuit.require([x, y, !z]);
    }
    result
}
