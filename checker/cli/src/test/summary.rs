//! What a run of tests has done, for people and as JSON.

use critpair_certs::notation::rule_name;
use critpair_forks::{Branch, Options, Report, Step, System};
use critpair_interpreter::{Interpreter, Program, Term};
use critpair_proofs::text::{count, indent};
use serde::{Serialize, Serializer};

use super::arguments::{Test, spelling};

/// The table of rules is this wide, and the warning names this many.
const WIDTH: usize = 96;
const NAMED: usize = 20;

/// Fields of the JSON record. `docs/testing.md` lists them. Programs rely on them, so only ever add one.
#[derive(Serialize)]
pub struct Summary {
    seed: u64,
    property: String,
    terms: String,
    tests: u64,
    passed: u64,
    failed: u64,
    discarded: u64,
    states: u64,
    timed_out: bool,
    search_seconds: f64,
    tests_per_second: f64,
    #[serde(serialize_with = "as_object")]
    fired: Vec<(String, u64)>,
    never_fired: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    enumerated_size: Option<usize>,
    #[serde(flatten)]
    failure: Option<Failure>,
}

#[derive(Serialize)]
struct Failure {
    size: usize,
    original_size: usize,
    minimal: bool,
    shrink_seconds: f64,
    traces: [Vec<Labelled>; 2],
    #[serde(skip)]
    was_shrunk: bool,
}

#[derive(Serialize)]
struct Labelled {
    rule: String,
    term: String,
}

fn as_object<S: Serializer>(pairs: &[(String, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, times)| (name, times)))
}

impl Summary {
    pub fn new(
        arguments: &Test,
        options: &Options,
        program: &Program,
        system: &Interpreter,
        report: &Report<Term>,
    ) -> Self {
        let (rules, tally) = (&system.calculus().rules, &report.tally);
        let times = tally.fired.iter().copied().chain(std::iter::repeat(0));
        let fired: Vec<(String, u64)> =
            rules.iter().map(|rule| rule.name.clone()).zip(times).collect();
        let labelled = |branch: &Branch<Term>| {
            let step = |step: &Step<Term>| Labelled {
                rule: rules[step.rule].name.clone(),
                term: system.show(step.result),
            };
            branch.steps.iter().map(step).collect()
        };
        let failure = report.fork.as_ref().map(|fork| Failure {
            size: system.size(&fork.term),
            original_size: report.original_size,
            minimal: report.minimal,
            shrink_seconds: report.shrinking.as_micros() as f64 / 1e6,
            traces: fork.branches.each_ref().map(labelled),
            was_shrunk: options.shrink,
        });
        // When the time runs out, each thread may leave a gap in the tests before the last.
        let complete =
            tally.unbroken.saturating_sub(u64::from(tally.failed > 0 && !options.keep_going));
        let sizes = program.totals().partition_point(|&total| total <= complete);
        Self {
            seed: options.seed,
            property: spelling(arguments.statement()),
            terms: if arguments.term.is_some() {
                "given".into()
            } else {
                spelling(arguments.terms)
            },
            tests: tally.tests(),
            passed: tally.passed,
            failed: tally.failed,
            discarded: tally.discarded,
            states: tally.states,
            timed_out: report.timed_out,
            search_seconds: report.searching.as_micros() as f64 / 1e6,
            tests_per_second: (tally.tests() as f64 / report.searching.as_secs_f64().max(1e-6))
                .round(),
            never_fired: fired
                .iter()
                .filter(|rule| rule.1 == 0)
                .map(|rule| rule.0.clone())
                .collect(),
            fired,
            enumerated_size: (!program.totals().is_empty() && options.stride.1 == 1)
                .then_some(sizes),
            failure,
        }
    }

    pub fn why_unknown(&self) -> String {
        match self.tests {
            0 => "the time ran out before a test had ended (see --timeout)",
            _ => "every test was discarded, by --fuel, --class or --exclude, or for a term that grew too large",
        }
        .into()
    }

    pub fn paragraphs(&self) -> Vec<String> {
        let Self { seed, property, terms, passed, failed, discarded, .. } = self;
        let (tests, seconds, speed) =
            (count(self.tests as usize, "test"), self.search_seconds, self.tests_per_second);
        let mut lines = vec![
            format!("seed {seed}, property {property}, {terms} terms"),
            format!(
                "{tests} in {seconds:.3} s, {speed} a second: {passed} passed, {failed} failed, {discarded} discarded"
            ),
        ];
        lines.extend(
            self.enumerated_size.map(|size| format!("that includes every term up to size {size}")),
        );
        lines.extend(self.failure.as_ref().map(|failure| {
            let Failure { size, original_size, shrink_seconds, .. } = failure;
            match (failure.was_shrunk, failure.minimal) {
                (false, _) => format!("the term has size {size}"),
                (_, minimal) => format!(
                    "shrunk from size {original_size} to {size} in {shrink_seconds:.3} s{}",
                    if minimal { "" } else { ", and stopped at a limit" }
                ),
            }
        }));
        let table = (!self.fired.is_empty())
            .then(|| format!("steps by each rule:\n{}", indent(&self.table())));
        [lines.join("\n")].into_iter().chain(table).collect()
    }

    fn table(&self) -> String {
        let names: Vec<String> = self.fired.iter().map(|(name, _)| rule_name(name)).collect();
        let name = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let number = self.fired.iter().map(|(_, times)| times.to_string().len()).max().unwrap_or(0);
        let cell = |(text, (_, times)): (&String, &(String, u64))| {
            format!("{text:name$} {times:>number$}")
        };
        let cells: Vec<String> = names.iter().zip(&self.fired).map(cell).collect();
        let rows = cells.chunks((WIDTH / (name + number + 4)).max(1));
        rows.map(|row| row.join("   ")).collect::<Vec<_>>().join("\n")
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.never_fired.is_empty() {
            let names: Vec<String> =
                self.never_fired.iter().take(NAMED).map(|name| rule_name(name)).collect();
            let more = if self.never_fired.len() > NAMED { ", …" } else { "" };
            let rules = count(self.never_fired.len(), "rule");
            warnings.push(format!("{rules} never fired: {}{more}", names.join(", ")));
        }
        if self.failed == 0 && (1..self.discarded).contains(&self.passed) {
            warnings.push("most tests were discarded; try more --fuel, or a smaller --size".into());
        }
        warnings
    }
}
