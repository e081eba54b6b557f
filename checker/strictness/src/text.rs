//! Inputs and results as Haskell.

use critpair_oracle::{Clause, Observed, Pattern, Scalar, Shape, SortId, Term};
use critpair_witness::Expression;

use crate::terms;
use crate::universe::Universe;

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    universe: &'a Universe,
    /// Otherwise all are 0, which gives a simpler instance of the same finding.
    tells_tokens_apart: bool,
}

impl<'a> Writer<'a> {
    /// For an input, and its results.
    pub fn new(universe: &'a Universe, input: &Term) -> Self {
        let has_table = terms::count(input, |part| matches!(part, Term::Table(..))) > 0;
        Self { universe, tells_tokens_apart: has_table }
    }

    /// One that tells all values apart.
    pub fn exact(universe: &'a Universe) -> Self {
        Self { universe, tells_tokens_apart: true }
    }

    pub fn arguments(self, call: &Term) -> Vec<Expression> {
        terms::parts(call).into_iter().map(|part| self.term(part, &[])).collect()
    }

    /// The arguments, as they follow the function.
    pub fn input(self, call: &Term) -> String {
        let all: Vec<_> = self.arguments(call).iter().map(Expression::as_spaced_argument).collect();
        all.join(" ")
    }

    pub fn result(self, observed: &Observed) -> String {
        format!("{:#}", self.observed(self.universe.result, observed))
    }

    pub fn observed(self, sort: SortId, observed: &Observed) -> Expression {
        match (observed, self.universe.shape(sort)) {
            (Observed::Data(_, seen), &Shape::Abstract(Some((view, of)))) => {
                let view = &self.universe.plan.functions[view].expression;
                Expression::atom(format!("({view} -> {:#})", self.observed(of, &seen[0])))
            }
            (Observed::Data(constructor, fields), _) => {
                let field = |(index, field)| {
                    self.observed(self.universe.field(sort, *constructor, index).0, field)
                };
                self.construct(sort, *constructor, fields.iter().enumerate().map(field).collect())
            }
            (Observed::Literal(value), _) => self.literal(sort, *value),
            (Observed::Evaluated, Shape::Function(..)) => Expression::atom("<function>"),
            (Observed::Evaluated, _) => Expression::atom("<value>"),
            (Observed::Hole(_) | Observed::Error, _) => Expression::atom("undefined"),
            (Observed::Unknown | Observed::Unseen, _) => Expression::atom("…"),
        }
    }

    /// `open` has the constants whose definitions the term is in.
    fn term(self, term: &Term, open: &[usize]) -> Expression {
        let all = |terms: &[Term]| terms.iter().map(|term| self.term(term, open)).collect();
        match term {
            Term::Hole(..) => Expression::atom("undefined"),
            Term::Literal(sort, value) => self.literal(*sort, *value),
            Term::Construct(sort, index, fields) => self.construct(*sort, *index, all(fields)),
            Term::Call(function, arguments) => {
                Expression::atom(&self.universe.plan.functions[*function].expression)
                    .applied(all(arguments))
            }
            Term::Unwrap(_, _, call, _) => {
                Expression::atom("fromJust").applied(vec![self.term(call, open)])
            }
            Term::Constant(index) => {
                let name = format!("v{}", index + 1);
                if open.contains(index) {
                    return Expression::atom(name);
                }
                let open = [open, &[*index]].concat();
                let definition = self.term(&self.universe.plan.constants[*index].1, &open);
                Expression::Let(name.clone(), [definition, Expression::atom(name)].into())
            }
            Term::Table(_, clauses) => self.table(clauses, open),
        }
    }

    fn table(self, clauses: &[Clause], open: &[usize]) -> Expression {
        let arity = clauses[0].patterns.len();
        if let [only] = clauses {
            return Expression::Lambda(
                vec!["_".into(); arity],
                self.term(&only.result, open).into(),
            );
        }
        let name =
            |index: usize| ["x", "y", "z"].get(index).map_or(format!("x{index}"), |&n| n.into());
        let names: Vec<String> = (0..arity).map(name).collect();
        let tuple = |mut all: Vec<Expression>| match arity {
            1 => all.remove(0),
            _ => Expression::Construct(format!("({})", ",".repeat(arity - 1)), all),
        };
        let alternative = |Clause { patterns, result }: &Clause| {
            let pattern = match patterns.iter().all(|pattern| *pattern == Pattern::Wildcard) {
                true => Expression::atom("_"),
                false => tuple(patterns.iter().map(|pattern| self.pattern(pattern)).collect()),
            };
            [pattern, self.term(result, open)]
        };
        let examined = tuple(names.iter().map(Expression::atom).collect());
        let body = Expression::Case(examined.into(), clauses.iter().map(alternative).collect());
        Expression::Lambda(names, body.into())
    }

    fn pattern(self, pattern: &Pattern) -> Expression {
        match pattern {
            Pattern::Wildcard => Expression::atom("_"),
            Pattern::Literal(sort, value) => self.literal(*sort, *value),
            Pattern::Construct(sort, index, fields) => {
                self.construct(*sort, *index, fields.iter().map(|p| self.pattern(p)).collect())
            }
        }
    }

    fn construct(self, sort: SortId, index: usize, fields: Vec<Expression>) -> Expression {
        let Shape::Data(variants) = self.universe.shape(sort) else {
            unreachable!("only data has constructors")
        };
        Expression::Construct(variants[index].name.clone(), fields)
    }

    fn literal(self, sort: SortId, value: i64) -> Expression {
        match self.universe.shape(sort) {
            _ if self.universe.tokens.contains(&sort) && !self.tells_tokens_apart => {
                Expression::Number(0)
            }
            Shape::Scalar(Scalar::Char) => match u32::try_from(value).ok().and_then(char::from_u32)
            {
                Some(character) => Expression::Character(character),
                None => Expression::atom(format!("'\\{value}'")),
            },
            Shape::Scalar(Scalar::Floating) => {
                Expression::atom(match f64::from_bits(value.cast_unsigned()) {
                    number if number.is_nan() => "(0 / 0)".into(),
                    number if number.is_infinite() => format!("({} / 0)", number.signum()),
                    number if number.is_sign_negative() => format!("({number:?})"),
                    number => format!("{number:?}"),
                })
            }
            _ => Expression::Number(value),
        }
    }
}
