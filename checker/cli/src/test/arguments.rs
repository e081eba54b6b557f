//! The options of `critpair test`, and what they come to.

use std::num::{NonZeroU64, NonZeroUsize};
use std::{path::PathBuf, time::Duration};

use clap::{Args, ValueEnum, value_parser};
use critpair_calculus::Calculus;
use critpair_certs::notation::printable;
use critpair_forks::{Options, Property};
use critpair_interpreter::{Plan, Program, Terms};
use critpair_syntax::Source;

use crate::arguments::seconds;
use crate::console::{self, Status, shown};
use crate::output::Output;
use crate::schedule;
use crate::shard::Shard;

/// The limits of a run that is given neither.
const TESTS: u64 = 100_000;
const TIMEOUT: Duration = Duration::from_secs(10);
/// How often a given term gets random traces, unless `--tests` or `--timeout` says otherwise.
const TRACES: u64 = 1_000;
/// The terms that are generated after shrinking, in search of a smaller failure.
const RESTARTS: u64 = 30_000;
/// An enumeration counts its terms first, in time that grows with a power of their size.
const ENUMERATED_SIZE: usize = 40;
/// More threads than this only take memory.
const JOBS: usize = 256;

#[derive(Args, Clone)]
pub struct Test {
    /// A source file with rules (.ters, .ari or .trs), or a folder with such
    pub file: PathBuf,
    /// Decides every random choice [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop after this many tests [default: 100000, or no limit with --timeout]
    #[arg(long, value_name = "N")]
    pub tests: Option<NonZeroU64>,
    /// Stop after this time; shrinking may take as long again [default: 10, or no limit with --tests]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How many threads run tests [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// What each test checks [default: trace, or all-normal-forms for exhaustive terms]
    #[arg(long, value_name = "NAME")]
    pub property: Option<Statement>,
    /// Where the terms come from
    #[arg(long, value_name = "KIND", default_value = "mixed")]
    pub terms: Origin,
    /// Test this term alone
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["terms", "size", "free_variables"])]
    pub term: Option<String>,
    /// The most symbols in a random or enumerated term [default: 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    pub size: Option<u16>,
    /// Test only terms of this class, and shrink within it
    #[arg(long, value_name = "CLASS")]
    pub class: Option<String>,
    /// Discard a test that meets a term with a part in this class; may be repeated
    #[arg(long, value_name = "CLASS")]
    pub exclude: Vec<String>,
    /// How many free variables terms may have [default: 0 if a symbol of a .ters file binds, else 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100))]
    pub free_variables: Option<u32>,
    /// Discard a test whose search for one normal form takes more steps
    #[arg(long, value_name = "STEPS", default_value = "1000")]
    pub fuel: NonZeroU64,
    /// Go on after the first failure, and count the others
    #[arg(long)]
    pub keep_going: bool,
    /// How far to shrink a failure
    #[arg(long, value_name = "HOW", default_value = "restarts")]
    pub shrink: Shrinking,
    /// Write the reduction graph of the failure, or else of a tested term, for Graphviz
    #[arg(long, value_name = "FILE")]
    pub dot: Option<PathBuf>,
    /// Run only part I of N of the tests, counted from 1. All parts need the same --seed
    #[arg(long, value_name = "I/N", requires = "seed")]
    pub shard: Option<Shard>,
    /// Where a certificate goes. With this or --shard, any run is recorded there for `report` [default: critpair-out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Statement {
    /// 1: the whole reduction graph has one normal form
    #[value(alias = "1")]
    AllNormalForms,
    /// 2: two random traces end alike
    #[value(alias = "2")]
    TwoRandom,
    /// 3: the same, shrunk by all normal forms
    #[value(alias = "3")]
    RandomFork,
    /// 4: a random trace ends as the leftmost one does
    #[value(alias = "4")]
    Trace,
    /// 5: each reduct has the term's own leftmost normal form
    #[value(alias = "5")]
    OneStep,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Origin {
    /// Random terms and overlaps, in turn
    Mixed,
    /// Random terms of the grammar
    Random,
    /// Random instances of overlapping left sides
    Overlaps,
    /// All terms, the smallest first
    Exhaustive,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Shrinking {
    /// Report the term as it was found
    None,
    /// Until no simpler variant of the term fails
    Local,
    /// And then test new terms that are smaller, which may show another fault
    Restarts,
}

/// How a choice is spelt on the command line.
pub fn spelling(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

/// The one term that the user gave.
pub fn given(source: &Source, text: &str) -> Result<Terms, Status> {
    let (term, free) =
        source.term(text).map_err(|error| console::fail(format_args!("TERM:{error}")))?;
    Ok(Terms::Given(term, free))
}

impl Test {
    pub fn statement(&self) -> Statement {
        let exhaustive = self.terms == Origin::Exhaustive;
        self.property.unwrap_or(if exhaustive {
            Statement::AllNormalForms
        } else {
            Statement::Trace
        })
    }

    pub fn plan(&self, source: &Source) -> Result<Plan, Status> {
        let (calculus, usual) = (&source.calculus, Plan::new(&source.calculus));
        let terms = match (&self.term, self.terms) {
            (Some(text), _) => given(source, text)?,
            (_, Origin::Mixed) => Terms::Mixed,
            (_, Origin::Random) => Terms::Random,
            (_, Origin::Overlaps) => Terms::Overlaps,
            (_, Origin::Exhaustive) => Terms::Exhaustive,
        };
        let size = self.size.map_or(usual.size, usize::from);
        if self.terms == Origin::Exhaustive && size > ENUMERATED_SIZE {
            return Err(console::fail(format_args!(
                "critpair: error: terms are enumerated up to --size {ENUMERATED_SIZE} at most"
            )));
        }
        Ok(Plan {
            terms,
            size,
            class: self.class.as_ref().map(|name| self.class(calculus, name)).transpose()?,
            excluded: self
                .exclude
                .iter()
                .map(|name| self.class(calculus, name))
                .collect::<Result<_, _>>()?,
            free_variables: self.free_variables.unwrap_or(usual.free_variables),
        })
    }

    fn class(&self, calculus: &Calculus, name: &str) -> Result<usize, Status> {
        let names = || calculus.classes.iter().map(|class| class.name.as_str());
        names().position(|known| known == name && !name.is_empty()).ok_or_else(|| {
            let hint = match names().collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => "only a .ters file has classes".into(),
                known => format!("it has {}; `class` declares another", printable(&known)),
            };
            let (file, name) = (shown(&self.file), printable(name));
            console::fail(format_args!(
                "{file}: error: the file has no class `{name}`\n  hint: {hint}"
            ))
        })
    }

    pub fn options(&self, program: &Program) -> Options {
        let mut options = Options::default();
        options.property = match self.statement() {
            Statement::AllNormalForms => Property::AllNormalForms,
            Statement::TwoRandom => Property::TwoRandom,
            Statement::RandomFork => Property::RandomFork,
            Statement::Trace => Property::Trace,
            Statement::OneStep => Property::OneStep,
        };
        let is_repeatable =
            matches!(options.property, Property::AllNormalForms | Property::OneStep);
        let is_finite = self.terms == Origin::Exhaustive && self.size.is_some();
        let tests = match (self.tests, self.timeout) {
            (Some(tests), _) => tests.get(),
            _ if self.term.is_some() && is_repeatable => 1,
            (None, None) if self.term.is_some() => TRACES,
            (None, None) if !is_finite => TESTS,
            _ => u64::MAX,
        };
        let shard = self.shard.unwrap_or_default();
        options.tests = shard.share(program.totals().last().map_or(tests, |&all| tests.min(all)));
        options.stride = (shard.number.get() - 1, shard.of.get());
        options.timeout = self.timeout.or(self.tests.is_none().then_some(TIMEOUT));
        // Every reader of JSON can hold a seed of this size.
        options.seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        options.jobs = schedule::jobs(self.jobs).min(JOBS);
        options.fuel = self.fuel.get();
        (options.shrink, options.keep_going) = (self.shrink != Shrinking::None, self.keep_going);
        let has_other_terms = self.term.is_none() && self.terms != Origin::Exhaustive;
        if self.shrink == Shrinking::Restarts && has_other_terms {
            options.restarts = RESTARTS;
        }
        options
    }
}
