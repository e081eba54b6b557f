//! `critpair test`.

mod arguments;
mod dot;
mod fork;
mod progress;
mod summary;

use std::{path::Path, time::Instant};

use critpair_certs::{Certificate, Claim, Divergence, Problem, Proof, Separation, Sort};
use critpair_forks::{Fork, Random, System};
use critpair_interpreter::{Interpreter, Program, Term};
use critpair_kernel::Theorem;
use critpair_proofs::text::{count, indent};
use critpair_syntax::Source;

use crate::batch::{self, Input};
use crate::console::{self, Status, shown};
use crate::haskell::is_haskell;
use crate::journal::Tests;
use crate::record::Record;
use crate::source::{self, Unreadable};
use crate::store::{Store, acceptance};
pub use arguments::{Test, given};
pub use fork::trace;
use progress::Progress;
pub use summary::Summary;

pub fn test(arguments: &Test) -> Status {
    if arguments.file.is_dir() && arguments.dot.is_some() {
        return console::fail("critpair: error: --dot is for one file, and not a folder");
    }
    let store = &mut Store::new(arguments.out.as_deref().unwrap_or(Path::new("critpair-out")));
    let mut status = Status::Fine;
    let inputs = batch::inputs(std::slice::from_ref(&arguments.file), &mut status);
    let systems = inputs.into_iter().filter(|input| !input.is_found || !is_haskell(&input.path));
    let tested = systems.filter_map(|Input { path, is_found }| {
        test_file(&Test { file: path, ..arguments.clone() }, is_found, store)
    });
    let nothing = || console::fail("critpair: error: no file in that folder has a `rules` block");
    tested.max().unwrap_or_else(nothing).max(status)
}

/// `None` for a file that was found in a folder and has no rules to test.
fn test_file(arguments: &Test, is_found: bool, store: &mut Store) -> Option<Status> {
    let start = Instant::now();
    let outcome = match source::read_calculus(&arguments.file) {
        Ok(source) if is_found && !source.claims_confluence => return None,
        Ok(source) => run(arguments, &source, store, start),
        Err(Unreadable { unsupported: Some(reason), .. }) => {
            let record =
                Record { reason: Some(reason.clone()), ..record(arguments, "unknown", start) };
            print(arguments, &record, &[reason]);
            Ok(Status::Unknown)
        }
        Err(unreadable) => Err(unreadable.report()),
    };
    Some(outcome.unwrap_or_else(|bad| bad))
}

fn run(
    arguments: &Test,
    source: &Source,
    store: &mut Store,
    start: Instant,
) -> Result<Status, Status> {
    let file = shown(&arguments.file);
    if !source.claims_confluence {
        return Err(console::fail(format_args!(
            "{file}:1:1: error: the file has no `rules` block\n  \
             hint: `test` tests confluence; `critpair check` decides the rules of `refinement`"
        )));
    }
    let program = Program::new(&source.calculus, arguments.plan(source)?);
    let (system, options) = (&mut Interpreter::new(&program), arguments.options(&program));
    require_terms(arguments, &program, system)?;
    arguments.dot.as_deref().map(dot::require_replaceable).transpose()?;

    let mut progress = Progress::new(&options);
    let report = tracing::info_span!("test")
        .in_scope(|| critpair_forks::test(system, &options, |tally| progress.show(tally)));
    drop(progress);

    let summary = Summary::new(arguments, &options, &program, system, &report);
    let (mut record, mut paragraphs, mut status) = match &report.fork {
        Some(fork) => failure(arguments, source, store, system, fork, start),
        None if report.tally.passed > 0 => {
            (record(arguments, "passed", start), vec![], Status::Fine)
        }
        None => {
            let reason = Some(summary.why_unknown());
            (
                Record { reason: reason.clone(), ..record(arguments, "unknown", start) },
                Vec::from_iter(reason),
                Status::Unknown,
            )
        }
    };
    if let Some(path) = &arguments.dot {
        status = status.max(dot::write(path, system, report.fork.as_ref(), &options));
    }
    if arguments.out.is_some() || arguments.shard.is_some() || record.certificate.is_some() {
        let (seed, tally) = (options.seed, &report.tally);
        let counts = format!(
            "{}, with the seed {seed}: {} passed, {} discarded.",
            count(tally.tests() as usize, "test"),
            tally.passed,
            tally.discarded
        );
        let tests =
            Tests { shard: arguments.shard.unwrap_or_default(), seed, passed: tally.passed };
        let details = [&paragraphs[..], &[counts]].concat().join("\n\n");
        store.journal.add((&arguments.file, None), &record, &details, Some(tests));
    }
    paragraphs.extend(summary.paragraphs());
    let warnings = summary.warnings();
    record.testing = Some(summary);
    print(arguments, &record, &paragraphs);
    warnings
        .iter()
        .for_each(|warning| console::complain(format_args!("{file}: warning: {warning}")));
    Ok(status)
}

