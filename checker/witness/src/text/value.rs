//! Partial values as Haskell text.

use critpair_certs::haskell::{Number, Program, Term, Type};

use super::expression::Expression;
use crate::machine::{Halt, Machine, Value};

/// Printing recurses, and this many levels fit a small stack.
pub const DEEPEST: u32 = 1000;

/// How much of a value [`evaluate`] looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The evaluation steps for each part. All parts together get four times as many.
    pub fuel: u64,
    /// The levels of constructors, at most 1,000. A list's tail is one level down.
    pub depth: u32,
    /// The number of parts. Those nearest the root are kept.
    pub size: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel: 1_000_000, depth: 100, size: 1000 }
    }
}

/// The value of a closed term of the type `of`, such as `[1,2]`, `"ab"` or `S (S undefined)`.
///
/// A part is `undefined` only if it certainly is. It is `…` beyond the depth or the size,
/// `<function>` if it is one, `<out of fuel>`, or `<stuck>` if it needs an unknown method or an
/// `Integer` beyond 64 bits.
pub fn evaluate(program: &Program, term: &Term, of: u32, limits: Limits) -> String {
    let mut machine = Machine::new(program);
    let cell = machine.closed(term);
    Observation::new(&mut machine, (cell, of), limits, None).to_string()
}

pub fn literal(of: &Type, literal: i64) -> Expression {
    if *of != Type::Number(Number::Char) {
        return Expression::Number(literal);
    }
    // A surrogate is a `Char` in Haskell, but no `char` here.
    let character = u32::try_from(literal).ok().and_then(char::from_u32);
    character.map_or_else(|| Expression::atom(format!("'\\{literal}'")), Expression::Character)
}

/// The parts of a value that were looked at, breadth first.
pub struct Observation(Vec<Part>);

struct Part {
    cell: u32,
    of: u32,
    depth: u32,
    /// Its index among the parts that have to be shown, if it is one.
    needed: Option<usize>,
    head: Expression,
    fields: std::ops::Range<usize>,
}

impl Observation {
    /// Looks at a cell of a type. A witness's `path` of field indices is followed whatever the
    /// limits, and if fuel runs out on it, the kernel has accepted that the part hangs.
    pub fn new(
        machine: &mut Machine,
        (cell, of): (u32, u32),
        limits: Limits,
        path: Option<&[u32]>,
    ) -> Self {
        let unseen = |cell, of, depth, needed| Part {
            cell,
            of,
            depth,
            needed,
            head: Expression::atom("…"),
            fields: 0..0,
        };
        let types = &machine.program.types;
        let mut parts = vec![unseen(cell, of, 0, path.map(|_| 0))];
        let limit = machine.work.saturating_add(limits.fuel.saturating_mul(4));
        let mut index = 0;
        while let Some(&Part { cell, of, depth, needed, .. }) = parts.get(index) {
            let is_within = depth < limits.depth && index < limits.size as usize;
            if depth < DEEPEST && (needed.is_some() || is_within && machine.work < limit) {
                machine.fuel = limits.fuel;
                let start = parts.len();
                parts[index].head = match machine.force(cell).map(|outcome| outcome.0) {
                    Err(Halt::Undefined | Halt::Labelled(_)) => Expression::atom("undefined"),
                    Err(Halt::Exhausted) if needed.is_some() => Expression::atom("<hangs>"),
                    Err(Halt::Exhausted) if path.is_some() => Expression::atom("…"),
                    Err(Halt::Exhausted) => Expression::atom("<out of fuel>"),
                    Err(Halt::Stuck) => Expression::atom("<stuck>"),
                    Ok(Value::Partial { .. } | Value::Lambda { .. } | Value::Table { .. }) => {
                        Expression::atom("<function>")
                    }
                    Ok(Value::Literal(value)) => literal(&types[of as usize], value),
                    Ok(Value::Data { constructor, fields }) => {
                        let own = &machine.program.symbols[constructor as usize];
                        let symbol = machine.constructor_at(constructor, of).unwrap_or(own);
                        for (field, &of) in (0..).zip(&symbol.parameters) {
                            let needed = needed
                                .filter(|&at| path.and_then(|path| path.get(at)) == Some(&field));
                            let cell = machine.field(fields, field);
                            parts.push(unseen(cell, of, depth + 1, needed.map(|at| at + 1)));
                        }
                        match symbol.name == "[]" && is_string(machine.program, of) {
                            true => Expression::atom("\"\""),
                            false => Expression::Construct(symbol.name.clone(), Vec::new()),
                        }
                    }
                };
                parts[index].fields = start..parts.len();
            }
            index += 1;
        }
        Self(parts)
    }

    fn expression(&self, index: usize) -> Expression {
        let part = &self.0[index];
        let fields = part.fields.clone().map(|field| self.expression(field)).collect();
        match &part.head {
            Expression::Construct(name, _) => Expression::Construct(name.clone(), fields),
            head => head.clone(),
        }
    }
}

impl std::fmt::Display for Observation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.expression(0).fmt(f)
    }
}

fn is_string(program: &Program, list: u32) -> bool {
    let Type::Data { constructors, .. } = &program.types[list as usize] else { return false };
    let mut fields = constructors.iter().flat_map(|&one| &program.symbols[one as usize].parameters);
    fields.next().is_some_and(|&of| program.types[of as usize] == Type::Number(Number::Char))
}
