//! `critpair check`: its jobs, and the order in which they are reported.

use std::num::NonZeroUsize;

use critpair_kernel::Theorem;

use crate::arguments::Check;
use crate::batch::{self, Input};
use crate::console::{self, Status};
use crate::shard::Shard;
use crate::store::Store;
use crate::system::{self, Decision, Task};
use crate::{haskell, progress, schedule};

/// What one thread takes on at a time.
enum Job<'a> {
    Claim(Task<'a>),
    Rule(haskell::Task),
}

/// A job, with what came of it.
enum Done<'j, 'a> {
    Claim(&'j Task<'a>, Box<Decision>),
    Rule(&'j haskell::Task, Vec<haskell::Decision>),
}

pub fn check(arguments: &Check) -> Status {
    let mut status = Status::Fine;
    let mut inputs = batch::inputs(&arguments.files, &mut status);
    if arguments.emit_ters {
        return inputs
            .iter()
            .map(|input| haskell::emit(&input.path, arguments))
            .fold(status, Status::max);
    }
    // Dealing out files saves each shard from reading them all. If they are too few, rules are dealt.
    let (shard, is_empty) = (arguments.shard.unwrap_or_default(), inputs.is_empty());
    let by_file = inputs.len() as u64 >= shard.of.get();
    let [mut files, mut rules] = [by_file, !by_file]
        .map(|is_dealt| if is_dealt { shard } else { Shard::default() }.dealer());
    inputs.retain(|_| files());
    let mut jobs = Vec::new();
    for input in &inputs {
        match jobs_of(input, arguments, &mut rules) {
            Ok(found) => jobs.extend(found),
            Err(bad) => status = bad,
        }
    }
    let is_whole = shard.of.get() == 1;
    let is_met = |name: &&String| jobs.iter().any(|job| job.rule_name() == Some(name));
    for name in arguments.rules.iter().filter(|name| is_whole && !is_met(name)) {
        status = console::fail(format_args!("critpair: error: no rule is named {name:?}"));
    }
    if jobs.is_empty() && (is_whole || is_empty) && status == Status::Fine {
        status = console::fail("critpair: error: there is nothing to check");
    }
    let mut verdicts = Vec::new();
    status = status.max(run(&jobs, arguments, &mut verdicts));
    if !arguments.output.is_records() && inputs.iter().any(|input| input.is_found) {
        console::say(critpair_report::summary(&verdicts));
    }
    if status != Status::BadInput || !jobs.is_empty() {
        shard.mark_finished(&arguments.out);
    }
    status
}

fn run(jobs: &[Job], arguments: &Check, verdicts: &mut Vec<&'static str>) -> Status {
    let (mut store, mut reporter) = (Store::new(&arguments.out), haskell::Reporter::default());
    let (cores, mut status) = (schedule::jobs(arguments.jobs), Status::Fine);
    let threads = NonZeroUsize::new(cores / jobs.len().max(1)).unwrap_or(NonZeroUsize::MIN);
    let (bar, json) = (progress::of_batch(jobs.len()), arguments.output.is_records());
    let mut deliver = |done: Done| match done {
        Done::Claim(task, decision) => task.report(&decision, &mut store, json),
        Done::Rule(task, decisions) => reporter.report(task, decisions, &mut store, arguments),
    };
    schedule::in_order(
        &Vec::from_iter(jobs),
        cores,
        |&job| job.run(arguments, threads),
        |_, done| {
            verdicts.extend(done.verdicts());
            status = status.max(bar.suspend(|| deliver(done)));
            bar.inc(1);
        },
    );
    status
}

fn jobs_of<'a>(
    input: &'a Input,
    arguments: &Check,
    is_dealt: &mut dyn FnMut() -> bool,
) -> Result<Vec<Job<'a>>, Status> {
    if haskell::is_haskell(&input.path) {
        return Ok(haskell::tasks(input, arguments, is_dealt)?
            .into_iter()
            .map(Job::Rule)
            .collect());
    }
    let jobs = system::tasks(input, arguments.claim.as_deref())?.into_iter().map(Job::Claim);
    let is_wanted = |job: &Job| {
        job.rule_name().map_or(arguments.rules.is_empty(), |name| arguments.wants(name))
    };
    Ok(jobs.filter(is_wanted).filter(|_| is_dealt()).collect())
}

impl<'a> Job<'a> {
    fn rule_name(&self) -> Option<&str> {
        match self {
            Self::Claim(task) => task.rule().map(|rule| rule.name.as_str()),
            Self::Rule(task) => Some(task.name()),
        }
    }

    fn run(&self, arguments: &Check, threads: NonZeroUsize) -> Done<'_, 'a> {
        match self {
            Self::Claim(task) => Done::Claim(task, Box::new(task.decide(arguments, threads))),
            Self::Rule(task) => Done::Rule(task, task.decide(arguments)),
        }
    }
}

impl Done<'_, '_> {
    fn verdicts(&self) -> Vec<&'static str> {
        let word = |theorem: Option<&Theorem>| theorem.map_or("unknown", Theorem::verdict);
        match self {
            Self::Claim(_, decision) => vec![word(decision.outcome.as_ref().ok())],
            Self::Rule(_, all) => all.iter().map(|one| word(one.outcome.as_ref().ok())).collect(),
        }
    }
}