fn require_terms(
    arguments: &Test,
    program: &Program,
    system: &mut Interpreter,
) -> Result<(), Status> {
    let file = shown(&arguments.file);
    let message = match &arguments.term {
        Some(_) => match system.generate(0, &mut Random::new(0, 0)) {
            Some(term) if system.admits(&term) => return Ok(()),
            Some(term) if system.is_well_formed(term) => {
                "TERM:1:1: error: the term is outside --class, or has a part in --exclude".into()
            }
            _ if system.calculus().typing.is_some() => {
                "TERM:1:1: error: the term has no type".into()
            }
            _ => "TERM:1:1: error: the term is not in the grammar of `syntax`".into(),
        },
        None if !program.has_terms() => format!(
            "{file}:1:1: error: the grammar has no term to test\n  \
             hint: add a constant. Variables count only under a binder, or with --free-variables"
        ),
        None if program.totals().last() == Some(&0) => {
            format!("{file}: error: no term is as small as --size")
        }
        None => return Ok(()),
    };
    Err(console::fail(message))
}

fn record(arguments: &Test, verdict: &'static str, start: Instant) -> Record {
    let (claim, name) = (Some("confluence"), Some(source::stem(&arguments.file)));
    Record { claim, name, ..Record::new(&arguments.file, verdict, start.elapsed()) }
}

/// The record, the text and the status for a fork: `refuted` if the kernel accepts it.
fn failure(
    arguments: &Test,
    source: &Source,
    store: &mut Store,
    system: &mut Interpreter,
    fork: &Fork<Term>,
    start: Instant,
) -> (Record, Vec<String>, Status) {
    let mut paragraphs = fork::paragraphs(system, fork);
    match certify(source, system, fork) {
        Ok(theorem) => {
            let (certificate, stem) = (theorem.certificate(), source::stem(&arguments.file));
            let (path, status) = store.save(&stem, certificate);
            paragraphs.push(acceptance(path.as_deref()));
            let record = Record::of_theorem(&arguments.file, stem, &theorem, start.elapsed());
            let certificate = path.map(|path| path.to_string_lossy().into());
            (Record { certificate, ..record }, paragraphs, status)
        }
        Err(reason) => {
            paragraphs.push(format!("There is no certificate: {reason}."));
            let (witness, reason) = (Some(fork::witness(system, fork)), Some(reason));
            (
                Record { witness, reason, ..record(arguments, "failed", start) },
                paragraphs,
                Status::Negative,
            )
        }
    }
}

fn certify(
    source: &Source,
    system: &mut Interpreter,
    fork: &Fork<Term>,
) -> Result<Theorem, String> {
    let is_unrestricted = |problem: &&Problem| {
        problem.rules.iter().flat_map(|rule| &rule.metas).all(|meta| meta.sort == Sort::Terms)
    };
    let problem = source.problem.as_ref();
    let (claim, is_plain) = (source.claim(), problem.is_some_and(Problem::is_first_order));
    let Some(problem) = problem.filter(|problem| is_plain || is_unrestricted(problem)) else {
        return Err(
            "the kernel decides confluence only of rules without classes, contexts or side \
                    conditions"
                .into(),
        );
    };
    let fork = system.divergence(fork);
    if claim == Claim::Confluence && is_plain {
        return critpair_prover::refute(problem, fork).map_err(|unknown| unknown.reason);
    }
    let verify = |fork: Divergence| {
        let proof = Proof::Divergence(fork);
        critpair_kernel::verify(&Certificate { problem: problem.clone(), claim, proof }.encode())
    };
    verify(Divergence { separation: Separation::NormalForms, ..fork.clone() })
        .or_else(|_| verify(fork))
        .map_err(|rejection| format!("the kernel rejected the fork: {rejection}"))
}

fn print(arguments: &Test, record: &Record, paragraphs: &[String]) {
    if arguments.output.is_records() {
        return record.print();
    }
    let (file, body) = (shown(&arguments.file), indent(&paragraphs.join("\n\n")));
    console::say(format_args!("{file}: confluence: {}\n{body}", record.verdict));
}
