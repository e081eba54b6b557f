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

#[derive(Clone, Copy)]
enum Round<'a> {
    /// So many runs, with values built where evaluation asks for them.
    Narrowing(Order, usize),
    /// One run, with values of this size, and perhaps this for each string.
    Random(usize, Option<&'a str>),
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
    let grammar = probe.grammar;
    let sized = |size| Round::Random(size, None);
    let mut rounds = vec![Round::Narrowing(Order::Broad, 8), sized(1), sized(2), sized(3)];
    if effort == Effort::Thorough {
        // What settles a question most often for its cost comes first.
        let strings = grammar.strings.iter().take(STRINGS);
        rounds.extend(strings.map(|text| Round::Random(2, Some(text))));
        rounds.extend([Round::Narrowing(Order::Broad, 400), Round::Narrowing(Order::Deep, 250)]);
        rounds.extend((0..40).map(|turn| sized(turn % 7)));
        // A number in the source may be a length at which something changes.
        let lengths = grammar.numbers.iter().filter(|n| (8..=LARGEST).contains(*n));
        let lengths = lengths.take(8).map(|&length| length as usize + 2);
        rounds.extend(LARGE_SIZES.into_iter().chain(lengths).flat_map(|size| [sized(size); 2]));
    }
    let mut generator = Generator::new(probe.universe, grammar);
    for round in rounds {
        let is_over = match round {
            Round::Narrowing(order, runs) => narrow(probe, term, kept, order, runs, &mut judge)?,
            Round::Random(size, text) => {
                generator.text = text;
                matches!(judge(probe, &generator.complete(term, kept, size))?, Outcome::Settled)
            }
        };
        if is_over {
            break;
        }
    }
    Ok(())
}

/// Whether so many runs settle the question, or cover all completions.
fn narrow(
    probe: &mut Probe,
    term: &Term,
    kept: Option<u32>,
    order: Order,
    runs: usize,
    judge: &mut impl FnMut(&mut Probe, &Term) -> Result<Outcome, Failure>,
) -> Result<bool, Failure> {
    let (mut narrowing, mut next) = (Narrowing::new(order), Some(term.clone()));
    for _ in 0..runs {
        let Some(partial) = next else { return Ok(true) };
        match judge(probe, &partial)? {
            Outcome::Settled => return Ok(true),
            Outcome::Needs(label) if Some(label) != kept => narrowing.refine(partial, label),
            _ => (),
        }
        next = narrowing.next(probe);
    }
    Ok(false)
}
