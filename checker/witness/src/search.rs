//! Runs tests on a rule, and turns those that find something into witnesses.

use std::ops::ControlFlow;
use std::time::Instant;

use critpair_certs::haskell::{Head, Probe, Program, Property, Range, Term, Type, Witness};

use crate::arguments::{Chooser, Extraction, Frontier, Root, Shape, literals_met};
use crate::comparison::{Comparison, Expectation, Finding, Reach, Step};
use crate::machine::{Counting, Machine};

/// The work that one unit of effort buys, for the enumeration and for random tests.
const ENUMERATED: u64 = 150_000;
const RANDOM: u64 = 50_000;

/// What a test costs besides its evaluation.
const OVERHEAD: u64 = 20;

/// The least and the most fuel for one part of a result.
const FUEL: (u64, u64) = (1500, 200_000);

/// The enumeration keeps all the tests that it has queued in memory.
const MOST_ENUMERATED: u64 = 200_000;

/// Extreme literals make many functions run out of fuel, so they wait for this much effort.
const EXTREME_EFFORT: u32 = 2;

const MOST_SHRINKING_TESTS: u32 = 2000;

pub struct Search<'a> {
    machine: Machine<'a>,
    comparison: Comparison,
    /// The rule's variables, and after them the further arguments that `total` gives the sides.
    variables: Vec<(u32, Range)>,
    /// The side that is expected to lie below comes first.
    sides: [u32; 2],
    of: u32,
    effort: u32,
    reach: Reach,
    deadline: Option<Instant>,
}

impl<'a> Search<'a> {
    /// A search about the program's first equation, if it has one.
    pub fn new(
        program: &'a Program,
        property: Property,
        effort: u32,
        deadline: Option<Instant>,
    ) -> Option<Self> {
        let equation = program.equations.first()?;
        let (expectation, range, counting) = match property {
            Property::Total => (Expectation::Equal, Range::Total, Counting::Shared),
            Property::Improvement => (Expectation::NoSlower, Range::Any, Counting::ByName),
            _ => (Expectation::Below, Range::Any, Counting::Shared),
        };
        let mut variables: Vec<_> = equation.variables.iter().map(|one| (one.1, range)).collect();
        let (mut sides, mut of) = ([equation.left.clone(), equation.right.clone()], equation.of);
        while let (Property::Total, &Type::Function(from, to)) =
            (property, &program.types[of as usize])
        {
            for Term(side) in &mut sides {
                side[0].1 += 1;
                side.push((Head::Variable(variables.len() as u32), 0));
            }
            variables.push((from, range));
            of = to;
        }
        if property == Property::Reflects {
            sides.reverse();
        }

        let mut machine = Machine::new(program);
        machine.counting = counting;
        machine.sketch.menu.prepare(true);
        let met = literals_met(program, &sides.each_ref());
        machine.sketch.menu.offer_literals(&met, effort >= EXTREME_EFFORT);
        let sides = sides.map(|side| machine.compile(&side));
        let comparison = Comparison::new(expectation, range);
        let reach = Reach { fuel: 0, parts: 0 };
        Some(Self { machine, comparison, variables, sides, of, effort, reach, deadline })
    }

    /// Runs the smallest tests and then random ones, and calls `found` after each with a finding.
    pub fn run(&mut self, mut found: impl FnMut(&mut Self, Finding) -> ControlFlow<()>) {
        let effort = u64::from(self.effort);
        let mut frontier = Frontier::new();
        for count in 0..MOST_ENUMERATED {
            if self.machine.work > ENUMERATED * effort {
                break;
            }
            if frontier.start(&mut self.machine.sketch.chooser).is_none() {
                if self.machine.sketch.menu.is_incomplete {
                    break;
                }
                return;
            }
            let finding = self.fresh_test(count);
            frontier.finish(&self.machine.sketch.chooser);
            if self.is_late() || finding != Finding::Nothing && found(self, finding).is_break() {
                return;
            }
        }

        let limit = self.machine.work + RANDOM * effort;
        for seed in 0.. {
            self.machine.sketch.chooser = Chooser::random(seed, 6 + 2 * effort.ilog2());
            let finding = self.fresh_test(seed);
            if finding != Finding::Nothing && found(self, finding).is_break()
                || self.is_late()
                || self.machine.work > limit
            {
                return;
            }
        }
    }

