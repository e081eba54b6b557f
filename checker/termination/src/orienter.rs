//! A reduction order that is settled one rule at a time, as completion needs it.

use critpair_certs::{Filter, Order, Precedence, Problem};
use critpair_engine::{Bank, Term};
use critpair_sat::{Circuit, Lit};

use crate::path_order::{PathOrder, Weights};
use crate::template::Template;

/// The work for encoding one rule, and again for solving.
const WORK: u64 = 4_000_000;

/// A family of path orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Lexicographic path orders.
    Lexicographic,
    /// Knuth-Bendix orders.
    KnuthBendix,
}

/// Looks for one order in which more and more rules decrease.
pub struct Orienter {
    circuit: Circuit,
    template: PathOrder<'static>,
    kind: Kind,
    /// An entry for each symbol, by which all rules so far decrease.
    entries: Vec<Precedence>,
}

impl Orienter {
    /// One that has no rule yet.
    pub fn new(bank: &Bank, problem: &Problem, kind: Kind) -> Self {
        let weights = (kind == Kind::KnuthBendix).then_some(Weights { symbol: 3, cap: 32 });
        let entries = (0..).zip(&problem.signature).map(|(symbol, declared)| {
            let filter = Filter::Keep((0..declared.binders.len() as u32).collect());
            Precedence { symbol, rank: 0, weight: 0, filter }
        });
        let template = PathOrder::new(problem.signature.len(), weights, None);
        Self { circuit: Circuit::new(bank, 0), template, kind, entries: entries.collect() }
    }

    /// Whether an order is found in which this rule decreases, and all those for which the answer
    /// was yes. A no leaves the order as it is.
    pub fn orient(&mut self, bank: &Bank, sides: [Term; 2]) -> bool {
        self.orient_together(bank, &[sides])
    }

    /// Whether that holds of each of the `rules`. The solver goes through all rules so far whenever
    /// it is asked, so they are given to it in growing batches.
    pub fn orient_all(&mut self, bank: &Bank, rules: &[[Term; 2]]) -> bool {
        let mut done = 0;
        while done < rules.len() {
            let batch = &rules[done..rules.len().min(done + 1 + done / 8)];
            if !self.orient_together(bank, batch) {
                return false;
            }
            done += batch.len();
        }
        true
    }

    fn orient_together(&mut self, bank: &Bank, rules: &[[Term; 2]]) -> bool {
        let circuit = &mut self.circuit;
        let decreases = |&sides: &[Term; 2]| {
            circuit.end = bank.budget.work() + WORK;
            let strict = self.template.compare(circuit, bank, sides)?.strict;
            (strict != !circuit.yes).then_some(strict)
        };
        let Some(wanted) = rules.iter().map(decreases).collect::<Option<Vec<Lit>>>() else {
            return false;
        };
        if !circuit.solve(bank, &wanted, WORK * rules.len() as u64) {
            return false;
        }
        if let Order::Lexicographic(all) | Order::KnuthBendix(all) = self.template.order(circuit) {
            for entry in all {
                let symbol = entry.symbol as usize;
                self.entries[symbol] = entry;
            }
        }
        wanted.into_iter().for_each(|strict| circuit.require([strict]));
        true
    }

    /// The order so far. It lists every symbol, and keeps every argument.
    pub fn order(&self) -> Order {
        match self.kind {
            Kind::Lexicographic => Order::Lexicographic(self.entries.clone()),
            Kind::KnuthBendix => Order::KnuthBendix(self.entries.clone()),
        }
    }
}
