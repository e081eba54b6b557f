//! `critpair test`.

mod arguments;
mod dot;
mod fork;
mod progress;
mod summary;

use std::time::Instant;

use critpair_certs::{Certificate, Claim, Divergence, Problem, Proof, Separation, Sort};
use critpair_forks::{Fork, Options, Random, System};
use critpair_interpreter::{Interpreter, Program, Term};
use critpair_kernel::Theorem;
use critpair_proofs::text::indent;
use critpair_syntax::Source;

use crate::console::{self, Status, shown};
use crate::record::Record;
use crate::source::{self, Unreadable};
use crate::store::{Store, acceptance};
pub use arguments::{Test, given};
pub use fork::trace;
use progress::Progress;
pub use summary::Summary;

pub fn test(arguments: &Test) -> Status {
    let start = Instant::now();
    let outcome = match source::read_calculus(&arguments.file) {
        Ok(source) => run(arguments, &source, start),
        Err(Unreadable { unsupported: Some(reason), .. }) => {
            let record =
                Record { reason: Some(reason.clone()), ..record(arguments, "unknown", start) };
            print(arguments, &record, &[reason]);
            Ok(Status::Unknown)
        }
        Err(unreadable) => Err(unreadable.report()),
    };
    outcome.unwrap_or_else(|bad| bad)
}

fn run(arguments: &Test, source: &Source, start: Instant) -> Result<Status, Status> {
    let file = shown(&arguments.file);
    if !source.claims_confluence {
        return Err(console::fail(format_args!(
            "{file}:1:1: error: the file has no `rules` block\n  \
             hint: `test` tests confluence; `critpair check` decides the rules of `refinement`"
        )));
    }
    let program = Program::new(&source.calculus, arguments.plan(source)?);
    let (system, options) = (&mut Interpreter::new(&program), arguments.options(&program));
    require_terms(arguments, &program, system, &options)?;
    arguments.dot.as_deref().map(dot::require_replaceable).transpose()?;

    let mut progress = Progress::new(&options);
    let report = tracing::info_span!("test")
        .in_scope(|| critpair_forks::test(system, &options, |tally| progress.show(tally)));
    drop(progress);

    let summary = Summary::new(arguments, &options, &program, system, &report);
    let (mut record, mut paragraphs, mut status) = match &report.fork {
        Some(fork) => failure(arguments, source, system, fork, start),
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
    options: &Options,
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
        None if options.tests == 0 => format!("{file}: error: no term is as small as --size"),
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
    system: &mut Interpreter,
    fork: &Fork<Term>,
    start: Instant,
) -> (Record, Vec<String>, Status) {
    let mut paragraphs = fork::paragraphs(system, fork);
    match certify(source, system, fork) {
        Ok(theorem) => {
            let (certificate, stem) = (theorem.certificate(), source::stem(&arguments.file));
            let (path, status) = Store::new(&arguments.out).save(&stem, certificate);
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
    if arguments.json {
        return record.print();
    }
    let (file, body) = (shown(&arguments.file), indent(&paragraphs.join("\n\n")));
    console::say(format_args!("{file}: confluence: {}\n{body}", record.verdict));
}