    /// A test on new arguments. The first look furthest, for the sake of rules with few others.
    fn fresh_test(&mut self, count: u64) -> Finding {
        let fuel = (ENUMERATED * u64::from(self.effort) / (12 * (count + 2))).clamp(FUEL.0, FUEL.1);
        self.reach = Reach { fuel, parts: fuel as usize / 24 };
        self.machine.sketch.clear();
        self.test()
    }

    /// Makes the arguments of the last test as small as they can be with the same finding.
    pub fn shrink(&mut self, finding: Finding) {
        self.machine.sketch.chooser = Chooser::First;
        let limit = self.machine.work + 20 * u64::from(MOST_SHRINKING_TESTS) * OVERHEAD;
        let mut tests = 0;
        'smaller: loop {
            let (size, holes) = (self.size(), self.machine.sketch.holes.clone());
            for (hole, change) in self.changes() {
                tests += 1;
                if tests > MOST_SHRINKING_TESTS || self.machine.work > limit || self.is_late() {
                    break;
                }
                match change {
                    Change::Erase => self.machine.sketch.erase(hole),
                    Change::Hoist(from) => self.machine.sketch.hoist(hole, from),
                    Change::Literal(new) => self.machine.sketch.give(hole, Shape::Literal(new)),
                }
                if self.test() == finding && self.size() < size {
                    continue 'smaller;
                }
                self.machine.sketch.holes.clone_from(&holes);
            }
            break;
        }
        self.test();
    }

    /// The last test as a witness.
    pub fn witness(&mut self) -> Option<Witness> {
        let sketch = &mut self.machine.sketch;
        let roots = (0..).zip(&self.variables);
        let roots = roots.map(|(at, &(of, range))| sketch.root(Root::Variable(at), &[], of, range));
        let roots: Vec<_> = roots.collect();
        let mut extraction = Extraction::new(sketch);
        let arguments = roots.into_iter().map(|root| extraction.closed(root));
        let arguments = arguments.collect::<Option<_>>()?;
        let path = self.comparison.path().into_iter().map(|step| match step {
            Step::Field(index) => Some(Probe::Field(index)),
            Step::Apply(hole) => extraction.closed(hole).map(Probe::Apply),
        });
        let path = path.collect::<Option<_>>()?;
        let functions = extraction.functions;
        Some(Witness { equation: 0, functions, arguments, path, lemmas: Vec::new() })
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn test(&mut self) -> Finding {
        let machine = &mut self.machine;
        machine.clear();
        machine.work += OVERHEAD;
        let scope = machine.open_scope(&self.variables);
        let cells = self.sides.map(|side| machine.delay(side, scope));
        self.comparison.run(machine, cells, self.of, self.reach)
    }

    fn size(&self) -> usize {
        let sketch = &self.machine.sketch;
        let size = |hole: u32| match sketch[hole].shape {
            None | Some(Shape::Undefined) => 0,
            Some(Shape::Literal(literal @ 0..3)) => 1 + literal as usize,
            Some(Shape::Literal(literal)) => 4 + literal.unsigned_abs().ilog2() as usize,
            Some(_) => 4 + sketch[hole].parts.len(),
        };
        sketch.shaped(sketch.roots()).into_iter().map(size).sum()
    }

    fn changes(&self) -> Vec<(u32, Change)> {
        let sketch = &self.machine.sketch;
        let mut changes = Vec::new();
        for hole in sketch.shaped(sketch.roots()) {
            let own = &sketch[hole];
            match own.shape {
                Some(Shape::Undefined) => continue,
                _ => changes.push((hole, Change::Erase)),
            }
            // No one wants to read the character with the code 1.
            if let Some(Shape::Literal(literal)) = own.shape
                && !sketch.is_character(hole)
            {
                let smaller = (0..3).take_while(|&small| small != literal).chain([literal / 2]);
                changes.extend(smaller.map(|small| (hole, Change::Literal(small))));
            }
            let below = sketch.shaped([hole]).into_iter().skip(1);
            let alike =
                below.filter(|&one| sketch[one].of == own.of && sketch[one].width == own.width);
            changes.extend(alike.take(4).map(|one| (hole, Change::Hoist(one))));
        }
        changes
    }
}

/// A way to make a hole smaller.
enum Change {
    Erase,
    Hoist(u32),
    Literal(i64),
}
