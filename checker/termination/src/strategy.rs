//! Which orders are tried, in which sequence, and with how much work.

use critpair_certs::{Cut, Measure, Removal, Termination};
use critpair_engine::{Bank, Term};

use crate::graph::Graph;
use crate::matrices::Shape;
use crate::orientation::{Demand, Family, Orientation};
use crate::path_order::Weights;
use crate::template::Monotone;
use crate::{Impasse, Remainder, System, subterm};

/// For each unit of effort, the work for one order and for the whole search.
const ORDER_WORK: u64 = 300_000;
const TOTAL_WORK: u64 = 2_000_000;

const fn full(dimension: usize, coefficient: usize, constant: usize, cap: usize) -> Family {
    Family::Matrices(Shape { dimension, coefficient, constant, cap, is_triangular: false })
}

const fn triangular(dimension: usize, coefficient: usize, constant: usize, cap: usize) -> Family {
    Family::Matrices(Shape { dimension, coefficient, constant, cap, is_triangular: true })
}

/// Each family, with the least effort at which it is tried.
const FAMILIES: [(usize, Family); 12] = [
    (1, full(1, 1, 1, 4)),
    (1, Family::Lexicographic),
    (1, full(1, 2, 3, 10)),
    (1, Family::KnuthBendix(Weights { symbol: 2, cap: 10 })),
    (1, full(2, 1, 1, 4)),
    (4, triangular(3, 1, 1, 4)),
    (4, full(2, 2, 2, 8)),
    (4, full(3, 1, 1, 4)),
    (16, full(1, 4, 8, 40)),
    (16, full(4, 1, 1, 4)),
    (64, full(3, 2, 3, 8)),
    (64, full(5, 1, 1, 3)),
];
/// So many of the first families remove rules before dependency pairs are tried.
const QUICK: usize = 3;

struct Search<'a> {
    bank: &'a mut Bank,
    system: &'a System<'a>,
    effort: u64,
    end: u64,
    removals: Vec<Removal>,
    /// The rules that are not removed.
    rules: Vec<u32>,
}

#[tracing::instrument(level = "debug", name = "termination", skip(bank, system))]
pub fn run(bank: &mut Bank, system: &System, effort: usize) -> Result<Termination, Remainder> {
    let families = FAMILIES.iter().filter(|entry| entry.0 <= effort).map(|entry| entry.1);
    let (families, effort) = (Vec::from_iter(families), effort as u64);
    let (end, rules) = (bank.budget.work() + effort * TOTAL_WORK, 0..system.rules.len() as u32);
    let mut search =
        Search { bank, system, effort, end, removals: Vec::new(), rules: rules.collect() };
    let (quick, slow) = families.split_at(QUICK.min(families.len()));
    // Dependency pairs know nothing of weak rules and frozen arguments, so there they come last.
    let is_plain = system.strict >= system.rules.len() && system.active.is_none();
    while search.remove(if is_plain { quick } else { &families }) {}
    let mut cuts = search.cuts(&families);
    while cuts.is_err() && is_plain && search.remove(slow) {
        while search.remove(quick) {}
        cuts = search.cuts(&families);
    }
    match cuts {
        Ok(cuts) => Ok(Termination { removals: search.removals, cuts }),
        Err(impasse) => Err(Remainder { rules: search.rules, impasse }),
    }
}

impl Search<'_> {
    fn is_done(&self) -> bool {
        self.rules.first().is_none_or(|&rule| rule as usize >= self.system.strict)
    }

    fn allowance(&self) -> u64 {
        (self.effort * ORDER_WORK).min(self.end.saturating_sub(self.bank.budget.work()))
    }

    fn orient(&self, demand: &Demand, families: &[Family]) -> Option<Orientation> {
        let mut families = families.iter().take_while(|_| !self.bank.past(self.end));
        families.find_map(|&family| demand.orient(self.bank, family, self.allowance()))
    }

    /// Whether some rules had to be removed, and could be.
    fn remove(&mut self, families: &[Family]) -> bool {
        if self.is_done() {
            return false;
        }
        let (sides, monotone) = (&self.system.sides(&self.rules), self.system.monotone());
        let demand = Demand { sides, monotone, usable: None };
        let Some(found) = self.orient(&demand, families) else { return false };
        let rules = extract(&mut self.rules, &found.decreasing);
        self.removals.push(Removal { order: found.order, rules });
        true
    }

    /// The cuts that leave no cycle of dependency pairs.
    fn cuts(&mut self, families: &[Family]) -> Result<Vec<Cut>, Impasse> {
        let is_fresh =
            |&&rule: &&u32| has_fresh_variable(self.bank, self.system.rules[rule as usize]);
        if self.is_done() {
            return Ok(Vec::new());
        } else if let Some(&rule) = self.rules.iter().find(is_fresh) {
            return Err(Impasse::FreshVariable(rule));
        }
        let graph =
            Graph::new(self.bank, self.system, &self.rules, self.end).ok_or(Impasse::Size)?;
        let mut pending = graph.components(self.bank, &Vec::from_iter(0..graph.pairs.len() as u32));
        let names =
            |pairs: &[u32]| pairs.iter().map(|&n| graph.pairs[n as usize].name.clone()).collect();
        let mut cuts = Vec::new();
        while let Some(mut component) = pending.pop() {
            let sides = Vec::from_iter(component.iter().map(|&n| graph.pairs[n as usize].sides));
            let found = subterm::project(self.bank, &sides, self.allowance()).or_else(|| {
                let usable = Some(&graph.definitions);
                let demand = Demand { sides: &sides, monotone: Monotone::Nowhere, usable };
                let found = self.orient(&demand, families)?;
                Some((Measure::Order(found.order), found.decreasing))
            });
            let (measure, decreasing) = found.ok_or_else(|| Impasse::Cycle(names(&component)))?;
            cuts.push(Cut { measure, pairs: names(&extract(&mut component, &decreasing)) });
            pending.extend(graph.components(self.bank, &component));
        }
        Ok(cuts)
    }
}

fn has_fresh_variable(bank: &Bank, sides: [Term; 2]) -> bool {
    bank.metas(&sides).len() > bank.metas(&sides[..1]).len()
}

/// Takes the `chosen` ones out of `all`.
fn extract(all: &mut Vec<u32>, chosen: &[bool]) -> Vec<u32> {
    let mut chosen = chosen.iter();
    all.extract_if(.., |_| chosen.next() == Some(&true)).collect()
}
