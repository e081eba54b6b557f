//! Where two versions of a function differ in strictness.

use critpair_oracle::{Extent, Failure, Observed, Oracle, Term};

use crate::enumeration::{Enumeration, punch};
use crate::grammar::Grammar;
use crate::inputs::Filter;
use crate::probe::Probe;
use crate::proposal::is_defined;
use crate::random::Generator;
use crate::report::Example;
use crate::source::Source;
use crate::text::Writer;
use crate::universe::Universe;
use crate::{Options, terms};

/// Of each kind of difference.
const EXAMPLES: usize = 3;
/// Total inputs beyond the depth. Each also gives a partial one.
const RANDOM: usize = 100;

/// One version.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    /// Of its module.
    pub source: &'a Source,
    /// In the scope of its module.
    pub expression: &'a str,
}

/// The oracles of two versions.
pub enum Oracles<'a> {
    /// Both are in one module.
    One(&'a mut dyn Oracle),
    /// The old one, and the new one.
    Two([&'a mut dyn Oracle; 2]),
}

/// An input for which the versions differ.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The arguments.
    pub input: String,
    /// What the old version yields.
    pub old: String,
    /// What the new one yields.
    pub new: String,
    size: usize,
}

/// The smallest differences of each kind.
#[derive(Debug, Default)]
pub struct Comparison {
    /// The type at which they were compared.
    pub instance: String,
    /// They differ on a total input, or yield different values for a partial one.
    pub different: Vec<Difference>,
    /// The new one yields something that the old one does not.
    pub lazier: Vec<Difference>,
    /// The other way round.
    pub stricter: Vec<Difference>,
    /// How many inputs were run.
    pub inputs: usize,
    /// Why the comparison is incomplete.
    pub doubt: Option<String>,
}

/// How two observations differ.
#[derive(Default)]
struct Contrast {
    clashes: bool,
    gains: bool,
    loses: bool,
    /// One used up its fuel where the other did not.
    is_unclear: bool,
}

impl Oracles<'_> {
    fn get(&mut self, index: usize) -> &mut dyn Oracle {
        match self {
            Self::One(oracle) => *oracle,
            Self::Two(both) => both[index],
        }
    }
}

impl Contrast {
    fn of(old: &Observed, new: &Observed) -> Self {
        let mut contrast = Self::default();
        contrast.add(old, new);
        contrast
    }

    fn add(&mut self, old: &Observed, new: &Observed) {
        match (old, new) {
            (Observed::Data(one, olds), Observed::Data(other, news)) if one == other => {
                olds.iter().zip(news).for_each(|(old, new)| self.add(old, new));
            }
            (Observed::Unseen, _) | (_, Observed::Unseen) => (),
            (Observed::Unknown, _) | (_, Observed::Unknown) => self.is_unclear |= old != new,
            _ => match (is_defined(old), is_defined(new)) {
                (true, true) => self.clashes |= old != new,
                (false, true) => self.gains = true,
                (true, false) => self.loses = true,
                (false, false) => (),
            },
        }
    }
}

/// Runs both versions on the same total and partial inputs.
#[tracing::instrument(skip_all)]
pub fn compare(
    mut oracles: Oracles,
    [old, new]: [Version; 2],
    options: Options,
) -> Result<Comparison, Failure> {
    let source = old.source.joined(new.source);
    let mut survey = |with_tokens| {
        let old = Universe::new(oracles.get(0), &source, old.expression, with_tokens)?;
        Ok([old, Universe::new(oracles.get(1), &source, new.expression, with_tokens)?])
    };
    let mut both = survey(true)?;
    if !both[0].is_like(&both[1]) {
        both = survey(false)?;
    }
    if !both[0].is_like(&both[1]) {
        let [old, new] = both.each_ref().map(Universe::instance);
        return Err(match old == new {
            true => Failure::Unable(format!("the types in {old} are defined or built differently")),
            false => Failure::Invalid(format!("the versions have the types {old} and {new}")),
        });
    }
    let [mut old, mut new] = both;
    old.require_visible_result()?;
    let grammar = Grammar::new(&mut old, &source)?;
    new.plan.constants.clone_from(&old.plan.constants);

    let mut comparison = Comparison { instance: old.instance(), ..Comparison::default() };
    let (extent, mut runs) = (Extent::Parts(options.parts()), Vec::new());
    let mut probe =
        Probe::new(&old, &grammar, oracles.get(0).prepare(&old.plan)?, options.deadline);
    let mut filter = Filter::default();
    let first = inputs(&old, &grammar, options).into_iter().try_for_each(|input| {
        if filter.admits(&mut probe, &input)? {
            runs.push((probe.observe(&input, old.result, extent)?, input));
        }
        Ok(())
    });
    drop(probe);
    let mut probe =
        Probe::new(&new, &grammar, oracles.get(1).prepare(&new.plan)?, options.deadline);
    let second = runs.iter().try_for_each(|(before, input)| {
        let after = probe.observe(input, new.result, extent)?;
        comparison.add(&probe, input, before, &after);
        Ok(())
    });
    match first.and(second) {
        Err(Failure::Unable(why)) => comparison.doubt = Some(why),
        outcome => outcome?,
    }
    if runs.iter().all(|(before, _)| *before == Observed::Unknown) {
        comparison.doubt.get_or_insert("each input used up its fuel".into());
    }
    Ok(comparison)
}

