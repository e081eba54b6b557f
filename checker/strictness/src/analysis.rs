//! Runs a function on each partial input, and groups the gaps by their cause.

use critpair_oracle::{Confirmation, Evaluator, Extent, Failure, Observed, Oracle, Site, Term};
use rustc_hash::FxHashSet;

use crate::bound::{bound, first_gains};
use crate::completions::Effort;
use crate::enumeration::{Enumeration, partial_argument, punch};
use crate::grammar::Grammar;
use crate::groups::{Cause, Group, Groups};
use crate::inputs::{Filter, finite_knowledge, learn_lazy_places};
use crate::probe::{Probe, has};
use crate::proposal::{Gain, with_gains};
use crate::report::{Example, Finding, Report};
use crate::sequential::Sequentiality;
use crate::source::{Allowance, Source};
use crate::terms::size;
use crate::text::Writer;
use crate::universe::Universe;
use crate::{Options, cost, terms};

/// The gains of one input that are looked at, from the left.
const GAINS: usize = 6;
/// How many findings the kernel is asked about.
const CONFIRMATIONS: usize = 3;

/// An input with a proposal.
struct Gap<'t> {
    input: &'t Term,
    known: &'t Term,
    current: &'t Observed,
    gains: Vec<Gain>,
}

struct Analysis<'a> {
    probe: Probe<'a>,
    informant: Option<Box<dyn Evaluator + 'a>>,
    parts: usize,
    sequentiality: Sequentiality,
    /// Each with whether it has matched.
    allowances: Vec<(&'a Allowance, bool)>,
    groups: Groups,
    confirmations: usize,
    report: Report,
}

/// Tests an expression in the scope of a module. An `informant` is a second oracle for that module,
/// which finds the sites and certificates that the first cannot.
#[tracing::instrument(skip(oracle, informant, source, options))]
pub fn analyse(
    oracle: &mut dyn Oracle,
    informant: Option<&mut dyn Oracle>,
    source: &Source,
    expression: &str,
    options: Options,
) -> Result<Report, Failure> {
    let mut universe = Universe::new(oracle, source, expression, true)?;
    let grammar = Grammar::new(&mut universe, source)?;
    let (instance, abstractions) = (universe.instance(), universe.abstractions());
    let report = Report { instance, abstractions, ..Report::default() };
    if universe.parameters.is_empty() {
        return Ok(report);
    }
    universe.require_visible_result()?;
    let partial = |total| punch(&universe, &grammar, &total);
    let mut enumeration = Enumeration::new(&universe, &grammar);
    let inputs = enumeration.smallest(grammar.calls(), options.depth, options.inputs(), partial);
    let mut twin = Universe::default();
    let informant = informant.and_then(|informant| {
        twin = Universe::new(informant, source, expression, true).ok()?;
        twin.plan.constants.clone_from(&universe.plan.constants);
        twin.is_like(&universe).then(|| informant.prepare(&twin.plan).ok())?
    });
    let mut analysis = Analysis {
        informant,
        probe: Probe::new(&universe, &grammar, oracle.prepare(&universe.plan)?, options.deadline),
        parts: options.parts(),
        sequentiality: Sequentiality::default(),
        allowances: source.allowances(expression).into_iter().map(|one| (one, false)).collect(),
        groups: Groups::default(),
        confirmations: 0,
        report,
    };
    match analysis.run(&inputs) {
        Err(Failure::Unable(why)) => drop(analysis.report.doubt.get_or_insert(why)),
        outcome => outcome?,
    }
    Ok(analysis.finish())
}

