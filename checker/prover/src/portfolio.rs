//! Several methods for one claim, side by side.
//!
//! The methods stand in a fixed order, and each has a fixed amount of work. The first in that order
//! that succeeds gives the answer, even if a later one was quicker. So the number of threads changes
//! the time alone.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use critpair_certs::{Certificate, Claim, Problem, Proof};
use critpair_engine::{Alarm, Bank, Budget, isolated};
use critpair_kernel::Theorem;

use crate::{Obstacle, Unknown};

/// How long after the deadline the kernel may still accept what was found before it.
const GRACE: Duration = Duration::from_millis(250);

/// A search with some effort, as a factor on its least limits.
#[derive(Clone, Copy)]
pub struct Method {
    /// If all fail, the obstacles of the last run under each name are reported.
    pub name: &'static str,
    pub effort: usize,
    pub search: fn(&mut Bank, &Problem, Claim, usize) -> Result<Proof, Unknown>,
}

/// A claim, and what may be spent on it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub problem: &'a Problem,
    pub claim: Claim,
    pub deadline: Option<Instant>,
    pub threads: NonZeroUsize,
}

impl Task<'_> {
    /// The theorem of the first of the `methods` that gives one. Otherwise `reason` is the reason.
    pub fn race(self, methods: &[Method], reason: &str) -> Result<Theorem, Unknown> {
        let alarms: Vec<Alarm> = methods.iter().map(|_| Alarm::at(self.deadline)).collect();
        let (next, span) = (AtomicUsize::new(0), tracing::Span::current());
        let work = || {
            let _span = span.enter();
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            // The first method runs in any case, to say what the deadline has stopped.
            let is_due = |&turn: &usize| alarms.get(turn).is_some_and(|a| turn == 0 || !a.rings());
            let run = |turn: usize| {
                let Method { name, effort, search } = methods[turn];
                let _method = tracing::info_span!("method", name, effort).entered();
                let outcome = self.attempt(alarms[turn].clone(), |bank| {
                    search(bank, self.problem, self.claim, effort)
                });
                if outcome.is_ok() {
                    alarms[turn + 1..].iter().for_each(Alarm::cancel);
                }
                (turn, outcome)
            };
            turns.take_while(is_due).map(run).collect::<Vec<_>>()
        };
        let outcomes: BTreeMap<usize, Result<Theorem, Unknown>> = thread::scope(|scope| {
            let others = (1..self.threads.get().min(methods.len()))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect::<Vec<_>>();
            let own = work();
            others.into_iter().flat_map(|other| other.join()).flatten().chain(own).collect()
        });
        let mut failures: Vec<(&str, Unknown)> = Vec::new();
        for (turn, outcome) in outcomes {
            match outcome {
                Ok(theorem) => return Ok(theorem),
                Err(unknown) => failures.push((methods[turn].name, unknown)),
            }
        }
        Err(summary(failures, reason, Alarm::at(self.deadline).rings()))
    }

    /// Runs one search on a thread of its own, and hands what it finds to the kernel.
    pub fn attempt(
        self,
        alarm: Alarm,
        search: impl FnOnce(&mut Bank) -> Result<Proof, Unknown> + Send,
    ) -> Result<Theorem, Unknown> {
        let span = tracing::Span::current();
        let verified = || {
            let bank = &mut Bank::new(Budget::with(alarm));
            let proof = search(bank).map_err(|unknown| unknown.stopped_by(bank))?;
            // A search that was cut short may take a case for impossible that is not.
            self.verify(proof).map_err(|unknown| unknown.stopped_by(bank))
        };
        isolated(|| span.in_scope(verified)).map_err(Unknown::fault)?
    }

    /// The kernel cannot be interrupted. If it takes too long, it is left to finish unheard.
    fn verify(self, proof: Proof) -> Result<Theorem, Unknown> {
        let _kernel = tracing::info_span!("kernel").entered();
        let certificate = Certificate { problem: self.problem.clone(), claim: self.claim, proof };
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || sender.send(critpair_kernel::verify(&certificate.encode())).is_ok())
            .map_err(|error| Unknown::fault(format!("the kernel could not start: {error}")))?;
        let end = self.deadline.and_then(|deadline| deadline.checked_add(GRACE));
        let left = end.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        let verdict = receiver.recv_timeout(left).map_err(|_| Unknown::out_of_time())?;
        verdict.map_err(|rejection| {
            Unknown::fault(format!("the kernel rejected what the search found: {rejection}"))
        })
    }
}

/// One outcome for all failures. A fault of critpair's own is never passed over.
fn summary(failures: Vec<(&str, Unknown)>, reason: &str, is_late: bool) -> Unknown {
    let mut unknown = match failures.iter().find(|failure| failure.1.is_fault) {
        Some((_, fault)) => fault.clone(),
        None if is_late => Unknown::out_of_time(),
        None => Unknown::because(reason),
    };
    let mut latest: Vec<(&str, Vec<Obstacle>)> = Vec::new();
    for (name, failure) in failures.into_iter().filter(|f| !f.1.obstacles.is_empty()) {
        match latest.iter_mut().find(|entry| entry.0 == name) {
            Some(entry) => entry.1 = failure.obstacles,
            None => latest.push((name, failure.obstacles)),
        }
    }
    unknown.obstacles = latest.into_iter().flat_map(|entry| entry.1).collect();
    unknown
}
