//! Normal forms of rules that loop: terminal components, by Tarjan's algorithm run lazily.
//!
//! A depth-first search finishes a component only after all that it reaches, so the first one that
//! it finishes is terminal. Without loops that is plain normalisation, by the first step each time.

use std::collections::hash_map::Entry;
use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::{Random, Reducts, Step, System, Tally};

/// The component of a term whose component is not finished.
const OPEN: usize = usize::MAX;
/// The clock is read once in this many steps.
const CLOCK_INTERVAL: u64 = 64;
/// Clearing a table takes time in its capacity, so one that has grown past this is dropped.
const KEPT_CAPACITY: usize = 256;

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The fuel is used up, or the system gave up.
    Fuel,
    Time,
}

/// Counts steps, and watches the clock.
pub struct Meter {
    pub tally: Tally,
    pub deadline: Option<Instant>,
    pub ticks: u64,
}

impl Meter {
    pub fn until(deadline: Option<Instant>) -> Self {
        Self { tally: Tally::default(), deadline, ticks: 0 }
    }

    pub fn tick(&mut self) -> Result<(), Stop> {
        self.ticks += 1;
        let looks = self.ticks.is_multiple_of(CLOCK_INTERVAL);
        if looks && self.is_late() { Err(Stop::Time) } else { Ok(()) }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// A term on the search's current path.
struct Visit<S: System> {
    arrival: Step<S::Term>,
    reducts: S::Reducts,
    /// How many of its steps have been tried.
    tried: usize,
    /// Where the order of its steps starts, in a random search.
    shuffled: usize,
    number: usize,
    /// The least number of an open term that it is known to reach.
    low: usize,
    /// Whether it is known to reach something outside its component.
    leaks: bool,
}

/// Where a search pauses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    /// A terminal component that is not the known one.
    Component,
    /// A term of the known component.
    Known,
    /// There are no more.
    Nothing,
}

/// A depth-first search from one term. Its tables are kept for the next.
pub struct Walk<S: System> {
    numbers: FxHashMap<S::Term, usize>,
    /// For each number, that of the first term of its component.
    components: Vec<usize>,
    open: Vec<usize>,
    path: Vec<Visit<S>>,
    orders: Vec<usize>,
    fuel: u64,
}

impl<S: System> Walk<S> {
    pub fn new() -> Self {
        let (numbers, components, open, path, orders) = Default::default();
        Self { numbers, components, open, path, orders, fuel: 0 }
    }

    pub fn start(
        &mut self,
        system: &mut S,
        meter: &mut Meter,
        term: &S::Term,
        fuel: u64,
    ) -> Result<(), Stop> {
        if self.numbers.capacity() > KEPT_CAPACITY {
            self.numbers = FxHashMap::default();
        }
        self.numbers.clear();
        self.components.clear();
        self.open.clear();
        self.path.clear();
        self.orders.clear();
        self.fuel = fuel;
        self.numbers.insert(term.clone(), 0);
        self.enter(system, meter, Step { rule: 0, result: term.clone() })
    }

    /// Searches on to the next terminal component, in a `random` order or else leftmost first. A
    /// search that enters the one at which `known` has paused could only end there, so it stops.
    pub fn advance(
        &mut self,
        system: &mut S,
        meter: &mut Meter,
        mut random: Option<&mut Random>,
        known: Option<&Self>,
    ) -> Result<Found, Stop> {
        while let Some(visit) = self.path.last_mut() {
            let (count, number) = (visit.reducts.count(), visit.number);
            if visit.tried == 0 && known.is_some_and(|known| known.ends_in(&visit.arrival.result)) {
                return Ok(Found::Known);
            } else if visit.tried == count {
                if visit.low == number && self.components[number] == OPEN {
                    while let Some(member) = self.open.pop_if(|member| *member >= number) {
                        self.components[member] = number;
                    }
                    if !visit.leaks {
                        return Ok(Found::Component);
                    }
                }
                self.leave();
                continue;
            }
            let mut index = visit.tried;
            if let Some(random) = random.as_deref_mut().filter(|_| count > 1) {
                if index == 0 {
                    self.orders.extend(0..count);
                }
                let order = &mut self.orders[visit.shuffled..];
                order.swap(index, index + random.below(count - index));
                index = order[index];
            }
            visit.tried += 1;
            self.fuel = self.fuel.checked_sub(1).ok_or(Stop::Fuel)?;
            meter.tick()?;
            let step = system.step(&visit.arrival.result, &visit.reducts, index);
            meter.tally.fire(step.rule, 1);
            match self.numbers.entry(step.result.clone()) {
                Entry::Occupied(seen) if self.components[*seen.get()] == OPEN => {
                    visit.low = visit.low.min(*seen.get());
                }
                Entry::Occupied(_) => visit.leaks = true,
                Entry::Vacant(entry) => {
                    entry.insert(self.components.len());
                    self.enter(system, meter, step)?;
                }
            }
        }
        Ok(Found::Nothing)
    }

    fn enter(
        &mut self,
        system: &mut S,
        meter: &mut Meter,
        arrival: Step<S::Term>,
    ) -> Result<(), Stop> {
        let reducts = system.reducts(&arrival.result).ok_or(Stop::Fuel)?;
        let (number, shuffled) = (self.components.len(), self.orders.len());
        meter.tally.states += 1;
        self.components.push(OPEN);
        self.open.push(number);
        let leaks = reducts.is_sample();
        self.path.push(Visit { arrival, reducts, tried: 0, shuffled, number, low: number, leaks });
        Ok(())
    }

    fn leave(&mut self) {
        let Some(left) = self.path.pop() else { return };
        self.orders.truncate(left.shuffled);
        if let Some(parent) = self.path.last_mut() {
            parent.leaks |= left.leaks || self.components[left.number] != OPEN;
            parent.low = parent.low.min(left.low);
        }
    }

    /// Whether `term` is in the component at which the search has paused.
    pub fn ends_in(&self, term: &S::Term) -> bool {
        let component = self.numbers.get(term).map(|&number| self.components[number]);
        component.is_some() && component == self.path.last().map(|visit| visit.number)
    }

    /// The steps from the start to where the search has paused.
    pub fn trace(&self) -> Vec<Step<S::Term>> {
        self.path.iter().skip(1).map(|visit| visit.arrival.clone()).collect()
    }
}
