//! Lexicographic path orders and Knuth-Bendix orders after an argument filter. Both compare terms
//! as the filter leaves them, without building those terms.

use std::rc::Rc;

use critpair_certs::Order;
use critpair_engine::{Bank, Head, Term};
use critpair_sat::{Circuit, Lit, Natural};
use rustc_hash::FxHashMap;

use crate::linear::{Algebra, Comparison, Linear};
use crate::precedence::{PERMUTED_ARITY, Precedence};
use crate::template::{Monotone, Template};

/// The bounds on the weights of a Knuth-Bendix order.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// The greatest weight of a symbol.
    pub symbol: usize,
    /// The weight of a right side stays below this.
    pub cap: usize,
}

pub struct PathOrder<'a> {
    precedence: Precedence<'a>,
    has_filters: bool,
    weights: Option<(Weights, Algebra)>,
    equal: FxHashMap<[Term; 2], Lit>,
    greater: FxHashMap<[Term; 2], Lit>,
}

impl<'a> PathOrder<'a> {
    /// `filters` says what a filter has to keep, if there may be one.
    pub fn new(symbols: usize, weights: Option<Weights>, filters: Option<Monotone<'a>>) -> Self {
        Self {
            precedence: Precedence::new(symbols, filters),
            has_filters: filters.is_some(),
            weights: weights.map(|weights| (weights, Algebra::new(1, weights.cap))),
            equal: FxHashMap::default(),
            greater: FxHashMap::default(),
        }
    }

    /// Whether the root of `term` collapses, and each argument with whether it is kept.
    fn open(&self, circuit: &Circuit, bank: &Bank, term: Term) -> (Lit, Vec<(Lit, Term)>) {
        let Head::Symbol(f) = bank.head(term) else { return (!circuit.yes, Vec::new()) };
        let (status, arguments) = (&self.precedence.statuses[&f], bank.arguments(term));
        bank.budget.spend(4 * arguments.len());
        (status.collapses, status.keeps.iter().copied().zip(arguments.iter().copied()).collect())
    }

    fn equal(&mut self, circuit: &mut Circuit, bank: &Bank, s: Term, t: Term) -> Option<Lit> {
        if s == t || !self.has_filters {
            return Some(if s == t { circuit.yes } else { !circuit.yes });
        }
        let key = [s.min(t), s.max(t)];
        if let Some(&known) = self.equal.get(&key) {
            return Some(known);
        }
        circuit.proceed(bank)?;
        let mut reasons = Vec::new();
        for (one, other) in [(s, t), (t, s)] {
            let (collapses, parts) = self.open(circuit, bank, one);
            for (kept, part) in if collapses == !circuit.yes { Vec::new() } else { parts } {
                let equal = self.equal(circuit, bank, part, other)?;
                reasons.push(circuit.all([collapses, kept, equal]));
            }
        }
        if bank.head(s) == bank.head(t) {
            let agreements = self.agreements(circuit, bank, s, t)?;
            reasons.push(circuit.all(agreements));
        }
        let equal = circuit.any(reasons);
        self.equal.insert(key, equal);
        Some(equal)
    }

    /// For each argument of two terms with one root, that it does not tell them apart.
    fn agreements(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        s: Term,
        t: Term,
    ) -> Option<Vec<Lit>> {
        let pairs = self.open(circuit, bank, s).1.into_iter().zip(bank.arguments(t));
        let agree = |((kept, s), &t): ((Lit, Term), &Term)| {
            let equal = self.equal(circuit, bank, s, t)?;
            Some(circuit.any([!kept, equal]))
        };
        pairs.map(agree).collect()
    }

