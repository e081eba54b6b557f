//! The ways to make a total value of each sort.

use critpair_oracle::{Clause, Failure, Pattern, Shape, SortId, Term};

use crate::source::Source;
use crate::universe::Universe;
use crate::{scalars, types};

/// The index of `Just`.
const JUST: usize = 1;
/// An argument function has up to this many clauses before its last.
const CLAUSES: usize = 2;

#[derive(Clone, Copy)]
pub enum Maker {
    Literal(i64),
    Construct(usize),
    /// A builder, and the sort of its result if that is `Maybe`.
    Build(usize, Option<SortId>),
    Constant(usize),
    /// The fields are the arguments and result of each of this many clauses, then the last result.
    Table(usize),
    /// The function under test.
    Subject,
}

#[derive(Clone)]
pub struct Production {
    pub maker: Maker,
    pub fields: Vec<SortId>,
    /// What it adds to the size of a value. No cycle of productions is free.
    pub size: usize,
    /// Whether a field can hold a value of its own sort.
    pub is_recursive: bool,
}

/// Each production has a value for each of its fields.
pub struct Grammar {
    /// For each sort, and then for [`Grammar::calls`].
    pub productions: Vec<Vec<Production>>,
    /// The smallest value of each sort, with its size.
    pub least: Vec<Option<(Term, usize)>>,
    /// For each scalar sort, the values in completions.
    pub scalars: Vec<Vec<i64>>,
    /// Whether each sort has ever larger values.
    pub grows: Vec<bool>,
    /// The module's numbers.
    pub numbers: Vec<i64>,
    /// The module's strings, if some argument can hold one.
    pub strings: Vec<String>,
}

impl Grammar {
    /// Adds a constant to the plan for each sort that has only infinite values.
    pub fn new(universe: &mut Universe, source: &Source) -> Result<Self, Failure> {
        let sorts = 0..universe.plan.sorts.len();
        let scalars = sorts.clone().map(|sort| match universe.shape(sort) {
            Shape::Scalar(scalar) => scalars::completions(*scalar, source),
            _ => Vec::new(),
        });
        let scalars = scalars.collect();
        let mut all: Vec<_> = sorts.map(|sort| productions(universe, source, sort)).collect();
        all.push(vec![production(Maker::Subject, universe.parameters.clone(), 0)]);
        let has_strings = (0..universe.plan.sorts.len()).any(|sort| universe.is_string(sort));
        let mut grammar = Self {
            least: vec![None; all.len()],
            productions: all,
            scalars,
            grows: Vec::new(),
            numbers: source.numbers.clone(),
            strings: if has_strings { source.strings.clone() } else { Vec::new() },
        };
        grammar.find_least(universe);
        grammar.add_constants(universe);
        if let Some(&sort) = universe.parameters.iter().find(|&&sort| grammar.least[sort].is_none())
        {
            let of = universe.text(sort);
            return Err(Failure::Unable(format!("no value of type {of} can be built")));
        }
        for productions in &mut grammar.productions {
            productions.retain(|p| p.fields.iter().all(|&field| grammar.least[field].is_some()));
        }
        grammar.find_recursion();
        Ok(grammar)
    }

    /// The sort of calls of the function under test.
    pub fn calls(&self) -> SortId {
        self.productions.len() - 1
    }

    pub fn least(&self, sort: SortId) -> &(Term, usize) {
        self.least[sort].as_ref().expect("the grammar mentions only sorts with values")
    }

    fn find_least(&mut self, universe: &Universe) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (sort, productions) in self.productions.iter().enumerate() {
                for production in productions {
                    let fields = production.fields.iter().map(|&field| self.least[field].as_ref());
                    let Some(fields) = fields.collect::<Option<Vec<_>>>() else { continue };
                    let size = production.size + fields.iter().map(|(_, size)| size).sum::<usize>();
                    if self.least[sort].as_ref().is_none_or(|(_, least)| size < *least) {
                        let fields = fields.into_iter().map(|(term, _)| term.clone()).collect();
                        self.least[sort] =
                            Some((make(universe, sort, production.maker, fields), size));
                        has_changed = true;
                    }
                }
            }
        }
    }

    fn add_constants(&mut self, universe: &mut Universe) {
        let mut infinite: Vec<SortId> = (0..self.calls()).collect();
        infinite.retain(|&sort| self.least[sort].is_none());
        let knot = |sort: SortId, infinite: &[SortId]| {
            let has_value =
                |field: &SortId| self.least[*field].is_some() || infinite.contains(field);
            let mut all = self.productions[sort].iter();
            all.find(|p| matches!(p.maker, Maker::Construct(_)) && p.fields.iter().all(has_value))
        };
        while let Some(empty) = infinite.iter().position(|&sort| knot(sort, &infinite).is_none()) {
            infinite.remove(empty);
        }
        for (sort, knot) in infinite.iter().filter_map(|&sort| Some((sort, knot(sort, &infinite)?)))
        {
            let fields = knot.fields.iter().map(|&field| {
                let constant = infinite.iter().position(|&other| other == field);
                constant.map_or_else(|| self.least(field).0.clone(), Term::Constant)
            });
            let value = make(universe, sort, knot.maker, fields.collect());
            universe.plan.constants.push((sort, value));
        }
        for (index, sort) in infinite.into_iter().enumerate() {
            self.productions[sort].insert(0, production(Maker::Constant(index), Vec::new(), 0));
        }
        self.find_least(universe);
    }

    fn find_recursion(&mut self) {
        let sorts = 0..self.productions.len();
        let within =
            |sort: SortId| self.productions[sort].iter().flat_map(|p| p.fields.clone()).collect();
        let reach: Vec<_> = sorts.map(|sort| reachable(sort, within)).collect();
        for (sort, productions) in self.productions.iter_mut().enumerate() {
            for production in productions {
                let is_cyclic = production.fields.iter().any(|&field| reach[field].contains(&sort));
                production.is_recursive = is_cyclic && production.size > 0;
            }
        }
        let is_recursive = |&sort: &SortId| self.productions[sort].iter().any(|p| p.is_recursive);
        self.grows = reach.iter().map(|sorts| sorts.iter().any(is_recursive)).collect();
    }
}

