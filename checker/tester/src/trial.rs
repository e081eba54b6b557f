//! The test of one closed term, straight from the definition of improvement.

use critpair_certs::{Counterexample, Ending};
use critpair_engine::{Bank, Reach, Rewriter, Step, Term};

/// Beyond this many reducts for each step, a nondeterministic term is given up.
const WIDTH: usize = 8;
/// The refined term's run is shown for this many steps more than the original took.
const SHOWN_BEYOND: usize = 12;

pub struct Trial<'a, 'b, 'c> {
    pub evaluator: &'a mut Rewriter<'b>,
    pub refiner: Rewriter<'c>,
    pub steps: usize,
}

/// A value that a term reaches and one of its refinements does not, in time.
pub struct Failure {
    before: Reach,
    value: Term,
    shape: Term,
    refined: Term,
}

/// The steps to a term's first value, the most that one of its refinements takes to a value, and
/// whether that is another one.
pub type Costs = (usize, (usize, bool));

impl Trial<'_, '_, '_> {
    pub fn failure(&mut self, bank: &mut Bank, term: Term) -> Option<Failure> {
        self.run(bank, term)?.err()
    }

    /// `None` if the term reaches no value, or has no redex.
    pub fn run(&mut self, bank: &mut Bank, term: Term) -> Option<Result<Costs, Failure>> {
        if bank.is_oversized(term) {
            return None;
        }
        let before = self.explore(bank, term, self.steps);
        let results = self.results(bank, &before);
        let (longest, mut slowest) = (results.last()?.2, None);
        for &refined in self.refiner.reducts(bank, term).iter() {
            if bank.is_oversized(refined) {
                continue;
            }
            let after = self.explore(bank, refined, longest);
            let matches = self.results(bank, &after);
            let lost = results.iter().find(|&&(_, shape, steps)| {
                bank.budget.spend(matches.len());
                after.is_complete_within(steps)
                    && !matches.iter().any(|&(_, other, taken)| other == shape && taken <= steps)
            });
            if let Some(&(value, shape, _)) = lost {
                return Some(Err(Failure { before, value, shape, refined }));
            }
            slowest =
                slowest.max(matches.first().map(|result| (result.2, result.0 != results[0].0)));
        }
        Some(Ok((results[0].2, slowest?)))
    }

    fn explore(&mut self, bank: &mut Bank, term: Term, steps: usize) -> Reach {
        Reach::explore(bank, self.evaluator, term, steps, WIDTH * self.steps)
    }

    /// Each value that was reached, with its shape and distance, nearest first.
    fn results(&mut self, bank: &mut Bank, reach: &Reach) -> Vec<(Term, Term, usize)> {
        let classifier = &mut self.evaluator.classifier;
        let result =
            |&term: &Term| Some((term, classifier.observe(bank, term)?, reach.distance(term)?));
        reach.terms().iter().filter_map(result).collect()
    }

    /// The evidence against `source`, if it fails.
    pub fn counterexample(&mut self, bank: &mut Bank, source: Term) -> Option<Counterexample> {
        let Failure { before, value, shape, refined } = self.failure(bank, source)?;
        let run = before.path(bank, self.evaluator, value)?;
        let refined_run = self.telling_run(bank, refined, shape, 2 * run.len() + SHOWN_BEYOND)?;
        let last = refined_run.last().map_or(refined, |step| step.result);
        let ending = if self.evaluator.classifier.is_value(bank, last) {
            Ending::Value
        } else if self.evaluator.reducts(bank, last).is_empty() {
            Ending::Stuck
        } else {
            Ending::Running
        };
        Some(Counterexample {
            source: bank.export(source),
            run: Step::export_all(&run, bank),
            shape: bank.export(shape),
            refinement: self.refiner.step(bank, source, refined)?.export(bank),
            refined_run: Step::export_all(&refined_run, bank),
            ending,
        })
    }

    /// The run that best shows what went wrong: to the right shape but late, or to another value,
    /// or to nowhere.
    fn telling_run(
        &mut self,
        bank: &mut Bank,
        start: Term,
        shape: Term,
        steps: usize,
    ) -> Option<Vec<Step>> {
        let reach = self.explore(bank, start, steps);
        let results = self.results(bank, &reach);
        if let Some(result) = results.iter().find(|result| result.1 == shape).or(results.first()) {
            return reach.path(bank, self.evaluator, result.0);
        }
        let mut run = self.evaluator.first_run(bank, start, steps / 2);
        let next = self.evaluator.reducts(bank, *run.last()?).first().copied();
        // One more step closes a loop.
        run.extend(next.filter(|next| run.contains(next)));
        self.evaluator.steps(bank, &run)
    }
}
