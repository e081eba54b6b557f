//! Which shape a hole gets: in an enumeration by size, or at random.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use critpair_certs::haskell::{Number, Program, Type};
use fastrand::Rng;

use super::Shape;
use super::menu::Offer;
use super::sketch::Hole;

/// A test with more choices than these has no successors that differ in the later ones.
const MOST_SUCCESSORS: usize = 96;

pub enum Chooser {
    /// Takes the first offer.
    First,
    Script(Script),
    Random(Random),
}

/// A choice, counted from the start of a test, at which an offer other than the first is taken.
#[derive(Clone, Copy)]
struct Deviation {
    choice: u32,
    offer: usize,
}

#[derive(Default)]
pub struct Script {
    /// Those still to come, the last first.
    deviations: Vec<Deviation>,
    choices: u32,
    /// Deviations for later tests, with their sizes, and whether each replaces the last one here.
    successors: Vec<(Deviation, u32, bool)>,
}

pub struct Random {
    rng: Rng,
    /// Weights, against 8 for a constant.
    undefined: u32,
    growth: u32,
    deepest: u32,
    /// Literals above this size are rare.
    spread: u32,
    /// Whether half of the literals are drawn from a wide range, and not from those on offer.
    is_wide: bool,
    /// The choices left before all holes are closed.
    choices: u32,
}

impl Chooser {
    /// Each test has its own mix, so that some have long lists and some many equal elements.
    pub fn random(seed: u64, scale: u32) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self::Random(Random {
            undefined: [0, 1, 1, 4][rng.usize(..4)],
            growth: [12, 20, 32, 64][rng.usize(..4)],
            deepest: rng.u32(2..=scale),
            spread: rng.u32(1..=4),
            is_wide: rng.u8(..4) == 0,
            choices: 16 * scale,
            rng,
        })
    }

    pub fn choose(&mut self, program: &Program, hole: &Hole, offers: &[Offer]) -> Option<Shape> {
        if let (Self::Random(random), Type::Number(number)) =
            (&mut *self, &program.types[hole.of as usize])
            && random.is_wide
            && random.rng.bool()
        {
            let bound = 1 << random.rng.u8(3..12);
            let range = if *number == Number::Char { 0..128 } else { -bound / 4..bound };
            return Some(Shape::Literal(random.rng.i64(range)));
        }
        let index = match self {
            Self::Script(script) if offers.len() > 1 => script.choose(offers),
            Self::Random(random) if offers.len() > 1 => random.choose(program, hole, offers),
            _ => 0,
        };
        offers.get(index).map(|offer| offer.shape)
    }
}

impl Script {
    fn choose(&mut self, offers: &[Offer]) -> usize {
        let choice = self.choices;
        self.choices += 1;
        let taken = self.deviations.pop_if(|next| next.choice == choice);
        let offer = taken.map_or(0, |deviation| deviation.offer);
        if let Some(next) = offers.get(offer + 1)
            && self.deviations.is_empty()
            && self.successors.len() < MOST_SUCCESSORS
        {
            // A free successor would let the tests of one size go on for ever.
            let size = (next.size - offers[0].size).max(1);
            self.successors.push((Deviation { choice, offer: offer + 1 }, size, taken.is_some()));
        }
        offer
    }
}

impl Random {
    fn choose(&mut self, program: &Program, hole: &Hole, offers: &[Offer]) -> usize {
        let Some(left) = self.choices.checked_sub(1) else { return 0 };
        self.choices = left;
        let total: u32 = offers.iter().map(|offer| self.weight(program, hole, offer)).sum();
        let mut drawn = self.rng.u32(..total.max(1));
        let is_drawn = |offer| {
            let weight = self.weight(program, hole, offer);
            let is_drawn = drawn < weight;
            drawn = drawn.saturating_sub(weight);
            is_drawn
        };
        offers.iter().position(is_drawn).unwrap_or(0)
    }

    fn weight(&self, program: &Program, hole: &Hole, offer: &Offer) -> u32 {
        let growth = if hole.depth < self.deepest { self.growth } else { 0 };
        let is_early = matches!(program.types[hole.of as usize], Type::Function(..));
        match offer.shape {
            Shape::Undefined => self.undefined,
            Shape::Literal(_) if offer.size > self.spread + u32::from(!hole.is_total()) => 1,
            Shape::Literal(_) => 12,
            Shape::Construct(constructor) => {
                let fields = &program.symbols[constructor as usize].parameters;
                if fields.contains(&hole.of) { growth } else { 8 }
            }
            Shape::Lambda => 32,
            Shape::Use { arguments: 0, .. } => 8,
            Shape::Use { .. } => growth / 2,
            Shape::Bind { .. } | Shape::Examine { .. } if is_early => 1,
            Shape::Bind { .. } => growth / 8,
            Shape::Examine { .. } => 2 * self.growth,
        }
    }
}

/// A test, as the last of its deviations and the test that has the others.
struct Test {
    parent: usize,
    deviation: Deviation,
    size: u32,
}

/// The tests that have not run yet. Each runs once, and none before a smaller one.
pub struct Frontier {
    /// The first is the test without deviations.
    tests: Vec<Test>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    running: usize,
}

impl Frontier {
    pub fn new() -> Self {
        let first = Test { parent: 0, deviation: Deviation { choice: 0, offer: 0 }, size: 0 };
        Self { tests: vec![first], queue: [Reverse((0, 0))].into(), running: 0 }
    }

    /// Makes `chooser` follow the next test, and returns its size.
    pub fn start(&mut self, chooser: &mut Chooser) -> Option<u32> {
        let Reverse((size, mut test)) = self.queue.pop()?;
        self.running = test;
        let mut script = match std::mem::replace(chooser, Chooser::First) {
            Chooser::Script(script) => Script { choices: 0, ..script },
            _ => Script::default(),
        };
        script.deviations.clear();
        script.successors.clear();
        while test != 0 {
            script.deviations.push(self.tests[test].deviation);
            test = self.tests[test].parent;
        }
        *chooser = Chooser::Script(script);
        Some(size)
    }

    /// Queues the successors of the test that `chooser` has followed.
    pub fn finish(&mut self, chooser: &Chooser) {
        let Chooser::Script(script) = chooser else { return };
        for &(deviation, size, replaces) in &script.successors {
            let parent = if replaces { self.tests[self.running].parent } else { self.running };
            let size = self.tests[parent].size + size;
            self.queue.push(Reverse((size, self.tests.len())));
            self.tests.push(Test { parent, deviation, size });
        }
    }
}
