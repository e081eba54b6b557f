//! `critpair strict`: which functions are stricter than they need to be.

mod compare;
mod record;
mod repair;
mod text;
mod workspace;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use critpair_builtin::Builtin;
use critpair_certs::Certificate;
use critpair_certs::notation::printable;
use critpair_ghc::Ghc;
use critpair_oracle::{Export, Failure, Oracle};
use critpair_proofs::text::count;
use critpair_strictness::{Options, Report, Verdict, analyse};

use crate::arguments::seconds;
use crate::batch::files_below;
use crate::console::{self, Status};
use crate::haskell::is_haskell;
use crate::output::Output;
use crate::schedule;
use crate::store::Store;
pub use record::Details;
use repair::Repair;
use workspace::Workspace;

#[derive(Args)]
pub struct Strict {
    /// Haskell modules or folders, then the functions or expressions to test [default: all that are exported].
    /// With --ghc, library functions such as Data.List.inits need no module
    #[arg(value_name = "MODULE.hs | FUNCTION", required_unless_present = "compare")]
    targets: Vec<String>,
    /// Show where two functions of a module, or two versions of a module, differ in strictness
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
    compare: Vec<String>,
    /// How deeply the inputs are nested, at most
    #[arg(long, value_name = "N", default_value_t = 5,
          value_parser = clap::value_parser!(u8).range(1..=30))]
    depth: u8,
    /// Run the functions in the installed GHC
    #[arg(long)]
    ghc: bool,
    /// The time that each function gets
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// Save the certificates in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many functions to test at once, without --ghc [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub output: Output,
}

/// What became of one function.
struct Tested {
    report: Result<Report, Failure>,
    /// For each finding.
    repairs: Vec<Option<Repair>>,
    time: Duration,
}

/// Saves certificates if there is a folder for them.
struct Archive<'a> {
    store: Option<Store<'a>>,
    status: Status,
}

/// The prover gets this share of a function's time for each finding.
const CONFIRMING_SHARE: u32 = 300;
/// A deadline beyond what the clock can count to is this far off.
const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

impl Strict {
    fn deadline(&self) -> Instant {
        Instant::now() + self.timeout.min(YEAR)
    }

    fn options(&self, deadline: Instant) -> Options {
        Options { depth: self.depth.into(), deadline: Some(deadline) }
    }
}

impl Archive<'_> {
    fn save(&mut self, workspace: &Workspace, certificate: &Certificate) -> Option<String> {
        let (path, _) = self.store.as_mut()?.save(&workspace.stem(), certificate);
        self.status = self.status.max(if path.is_some() { Status::Fine } else { Status::BadInput });
        Some(path?.to_string_lossy().into())
    }
}

pub fn strict(arguments: &Strict) -> Status {
    let targets = match with_modules_of_folders(&arguments.targets) {
        Ok(targets) => targets,
        Err(bad) => return bad,
    };
    let (files, functions): (Vec<&str>, Vec<&str>) =
        targets.iter().map(String::as_str).partition(|target| is_module(target));
    let mut archive =
        Archive { store: arguments.out.as_deref().map(Store::new), status: Status::Fine };
    let status = if let [old, new] = &arguments.compare[..] {
        compare::run(arguments, [old, new], &files, &functions, &mut archive)
    } else {
        let mut paths: Vec<_> = files.iter().map(|file| Some(Path::new(file))).collect();
        paths.extend(files.is_empty().then_some(None));
        let each = |path| test_all(arguments, path, &functions, &mut archive);
        Ok(paths.into_iter().map(each).fold(Status::Fine, |worst, own| match own {
            Ok(status) | Err(status) => worst.max(status),
        }))
    };
    status.unwrap_or_else(|status| status).max(archive.status)
}

/// A function may have the name of a folder. So a folder comes first, or has a `/`.
fn with_modules_of_folders(targets: &[String]) -> Result<Vec<String>, Status> {
    let (mut all, mut status) = (Vec::new(), Status::Fine);
    for (place, target) in targets.iter().enumerate() {
        if (place == 0 || target.contains('/')) && Path::new(target).is_dir() {
            let files = files_below(target.as_ref(), |_| false, &mut status);
            let modules = files.iter().filter(|path| is_haskell(path));
            all.extend(modules.map(|path| path.to_string_lossy().into()));
        } else {
            all.push(target.clone());
        }
    }
    (status == Status::Fine).then_some(all).ok_or(status)
}

