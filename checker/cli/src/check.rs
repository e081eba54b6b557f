//! `critpair check`.

use std::time::{Duration, Instant};
use std::{num::NonZeroUsize, path::Path, sync::Arc};

use critpair_certs::{Claim, Problem, notation};
use critpair_kernel::Theorem;
use critpair_proofs::text::{self, Detail, indent};
use critpair_prover::{Unknown, decide_in_parallel};

use crate::arguments::Check;
use crate::console::{self, Status, shown};
use crate::deadline::Pending;
use crate::record::Record;
use crate::source::{self, Unreadable};
use crate::store::{Store, acceptance};
use crate::{claims, haskell, schedule, unknown};

/// How long after its deadline a search for confluence or termination is still waited for.
const PATIENCE: Duration = Duration::from_millis(300);

/// One claim of one file.
struct Task<'a> {
    file: &'a Path,
    claim: Claim,
    /// The system, or why critpair cannot express it.
    problem: Result<Arc<Problem>, String>,
    /// How long it took to read the file.
    reading: Duration,
}

/// What one thread takes on at a time.
enum Job<'a> {
    Claim(Task<'a>),
    Rule(haskell::Task),
}

/// A job, with what came of it.
enum Done<'j, 'a> {
    Claim(&'j Task<'a>, Box<Result<Theorem, Unknown>>, Duration),
    Rule(&'j haskell::Task, Vec<haskell::Decision>),
}

pub fn check(arguments: &Check) -> Status {
    if arguments.emit_ters {
        let statuses = arguments.files.iter().map(|file| haskell::emit(file, arguments));
        return statuses.max().unwrap_or(Status::Fine);
    }
    let (mut status, mut jobs) = (Status::Fine, Vec::new());
    for file in &arguments.files {
        match jobs_of(file, arguments) {
            Ok(found) => jobs.extend(found),
            Err(bad) => status = bad,
        }
    }
    let is_met = |name: &&String| jobs.iter().any(|job| job.rule_name() == Some(name));
    for name in arguments.rules.iter().filter(|name| !is_met(name)) {
        status = console::fail(format_args!("critpair: error: no rule is named {name:?}"));
    }
    if jobs.is_empty() && status == Status::Fine {
        status = console::fail("critpair: error: there is nothing to check");
    }
    let (mut store, mut reporter) = (Store::new(&arguments.out), haskell::Reporter::default());
    let cores = schedule::jobs(arguments.jobs);
    let threads = NonZeroUsize::new(cores / jobs.len().max(1)).unwrap_or(NonZeroUsize::MIN);
    schedule::in_order(
        &Vec::from_iter(&jobs),
        cores,
        |&job| job.run(arguments.timeout, threads),
        |_, done| {
            status = status.max(match done {
                Done::Claim(task, outcome, time) => match *outcome {
                    Ok(theorem) => task.report_theorem(&theorem, time, &mut store, arguments.json),
                    Err(unknown) => task.report_unknown(&unknown, time, arguments.json),
                },
                Done::Rule(task, decisions) => {
                    reporter.report(task, decisions, &mut store, arguments)
                }
            });
        },
    );
    status
}

fn jobs_of<'a>(file: &'a Path, arguments: &Check) -> Result<Vec<Job<'a>>, Status> {
    if haskell::is_haskell(file) {
        return Ok(haskell::tasks(file, arguments)?.into_iter().map(Job::Rule).collect());
    }
    let jobs = tasks_of(file, arguments.claim.as_deref())?.into_iter().map(Job::Claim);
    let is_wanted = |job: &Job| {
        job.rule_name().map_or(arguments.rules.is_empty(), |name| arguments.wants(name))
    };
    Ok(jobs.filter(is_wanted).collect())
}

impl<'a> Job<'a> {
    fn rule_name(&self) -> Option<&str> {
        match self {
            Self::Claim(task) => task.rule().map(|rule| rule.name.as_str()),
            Self::Rule(task) => Some(task.name()),
        }
    }

    fn run(&self, timeout: Duration, threads: NonZeroUsize) -> Done<'_, 'a> {
        match self {
            Self::Claim(task) => {
                let (outcome, time) = task.decide(timeout, threads);
                Done::Claim(task, Box::new(outcome), time)
            }
            Self::Rule(task) => Done::Rule(task, task.decide(timeout)),
        }
    }
}

