//! Asks the rule verifier how two versions of a function are related.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use critpair_certs::Certificate;
use critpair_certs::haskell::{Program, Property};
use critpair_engine::STACK_BYTES;
use critpair_haskell::{Module, Translation};
use critpair_induction::decide_versions;

use crate::merge::merge;

const PROPERTIES: [Property; 3] = [Property::Total, Property::Preserves, Property::Reflects];
const LATE: &str = "the time ran out";

/// An expression in the scope of a file.
#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    /// It finds the sibling modules.
    pub path: &'a Path,
    /// The text of the file, which need not be saved.
    pub source: &'a str,
    /// Usually the name of a function.
    pub expression: &'a str,
}

/// The verdict on one claim. The kernel has accepted each certificate.
#[derive(Clone, Debug)]
pub enum Answer {
    /// It holds.
    Proved(Box<Certificate>),
    /// It fails.
    Refuted(Box<Certificate>),
    /// Neither was shown, for this reason.
    Open(String),
}

/// The claims about the rule `old xs = new xs`.
#[derive(Clone, Debug)]
pub struct Relation {
    /// The two are equal on total arguments.
    pub total: Answer,
    /// Whatever the old yields, the new yields too.
    pub preserves: Answer,
    /// Whatever the new yields, the old yields too.
    pub reflects: Answer,
}

/// A [`Version`] that a thread can keep.
struct Owned {
    path: PathBuf,
    source: String,
    expression: String,
}

/// An answer with its index in [`PROPERTIES`], or why there is no rule.
type Message = Result<(usize, Answer), String>;

/// Decides the rule `old xs = new xs`, over all arguments. The versions are two expressions in one
/// file, or expressions in two versions of a file. An error says why there is no such rule.
///
/// It returns at the deadline. The searches, on threads of their own, stop soon after.
pub fn relate(old: Version, new: Version, deadline: Instant) -> Result<Relation, String> {
    let [old, new] = [old, new].map(|Version { path, source, expression }| Owned {
        path: path.into(),
        source: source.into(),
        expression: expression.into(),
    });
    let (sender, receiver) = mpsc::channel();
    let work = move || match translate(&old, &new) {
        Ok(rule) => decide(&rule, deadline, &sender),
        Err(why) => drop(sender.send(Err(why))),
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(unstarted)?;
    let mut answers = [const { None }; 3];
    let reason = loop {
        match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(message) => message.map(|(index, answer)| answers[index] = Some(answer))?,
            Err(RecvTimeoutError::Timeout) => break LATE,
            Err(RecvTimeoutError::Disconnected) => break "internal error: the search failed",
        }
    };
    let [total, preserves, reflects] = answers.map(|a| a.unwrap_or(Answer::Open(reason.into())));
    Ok(Relation { total, preserves, reflects })
}

fn unstarted(error: std::io::Error) -> String {
    format!("the search could not start: {error}")
}

/// The claims run side by side, so that a hard one does not use up the time of the others.
fn decide(rule: &Translation, deadline: Instant, sender: &Sender<Message>) {
    let answer =
        |property| match decide_versions(&rule.general, &rule.samples, property, Some(deadline)) {
            Ok(theorem) => {
                let certificate = Box::new(theorem.certificate().clone());
                let refutes = certificate.proof.refutes();
                if refutes { Answer::Refuted(certificate) } else { Answer::Proved(certificate) }
            }
            Err(_) if Instant::now() >= deadline => Answer::Open(LATE.into()),
            Err(unknown) => Answer::Open(unknown.reason),
        };
    thread::scope(|scope| {
        for (index, property) in PROPERTIES.into_iter().enumerate() {
            let work = move || drop(sender.send(Ok((index, answer(property)))));
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                drop(sender.send(Err(unstarted(error))));
            }
        }
    });
}

impl Owned {
    /// The module's name, and the rule with this expression on the left and `right` on the right.
    fn equate(&self, right: &str) -> Result<(String, Translation), String> {
        let module = Module::load(&self.path, self.source.as_bytes()).map_err(|error| {
            format!("{}:{}:{}: {}", self.path.display(), error.line, error.column, error.message)
        })?;
        let rule = module.equate(&self.expression, right).map_err(|error| error.to_string())?;
        Ok((module.name().into(), rule))
    }
}

fn translate(old: &Owned, new: &Owned) -> Result<Translation, String> {
    let mut rule = if old.path == new.path && old.source == new.source {
        old.equate(&new.expression)?.1
    } else {
        across(old, new)?
    };
    let name = match (&old.expression, &new.expression) {
        (old, new) if old == new => format!("{old}/new"),
        (old, new) => format!("{old}/{new}"),
    };
    rule.general.iter_mut().chain(&mut rule.samples).for_each(|p| p.rule.clone_from(&name));
    Ok(rule)
}

/// The rule for two versions of a file.
fn across(old: &Owned, new: &Owned) -> Result<Translation, String> {
    let (left, right) = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let right =
            builder.spawn_scoped(scope, || new.equate(&new.expression)).map_err(unstarted)?;
        let left = old.equate(&old.expression);
        let right = right.join().map_err(|_| "internal error: the translation failed")?;
        Ok::<_, String>((left?, right?))
    })?;
    let modules = [&*left.0, &*right.0];
    let pairs = |olds: &[Program], news: &[Program], fit: fn(&str, &str) -> bool| {
        let fits = |old: &Program, new: &Program| {
            old.equations.iter().zip(&new.equations).all(|(a, b)| fit(&a.instance, &b.instance))
        };
        let partner =
            |old| news.iter().filter(|new| fits(old, new)).find_map(|new| merge(old, new, modules));
        olds.iter().filter_map(partner).collect::<Vec<_>>()
    };
    let (left, right) = (&left.1, &right.1);
    let mut general = pairs(&left.general, &right.general, |old, new| old == new);
    // A version without type variables fixes those of the other, so that its sample is the rule.
    let fixed = pairs(&left.samples, &right.samples, |old, new| old.is_empty() != new.is_empty());
    let samples =
        [pairs(&left.samples, &right.samples, |old, new| old == new), fixed.clone()].concat();
    general.extend(fixed);
    if general.is_empty() && samples.is_empty() {
        return Err("the types of the two versions differ, or are defined differently".into());
    }
    Ok(Translation { general, samples })
}
