//! Haskell that follows a witness's path, and so needs no `Show` instance.

use critpair_certs::haskell::{Probe, Symbol, Type};

use super::expression::{Expression, prefix};
use super::names::Names;
use super::term::{case, expression};
use super::value::literal;
use crate::machine::{Halt, Value};
use crate::replay::Trail;

/// What a probe gives for a constructor that neither side was expected to have.
pub const OTHER: &str = "other";

fn string(text: &str) -> Expression {
    let cons =
        |rest, one| Expression::Construct(":".into(), vec![Expression::Character(one), rest]);
    text.chars().rev().fold(Expression::atom("\"\""), cons)
}

/// A constructor's pattern, which binds at most one field.
fn pattern(names: &Names, constructor: &Symbol, bound: Option<(u32, &Expression)>) -> Expression {
    let fields = (0..constructor.parameters.len() as u32).map(|field| match bound {
        Some((index, name)) if index == field => name.clone(),
        _ => Expression::atom("_"),
    });
    names.constructor(constructor, fields.collect())
}

/// A witness's path, with the constructors that lie on it.
pub struct Way<'a> {
    pub names: &'a Names<'a>,
    pub path: &'a [Probe],
    pub trail: &'a Trail<'a>,
    /// The number of probes that lead to the part named `r`.
    pub start: usize,
}

impl Way<'_> {
    /// Takes the probes from `start` to `end`, and does `finish` with the part that they lead to.
    pub fn follow(
        &self,
        end: usize,
        otherwise: Option<&str>,
        finish: &dyn Fn(Expression) -> Expression,
    ) -> Option<Expression> {
        let name = |at: usize| match at - self.start {
            0 => Expression::atom("r"),
            number => Expression::atom(format!("r{number}")),
        };
        let (mut part, mut cases) = (name(self.start), Vec::new());
        for at in self.start..end {
            let of = self.trail.parts[at].1;
            match (&self.path[at], &self.names.program.types[of as usize]) {
                (Probe::Apply(argument), &Type::Function(from, _)) => {
                    part = part.applied(vec![expression(self.names, argument, from)?]);
                }
                (&Probe::Field(index), Type::Data { constructors, .. }) => {
                    let constructor = self.trail.constructor(at)?;
                    let pattern = pattern(self.names, constructor, Some((index, &name(at + 1))));
                    let examined = std::mem::replace(&mut part, name(at + 1));
                    cases.push((examined, pattern, constructors.len() > 1));
                }
                _ => return None,
            }
        }
        Some(cases.into_iter().rev().fold(finish(part), |body, (examined, pattern, has_others)| {
            let other = otherwise.filter(|_| has_others);
            let other = other.map(|text| [Expression::atom("_"), string(text)]);
            Expression::Case(examined.into(), [[pattern, body]].into_iter().chain(other).collect())
        }))
    }
}

/// How the two parts at the end of a path are told apart.
pub struct Ending<'a> {
    names: &'a Names<'a>,
    pub labels: [Option<String>; 2],
    test: Test<'a>,
}

enum Test<'a> {
    Force,
    Show,
    /// All of the type's constructors, and the two that were met.
    Match(&'a [u32], [&'a Symbol; 2]),
}

impl<'a> Ending<'a> {
    const DEFINED: &'static str = "defined";

    pub fn new(names: &'a Names<'a>, trails: &[Trail<'a>; 2]) -> Option<Self> {
        let last = trails[0].parts.len() - 1;
        let of = &names.program.types[trails[0].parts[last].1 as usize];
        let ends = trails.each_ref().map(|trail| trail.end);
        let constructors = trails.each_ref().map(|trail| trail.constructor(last));
        let (test, labels) = match (of, ends, constructors) {
            _ if ends.contains(&Err(Halt::Stuck)) => return None,
            (_, [Ok(Value::Literal(left)), Ok(Value::Literal(right))], _) => {
                (Test::Show, [left, right].map(|value| Some(literal(of, value).to_string())))
            }
            (Type::Data { constructors, .. }, _, [Some(left), Some(right)]) if left != right => {
                let labels = [left, right].map(|symbol| Some(prefix(&symbol.name)));
                (Test::Match(constructors, [left, right]), labels)
            }
            _ => (Test::Force, ends.map(|end| end.ok().map(|_| Self::DEFINED.to_owned()))),
        };
        Some(Self { names, labels, test })
    }

    pub fn tell(&self, part: Expression) -> Expression {
        let names = self.names;
        match self.test {
            Test::Force => names.prelude("seq").applied(vec![part, string(Self::DEFINED)]),
            Test::Show => names.prelude("show").applied(vec![part]),
            Test::Match(all, met) => {
                let met = met.map(|one| [pattern(names, one, None), string(&prefix(&one.name))]);
                let other = (all.len() > 2).then(|| [Expression::atom("_"), string(OTHER)]);
                case(names, part, all, met.into_iter().chain(other).collect())
            }
        }
    }
}
