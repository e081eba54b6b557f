//! Proposals that can be met, but at a price.

use critpair_oracle::{Extent, Failure, Observed, Scalar, Shape, SortId, Term};

use crate::bound::likely_gains;
use crate::probe::Probe;
use crate::proposal::{Gain, is_defined};
use crate::random::Generator;
use crate::universe::Universe;
use crate::{scalars, terms};

const SECOND_PASS: &str = "the proposal has more of the result's shape but none of its elements. \
                           That takes a second pass, which keeps the input in memory";
const SPECIAL_CASE: &str =
    "the proposal holds only for particular numbers, for which each call would have to test";
/// It takes the numbers of inputs away from 0 and 1.
const SHIFT: i64 = 7;
const PARTS: usize = 64;
/// How many argument functions are tried.
const FUNCTIONS: usize = 8;

/// Why it would cost something to meet the proposals for these inputs, which have one cause.
pub fn cost(
    probe: &mut Probe,
    examples: &[(&Term, &[Gain])],
) -> Result<Option<&'static str>, Failure> {
    let (universe, (input, gains)) = (probe.universe, examples[0]);
    let hole = terms::holes(input).into_iter().find(|hole| hole.1 == 0).map(|hole| hole.0);
    // Only `seq` can evaluate a token, and to drop that adds no work.
    let Some(hole) = hole.filter(|sort| !universe.tokens.contains(sort)) else { return Ok(None) };
    let cells = |gains: &[Gain]| -> Option<usize> {
        gains.iter().map(|gain| bare_cells(universe, gain.context.sort, &gain.value)).sum()
    };
    let counts: Option<Vec<usize>> = examples.iter().map(|(_, gains)| cells(gains)).collect();
    if counts.is_some_and(|counts| counts.iter().any(|&later| later > counts[0].max(1))) {
        // The elements may be missing only since they come from an argument function.
        let (mut generator, largest) =
            (Generator::new(universe, probe.grammar), examples[examples.len() - 1].0);
        for _ in 0..FUNCTIONS {
            if cells(&gains_at(probe, &generator.complete(largest, Some(0), 0))?).is_some() {
                return Ok(Some(SECOND_PASS));
            }
        }
    }
    let is_number = |sort| matches!(universe.shape(sort), Shape::Scalar(Scalar::Whole(..)));
    if !is_number(hole) || !gains.iter().all(|gain| is_number(gain.context.sort)) {
        return Ok(None);
    }
    let mut shifted = input.clone();
    terms::rewrite(&mut shifted, &mut |part| {
        if let Term::Literal(sort, value) = part
            && let Shape::Scalar(scalar @ Scalar::Whole(..)) = universe.shape(*sort)
        {
            *value = scalars::encode(*scalar, value.saturating_add(SHIFT)).unwrap_or(*value);
        }
    });
    Ok(gains_at(probe, &shifted)?.is_empty().then_some(SPECIAL_CASE))
}

fn gains_at(probe: &mut Probe, input: &Term) -> Result<Vec<Gain>, Failure> {
    let of = probe.universe.result;
    let current = probe.observe(input, of, Extent::Parts(PARTS))?;
    Ok(likely_gains(probe, input, of, &current, PARTS)?.unwrap_or_default())
}

/// The number of recursive constructors in a value, if it shows none of their elements.
fn bare_cells(universe: &Universe, sort: SortId, value: &Observed) -> Option<usize> {
    let Observed::Data(constructor, fields) = value else {
        return (!is_defined(value)).then_some(0);
    };
    let sorts = |constructor: usize, count: usize| {
        (0..count).map(move |index| universe.field(sort, constructor, index).0)
    };
    let (is_wrapper, is_recursive) = match universe.shape(sort) {
        Shape::Data(all) => {
            (all.len() == 1, all.iter().flat_map(|v| &v.fields).any(|field| field.0 == sort))
        }
        _ => (true, false),
    };
    let inner = sorts(*constructor, fields.len()).zip(fields).map(|(of, field)| match of == sort {
        false if is_recursive => (!is_defined(field)).then_some(0),
        _ => bare_cells(universe, of, field),
    });
    let own = usize::from(sorts(*constructor, fields.len()).any(|of| of == sort));
    inner.sum::<Option<usize>>().filter(|_| is_wrapper || is_recursive).map(|inner| own + inner)
}
