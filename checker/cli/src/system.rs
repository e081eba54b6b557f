//! `critpair check` on one claim about a rewrite system.

use std::time::{Duration, Instant};
use std::{num::NonZeroUsize, path::Path, sync::Arc};

use critpair_certs::{Claim, Problem, Rule, notation};
use critpair_kernel::Theorem;
use critpair_proofs::text::{self, Detail, indent};
use critpair_prover::{Unknown, decide_in_parallel};

use crate::arguments::Check;
use crate::batch::Input;
use crate::console::{self, Status, shown};
use crate::deadline::Pending;
use crate::record::Record;
use crate::source::{self, Unreadable};
use crate::store::{self, Store, acceptance};
use crate::{claims, unknown};

/// How long after its deadline a search for confluence or termination is still waited for.
const PATIENCE: Duration = Duration::from_millis(300);

/// One claim of one file.
pub struct Task<'a> {
    file: &'a Path,
    claim: Claim,
    line: Option<usize>,
    /// The system, or why critpair cannot express it.
    problem: Result<Arc<Problem>, String>,
    /// How long it took to read the file.
    reading: Duration,
}

/// What came of it.
pub struct Decision {
    pub outcome: Result<Theorem, Unknown>,
    time: Duration,
    /// Whether an earlier run's certificate saved the search.
    reused: bool,
}

/// The claims of this `kind`, or else the file's own.
pub fn tasks<'a>(input: &'a Input, kind: Option<&str>) -> Result<Vec<Task<'a>>, Status> {
    let (file, start) = (&input.path, Instant::now());
    let read = source::read(file);
    let lines = read.iter().flat_map(|d| d.claims.iter().map_while(|&claim| d.line(claim)));
    let mut lines = Vec::from_iter(lines).into_iter();
    let claims = claims::of(read, kind).map_err(Unreadable::report)?;
    if claims.is_empty() && !input.is_found {
        return Err(console::fail(format_args!(
            "{}:1:1: error: the file makes no claim{}\n  hint: a rule in a `refinement` block \
             claims improvement, and a `rules` block claims confluence; --claim can ask for \
             confluence or termination of a `rules` or `evaluation` block",
            shown(file),
            kind.map_or(String::new(), |kind| format!(" of {kind}")),
        )));
    }
    let reading = start.elapsed();
    let task = |(claim, problem)| {
        let line = matches!(claim, Claim::Improvement(_)).then(|| lines.next()).flatten();
        Task { file, claim, line, problem, reading }
    };
    Ok(claims.into_iter().map(task).collect())
}

impl Task<'_> {
    pub fn rule(&self) -> Option<&Rule> {
        self.claim.rule(self.problem.as_ref().ok()?)
    }

    /// The file and the claim, as in `append.ters: improvement (assoc)`.
    fn title(&self) -> String {
        let rule = self.rule().map(|rule| format!(" {}", notation::rule_name(&rule.name)));
        format!("{}: {}{}", shown(self.file), self.claim.kind(), rule.unwrap_or_default())
    }

    pub fn decide(&self, arguments: &Check, threads: NonZeroUsize) -> Decision {
        let _span = tracing::info_span!("check", claim = %self.title()).entered();
        let (start, stem) = (Instant::now(), source::stem(self.file));
        let problem = self.problem.as_ref().ok().filter(|_| !arguments.fresh);
        let earlier =
            problem.and_then(|problem| store::earlier(&arguments.out, &stem, problem, self.claim));
        let reused = earlier.is_some();
        let outcome = earlier.map_or_else(|| self.search(start, arguments.timeout, threads), Ok);
        Decision { outcome, time: start.elapsed(), reused }
    }

    fn search(
        &self,
        start: Instant,
        timeout: Duration,
        threads: NonZeroUsize,
    ) -> Result<Theorem, Unknown> {
        let (problem, claim) = (self.problem.clone().map_err(Unknown::because)?, self.claim);
        if claim.question().is_none() {
            return decide_in_parallel(&problem, claim, start.checked_add(timeout), threads);
        }
        // Such a system can be large, so reading it counts towards the time.
        let deadline = start.checked_add(timeout.saturating_sub(self.reading));
        Pending::start(move || decide_in_parallel(&problem, claim, deadline, threads))
            .until(deadline.and_then(|deadline| deadline.checked_add(PATIENCE)))?
    }

    pub fn report(&self, decision: &Decision, store: &mut Store, json: bool) -> Status {
        let (Decision { outcome, time, reused }, stem) = (decision, source::stem(self.file));
        let nothing = Problem::default();
        let problem = self.problem.as_deref().unwrap_or(&nothing);
        let rule =
            self.rule().map_or(String::new(), |rule| notation::rule(problem, rule, "=>") + "\n\n");
        let (record, body, status) = match outcome {
            Ok(theorem) => {
                let (path, status) = store.save(&stem, theorem.certificate());
                let evidence = (!json).then(|| text::proof(theorem.certificate(), Detail::Summary));
                let skip = if *reused {
                    "\nIt is from an earlier run, so the search was skipped."
                } else {
                    ""
                };
                let body = format!(
                    "{rule}{}\n\n{}{skip}",
                    evidence.unwrap_or_default(),
                    acceptance(path.as_deref())
                );
                let certificate = path.map(|path| path.to_string_lossy().into());
                (
                    Record { certificate, ..Record::of_theorem(self.file, stem, theorem, *time) },
                    body,
                    status,
                )
            }
            Err(unknown) => {
                let record = Record {
                    claim: Some(self.claim.kind()),
                    name: Some(self.rule().map_or(stem, |rule| rule.name.clone())),
                    reason: Some(unknown.reason.clone()),
                    hypotheses: unknown::hypotheses(unknown),
                    suggestions: unknown::suggestions(problem, unknown),
                    ..Record::new(self.file, "unknown", *time)
                };
                (record, rule + &unknown::explain(problem, unknown), Status::Unknown)
            }
        };
        let record = Record { line: self.line, reused: *reused, ..record };
        store.journal.add((self.file, None), &record, &body, None);
        match json {
            true => record.print(),
            false => console::say(format_args!(
                "{}: {}\n{}\n",
                self.title(),
                record.verdict,
                indent(&body)
            )),
        }
        status
    }
}
