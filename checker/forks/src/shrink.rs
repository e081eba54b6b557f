//! From a failure to a smaller one: first the trace, then the term.

use rustc_hash::FxHashSet;

use crate::fork::Traces;
use crate::property::Examiner;
use crate::walk::Stop;
use crate::{Property, Random, System};

/// A user's shrink rules need not terminate, so no more shrinks than this are accepted.
const ROUNDS: usize = 1_000;
/// Shrinking takes at most this many times the fuel in steps.
const EFFORT: u64 = 3_000;
/// Where no smaller term fails in its first step, each gets this many random traces.
const RETRIES: usize = 4;

pub struct Shrinker<'a, 'b, S: System> {
    examiner: &'a mut Examiner<'b, S>,
    random: Random,
    visited: FxHashSet<S::Term>,
    /// The tick at which the effort is spent.
    end: u64,
}

impl<'a, 'b, S: System> Shrinker<'a, 'b, S> {
    pub fn new(examiner: &'a mut Examiner<'b, S>, random: Random) -> Self {
        let end = examiner.meter.ticks.saturating_add(examiner.fuel.saturating_mul(EFFORT));
        Self { examiner, random, visited: FxHashSet::default(), end }
    }

    /// The smallest failure on the way to a local minimum, and whether that was reached.
    pub fn shrink(
        &mut self,
        property: Property,
        found: Traces<S::Term>,
    ) -> (Traces<S::Term>, bool) {
        let mut best = found.clone();
        let halved = if property == Property::Trace { self.halve(&found) } else { None };
        let mut current = halved.unwrap_or(found);
        // A term that is only as small as the best, by way of larger ones, is no simpler.
        let mut is_descent = true;
        for _ in 0..ROUNDS {
            let size = |failure: &Traces<S::Term>| self.examiner.system.size(&failure.term);
            is_descent = size(&current) < size(&best) + usize::from(is_descent);
            if is_descent {
                best = current.clone();
            }
            self.visited.insert(current.term.clone());
            match self.smaller(property, &current.term) {
                Ok(Some(smaller)) => current = smaller,
                // The middle of the trace was larger than its start, and stayed so.
                Ok(None) if self.visited.insert(best.term.clone()) => {
                    (current, is_descent) = (best.clone(), true);
                }
                Ok(None) => return (best, true),
                Err(_) => break,
            }
        }
        (best, false)
    }

    /// The two ends of the random trace have different leftmost normal forms. So the middle differs
    /// from one of them, and that half is kept, until one step is left.
    fn halve(&mut self, found: &Traces<S::Term>) -> Option<Traces<S::Term>> {
        let trace = &found.traces[1];
        let at = |index: usize| index.checked_sub(1).map_or(&found.term, |i| &trace[i].result);
        let (mut from, mut to) = (0, trace.len());
        self.examiner.normalise(at(from), None).ok()?;
        while to - from > 1 {
            let middle = from.midpoint(to);
            match self.examiner.differs(at(middle), None) {
                Ok(true) => to = middle,
                Ok(false) if self.examiner.system.admits(at(middle)) => from = middle,
                _ => break,
            }
        }
        self.examiner.normalise(at(from), None).ok()?;
        self.examiner.differs(at(to), None).ok().filter(|&differs| differs)?;
        let mut halved = self.examiner.traces(at(from));
        halved.traces[1].splice(0..0, trace[from..to].iter().cloned());
        Some(halved)
    }

    /// The first of the term's shrinks that fails.
    fn smaller(
        &mut self,
        property: Property,
        term: &S::Term,
    ) -> Result<Option<Traces<S::Term>>, Stop> {
        let mut candidates = self.examiner.system.shrink(term);
        candidates.retain(|term| !self.visited.contains(term) && self.examiner.system.admits(term));
        let passes: &[(Property, usize)] = match property {
            Property::AllNormalForms | Property::RandomFork => &[(Property::AllNormalForms, 1)],
            Property::TwoRandom => &[(Property::TwoRandom, 1)],
            Property::OneStep => &[(Property::OneStep, 1)],
            Property::Trace => &[(Property::OneStep, 1), (Property::Trace, RETRIES)],
        };
        for &(property, times) in passes {
            for candidate in candidates.iter().flat_map(|term| std::iter::repeat_n(term, times)) {
                if self.examiner.meter.ticks > self.end {
                    return Err(Stop::Fuel);
                }
                match self.examiner.examine(property, candidate, &mut self.random) {
                    Ok(None) | Err(Stop::Fuel) => {}
                    outcome => return outcome,
                }
            }
        }
        Ok(None)
    }
}
