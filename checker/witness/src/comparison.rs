//! Walks two results side by side, breadth first, until they differ.

use critpair_certs::haskell::{Range, Type};

use crate::arguments::Root;
use crate::machine::{Halt, Machine, Value};

/// What is expected of two results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expectation {
    Equal,
    /// Whatever the first yields, the second yields too.
    Below,
    /// That, and in no more steps.
    NoSlower,
    /// The first is total. The second is the first again.
    Total,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    Nothing,
    /// The parts at the end of the path differ in their outermost form.
    Difference,
    /// The second result takes more steps along the path.
    Slower,
    /// There is a difference if the part at the end of the path, which ran out of fuel, hangs.
    Hang,
}

/// One step into both results.
#[derive(Clone, Copy)]
pub enum Step {
    Field(u32),
    /// Applies them to this hole.
    Apply(u32),
}

#[derive(Clone, Copy)]
struct Pair {
    cells: [u32; 2],
    of: u32,
    /// The steps that each side took to get here.
    steps: [u64; 2],
    from: Option<(usize, Step)>,
}

/// How far a comparison goes.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The fuel for each part.
    pub fuel: u64,
    pub parts: usize,
}

pub struct Comparison {
    pub expectation: Expectation,
    /// What functions in the results are applied to.
    pub probes: Range,
    pairs: Vec<Pair>,
    probed: u32,
    /// The pair that the finding is about.
    found: usize,
}

impl Comparison {
    pub fn new(expectation: Expectation, probes: Range) -> Self {
        Self { expectation, probes, pairs: Vec::new(), probed: 0, found: 0 }
    }

    pub fn run(
        &mut self,
        machine: &mut Machine,
        cells: [u32; 2],
        of: u32,
        reach: Reach,
    ) -> Finding {
        self.pairs.clear();
        self.add(machine, Pair { cells, of, steps: [0; 2], from: None });
        self.probed = 0;
        let mut finding = Finding::Nothing;
        // Parts that hang must leave fuel for others, but not make a test take many times as long.
        let limit = machine.work + 3 * reach.fuel;
        let mut index = 0;
        while index < self.pairs.len() {
            let is_cut_off = index >= reach.parts || machine.work > limit;
            let here = match self.expectation {
                Expectation::Total if is_cut_off => Finding::Hang,
                _ if is_cut_off => Finding::Nothing,
                _ => self.visit(machine, index, reach.fuel),
            };
            if here != Finding::Nothing && here != finding {
                (finding, self.found) = (here, index);
            }
            if is_cut_off || matches!(here, Finding::Difference | Finding::Slower) {
                break;
            }
            index += 1;
        }
        finding
    }

    /// The way to the last finding.
    pub fn path(&self) -> Vec<Step> {
        let way =
            std::iter::successors(self.pairs[self.found].from, |from| self.pairs[from.0].from);
        let mut path: Vec<_> = way.map(|from| from.1).collect();
        path.reverse();
        path
    }

    /// Passes over a part that both sides share, which saves trying each value of it.
    fn add(&mut self, machine: &Machine, pair: Pair) {
        let is_settled = match self.expectation {
            Expectation::Total => machine.is_total_argument(pair.cells[0]),
            _ => pair.cells[0] == pair.cells[1],
        };
        if !is_settled {
            self.pairs.push(pair);
        }
    }

    fn visit(&mut self, machine: &mut Machine, index: usize, fuel: u64) -> Finding {
        let Pair { cells, of, steps, .. } = self.pairs[index];
        let expectation = self.expectation;
        machine.fuel = fuel;
        let first = machine.force(cells[0]);
        match (first, expectation) {
            (Err(Halt::Undefined), Expectation::Total) => return Finding::Difference,
            (Err(Halt::Exhausted), Expectation::Total) => return Finding::Hang,
            (Ok(_), _) | (Err(Halt::Undefined | Halt::Exhausted), Expectation::Equal) => {}
            (Err(_), _) => return Finding::Nothing,
        }
        machine.fuel = fuel;
        let (first, second) = match (first, machine.force(cells[1])) {
            (Ok(first), Ok(second)) => (first, second),
            (Ok(_), Err(Halt::Undefined)) | (Err(Halt::Undefined), Ok(_)) => {
                return Finding::Difference;
            }
            (Ok(_), Err(Halt::Exhausted)) | (Err(_), Ok(_)) => return Finding::Hang,
            _ => return Finding::Nothing,
        };
        let values = [first.0, second.0];
        if differ(machine, values) {
            return Finding::Difference;
        }
        let steps = [steps[0].saturating_add(first.1), steps[1].saturating_add(second.1)];
        if expectation == Expectation::NoSlower && steps[1] > steps[0] {
            return Finding::Slower;
        }
        self.descend(machine, index, of, values, steps);
        Finding::Nothing
    }

    fn descend(
        &mut self,
        machine: &mut Machine,
        index: usize,
        of: u32,
        values: [Value; 2],
        steps: [u64; 2],
    ) {
        let program = machine.program;
        match (&program.types[of as usize], values) {
            (
                Type::Data { constructors, .. },
                [Value::Data { constructor, fields: first }, Value::Data { fields: second, .. }],
            ) => {
                let constructor = constructors[machine.position(constructor)];
                for (field, &of) in (0..).zip(&program.symbols[constructor as usize].parameters) {
                    let cells = [first, second].map(|fields| machine.field(fields, field));
                    let from = Some((index, Step::Field(field)));
                    self.add(machine, Pair { cells, of, steps, from });
                }
            }
            (&Type::Function(from, of), _) => {
                let (hole, argument) = machine.open(Root::Probe(self.probed), from, self.probes);
                self.probed += 1;
                let cells = values.map(|function| machine.apply(function, argument));
                self.add(
                    machine,
                    Pair { cells, of, steps, from: Some((index, Step::Apply(hole))) },
                );
            }
            _ => {}
        }
    }
}

/// Whether two values of one type have different constructors, or are different literals.
pub fn differ(machine: &Machine, values: [Value; 2]) -> bool {
    match values {
        [Value::Data { constructor: first, .. }, Value::Data { constructor: second, .. }] => {
            machine.position(first) != machine.position(second)
        }
        [Value::Literal(first), Value::Literal(second)] => first != second,
        _ => false,
    }
}
