//! Labels for the rules under which each parallel critical pair has a decreasing diagram, found by
//! a SAT solver. The rules with the label 0 need a proof of their own.

use critpair_certs::Stage;
use critpair_engine::Bank;
use critpair_sat::{Arithmetic, Circuit, Lit, Natural};

use super::criteria::Criteria;
use super::diagrams::{Diagram, Drawer, Rules, members};
use super::{System, parallel_pairs::ParallelPair, system::index};

/// Larger labels are rarely needed.
const MOST: usize = 8;
/// The work for each unit of effort, for the diagrams and again for each call of the solver.
const WORK: u64 = 1_500_000;

struct Labels {
    circuit: Circuit,
    labels: Vec<Natural>,
}

#[tracing::instrument(name = "labelling", skip_all)]
pub fn prove(
    bank: &mut Bank,
    system: &System,
    pairs: &[ParallelPair],
    criteria: Criteria,
) -> Option<Vec<Stage>> {
    if system.len() > Rules::BITS as usize {
        return None;
    }
    let work = WORK * criteria.effort as u64;
    let mut circuit = Circuit::new(bank, bank.budget.work() + work);
    let labels =
        (0..system.len()).map(|_| Natural::unknown(&mut circuit, 0, MOST.min(system.len())));
    let mut labels = Labels { labels: labels.collect(), circuit };
    let (mut drawer, mut options) = (Drawer::new(bank, system, criteria.effort), Vec::new());
    for pair in pairs {
        let diagrams = drawer.diagrams(bank, pair).into_iter();
        let diagrams: Vec<(Lit, Diagram)> =
            diagrams.map(|d| (labels.decreasing(pair, &d), d)).collect();
        let lowest =
            pair.steps().map(|step| !labels.positive(index(step.label))).collect::<Vec<_>>();
        let exempt = labels.circuit.all(lowest);
        labels.circuit.require(diagrams.iter().map(|diagram| diagram.0).chain([exempt]));
        labels.circuit.proceed(bank)?;
        options.push((exempt, diagrams));
    }
    let mut lowest = vec![true; system.len()];
    for _ in 0..2 + criteria.effort.isqrt() {
        // What failed for some rules would fail for more, and one rule at least must go.
        let raised: Vec<Lit> =
            (0..system.len()).filter(|&n| lowest[n]).map(|n| labels.positive(n)).collect();
        labels.circuit.require(raised);
        labels.with_few_lowest(bank, work)?;
        let Labels { circuit, labels } = &labels;
        let labels: Vec<u32> = labels.iter().map(|label| label.value(circuit)).collect();
        lowest = labels.iter().map(|&label| label == 0).collect();
        let Some(rest) = criteria.of_part(bank, system, &lowest) else { continue };
        let needed = pairs.iter().zip(&options).filter(|(_, (exempt, _))| !circuit.holds(*exempt));
        let pairs = needed.map(|(pair, (_, diagrams))| {
            let (_, diagram) = diagrams.iter().find(|diagram| circuit.holds(diagram.0))?;
            Some(pair.export(bank, &diagram.valley))
        });
        let stage = Stage::Labelling { labels, pairs: pairs.collect::<Option<_>>()? };
        return Some([vec![stage], rest].concat());
    }
    None
}

impl Labels {
    fn positive(&self, rule: usize) -> Lit {
        self.labels[rule].at_least(&self.circuit, 1)
    }

    /// Leaves the solver with a model in which no further label can be made positive.
    fn with_few_lowest(&mut self, bank: &Bank, work: u64) -> Option<()> {
        let all: Vec<Lit> = (0..self.labels.len()).map(|rule| self.positive(rule)).collect();
        if self.circuit.solve(bank, &all, work) {
            return Some(());
        }
        self.circuit.solve(bank, &[], work).then_some(())?;
        let mut assumed: Vec<Lit> =
            all.iter().copied().filter(|&l| self.circuit.holds(l)).collect();
        for literal in all {
            if !assumed.contains(&literal) {
                assumed.push(literal);
                if !self.circuit.solve(bank, &assumed, work / 8) {
                    assumed.pop();
                }
            }
        }
        self.circuit.solve(bank, &assumed, work).then_some(())
    }

    fn decreasing(&mut self, pair: &ParallelPair, diagram: &Diagram) -> Lit {
        let inner = pair.inner.iter().fold(0, |rules: Rules, step| rules | 1 << index(step.label));
        let outer: Rules = 1 << index(pair.outer.label);
        let mut needed = Vec::new();
        for (parts, [own, other]) in diagram.parts.iter().zip([[inner, outer], [outer, inner]]) {
            for (&part, (bounds, margin)) in
                parts.iter().zip([(own, 1), (other, 0), (own | other, 1)])
            {
                for rule in members(part) {
                    let choices: Vec<Lit> =
                        members(bounds).map(|bound| self.exceeds(bound, rule, margin)).collect();
                    needed.push(self.circuit.any(choices));
                }
            }
        }
        self.circuit.all(needed)
    }

    /// That the label of `high` is at least that of `low`, plus `margin`.
    fn exceeds(&mut self, high: usize, low: usize, margin: usize) -> Lit {
        let Self { circuit, labels } = self;
        if high == low {
            return if margin == 0 { circuit.yes } else { !circuit.yes };
        }
        Arithmetic::new(MOST + 1).exceeds(circuit, &labels[high], &labels[low], margin)
    }
}
