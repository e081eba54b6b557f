//! The sorts that the test of one function needs.

use critpair_oracle::{Failure, Plan, Scalar, Shape, SortId, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::types;

/// The function under test is the plan's first.
#[derive(Default)]
pub struct Universe {
    pub plan: Plan,
    /// The sorts of its arguments, with those of a function that it returns in a `newtype`.
    pub parameters: Vec<SortId>,
    /// That `newtype`, and how many arguments come before it.
    pub wrapper: Option<(SortId, usize)>,
    pub result: SortId,
    /// Sorts of `Int` that stand for a type variable. The function cannot compare their values.
    pub tokens: FxHashSet<SortId>,
    pub builders: FxHashMap<SortId, Vec<Builder>>,
    /// Abstract sorts whose representation may be strict, so that not each partial view has a value.
    pub rigid: Vec<SortId>,
}

pub struct Builder {
    pub function: usize,
    pub parameters: Vec<SortId>,
    /// The sort of its result, if that is `Maybe`.
    pub maybe: Option<SortId>,
    pub is_derived: bool,
}

impl Universe {
    pub fn shape(&self, sort: SortId) -> &Shape {
        &self.plan.sorts[sort].shape
    }

    pub fn text(&self, sort: SortId) -> String {
        types::text(&self.plan.sorts[sort].of)
    }

    /// The type of the function under test.
    pub fn instance(&self) -> String {
        self.text(self.plan.functions[0].of)
    }

    pub fn is_string(&self, sort: SortId) -> bool {
        let is_char = |sort| matches!(self.shape(sort), Shape::Scalar(Scalar::Char));
        self.plan.sorts[sort].of.is("[]")
            && matches!(self.shape(sort), Shape::Data(all) if is_char(all[1].fields[0].0))
    }

    /// Whether each term means the same in both.
    pub fn is_like(&self, other: &Self) -> bool {
        let alike = |sort| match (self.shape(sort), other.shape(sort)) {
            (Shape::Scalar(one), Shape::Scalar(other)) => one == other,
            (Shape::Data(ones), Shape::Data(others)) => {
                let ones = ones.iter().map(|variant| (&variant.name, &variant.fields));
                ones.eq(others.iter().map(|variant| (&variant.name, &variant.fields)))
            }
            (Shape::Function(a, b), Shape::Function(c, d)) => (a, b) == (c, d),
            (Shape::Abstract(one), Shape::Abstract(other)) => one == other,
            _ => false,
        };
        let functions = |universe: &Self| -> Vec<_> {
            universe.plan.functions[1..].iter().map(|f| (f.expression.clone(), f.of)).collect()
        };
        self.plan.sorts.len() == other.plan.sorts.len()
            && (0..self.plan.sorts.len()).all(alike)
            && (&self.parameters, self.result) == (&other.parameters, other.result)
            && (self.wrapper, &self.tokens) == (other.wrapper, &other.tokens)
            && functions(self) == functions(other)
    }

    /// A sentence for each abstract type.
    pub fn abstractions(&self) -> Vec<String> {
        let name = |function: usize| self.plan.functions[function].expression.as_str();
        let sentence = |sort: SortId| {
            let builders: Vec<_> =
                self.builders.get(&sort)?.iter().map(|b| name(b.function)).collect();
            let built = if builders.is_empty() { "nothing".into() } else { builders.join(", ") };
            let seen = match self.shape(sort) {
                Shape::Abstract(Some((view, _))) => format!("is seen through {}", name(*view)),
                _ => "has no view".into(),
            };
            Some(format!("{} is built with {built} and {seen}", self.text(sort)))
        };
        (0..self.plan.sorts.len()).filter_map(sentence).collect()
    }

    /// An error if nothing can be seen of the result.
    pub fn require_visible_result(&self) -> Result<(), Failure> {
        match self.shape(self.result) {
            Shape::Abstract(None) => Err(Failure::Unable(format!(
                "its result has the abstract type {}, for which no view was found; name one in a \
                 comment `-- critpair: view TYPE FUNCTION`",
                self.text(self.result)
            ))),
            _ => Ok(()),
        }
    }

    /// The sorts of all arguments of a function, and of its result.
    pub fn uncurry(&self, mut sort: SortId) -> (Vec<SortId>, SortId) {
        let mut parameters = Vec::new();
        while let Shape::Function(parameter, result) = self.shape(sort) {
            parameters.push(*parameter);
            sort = *result;
        }
        (parameters, sort)
    }

    /// The sort and strictness of a field of an observed value.
    pub fn field(&self, sort: SortId, constructor: usize, index: usize) -> (SortId, bool) {
        match self.shape(sort) {
            Shape::Data(variants) => variants[constructor].fields[index],
            Shape::Abstract(Some((_, seen))) => (*seen, false),
            _ => unreachable!("only data and views have fields"),
        }
    }

    /// The sort of an argument, or of a part of one.
    pub fn sort_of(&self, term: &Term) -> SortId {
        match term {
            Term::Hole(sort, _) | Term::Literal(sort, _) => *sort,
            Term::Construct(sort, ..) | Term::Table(sort, _) => *sort,
            Term::Call(function, _) => self.uncurry(self.plan.functions[*function].of).1,
            Term::Constant(index) => self.plan.constants[*index].0,
            Term::Unwrap(sort, constructor, ..) => self.field(*sort, *constructor, 0).0,
        }
    }

    /// The function under test, applied.
    pub fn call(&self, mut arguments: Vec<Term>) -> Term {
        let Some((sort, own)) = self.wrapper else { return Term::Call(0, arguments) };
        let further = arguments.split_off(own);
        Term::Unwrap(sort, 0, Term::Call(0, arguments).into(), further)
    }
}
