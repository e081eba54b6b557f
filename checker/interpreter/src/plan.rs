//! Which terms to test, and the tables that all threads share for that.

use critpair_calculus::{Calculus, Clause};

use crate::generation::{Enumerator, Shapes};
use crate::rewriting::Tables;

/// A term with more nodes than this discards its test, unless the rules or the sizes ask for more.
const TERM_NODES: usize = 1_000;
/// No term may have more than this.
const MOST_NODES: usize = 60_000;

/// Where the terms come from.
#[derive(Clone, Debug)]
pub enum Terms {
    /// Random terms and overlaps, in turn.
    Mixed,
    /// Random terms.
    Random,
    /// Instances of overlapping left sides.
    Overlaps,
    /// All terms, the smallest first.
    Exhaustive,
    /// This term, each time. The metavariables in the list are its free variables.
    Given(Clause, Vec<u32>),
}

/// Which terms to test.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Where they come from.
    pub terms: Terms,
    /// The largest size of a random or enumerated term.
    pub size: usize,
    /// The class that they are in. Without one, they are generated from the first of `syntax`.
    pub class: Option<usize>,
    /// A test is discarded when it meets a term with a part in one of these classes.
    pub excluded: Vec<usize>,
    /// How many free variables they may have.
    pub free_variables: u32,
}

/// A calculus, prepared for a plan.
pub struct Program<'a> {
    pub(crate) plan: Plan,
    pub(crate) tables: Tables<'a>,
    pub(crate) shapes: Shapes,
    /// In an enumeration, how many terms there are up to each size from 1.
    pub(crate) totals: Vec<u64>,
}

impl Plan {
    /// Mixed terms of up to 20 nodes. They are closed, unless the calculus has variables and no
    /// binder, or types.
    pub fn new(calculus: &Calculus) -> Self {
        let mut has_variables = false;
        for production in calculus.classes[..calculus.sorts].iter().flat_map(|c| &c.productions) {
            let variable = critpair_calculus::Schema::Any(critpair_calculus::Sort::Variable);
            production.pattern.each_part(&mut |part| has_variables |= *part == variable);
        }
        let is_open = has_variables && !calculus.has_binders() || calculus.typing.is_some();
        let free_variables = if is_open { 2 } else { 0 };
        Self { terms: Terms::Mixed, size: 20, class: None, excluded: Vec::new(), free_variables }
    }
}

impl<'a> Program<'a> {
    /// Indexes the grammars and rules.
    pub fn new(calculus: &'a Calculus, plan: Plan) -> Self {
        let given =
            if let Terms::Given(term, _) = &plan.terms { Some(&term.pattern) } else { None };
        let sides = calculus.rules.iter().flat_map(|rule| [&rule.left.pattern, &rule.right]);
        let sizes = sides.chain(given).map(|schema| {
            let mut nodes = 0usize;
            schema.each_part(&mut |_| nodes += 1);
            nodes
        });
        let max_size = (3 * sizes.fold(plan.size, usize::max)).clamp(TERM_NODES, MOST_NODES);
        let excluded = plan.excluded.iter().fold(0, |bits, class| bits | 1 << class);
        let shapes = Shapes::new(calculus);
        let sizes = if matches!(plan.terms, Terms::Exhaustive) { plan.size } else { 0 };
        let totals =
            Enumerator::new(&shapes, plan.free_variables).totals(plan.class.unwrap_or(0), sizes);
        let named = if let Terms::Given(_, free) = &plan.terms { free.len() as u32 } else { 0 };
        let free_variables = plan.free_variables.max(named);
        Self {
            tables: Tables::new(calculus, excluded, max_size as u16, free_variables),
            shapes,
            totals,
            plan,
        }
    }

    /// Whether the grammar has a term to generate.
    pub fn has_terms(&self) -> bool {
        let least = self.shapes.nonterminals[self.plan.class.unwrap_or(0)].least;
        least[usize::from(self.plan.free_variables > 0)].0 <= self.tables.max_size.into()
    }

    /// In an enumeration, how many terms there are up to each size from 1.
    pub fn totals(&self) -> &[u64] {
        &self.totals
    }
}
