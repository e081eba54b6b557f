//! One test of one term, by each of the five properties.

use crate::fork::Traces;
use crate::walk::{Found, Meter, Stop, Walk};
use crate::{Options, Property, Random, Reducts, System};

/// The search for all normal forms gets this many times the fuel of the search for one.
pub const WHOLE_GRAPH: u64 = 100;

/// A fork, or `None` if the property holds.
pub type Outcome<T> = Result<Option<Traces<T>>, Stop>;

pub struct Examiner<'a, S: System> {
    pub system: &'a mut S,
    pub meter: Meter,
    pub fuel: u64,
    first: Walk<S>,
    second: Walk<S>,
}

impl<'a, S: System> Examiner<'a, S> {
    pub fn new(system: &'a mut S, meter: Meter, fuel: u64) -> Self {
        Self { system, meter, fuel, first: Walk::new(), second: Walk::new() }
    }

    /// Runs test `number`. It is discarded unless its term is smaller than `size`.
    pub fn run(&mut self, options: &Options, number: u64, size: usize) -> Outcome<S::Term> {
        self.meter.tick()?;
        let number = number.wrapping_mul(options.stride.1).wrapping_add(options.stride.0);
        let random = &mut Random::new(options.seed, number);
        let term = self.system.generate(number, random);
        let term = term.filter(|term| self.system.admits(term) && self.system.size(term) < size);
        self.examine(options.property, &term.ok_or(Stop::Fuel)?, random)
    }

    pub fn examine(
        &mut self,
        property: Property,
        term: &S::Term,
        random: &mut Random,
    ) -> Outcome<S::Term> {
        self.meter.tick()?;
        match property {
            Property::AllNormalForms => return self.all_normal_forms(term),
            Property::OneStep => return self.one_step(term),
            Property::TwoRandom | Property::RandomFork => self.normalise(term, Some(random))?,
            Property::Trace => self.normalise(term, None)?,
        }
        let differs = self.differs(term, Some(random))?;
        Ok(differs.then(|| self.traces(term)))
    }

    /// Finds the normal form with which [`differs`](Self::differs) compares.
    pub fn normalise(&mut self, term: &S::Term, random: Option<&mut Random>) -> Result<(), Stop> {
        self.first.start(self.system, &mut self.meter, term, self.fuel)?;
        let found = self.first.advance(self.system, &mut self.meter, random, None)?;
        if found == Found::Nothing { Err(Stop::Fuel) } else { Ok(()) }
    }

    /// Whether a trace from `term` ends in another normal form than the one found last.
    pub fn differs(&mut self, term: &S::Term, random: Option<&mut Random>) -> Result<bool, Stop> {
        self.second.start(self.system, &mut self.meter, term, self.fuel)?;
        match self.second.advance(self.system, &mut self.meter, random, Some(&self.first))? {
            Found::Nothing => Err(Stop::Fuel),
            found => Ok(found == Found::Component),
        }
    }

    /// The traces to the two normal forms that were found last. The second may start elsewhere.
    pub fn traces(&self, term: &S::Term) -> Traces<S::Term> {
        Traces { term: term.clone(), traces: [self.first.trace(), self.second.trace()] }
    }

    fn all_normal_forms(&mut self, term: &S::Term) -> Outcome<S::Term> {
        let Self { system, meter, first: walk, .. } = self;
        walk.start(system, meter, term, self.fuel.saturating_mul(WHOLE_GRAPH))?;
        if walk.advance(system, meter, None, None)? == Found::Nothing {
            return Err(Stop::Fuel);
        }
        let first = walk.trace();
        let another = walk.advance(system, meter, None, None)? == Found::Component;
        Ok(another.then(|| Traces { term: term.clone(), traces: [first, walk.trace()] }))
    }

    /// A reduct without a normal form discards the test, unless another one fails it.
    fn one_step(&mut self, term: &S::Term) -> Outcome<S::Term> {
        self.normalise(term, None)?;
        let reducts = self.system.reducts(term).ok_or(Stop::Fuel)?;
        let mut outcome = Ok(None);
        for index in 0..reducts.count() {
            self.meter.tick()?;
            let step = self.system.step(term, &reducts, index);
            self.meter.tally.fire(step.rule, 1);
            match self.differs(&step.result, None) {
                Ok(false) => {}
                Ok(true) => {
                    let mut found = self.traces(term);
                    found.traces[1].insert(0, step);
                    return Ok(Some(found));
                }
                Err(Stop::Fuel) => outcome = Err(Stop::Fuel),
                Err(Stop::Time) => return Err(Stop::Time),
            }
        }
        outcome
    }
}