fn tasks_of<'a>(file: &'a Path, kind: Option<&str>) -> Result<Vec<Task<'a>>, Status> {
    let start = Instant::now();
    let claims = claims::of(source::read(file), kind).map_err(Unreadable::report)?;
    if claims.is_empty() {
        return Err(console::fail(format_args!(
            "{}:1:1: error: the file makes no claim{}\n  hint: a rule in a `refinement` block \
             claims improvement, and a `rules` block claims confluence; --claim can ask for \
             confluence or termination of a `rules` or `evaluation` block",
            shown(file),
            kind.map_or(String::new(), |kind| format!(" of {kind}")),
        )));
    }
    let reading = start.elapsed();
    Ok(claims.into_iter().map(|(claim, problem)| Task { file, claim, problem, reading }).collect())
}

impl Task<'_> {
    fn rule(&self) -> Option<&critpair_certs::Rule> {
        self.claim.rule(self.problem.as_ref().ok()?)
    }

    /// The file and the claim, as in `append.ters: improvement (assoc)`.
    fn title(&self) -> String {
        let rule = self.rule().map(|rule| format!(" {}", notation::rule_name(&rule.name)));
        format!("{}: {}{}", shown(self.file), self.claim.kind(), rule.unwrap_or_default())
    }

    fn decide(
        &self,
        timeout: Duration,
        threads: NonZeroUsize,
    ) -> (Result<Theorem, Unknown>, Duration) {
        let _span = tracing::info_span!("check", claim = %self.title()).entered();
        let start = Instant::now();
        let outcome = match &self.problem {
            // Such a system can be large, so reading it counts towards the time.
            Ok(problem) if self.claim.question().is_some() => {
                let (problem, claim) = (problem.clone(), self.claim);
                let deadline = start.checked_add(timeout.saturating_sub(self.reading));
                Pending::start(move || decide_in_parallel(&problem, claim, deadline, threads))
                    .until(deadline.and_then(|deadline| deadline.checked_add(PATIENCE)))
                    .and_then(|outcome| outcome)
            }
            Ok(problem) => {
                decide_in_parallel(problem, self.claim, start.checked_add(timeout), threads)
            }
            Err(reason) => Err(Unknown::because(reason)),
        };
        (outcome, start.elapsed())
    }

    fn report_theorem(
        &self,
        theorem: &Theorem,
        time: Duration,
        store: &mut Store,
        json: bool,
    ) -> Status {
        let (certificate, stem) = (theorem.certificate(), source::stem(self.file));
        let (path, status) = store.save(&stem, certificate);
        if json {
            let certificate = path.map(|path| path.to_string_lossy().into());
            Record { certificate, ..Record::of_theorem(self.file, stem, theorem, time) }.print();
        } else {
            let evidence = text::proof(certificate, Detail::Summary);
            let closing = acceptance(path.as_deref());
            self.print(theorem.verdict(), &format!("{evidence}\n\n{closing}"));
        }
        status
    }

    fn report_unknown(&self, unknown: &Unknown, time: Duration, json: bool) -> Status {
        let nothing = Problem::default();
        let problem = self.problem.as_deref().unwrap_or(&nothing);
        if json {
            let name = self.rule().map_or(source::stem(self.file), |rule| rule.name.clone());
            Record {
                claim: Some(self.claim.kind()),
                name: Some(name),
                reason: Some(unknown.reason.clone()),
                hypotheses: unknown::hypotheses(unknown),
                suggestions: unknown::suggestions(problem, unknown),
                ..Record::new(self.file, "unknown", time)
            }
            .print();
        } else {
            self.print("unknown", &unknown::explain(problem, unknown));
        }
        Status::Unknown
    }

    fn print(&self, verdict: &str, body: &str) {
        let rule = self.problem.as_ref().ok().zip(self.rule());
        let rule = rule.map(|(problem, rule)| notation::rule(problem, rule, "=>") + "\n\n");
        let body = indent(&(rule.unwrap_or_default() + body));
        console::say(format_args!("{}: {verdict}\n{body}\n", self.title()));
    }
}
