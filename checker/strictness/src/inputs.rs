//! Which of the enumerated inputs are fair to a function, and what it can know of them.

use std::collections::hash_map::Entry;

use critpair_oracle::{Extent, Failure, Observed, Pattern, SortId, Term};
use rustc_hash::FxHashMap;

use crate::bound::likely_gains;
use crate::enumeration::{Enumeration, punch};
use crate::grammar::{Grammar, Maker, make};
use crate::probe::{Probe, VIEW_PARTS, has};
use crate::proposal::Context;
use crate::terms;
use crate::universe::Universe;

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
            let gains = likely_gains(probe, value, sort, &view, VIEW_PARTS)?;
            if !has(&view, &Observed::Hole(0)) || gains != Some(Vec::new()) {
                return Ok(false);
            }
        }
        Ok(match self.first.entry((sort, view)) {
            Entry::Occupied(first) => first.get() == value,
            Entry::Vacant(entry) => entry.insert(value.clone()) == value,
        })
    }
}

/// What a function can learn of an input in finite time. The last clause of an argument function
/// and the rest of an infinite value become holes, labelled from 1. Of a constant function, the
/// value for the least arguments is known.
///
/// `filter (\_ -> False)` yields `[]` for each finite list, but `filter` cannot know that.
pub fn finite_knowledge(universe: &Universe, grammar: &Grammar, input: &Term) -> Term {
    let (mut known, mut label) = (input.clone(), 0);
    terms::rewrite(&mut known, &mut |part| {
        if let Term::Table(sort, clauses) = part
            && let [constant] = &clauses[..]
            && grammar.productions[*sort].iter().any(|p| matches!(p.maker, Maker::Table(1)))
        {
            let least = universe.uncurry(*sort).0.into_iter().map(|of| grammar.least(of).0.clone());
            let fields = least.chain([constant.result.clone(), constant.result.clone()]).collect();
            *part = make(universe, *sort, Maker::Table(1), fields);
        }
        let open = match part {
            Term::Table(_, clauses) => clauses.last_mut().map(|clause| &mut clause.result),
            Term::Constant(_) => Some(part),
            _ => None,
        };
        if let Some(open) = open {
            label += 1;
            *open = Term::Hole(universe.sort_of(open), label);
        }
    });
    known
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
