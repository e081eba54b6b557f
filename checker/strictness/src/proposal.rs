//! What a result could show where it is undefined, and greatest lower bounds of that.

use critpair_oracle::{Observed, Shape, SortId};

use crate::probe::Probe;

/// The undefined part of a proposal.
const BOTTOM: Observed = Observed::Error;

/// From a constructor to one of its fields.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    constructor: usize,
    fields: usize,
    pub field: usize,
}

/// A sort, with the rigid abstract sort in whose view it lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    pub sort: SortId,
    pub rigid: Option<SortId>,
}

/// A value for a place at which the result waits for the hole.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Gain {
    pub path: Vec<Step>,
    pub context: Context,
    pub value: Observed,
}

impl Context {
    pub fn root(sort: SortId) -> Self {
        Self { sort, rigid: None }
    }

    /// The context of a field, and whether no value is undefined just there.
    pub fn field(self, probe: &Probe, constructor: usize, index: usize) -> (Self, bool) {
        let (sort, is_strict) = probe.universe.field(self.sort, constructor, index);
        if matches!(probe.universe.shape(self.sort), Shape::Abstract(_)) {
            let own = probe.universe.rigid.contains(&self.sort).then_some(self.sort);
            return (Self { sort, rigid: self.rigid.or(own) }, true);
        }
        let is_rigid = |of| !probe.lazy_places.contains(&(of, self.sort, constructor, index));
        (Self { sort, rigid: self.rigid }, is_strict || self.rigid.is_some_and(is_rigid))
    }
}

/// What `complete` has where `current` has a hole, from the left.
pub fn gains(probe: &Probe, of: SortId, current: &Observed, complete: &Observed) -> Vec<Gain> {
    fn collect(probe: &Probe, mut gain: Gain, pair: [&Observed; 2], all: &mut Vec<Gain>) {
        match pair {
            [Observed::Hole(_), value] => {
                gain.value = value.clone();
                settle(probe, gain.context, &mut gain.value);
                all.extend(is_defined(&gain.value).then_some(gain));
            }
            [&Observed::Data(constructor, ref parts), Observed::Data(other, values)]
                if constructor == *other =>
            {
                for (field, pair) in parts.iter().zip(values).enumerate() {
                    let step = Step { constructor, fields: parts.len(), field };
                    let path = [&gain.path[..], &[step]].concat();
                    let context = gain.context.field(probe, constructor, field).0;
                    collect(probe, Gain { path, context, value: BOTTOM }, pair.into(), all);
                }
            }
            _ => (),
        }
    }
    let (root, mut all) =
        (Gain { path: Vec::new(), context: Context::root(of), value: BOTTOM }, Vec::new());
    collect(probe, root, [current, complete], &mut all);
    all
}

/// Makes a proposal a value that its type has: a constructor with an undefined strict field is
/// undefined. `seq` alone tells `\_ -> undefined` from `undefined`, so that is never proposed.
fn settle(probe: &Probe, context: Context, value: &mut Observed) {
    match value {
        Observed::Data(constructor, fields) => {
            let mut is_whole = true;
            for (index, field) in fields.iter_mut().enumerate() {
                let (inner, is_strict) = context.field(probe, *constructor, index);
                settle(probe, inner, field);
                is_whole &= !is_strict || is_defined(field);
            }
            if !is_whole {
                *value = BOTTOM;
            }
        }
        Observed::Literal(_) | Observed::Unseen => (),
        Observed::Unknown => *value = Observed::Unseen,
        _ => *value = BOTTOM,
    }
}

pub fn is_defined(part: &Observed) -> bool {
    matches!(part, Observed::Data(..) | Observed::Literal(_) | Observed::Evaluated)
}

/// What the parts of an observation that are not defined say.
#[derive(Default)]
pub struct Remainder {
    /// The first hole that a proposed part waits for.
    pub hole: Option<u32>,
    /// Whether a proposed part used up the fuel.
    pub is_exhausted: bool,
}

impl Gain {
    /// The part of an observation at the path, or the undefined part on the way there. There is
    /// none if another constructor is on the way.
    pub fn find<'a>(&self, mut observed: &'a Observed) -> Option<&'a Observed> {
        for step in &self.path {
            match observed {
                Observed::Data(index, _) if *index != step.constructor => return None,
                Observed::Data(_, fields) => observed = &fields[step.field],
                _ => break,
            }
        }
        Some(observed)
    }

    /// This with no more than a value needs in order to be defined.
    pub fn outermost(&self, probe: &Probe) -> Self {
        fn trim(probe: &Probe, context: Context, value: &mut Observed) {
            let Observed::Data(constructor, fields) = value else { return };
            for (index, field) in fields.iter_mut().enumerate() {
                match context.field(probe, *constructor, index) {
                    (inner, true) => trim(probe, inner, field),
                    (_, false) => *field = BOTTOM,
                }
            }
        }
        let mut gain = self.clone();
        trim(probe, gain.context, &mut gain.value);
        gain
    }
}

/// The greatest lower bound of gains and an observation, if that is less. A part that waits for a
/// hole rules nothing out. One that used up the fuel does only if `is_wary`.
pub fn meet(
    probe: &Probe,
    gains: &[Gain],
    observed: &Observed,
    is_wary: bool,
) -> (Option<Vec<Gain>>, Remainder) {
    fn lower(value: &mut Observed, other: &Observed, is_wary: bool, remainder: &mut Remainder) {
        match (&mut *value, other) {
            (Observed::Error | Observed::Unseen, _) => (),
            (Observed::Data(own, fields), Observed::Data(index, others)) if own == index => {
                let pairs = fields.iter_mut().zip(others);
                pairs.for_each(|(field, other)| lower(field, other, is_wary, remainder));
            }
            (Observed::Literal(own), Observed::Literal(literal)) if own == literal => (),
            (_, Observed::Hole(label)) => remainder.hole = remainder.hole.or(Some(*label)),
            (_, Observed::Unknown | Observed::Unseen) if !is_wary => remainder.is_exhausted = true,
            _ => *value = BOTTOM,
        }
    }
    let (mut lowered, mut remainder) = (gains.to_vec(), Remainder::default());
    for gain in &mut lowered {
        let other = gain.find(observed).unwrap_or(&BOTTOM);
        lower(&mut gain.value, other, is_wary, &mut remainder);
    }
    if lowered == gains {
        return (None, remainder);
    }
    lowered.iter_mut().for_each(|gain| settle(probe, gain.context, &mut gain.value));
    lowered.retain(|gain| is_defined(&gain.value));
    (Some(lowered), remainder)
}

/// An observation with the gains put in. From [`Observed::Unseen`], that is an extent for them.
pub fn with_gains(mut whole: Observed, gains: &[Gain]) -> Observed {
    for gain in gains {
        let mut part = &mut whole;
        for step in &gain.path {
            if !matches!(part, Observed::Data(..)) {
                *part = Observed::Data(step.constructor, vec![Observed::Unseen; step.fields]);
            }
            let Observed::Data(_, fields) = part else { unreachable!("it was just made so") };
            part = &mut fields[step.field];
        }
        part.clone_from(&gain.value);
    }
    whole
}
