//! `critpair run`.

use critpair_certs::Problem;
use critpair_engine::{Scope, Stop};
use critpair_proofs::text::{self, count};
use critpair_syntax::Input;

use crate::arguments::Run;
use crate::console::{self, Status};
use crate::source;

pub fn run(arguments: &Run) -> Status {
    let document = match source::read(&arguments.file) {
        Ok(document) => document,
        Err(unreadable) => return unreadable.report(),
    };
    let problem = &document.problem;
    let evaluates = !problem.evaluation.is_empty() || problem.rules.is_empty();
    let scope = if evaluates { Scope::Evaluation } else { Scope::Anywhere };
    let Input { term, names, variables, .. } =
        match document.term(&arguments.term, evaluates && problem.values.is_some()) {
            Ok(read) => read,
            Err(diagnostic) => return console::fail(format_args!("TERM:{diagnostic}")),
        };
    let problem = &Problem { variables, ..document.problem };
    let run = critpair_engine::run(problem, scope, &term, arguments.steps);
    console::say(text::run(problem, &names, &term, &run.steps));
    let steps = count(run.steps.len(), "step");
    console::say(match run.stop {
        Stop::Value => format!("a value, after {steps}"),
        Stop::Stuck => format!("stuck, after {steps}: this is no value, and no rule applies"),
        Stop::NormalForm => format!("a normal form, after {steps}"),
        Stop::Loop => format!("a loop, after {steps}: the last term has come up before"),
        Stop::Steps => format!("still running after {steps}; --steps sets this limit"),
        Stop::Size => format!("stopped after {steps}: the terms grow too large"),
    });
    if run.choices > 0 {
        let choices = count(run.choices, "step");
        console::say(format_args!(
            "{choices} had an alternative; the outermost leftmost was taken"
        ));
    }
    if matches!(run.stop, Stop::Steps | Stop::Size) { Status::Unknown } else { Status::Fine }
}