    fn greater(&mut self, circuit: &mut Circuit, bank: &Bank, s: Term, t: Term) -> Option<Lit> {
        let (Head::Symbol(f), false) = (bank.head(s), s == t) else { return Some(!circuit.yes) };
        if let Some(&known) = self.greater.get(&[s, t]) {
            return Some(known);
        }
        circuit.proceed(bank)?;
        let weight = match &mut self.weights {
            Some((_, algebra)) => algebra.compare(circuit, bank, [s, t])?,
            None => Comparison { weak: circuit.yes, strict: !circuit.yes },
        };
        let (mut reasons, (collapses, parts)) = (vec![weight.strict], self.open(circuit, bank, s));
        for (kept, part) in parts {
            let equal = self.equal(circuit, bank, part, t)?;
            reasons.push(circuit.all([kept, equal, !collapses]));
            let greater = self.greater(circuit, bank, part, t)?;
            reasons.push(circuit.all([kept, greater]));
        }
        if let (Head::Symbol(g), false) = (bank.head(t), reasons.contains(&circuit.yes)) {
            let (mut needed, (vanishes, parts)) = (Vec::new(), self.open(circuit, bank, t));
            for (kept, part) in parts {
                let greater = self.greater(circuit, bank, s, part)?;
                needed.push(circuit.any([!kept, greater]));
            }
            if !needed.contains(&!circuit.yes) {
                let leads = match f == g {
                    true => self.decreases(circuit, bank, f, s, t)?,
                    false => self.precedence.precedes(circuit, f, g),
                };
                let leads = circuit.all([leads, weight.weak, !collapses]);
                needed.push(circuit.any([leads, vanishes]));
                reasons.push(circuit.all(needed));
            }
        }
        let greater = circuit.any(reasons);
        self.greater.insert([s, t], greater);
        Some(greater)
    }

    /// Of the arguments in which `s` and `t` differ, the one that is compared first decreases.
    fn decreases(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        symbol: u32,
        s: Term,
        t: Term,
    ) -> Option<Lit> {
        let (agreements, parts) =
            (self.agreements(circuit, bank, s, t)?, self.open(circuit, bank, s).1);
        let (mut choices, mut prefix) = (Vec::new(), circuit.yes);
        for (i, (&(kept, s), &t)) in parts.iter().zip(bank.arguments(t)).enumerate() {
            let mut needed = vec![kept, self.greater(circuit, bank, s, t)?];
            if parts.len() > PERMUTED_ARITY {
                needed.push(prefix);
                prefix = circuit.all([prefix, agreements[i]]);
            } else {
                for j in (0..parts.len()).filter(|&j| j != i) {
                    let later = self.precedence.statuses[&symbol].before(circuit, i, j);
                    needed.push(circuit.any([later, agreements[j]]));
                }
            }
            choices.push(circuit.all(needed));
        }
        Some(circuit.any(choices))
    }
}

impl Template for PathOrder<'_> {
    fn declare(&mut self, circuit: &mut Circuit, symbol: u32, arity: usize) {
        if self.precedence.statuses.contains_key(&symbol) {
            return;
        }
        self.precedence.declare(circuit, symbol, arity);
        if let Some((bounds, algebra)) = &mut self.weights {
            let status = &self.precedence.statuses[&symbol];
            let weight = Natural::unknown(circuit, 0, bounds.symbol);
            circuit.require([!status.collapses, !weight.at_least(circuit, 1)]);
            let factors = status.keeps.iter().map(|&kept| vec![Natural::bit(circuit, kept)]);
            let function =
                Linear { matrices: (0..).zip(factors).collect(), constant: vec![weight] };
            algebra.functions.insert(symbol, Rc::new(function));
        }
    }

    fn relate(
        &mut self,
        circuit: &mut Circuit,
        bank: &Bank,
        [s, t]: [Term; 2],
    ) -> Option<Comparison> {
        let (strict, equal) =
            (self.greater(circuit, bank, s, t)?, self.equal(circuit, bank, s, t)?);
        Some(Comparison { weak: circuit.any([strict, equal]), strict })
    }

    fn sees(&self, _: &mut Circuit, symbol: u32, argument: usize) -> Lit {
        self.precedence.statuses[&symbol].keeps[argument]
    }

    fn order(&self, circuit: &Circuit) -> Order {
        match &self.weights {
            None => Order::Lexicographic(self.precedence.read(circuit, |_| 0)),
            Some((_, algebra)) => {
                let weight = |symbol| algebra.functions[&symbol].constant[0].value(circuit);
                Order::KnuthBendix(self.precedence.read(circuit, weight))
            }
        }
    }
}
