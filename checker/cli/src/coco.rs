//! `critpair coco`: the protocol of the Confluence Competition.
//!
//! The time limit is the whole process's. So everything that can take long runs on a thread of its
//! own, and this one only waits and prints.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use critpair_certs::Problem;
use critpair_kernel::Theorem;
use critpair_proofs::text::{self, Detail};
use critpair_prover::{Unknown, decide_in_parallel};

use crate::arguments::Coco;
use crate::console::{self, Status, shown};
use crate::deadline::Pending;
use crate::source::{self, Unreadable};
use crate::store::{Store, acceptance};
use crate::{claims, schedule, unknown};

/// What is kept back from the time limit for each thing that follows the search: the kernel and the
/// answer, the proof's text, and the end of the process. A short limit gives a tenth for each.
const RESERVE: Duration = Duration::from_millis(150);

pub fn coco(arguments: &Coco, start: Instant) -> Status {
    let reserve = RESERVE.min(arguments.timeout / 10);
    let before_end = |reserves: u32| start.checked_add(arguments.timeout - reserves * reserve);
    let (file, kind) = (arguments.file.clone(), arguments.claim.clone());
    let (claim, problem) = match Pending::start(move || ask(&file, &kind)).until(before_end(2)) {
        Ok(Ok((claim, Ok(problem)))) => (claim, problem),
        Ok(Ok((_, Err(reason)))) => return maybe(&Problem::default(), &Unknown::because(reason)),
        Ok(Err(unreadable)) => {
            console::say("MAYBE\nReason: the input is bad.");
            return unreadable.report();
        }
        Err(unknown) => return maybe(&Problem::default(), &unknown),
    };
    let threads = NonZeroUsize::new(schedule::jobs(arguments.jobs)).unwrap_or(NonZeroUsize::MIN);
    let (shared, deadline) = (problem.clone(), before_end(3));
    let search = Pending::start(move || decide_in_parallel(&shared, claim, deadline, threads));
    match search.until(before_end(2)) {
        Ok(Ok(theorem)) => answer(arguments, Arc::new(theorem), before_end(1)),
        Ok(Err(unknown)) | Err(unknown) => maybe(&problem, &unknown),
    }
}

fn ask(file: &Path, kind: &str) -> Result<claims::Asked, Unreadable> {
    let asked =
        claims::of(source::read_by_content(file, |document| &document.warnings), Some(kind))?.pop();
    asked.ok_or_else(|| Unreadable {
        message: format!("{}:1:1: error: the file makes no claim of {kind}", shown(file)),
        unsupported: None,
    })
}

fn maybe(problem: &Problem, unknown: &Unknown) -> Status {
    console::say("MAYBE");
    console::say(unknown::explain(problem, unknown));
    Status::Unknown
}

fn answer(arguments: &Coco, theorem: Arc<Theorem>, end: Option<Instant>) -> Status {
    let refutes = theorem.certificate().proof.refutes();
    console::say(if refutes { "NO" } else { "YES" });
    let shared = theorem.clone();
    let words = Pending::start(move || {
        format!("{shared}\n\n{}", text::proof(shared.certificate(), Detail::Full))
    });
    let (closing, status) = match &arguments.out {
        Some(folder) => {
            let stem = source::stem(&arguments.file);
            let (path, status) = Store::new(folder).save(&stem, theorem.certificate());
            (acceptance(path.as_deref()), status)
        }
        None => (
            "The kernel accepted the certificate. --out DIR saves it.".into(),
            if refutes { Status::Negative } else { Status::Fine },
        ),
    };
    let words = words.until(end).unwrap_or_else(|_| {
        let method = text::method(&theorem.certificate().proof);
        format!("The method is {method}. No time was left to write out the proof.")
    });
    console::say(format_args!("{words}\n\n{closing}"));
    status
}