impl Analysis<'_> {
    fn run(&mut self, inputs: &[Term]) -> Result<(), Failure> {
        let (mut filter, mut tried) = (Filter::default(), FxHashSet::default());
        let universe = self.probe.universe;
        learn_lazy_places(&mut self.probe)?;
        for input in inputs {
            // A constant function is lazier than a table that is known to do the same.
            let key = (finite_knowledge(universe, self.probe.grammar, input), size(input));
            let known = &key.0;
            if tried.contains(&key) || !filter.admits(&mut self.probe, input)? {
                continue;
            }
            let current = self.probe.observe(input, universe.result, Extent::Parts(self.parts))?;
            self.report.inputs += 1;
            let mut is_exhausted = has(&current, &Observed::Unknown);
            if has(&current, &Observed::Hole(0)) {
                let (probe, of) = (&mut self.probe, universe.result);
                let gains = first_gains(probe, known, of, &current, self.parts)?;
                is_exhausted |= gains.is_none();
                let gains = gains.unwrap_or_default();
                self.consider(Gap { input, known, current: &current, gains })?;
                tried.insert(key);
            }
            self.report.exhausted += usize::from(is_exhausted);
        }
        if 2 * self.report.exhausted > self.report.inputs {
            return Err(Failure::Unable("most inputs used up their fuel, so it may loop".into()));
        }
        let idle = self.allowances.iter().filter(|(_, has_matched)| !has_matched);
        self.report.idle_comments = idle.map(|(allowance, _)| allowance.line).collect();
        Ok(())
    }

    /// The thorough tests are only for a gap that would be shown.
    fn consider(&mut self, mut gap: Gap) -> Result<(), Failure> {
        if self.is_explained(&gap) {
            return Ok(());
        }
        let (universe, first) = (self.probe.universe, std::mem::take(&mut gap.gains));
        gap.gains = bound(&mut self.probe, gap.known, universe.result, first, Effort::Quick)?.hoped;
        gap.gains.truncate(GAINS);
        if gap.gains.is_empty() || self.is_allowed(&gap) {
            return Ok(());
        }
        let (is_sequential, gains) = self.classify(&gap, Effort::Quick)?;
        let (cause, _) = self.cause(&gap, &gains[0]);
        if !self.groups.has_room(is_sequential, &cause, gap.input) {
            return Ok(());
        }
        let hoped = std::mem::take(&mut gap.gains);
        let bound = bound(&mut self.probe, gap.known, universe.result, hoped, Effort::Thorough)?;
        let is_sure = !bound.sure.is_empty();
        gap.gains = if is_sure { bound.sure } else { bound.hoped };
        if gap.gains.is_empty() || self.is_allowed(&gap) {
            return Ok(());
        }
        let is_sequential;
        (is_sequential, gap.gains) = self.classify(&gap, Effort::Thorough)?;
        if is_sure {
            self.add(gap, is_sequential);
        } else if is_sequential {
            let input = Writer::new(universe, gap.input).input(gap.input);
            self.report.doubt.get_or_insert(format!(
                "it is too strict for {input} unless it loops on a completion that used up its fuel"
            ));
        }
        Ok(())
    }

    /// Whether each gain has the cause of a too-strict finding that has all its examples. With
    /// allowances that is not asked, since what they exclude is counted.
    fn is_explained(&mut self, gap: &Gap) -> bool {
        self.allowances.is_empty()
            && self.groups.has_full()
            && gap.gains.iter().all(|gain| {
                let (cause, _) = self.cause(gap, gain);
                self.groups.is_full(&cause)
            })
    }

    /// Whether some gain is achievable, and then only those.
    fn classify(&mut self, gap: &Gap, effort: Effort) -> Result<(bool, Vec<Gain>), Failure> {
        let mut achievable = Vec::new();
        for gain in &gap.gains {
            if self.sequentiality.is_achievable(&mut self.probe, gap.known, gain, effort)? {
                achievable.push(gain.clone());
            }
        }
        Ok(if achievable.is_empty() { (false, gap.gains.clone()) } else { (true, achievable) })
    }

    fn is_allowed(&mut self, gap: &Gap) -> bool {
        if self.allowances.is_empty() {
            return false;
        }
        let (universe, mut is_allowed) = (self.probe.universe, false);
        let writer = Writer::new(universe, gap.input);
        let arguments = writer.arguments(gap.input);
        let proposed = writer.observed(universe.result, &gap.proposed());
        for (allowance, has_matched) in &mut self.allowances {
            if allowance.arguments.len() <= arguments.len()
                && allowance.arguments.iter().zip(&arguments).all(|(p, value)| p.matches(value))
                && allowance.proposal.matches(&proposed)
            {
                (*has_matched, is_allowed) = (true, true);
            }
        }
        self.report.allowed += usize::from(is_allowed);
        is_allowed
    }

    /// The evaluator that explains a gap. An informant does only if it sees the same result.
    fn explainer(&mut self, gap: &Gap) -> &mut dyn Evaluator {
        let (of, extent) = (self.probe.universe.result, Extent::Parts(self.parts));
        if let Some(informant) = &mut self.informant
            && informant.observe(gap.input, of, extent).as_ref() == Ok(gap.current)
        {
            return &mut **informant;
        }
        &mut *self.probe.evaluator
    }

    fn cause(&mut self, gap: &Gap, gain: &Gain) -> (Cause, Vec<Site>) {
        let path: Vec<usize> = gain.path.iter().map(|step| step.field).collect();
        let (input, of) = (gap.input, self.probe.universe.result);
        let sites = self.explainer(gap).blame(input, of, &path);
        let cause = match sites.first().zip(sites.last()) {
            Some((outer, inner)) => Cause::Sites([outer.clone(), inner.clone()].into()),
            None => Cause::Hole(partial_argument(input), terms::holes(input)),
        };
        (cause, sites)
    }

    fn add(&mut self, gap: Gap, is_sequential: bool) {
        let (cause, sites) = self.cause(&gap, &gap.gains[0]);
        if !self.groups.has_room(is_sequential, &cause, gap.input) {
            return;
        }
        let (universe, proposed) = (self.probe.universe, gap.proposed());
        let (group, mut certificates) = (self.groups.find(is_sequential, &cause), None);
        if group.is_none() && is_sequential && self.confirmations < CONFIRMATIONS {
            match self.explainer(&gap).confirm(gap.input, universe.result, &proposed) {
                Confirmation::Refuted => return,
                Confirmation::Certified(both) => certificates = Some(both),
                Confirmation::Open => (),
            }
            self.confirmations += 1;
        }
        let group = group.unwrap_or_else(|| {
            let examples = Vec::new();
            let finding = Finding { is_sequential, cost: None, sites, examples, certificates };
            self.groups.0.push(Group { cause, finding, evidence: Vec::new() });
            self.groups.0.len() - 1
        });
        let (group, writer) = (&mut self.groups.0[group], Writer::new(universe, gap.input));
        group.finding.examples.push(Example {
            input: writer.input(gap.input),
            current: writer.result(gap.current),
            proposed: writer.result(&proposed),
            call: gap.input.clone(),
            values: [gap.current.clone(), proposed],
        });
        group.evidence.push((gap.known.clone(), gap.gains));
    }

    fn finish(mut self) -> Report {
        self.groups.0.sort_by_key(|group| !group.finding.is_sequential);
        for Group { mut finding, evidence, .. } in self.groups.0 {
            if finding.is_sequential {
                let examples: Vec<_> =
                    evidence.iter().map(|(term, all)| (term, &all[..])).collect();
                finding.cost = cost::cost(&mut self.probe, &examples).unwrap_or_default();
            }
            self.report.findings.push(finding);
        }
        self.report
    }
}

impl Gap<'_> {
    fn proposed(&self) -> Observed {
        with_gains(self.current.clone(), &self.gains)
    }
}