fn is_module(target: &str) -> bool {
    is_haskell(Path::new(target))
}

fn test_all(
    arguments: &Strict,
    path: Option<&Path>,
    functions: &[&str],
    archive: &mut Archive,
) -> Result<Status, Status> {
    let (workspace, mut ghc) = Workspace::open(path, arguments)?;
    let subjects = workspace.subjects(ghc.as_mut(), functions)?;
    let (mut status, mut tally) = (Status::Fine, BTreeMap::new());
    let mut deliver = |subject: &Export, tested: Tested| {
        let report = match tested.report {
            Ok(report) => report,
            Err(Failure::Unable(why)) => Report { doubt: Some(why), ..Report::default() },
            Err(Failure::Invalid(why)) => return status = workspace.refuse(subject, &why),
        };
        for line in &report.idle_comments {
            let place = workspace.place(Some(*line));
            console::complain(format_args!("{place}: warning: this comment allows nothing"));
        }
        let record = record::of_report(&workspace, subject, &report, &tested.repairs, archive);
        let record =
            crate::record::Record { seconds: tested.time.as_micros() as f64 / 1e6, ..record };
        match arguments.output.is_records() {
            true => record.print(),
            false => console::say(text::function(&workspace.place(subject.line), &record)),
        }
        *tally.entry(record.verdict).or_insert(0) += 1;
        status = status.max(match report.verdict() {
            Verdict::TooStrict => Status::Negative,
            Verdict::Unknown => Status::Unknown,
            Verdict::NonSequential | Verdict::NoGap => Status::Fine,
        });
    };
    match &mut ghc {
        Some(ghc) => subjects.iter().for_each(|subject| {
            deliver(subject, test(&workspace, Some(ghc), &subject.expression, arguments));
        }),
        None => {
            let work = |subject: &Export| test(&workspace, None, &subject.expression, arguments);
            schedule::in_order(&subjects, schedule::jobs(arguments.jobs), work, deliver);
        }
    }
    if !arguments.output.is_records() && subjects.len() > 1 && !tally.is_empty() {
        console::say(closing(&workspace, &tally));
    }
    Ok(status)
}

fn closing(workspace: &Workspace, tally: &BTreeMap<&str, usize>) -> String {
    let each: Vec<_> = tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let all = count(tally.values().sum(), "function");
    format!("{}: {all}: {}", workspace.place(None), each.join(", "))
}

fn test(
    workspace: &Workspace,
    ghc: Option<&mut Ghc>,
    expression: &str,
    arguments: &Strict,
) -> Tested {
    let (start, deadline) = (Instant::now(), arguments.deadline());
    let (options, source) = (arguments.options(deadline), &workspace.source);
    let work = || {
        let mut builtin = workspace.module.as_ref().map(Builtin::new);
        if let Some(builtin) = &mut builtin {
            builtin.set_deadline(deadline);
            builtin.set_patience(arguments.timeout / CONFIRMING_SHARE);
        }
        let builtin = builtin.as_mut().map(|builtin| builtin as &mut dyn Oracle);
        let report = match (ghc, builtin) {
            (Some(ghc), informant) => {
                ghc.set_deadline(deadline);
                analyse(ghc, informant, source, expression, options)
            }
            (None, Some(builtin)) => analyse(builtin, None, source, expression, options),
            (None, None) => unreachable!("a workspace has a module unless it has GHC"),
        };
        let findings = report.as_ref().map_or(&[][..], |report| &report.findings);
        let repairs = repair::find(workspace, expression, findings, options);
        (report, repairs)
    };
    let (report, repairs) = critpair_engine::isolated(work)
        .unwrap_or_else(|why| (Err(Failure::Unable(printable(&why))), Vec::new()));
    Tested { report, repairs, time: start.elapsed() }
}
