//! Evaluates both sides of a rule on a finished witness.

use critpair_certs::haskell::{Probe, Program, Symbol, Type, Witness};

use crate::machine::{Counting, Halt, Machine, Value};

/// The fuel for each part along a path. The search has no more.
pub const FUEL: u64 = 400_000;

/// The program with the witness's functions among its symbols.
pub fn extended(program: &Program, witness: &Witness) -> Program {
    let mut extended = program.clone();
    extended.symbols.extend(witness.functions.iter().cloned());
    extended
}

/// One side, followed along a witness's path.
pub struct Trail<'a> {
    pub machine: Machine<'a>,
    /// The cell and type of the side with all its arguments, then of the part after each probe.
    pub parts: Vec<(u32, u32)>,
    /// What the last of those comes to.
    pub end: Result<Value, Halt>,
    pub steps: u64,
}

impl<'a> Trail<'a> {
    /// Follows the left and the right side in an [`extended`] program. Fails if the witness does
    /// not fit the rule, or its path does not fit the results.
    pub fn both(program: &'a Program, witness: &Witness, counting: Counting) -> Option<[Self; 2]> {
        let [left, right] = [0, 1].map(|side| Self::new(program, witness, counting, side));
        Some([left?, right?])
    }

    /// The constructor of one of the parts, if it has one.
    pub fn constructor(&self, part: usize) -> Option<&'a Symbol> {
        let (cell, of) = self.parts[part];
        let Value::Data { constructor, .. } = self.machine.peek(cell)? else { return None };
        self.machine.constructor_at(constructor, of)
    }

    fn new(
        program: &'a Program,
        witness: &Witness,
        counting: Counting,
        side: usize,
    ) -> Option<Self> {
        let equation = program.equations.get(witness.equation as usize)?;
        let arrow = |of: u32| match program.types[of as usize] {
            Type::Function(_, to) => Some(to),
            _ => None,
        };
        let mut machine = Machine::new(program);
        machine.counting = counting;
        let arguments: Vec<_> = witness.arguments.iter().map(|one| machine.closed(one)).collect();
        let (own, further) = arguments.split_at_checked(equation.variables.len())?;
        let scope = machine.scope(own);
        let node = machine.compile([&equation.left, &equation.right][side]);
        let (mut cell, mut of) = (machine.delay(node, scope), equation.of);
        for &argument in further {
            (cell, of) = (machine.application(cell, argument), arrow(of)?);
        }

        let (mut parts, mut steps, mut path) = (Vec::new(), 0_u64, witness.path.iter());
        loop {
            parts.push((cell, of));
            machine.fuel = FUEL;
            let outcome = machine.force(cell);
            steps = steps.saturating_add(outcome.map_or(0, |outcome| outcome.1));
            let end = outcome.map(|outcome| outcome.0);
            (cell, of) = match (path.next(), end) {
                (None, _) => return Some(Self { machine, parts, end, steps }),
                (Some(&Probe::Field(index)), Ok(Value::Data { constructor, fields })) => {
                    let constructor = machine.constructor_at(constructor, of)?;
                    let of = *constructor.parameters.get(index as usize)?;
                    (machine.field(fields, index), of)
                }
                (Some(Probe::Apply(argument)), Ok(function)) => {
                    let argument = machine.closed(argument);
                    (machine.apply(function, argument), arrow(of)?)
                }
                _ => return None,
            };
        }
    }
}
