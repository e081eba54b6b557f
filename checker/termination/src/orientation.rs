//! One question to the solver: an order in which nothing increases and something decreases.

use critpair_certs::Order;
use critpair_engine::{Bank, Head, Term};
use critpair_sat::{Circuit, Lit};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::definitions::Definitions;
use crate::matrices::{Matrices, Shape, magnitude};
use crate::path_order::{PathOrder, Weights};
use crate::template::{Monotone, Template};

/// The orders among which one is sought.
#[derive(Clone, Copy, Debug)]
pub enum Family {
    Lexicographic,
    KnuthBendix(Weights),
    Matrices(Shape),
}

pub struct Demand<'a> {
    /// Rules or dependency pairs. None may increase, and one has to decrease.
    pub sides: &'a [[Term; 2]],
    pub monotone: Monotone<'a>,
    /// Those of these rules that the right sides can use must not increase either.
    pub usable: Option<&'a Definitions>,
}

/// An order, and for each of the demand's sides whether it decreases.
pub struct Orientation {
    pub order: Order,
    pub decreasing: Vec<bool>,
}

impl Demand<'_> {
    #[tracing::instrument(level = "debug", skip(self, bank), fields(sides = self.sides.len()))]
    pub fn orient(&self, bank: &Bank, family: Family, work: u64) -> Option<Orientation> {
        let start = bank.budget.work();
        let (circuit, mut template) =
            (&mut Circuit::new(bank, start + work), self.template(bank, family));
        let mut strict = Vec::new();
        for &sides in self.sides {
            let comparison = template.compare(circuit, bank, sides)?;
            if comparison.weak == !circuit.yes {
                return None;
            }
            circuit.require([comparison.weak]);
            strict.push(comparison.strict);
        }
        circuit.require(strict.iter().copied());
        let mut compared = self.sides.to_vec();
        if let Some(definitions) = self.usable {
            let (symbols, covered, pending) = Default::default();
            let template = &mut *template;
            let usable = Usable { bank, definitions, template, symbols, covered, pending };
            usable.require(circuit, &mut compared)?;
        }
        circuit.proceed(bank)?;
        if !circuit.solve(bank, &[], circuit.end.saturating_sub(bank.budget.work())) {
            return None;
        }
        let read = |circuit: &Circuit| Orientation {
            order: template.order(circuit),
            decreasing: strict.iter().map(|&literal| circuit.holds(literal)).collect(),
        };
        // To ask for more is cheaper than to encode what is left again, and shortens the proof.
        let (mut best, spent) = (read(circuit), bank.budget.work() - start);
        let end = bank.budget.work() + 2 * spent.min(work / 8);
        while best.decreasing.contains(&false) && !bank.past(end) {
            let (mut assumed, mut open) = (Vec::new(), Vec::new());
            for (&literal, &holds) in strict.iter().zip(&best.decreasing) {
                if holds { &mut assumed } else { &mut open }.push(literal);
            }
            assumed.push(circuit.any(open));
            if !circuit.solve(bank, &assumed, end.saturating_sub(bank.budget.work())) {
                break;
            }
            best = read(circuit);
        }
        let fits = |&side: &Term| match &best.order {
            Order::Matrices { symbols, .. } => magnitude(bank, symbols, side).is_some(),
            _ => true,
        };
        compared.iter().flatten().all(fits).then_some(best)
    }

    fn template(&self, bank: &Bank, family: Family) -> Box<dyn Template + '_> {
        let weights = match family {
            Family::Matrices(shape) => return Box::new(Matrices::new(shape, self.monotone)),
            Family::KnuthBendix(weights) => Some(weights),
            Family::Lexicographic => None,
        };
        let parts = self.sides.iter().flatten().flat_map(|&side| bank.subterms(side));
        let heads = parts.filter(|&part| bank.as_meta(part).is_none()).map(|part| bank.head(part));
        let symbols = heads.unique().count() + self.usable.map_or(0, Definitions::len);
        Box::new(PathOrder::new(symbols, weights, Some(self.monotone)))
    }
}

/// The rules of each symbol that the order sees in a call, or in the right side of such a rule.
struct Usable<'a> {
    bank: &'a Bank,
    definitions: &'a Definitions,
    template: &'a mut dyn Template,
    /// That no rule of the symbol increases.
    symbols: FxHashMap<Head, Lit>,
    /// That this holds of each symbol that the order sees in the term.
    covered: FxHashMap<Term, Lit>,
    pending: Vec<(Lit, [Term; 2])>,
}

impl Usable<'_> {
    /// `compared` has the dependency pairs, and gets the rules that they may use.
    fn require(mut self, circuit: &mut Circuit, compared: &mut Vec<[Term; 2]>) -> Option<()> {
        for &[_, call] in compared.iter() {
            let covered = self.covers(circuit, call)?;
            circuit.require([covered]);
        }
        while let Some((is_usable, sides)) = self.pending.pop() {
            let weak = self.template.compare(circuit, self.bank, sides)?.weak;
            for needed in [weak, self.covers(circuit, sides[1])?] {
                circuit.require([!is_usable, needed]);
            }
            compared.push(sides);
        }
        Some(())
    }

    fn covers(&mut self, circuit: &mut Circuit, term: Term) -> Option<Lit> {
        let head @ Head::Symbol(f) = self.bank.head(term) else { return Some(circuit.yes) };
        if let Some(&known) = self.covered.get(&term) {
            return Some(known);
        }
        circuit.proceed(self.bank)?;
        let mut needed = vec![*self.symbols.entry(head).or_insert_with(|| {
            let rules = self.definitions.of(head);
            let is_usable = if rules.is_empty() { circuit.yes } else { circuit.fresh() };
            self.pending.extend(rules.iter().map(|&sides| (is_usable, sides)));
            is_usable
        })];
        for (index, &argument) in self.bank.arguments(term).iter().enumerate() {
            let covered = self.covers(circuit, argument)?;
            if covered != circuit.yes {
                let sees = self.template.sees(circuit, f, index);
                needed.push(circuit.any([!sees, covered]));
            }
        }
        let covered = circuit.all(needed);
        self.covered.insert(term, covered);
        Some(covered)
    }
}