impl Comparison {
    fn add(&mut self, probe: &Probe, input: &Term, old: &Observed, new: &Observed) {
        self.inputs += 1;
        let (writer, contrast) = (Writer::exact(probe.universe), Contrast::of(old, new));
        if contrast.is_unclear && probe.is_small(input) {
            let why = || format!("only one version used up its fuel on {}", writer.input(input));
            self.doubt.get_or_insert_with(why);
        }
        let is_total = terms::holes(input).is_empty();
        let differs = contrast.clashes || (is_total && (contrast.gains || contrast.loses));
        let size = terms::size(input);
        for (applies, all) in [
            (differs, &mut self.different),
            (!differs && contrast.gains, &mut self.lazier),
            (!differs && contrast.loses, &mut self.stricter),
        ] {
            if applies && all.len() < EXAMPLES && all.iter().all(|shown| shown.size < size) {
                let (old, new) = (writer.result(old), writer.result(new));
                all.push(Difference { input: writer.input(input), old, new, size });
            }
        }
    }
}

fn inputs(universe: &Universe, grammar: &Grammar, options: Options) -> Vec<Term> {
    let both = |total: Term| {
        let partial = punch(universe, grammar, &total);
        [vec![total], partial].concat()
    };
    let mut enumeration = Enumeration::new(universe, grammar);
    let mut all = enumeration.smallest(grammar.calls(), options.depth, options.inputs(), both);
    let (mut generator, mut random) =
        (Generator::new(universe, grammar), fastrand::Rng::with_seed(0));
    let blank = terms::outline(universe, &grammar.least(grammar.calls()).0);
    for turn in 0..if universe.parameters.is_empty() { 0 } else { RANDOM } {
        let mut total = generator.complete(&blank, None, 2 + turn / 4);
        terms::number_tokens(universe, &mut total, &mut 0);
        all.extend(random.choice(punch(universe, grammar, &total)));
        all.push(total);
    }
    all
}

/// What a changed function yields for an example of the original.
pub struct Progress {
    /// The result.
    pub result: String,
    /// Whether that is all of the proposal.
    pub is_complete: bool,
}

/// How much closer a changed function comes to an example's proposal, if at all.
pub fn progress(
    mut oracles: Oracles,
    version: Version,
    example: &Example,
    options: Options,
) -> Result<Option<Progress>, Failure> {
    let mut survey = |at| Universe::new(oracles.get(at), version.source, version.expression, true);
    let both = [survey(0)?, survey(1)?];
    if !both[0].is_like(&both[1]) {
        return Ok(None);
    }
    let ([_, mut new], [current, proposed]) = (both, &example.values);
    Grammar::new(&mut new, version.source)?;
    let mut evaluator = oracles.get(1).prepare(&new.plan)?;
    let observed = evaluator.observe(&example.call, new.result, Extent::Parts(options.parts()))?;
    let (since, until) = (Contrast::of(current, &observed), Contrast::of(&observed, proposed));
    let result = Writer::new(&new, &example.call).result(&observed);
    let is_better = since.gains && !since.loses && !until.clashes && !until.is_unclear;
    Ok(is_better.then_some(Progress { result, is_complete: !until.gains }))
}
