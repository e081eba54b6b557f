//! The completions of a partial term that are tried, at two levels of effort.

use critpair_oracle::{Failure, Term};

use crate::narrowing::{Narrowing, Order};
use crate::probe::Probe;
use crate::random::Generator;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// For each input. It rules out nearly all proposals.
    Quick,
    /// For what is about to be reported.
    Thorough,
}

/// What a run on one completion led to.
pub enum Outcome {
    /// The question is answered.
    Settled,
    /// It needs the hole with this label.
    Needs(u32),
    /// Other completions are to be tried.
    Passed,
}

/// How many of the module's strings are tried.
const STRINGS: usize = 40;
const LARGE_SIZES: [usize; 6] = [8, 12, 20, 40, 70, 130];
const LARGEST: i64 = 2_000;

/// Runs `judge` on terms that have values in holes of `term`, other than the one that is `kept`,
/// until it has settled the question. Each call tries the same ones.
pub fn search(
    probe: &mut Probe,
    term: &Term,
    kept: Option<u32>,
    effort: Effort,
    mut judge: impl FnMut(&mut Probe, &Term) -> Result<Outcome, Failure>,
) -> Result<(), Failure> {
    let rounds: &[(Order, usize)] = match effort {
        Effort::Quick => &[(Order::Broad, 8)],
        Effort::Thorough => &[(Order::Broad, 400), (Order::Deep, 250)],
    };
    for &(order, runs) in rounds {
        let (mut narrowing, mut next) = (Narrowing::new(order), Some(term.clone()));
        for _ in 0..runs {
            // Narrowing has covered all completions.
            let Some(partial) = next else { return Ok(()) };
            match judge(probe, &partial)? {
                Outcome::Settled => return Ok(()),
                Outcome::Needs(label) if Some(label) != kept => narrowing.refine(partial, label),
                _ => (),
            }
            next = narrowing.next(probe);
        }
    }
    let grammar = probe.grammar;
    let mut trials: Vec<(usize, Option<&str>)> = (1..=3).map(|size| (size, None)).collect();
    if effort == Effort::Thorough {
        // A number in the source may be a length at which something changes.
        let lengths = grammar.numbers.iter().filter(|n| (8..=LARGEST).contains(*n));
        let lengths = lengths.take(8).map(|&length| length as usize + 2);
        let large = LARGE_SIZES.into_iter().chain(lengths).flat_map(|size| [size; 2]);
        trials.extend((0..40).map(|turn| turn % 7).chain(large).map(|size| (size, None)));
        trials.extend(grammar.strings.iter().take(STRINGS).map(|text| (2, Some(text.as_str()))));
    }
    let mut generator = Generator::new(probe.universe, grammar);
    for (size, text) in trials {
        generator.text = text;
        if let Outcome::Settled = judge(probe, &generator.complete(term, kept, size))? {
            break;
        }
    }
    Ok(())
}