/// A sort with all that `within` leads to.
pub fn reachable(sort: SortId, within: impl Fn(SortId) -> Vec<SortId>) -> Vec<SortId> {
    let (mut all, mut next) = (vec![sort], 0);
    while let Some(&sort) = all.get(next) {
        for inner in within(sort) {
            if !all.contains(&inner) {
                all.push(inner);
            }
        }
        next += 1;
    }
    all
}

/// The sorts of the fields of a sort's observed values.
pub fn fields(universe: &Universe, sort: SortId) -> Vec<SortId> {
    match universe.shape(sort) {
        Shape::Data(variants) => variants.iter().flat_map(|v| &v.fields).map(|f| f.0).collect(),
        Shape::Abstract(Some((_, seen))) => vec![*seen],
        _ => Vec::new(),
    }
}

fn production(maker: Maker, fields: Vec<SortId>, size: usize) -> Production {
    Production { maker, fields, size, is_recursive: false }
}

fn productions(universe: &Universe, source: &Source, sort: SortId) -> Vec<Production> {
    let literal = |(value, size)| production(Maker::Literal(value), Vec::new(), size);
    match universe.shape(sort) {
        Shape::Scalar(_) if universe.tokens.contains(&sort) => vec![literal((0, 0))],
        Shape::Scalar(scalar) => {
            scalars::inputs(*scalar, source).into_iter().map(literal).collect()
        }
        Shape::Data(variants) => {
            let is_tuple = types::is_tuple(&universe.plan.sorts[sort].of);
            let all = variants.iter().enumerate().map(|(index, variant)| {
                let fields: Vec<_> = variant.fields.iter().map(|field| field.0).collect();
                let size = usize::from(!fields.is_empty() && !is_tuple);
                production(Maker::Construct(index), fields, size)
            });
            all.collect()
        }
        Shape::Function(..) => {
            let (parameters, result) = universe.uncurry(sort);
            let are_data = parameters.iter().all(|&parameter| is_data(universe, parameter));
            let clause = [parameters, vec![result]].concat();
            let table = |clauses: usize| {
                let fields = [clause.repeat(clauses), vec![result]].concat();
                production(Maker::Table(clauses), fields, clauses)
            };
            (0..=if are_data { CLAUSES } else { 0 }).map(table).collect()
        }
        Shape::Abstract(_) => {
            let all = universe.builders.get(&sort).into_iter().flatten().map(|builder| {
                let size = usize::from(!builder.parameters.is_empty());
                let maker = Maker::Build(builder.function, builder.maybe);
                production(
                    maker,
                    builder.parameters.clone(),
                    size + usize::from(builder.is_derived),
                )
            });
            all.collect()
        }
    }
}

/// Whether patterns can match all values of a sort.
fn is_data(universe: &Universe, sort: SortId) -> bool {
    let all = reachable(sort, |sort| fields(universe, sort));
    all.iter().all(|&sort| matches!(universe.shape(sort), Shape::Scalar(_) | Shape::Data(_)))
}

pub fn make(universe: &Universe, sort: SortId, maker: Maker, mut fields: Vec<Term>) -> Term {
    match maker {
        Maker::Literal(value) => Term::Literal(sort, value),
        Maker::Construct(index) => Term::Construct(sort, index, fields),
        Maker::Build(function, None) => Term::Call(function, fields),
        Maker::Build(function, Some(maybe)) => {
            Term::Unwrap(maybe, JUST, Term::Call(function, fields).into(), Vec::new())
        }
        Maker::Constant(index) => Term::Constant(index),
        Maker::Subject => universe.call(fields),
        Maker::Table(_) => {
            let arity = universe.uncurry(sort).0.len();
            let patterns = vec![Pattern::Wildcard; arity];
            let last = fields.pop().map(|result| Clause { patterns, result });
            let clauses = fields.chunks(arity + 1).map(|clause| Clause {
                patterns: clause[..arity].iter().map(|term| pattern(universe, term)).collect(),
                result: clause[arity].clone(),
            });
            Term::Table(sort, clauses.chain(last).collect())
        }
    }
}

/// The pattern of a value. It does not evaluate what has only one total value, such as `()`.
fn pattern(universe: &Universe, term: &Term) -> Pattern {
    match term {
        Term::Literal(sort, value) => Pattern::Literal(*sort, *value),
        Term::Construct(sort, index, fields) => {
            let fields: Vec<_> = fields.iter().map(|field| pattern(universe, field)).collect();
            let is_only = matches!(universe.shape(*sort), Shape::Data(all) if all.len() == 1);
            match is_only && fields.iter().all(|field| *field == Pattern::Wildcard) {
                true => Pattern::Wildcard,
                false => Pattern::Construct(*sort, *index, fields),
            }
        }
        _ => Pattern::Wildcard,
    }
}
