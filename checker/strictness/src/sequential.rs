//! Whether a sequential function can make a gain without becoming stricter elsewhere.
//!
//! A sequential function `g` that is nowhere stricter than `f` may evaluate a part of its argument
//! only if `f` is undefined whenever that part is, given what is known so far. Such a part is an
//! index of `f`, in the sense of Kahn and Plotkin. So all that `g` can learn of an input is what
//! evaluating indices reveals, starting from nothing. It can make the gain just if that is enough.

use critpair_oracle::{Extent, Failure, Observed, Term};
use rustc_hash::FxHashMap;

use crate::bound::bound;
use crate::completions::{Effort, Outcome, search};
use crate::probe::Probe;
use crate::proposal::{Gain, is_defined, with_gains};
use crate::terms;

/// Questions about a partial call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    /// Which hole the function waits for.
    Awaited,
    /// Whether all completions yield the gain.
    Suffices(Effort),
    /// Whether the hole with this label is an index.
    IsIndex(u32, Effort),
}

/// Many inputs reveal the same, so the answers are kept. A yes is label 0.
#[derive(Default)]
pub struct Sequentiality {
    answers: FxHashMap<(Term, Gain, Question), Option<u32>>,
}

impl Sequentiality {
    /// A no rests on completions that were run. A yes rests on having found no such one.
    pub fn is_achievable(
        &mut self,
        probe: &mut Probe,
        input: &Term,
        gain: &Gain,
        effort: Effort,
    ) -> Result<bool, Failure> {
        let gain = gain.outermost(probe);
        // The part of the input behind each hole of `known`, by label.
        let (mut known, mut hidden) = (terms::outline(probe.universe, input), terms::parts(input));
        loop {
            terms::relabel(&mut known);
            let mut ask = |question| self.ask(probe, &known, &gain, question);
            let is_given = |&label: &u32| !matches!(hidden[label as usize], Term::Hole(..));
            let mut next = ask(Question::Awaited)?.filter(is_given);
            let mut others = (0..hidden.len() as u32).filter(is_given).peekable();
            if next.is_none()
                && (others.peek().is_none() || ask(Question::Suffices(effort))?.is_some())
            {
                return Ok(true);
            }
            while let (None, Some(label)) = (next, others.next()) {
                next = ask(Question::IsIndex(label, effort))?.map(|_| label);
            }
            let Some(label) = next else { return Ok(false) };
            let (at, part) = (label as usize, hidden[label as usize]);
            known = terms::fill(&known, label, &terms::outline(probe.universe, part));
            hidden.splice(at..=at, terms::parts(part));
        }
    }

    fn ask(
        &mut self,
        probe: &mut Probe,
        known: &Term,
        gain: &Gain,
        question: Question,
    ) -> Result<Option<u32>, Failure> {
        let key = (known.clone(), gain.clone(), question);
        if let Some(&answer) = self.answers.get(&key) {
            return Ok(answer);
        }
        let (of, gains) = (probe.universe.result, vec![gain.clone()]);
        let guide = with_gains(Observed::Unseen, &gains);
        let answer = match question {
            Question::Awaited => {
                match gain.find(&probe.observe(known, of, Extent::Within(&guide))?) {
                    Some(&Observed::Hole(label)) => Some(label),
                    _ => None,
                }
            }
            Question::Suffices(effort) => {
                (!bound(probe, known, of, gains, effort)?.hoped.is_empty()).then_some(0)
            }
            Question::IsIndex(label, effort) => {
                let mut is_index = true;
                search(probe, known, Some(label), effort, |probe, completion| {
                    let observed = probe.observe(completion, of, Extent::Within(&guide))?;
                    match gain.find(&observed) {
                        Some(&Observed::Hole(label)) => return Ok(Outcome::Needs(label)),
                        Some(part) if !is_defined(part) => return Ok(Outcome::Passed),
                        _ => is_index = false,
                    }
                    Ok(Outcome::Settled)
                })?;
                is_index.then_some(0)
            }
        };
        self.answers.insert(key, answer);
        Ok(answer)
    }
}
