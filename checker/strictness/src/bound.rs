//! The greatest lower bound of a term's values over its total completions, as far as tried.

use critpair_oracle::{Extent, Failure, Observed, SortId, Term};

use crate::completions::{Effort, Outcome, search};
use crate::probe::{Probe, has};
use crate::proposal::{self, Gain, meet, with_gains};
use crate::random::Generator;

/// How many completions may fail to give a first proposal.
const STARTS: usize = 4;

pub struct Bound {
    /// What no completion contradicted.
    pub hoped: Vec<Gain>,
    /// The same, if each small completion that used up its fuel loops.
    pub sure: Vec<Gain>,
}

/// What one completion has where `current`, the value of `term`, waits for a hole. There is no
/// answer if those that were tried used up their fuel.
pub fn first_gains(
    probe: &mut Probe,
    term: &Term,
    of: SortId,
    current: &Observed,
    parts: usize,
) -> Result<Option<Vec<Gain>>, Failure> {
    let (mut generator, mut none) =
        (Generator::new(probe.universe, probe.grammar), Some(Vec::new()));
    for size in 0..STARTS {
        let complete = generator.complete(term, None, size);
        let observed = probe.observe(&complete, of, Extent::Parts(2 * parts))?;
        let gains = proposal::gains(probe, of, current, &observed);
        if gains.is_empty() && has(&observed, &Observed::Unknown) {
            none = None;
        } else if probe.is_legal(&complete)? {
            return Ok(Some(gains));
        }
    }
    Ok(none)
}

/// The gains for a term that survive the quick test, as for [`first_gains`].
pub fn likely_gains(
    probe: &mut Probe,
    term: &Term,
    of: SortId,
    current: &Observed,
    parts: usize,
) -> Result<Option<Vec<Gain>>, Failure> {
    let Some(gains) = first_gains(probe, term, of, current, parts)? else { return Ok(None) };
    Ok(Some(bound(probe, term, of, gains, Effort::Quick)?.hoped))
}

/// Lowers gains to what all completions of a term yield.
pub fn bound(
    probe: &mut Probe,
    term: &Term,
    of: SortId,
    mut hoped: Vec<Gain>,
    effort: Effort,
) -> Result<Bound, Failure> {
    let (mut guide, mut doubts) = (with_gains(Observed::Unseen, &hoped), Vec::new());
    let is_open = !hoped.is_empty();
    let judge = |probe: &mut Probe, completion: &Term| {
        let observed = probe.observe(completion, of, Extent::Within(&guide))?;
        let (lowered, remainder) = meet(probe, &hoped, &observed, false);
        if let Some(lowered) = lowered {
            if !probe.is_legal(completion)? {
                return Ok(Outcome::Passed);
            }
            (guide, hoped) = (with_gains(Observed::Unseen, &lowered), lowered);
        }
        if remainder.is_exhausted && probe.is_small(completion) {
            doubts.push(observed);
        }
        Ok(match remainder.hole {
            _ if hoped.is_empty() => Outcome::Settled,
            Some(label) => Outcome::Needs(label),
            None => Outcome::Passed,
        })
    };
    if is_open {
        search(probe, term, None, effort, judge)?;
    }
    let lower = |sure: Vec<Gain>, doubt| meet(probe, &sure, doubt, true).0.unwrap_or(sure);
    Ok(Bound { sure: doubts.iter().fold(hoped.clone(), lower), hoped })
}
