//! An evaluator with a budget, and what it knows of abstract values.

use std::time::Instant;

use critpair_oracle::{Evaluator, Extent, Failure, Observed, Pattern, Scalar, Shape, SortId, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::Grammar;
use crate::terms;
use crate::universe::Universe;

/// After this many runs have used up their fuel, only modest terms are run.
const WARY: usize = 20;
/// After this many, the test ends.
const HOPELESS: usize = 100;
/// The parts of a view that show whether a value is legal.
pub const VIEW_PARTS: usize = 64;
const SMALL_NUMBER: u64 = 10;
const SMALL_TERM: usize = 60;

/// A rigid abstract sort, and the sort, constructor and index of a field within its view.
pub type Place = (SortId, SortId, usize, usize);

pub struct Probe<'a> {
    pub universe: &'a Universe,
    pub grammar: &'a Grammar,
    pub evaluator: Box<dyn Evaluator + 'a>,
    deadline: Option<Instant>,
    exhausted: usize,
    /// Where a value of a rigid sort was seen to be undefined, though not as a whole.
    pub lazy_places: FxHashSet<Place>,
    /// For each function sort, the patterns that tell its arguments apart.
    pub patterns: FxHashMap<SortId, Vec<Vec<Pattern>>>,
}

impl<'a> Probe<'a> {
    pub fn new(
        universe: &'a Universe,
        grammar: &'a Grammar,
        evaluator: Box<dyn Evaluator + 'a>,
        deadline: Option<Instant>,
    ) -> Self {
        let (lazy_places, patterns) = Default::default();
        Self { universe, grammar, evaluator, deadline, exhausted: 0, lazy_places, patterns }
    }

    pub fn observe(
        &mut self,
        term: &Term,
        of: SortId,
        extent: Extent,
    ) -> Result<Observed, Failure> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Failure::Unable("the time ran out".into()));
        } else if self.exhausted >= HOPELESS {
            let why = format!("{HOPELESS} runs used up their fuel, so the function may loop");
            return Err(Failure::Unable(why));
        } else if self.exhausted >= WARY && !self.has_numbers(term, |n| n.cast_unsigned()) {
            return Ok(Observed::Unknown);
        }
        let observed = self.evaluator.observe(term, of, extent)?;
        self.exhausted += usize::from(has(&observed, &Observed::Unknown));
        Ok(observed)
    }

    /// Whether a run on this term that uses up its fuel is more likely to loop than to be long.
    pub fn is_small(&self, term: &Term) -> bool {
        terms::size(term) <= SMALL_TERM && self.has_numbers(term, i64::unsigned_abs)
    }

    /// Whether all whole numbers in a term are small by a measure.
    fn has_numbers(&self, term: &Term, measure: fn(i64) -> u64) -> bool {
        let is_large = |part: &Term| match part {
            Term::Literal(sort, value) if !self.universe.tokens.contains(sort) => {
                matches!(self.universe.shape(*sort), Shape::Scalar(Scalar::Whole(..)))
                    && measure(*value) > SMALL_NUMBER
            }
            _ => false,
        };
        terms::count(term, is_large) == 0
    }

    /// Whether no builder within a term fails, as `tail empty` does.
    pub fn is_legal(&mut self, term: &Term) -> Result<bool, Failure> {
        for value in terms::parts(term).into_iter().flat_map(terms::built) {
            let view =
                self.observe(value, self.universe.sort_of(value), Extent::Parts(VIEW_PARTS))?;
            if has(&view, &Observed::Error) || !self.is_legal(value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether an observation has this as a part.
pub fn has(observed: &Observed, part: &Observed) -> bool {
    match observed {
        Observed::Data(_, fields) => fields.iter().any(|field| has(field, part)),
        _ => observed == part,
    }
}
