//! Tests conjectures, so that a prover need not try to prove false ones.

use critpair_certs::haskell::{Program, Range, Relation, Statement};

use crate::arguments::{Chooser, Frontier, literals_met};
use crate::comparison::{Comparison, Expectation, Finding, Reach, differ};
use crate::machine::{Counting, Halt, Machine};

const USUAL: Reach = Reach { fuel: 1500, parts: 48 };

/// A small test that needs more than this is taken to hang.
const GENEROUS: Reach = Reach { fuel: 40_000, parts: 4000 };

/// On larger tests than these, an exponential function would seem to hang.
const SMALL: u32 = 3;

/// The work that tests may take on average.
const WORK_PER_TEST: u64 = 400;

/// Random lists and numbers are up to this long.
const SCALE: u32 = 6;

/// Tests statements about one program.
pub struct Tester<'a> {
    machine: Machine<'a>,
    comparison: Comparison,
}

/// A statement with its terms compiled.
struct Conjecture<'s> {
    statement: &'s Statement,
    premises: Vec<[u32; 2]>,
    sides: [u32; 2],
}

impl<'a> Tester<'a> {
    /// Prepares the program, in time linear in its size.
    pub fn new(program: &'a Program) -> Self {
        let mut machine = Machine::new(program);
        machine.sketch.menu.prepare(false);
        Self { machine, comparison: Comparison::new(Expectation::Equal, Range::Any) }
    }

    /// Whether some arguments that meet the premises make the statement false.
    ///
    /// The answer depends on nothing but the program and the parameters. `effort` is about the
    /// number of tests: half are the smallest there are, and half are random. A `true` is wrong
    /// only if a term that is slow on tiny arguments was taken to hang.
    pub fn falsifies(&mut self, statement: &Statement, effort: u32) -> bool {
        let conjecture = self.compile(statement);
        let share = effort.div_ceil(2);
        let allowance = WORK_PER_TEST * u64::from(share) + 4 * USUAL.fuel;

        let mut frontier = Frontier::new();
        let limit = self.machine.work + allowance;
        let counts = statement.relation == Relation::ImprovedBy;
        let mut is_complete = !counts;
        self.machine.slow_arguments = false;
        for _ in 0..share {
            let Some(size) = frontier.start(&mut self.machine.sketch.chooser) else {
                if is_complete && !self.machine.sketch.menu.is_incomplete {
                    return false;
                }
                break;
            };
            self.machine.sketch.clear();
            let mut finding = self.test(&conjecture, USUAL);
            frontier.finish(&self.machine.sketch.chooser);
            if finding == Finding::Hang && size <= SMALL {
                self.machine.sketch.chooser = Chooser::First;
                finding = self.test(&conjecture, GENEROUS);
            }
            match finding {
                Finding::Nothing => {}
                Finding::Hang if size > SMALL => is_complete = false,
                _ => return true,
            }
            if self.machine.work > limit {
                break;
            }
        }

        let limit = self.machine.work + allowance;
        for seed in 0..share {
            self.machine.sketch.chooser = Chooser::random(seed.into(), SCALE);
            self.machine.slow_arguments = counts && seed % 2 == 0;
            self.machine.sketch.clear();
            if matches!(self.test(&conjecture, USUAL), Finding::Difference | Finding::Slower) {
                return true;
            }
            if self.machine.work > limit {
                break;
            }
        }
        false
    }

    fn compile<'s>(&mut self, statement: &'s Statement) -> Conjecture<'s> {
        let machine = &mut self.machine;
        let is_total = statement.variables.iter().all(|variable| variable.1 == Range::Total);
        machine.unknowns = Some(if is_total { Range::Total } else { Range::Any });
        (self.comparison.expectation, self.comparison.probes, machine.counting) =
            match statement.relation {
                Relation::Equal => (Expectation::Equal, Range::Any, Counting::Shared),
                Relation::Below => (Expectation::Below, Range::Any, Counting::Shared),
                Relation::ImprovedBy => (Expectation::NoSlower, Range::Any, Counting::ByName),
                Relation::Total => (Expectation::Total, Range::Total, Counting::Shared),
            };

        let premises = statement.premises.iter().map(|premise| [&premise.term, &premise.value]);
        let sides = [&statement.left, &statement.right];
        let terms: Vec<_> = sides.into_iter().chain(premises.clone().flatten()).collect();
        machine.sketch.menu.offer_literals(&literals_met(machine.program, &terms), false);
        machine.forget_compiled();
        let premises = premises.map(|pair| pair.map(|term| machine.compile(term))).collect();
        Conjecture { statement, premises, sides: sides.map(|side| machine.compile(side)) }
    }

    fn test(&mut self, conjecture: &Conjecture, reach: Reach) -> Finding {
        let machine = &mut self.machine;
        machine.clear();
        let scope = machine.open_scope(&conjecture.statement.variables);
        for premise in &conjecture.premises {
            let outcomes = premise.map(|node| {
                let cell = machine.delay(node, scope);
                machine.fuel = reach.fuel;
                machine.force(cell)
            });
            match outcomes {
                [Ok((term, _)), Ok((value, _))] if !differ(machine, [term, value]) => {}
                [Err(Halt::Undefined), Err(Halt::Undefined)] => {}
                _ => return Finding::Nothing,
            }
        }
        let mut cells = conjecture.sides.map(|side| machine.delay(side, scope));
        if conjecture.statement.relation == Relation::Total {
            cells[1] = cells[0];
        }
        self.comparison.run(machine, cells, conjecture.statement.of, reach)
    }
}
