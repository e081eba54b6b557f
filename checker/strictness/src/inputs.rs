//! Which of the enumerated inputs are fair to a function.

use std::collections::hash_map::Entry;

use critpair_oracle::{Extent, Failure, Observed, Pattern, SortId, Term};
use rustc_hash::FxHashMap;

use crate::bound::{bound, first_gains};
use crate::completions::Effort;
use crate::enumeration::{Enumeration, punch};
use crate::probe::{Probe, VIEW_PARTS, has};
use crate::proposal::Context;
use crate::terms;

/// How many values of a rigid sort show where it is lazy.
const RIGID_SAMPLES: usize = 100;

#[derive(Default)]
pub struct Filter {
    verdicts: FxHashMap<Term, bool>,
    /// The first value with each view.
    first: FxHashMap<(SortId, Observed), Term>,
}

impl Filter {
    pub fn admits(&mut self, probe: &mut Probe, input: &Term) -> Result<bool, Failure> {
        if terms::count(input, may_be_too_strict) > 0 {
            return Ok(false);
        }
        for value in terms::parts(input).into_iter().flat_map(terms::built) {
            let verdict = match self.verdicts.get(value) {
                Some(&verdict) => verdict,
                None => self.judge(probe, value)?,
            };
            self.verdicts.insert(value.clone(), verdict);
            if !verdict {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An abstract value has to be legal, and the first with its view. If it is partial, its view
    /// has to show all that its completions share: `snoc undefined 0` may well be `undefined`, and
    /// no function could then know that it has an element.
    fn judge(&mut self, probe: &mut Probe, value: &Term) -> Result<bool, Failure> {
        let sort = probe.universe.sort_of(value);
        let view = probe.observe(value, sort, Extent::Parts(VIEW_PARTS))?;
        if has(&view, &Observed::Error)
            || has(&view, &Observed::Unknown)
            || !probe.is_legal(value)?
        {
            return Ok(false);
        }
        let is_partial = !terms::holes(value).is_empty();
        match &view {
            Observed::Data(_, seen) if !matches!(seen[..], [Observed::Hole(_)]) => (),
            Observed::Evaluated => return Ok(!is_partial),
            _ => return Ok(false),
        }
        if is_partial {
            let gains = first_gains(probe, value, sort, &view, VIEW_PARTS)?;
            let is_shown = has(&view, &Observed::Hole(0));
            if !is_shown || !bound(probe, value, sort, gains, Effort::Quick)?.hoped.is_empty() {
                return Ok(false);
            }
        }
        Ok(match self.first.entry((sort, view)) {
            Entry::Occupied(first) => first.get() == value,
            Entry::Vacant(entry) => entry.insert(value.clone()) == value,
        })
    }
}

/// Whether an argument function may list all constructors, and so be too strict itself.
fn may_be_too_strict(term: &Term) -> bool {
    let is_constructor = |pattern: &Pattern| matches!(pattern, Pattern::Construct(..));
    let Term::Table(_, clauses) = term else { return false };
    clauses.iter().filter(|clause| clause.patterns.iter().any(is_constructor)).count() > 1
}

/// Finds where the builders of each rigid sort can leave its view undefined. A map can have an
/// undefined value, but no undefined key.
pub fn learn_lazy_places(probe: &mut Probe) -> Result<(), Failure> {
    fn learn(probe: &mut Probe, context: Context, view: &Observed) {
        let Observed::Data(constructor, fields) = view else { return };
        for (index, field) in fields.iter().enumerate() {
            if let (Observed::Hole(_), Some(rigid)) = (field, context.rigid) {
                probe.lazy_places.insert((rigid, context.sort, *constructor, index));
            }
            learn(probe, context.field(probe, *constructor, index).0, field);
        }
    }
    let (universe, grammar) = (probe.universe, probe.grammar);
    for &sort in universe.rigid.iter().filter(|&&sort| grammar.least[sort].is_some()) {
        let partial = |total| punch(universe, grammar, &total);
        for value in Enumeration::new(universe, grammar).smallest(sort, 2, RIGID_SAMPLES, partial) {
            let view = probe.observe(&value, sort, Extent::Parts(VIEW_PARTS))?;
            learn(probe, Context::root(sort), &view);
        }
    }
    Ok(())
}
