//! `critpair run`.

use std::collections::HashSet;

use critpair_certs::Problem;
use critpair_engine::{Scope, Stop};
use critpair_forks::{Random, Reducts, System};
use critpair_interpreter::{Interpreter, Plan, Program};
use critpair_proofs::text::{self, count};
use critpair_syntax::Input;

use crate::arguments::Run;
use crate::console::{self, Status};
use crate::haskell;
use crate::source::{self, Unreadable};
use crate::test::{given, trace};

pub fn run(arguments: &Run) -> Status {
    if haskell::is_haskell(&arguments.file) {
        return haskell::run(&arguments.file, &arguments.term);
    }
    let document = match source::read(&arguments.file) {
        Ok(document) => document,
        Err(Unreadable { unsupported: Some(_), .. }) => return run_calculus(arguments),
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
    if problem.typing.is_some()
        && let Err(status) = require_type(arguments)
    {
        return status;
    }
    let problem = &Problem { variables, ..document.problem };
    let run = critpair_engine::run(problem, scope, &term, arguments.steps);
    console::say(text::run(problem, &names, &term, &run.steps));
    // A context-sensitive system has no values.
    let is_normal =
        run.stop == Stop::Stuck && problem.values.is_none() && !problem.contexts.is_empty();
    let stop = if is_normal { Stop::NormalForm } else { run.stop };
    conclude(stop, run.steps.len(), run.choices, "the last term has come up before")
}

/// A higher-order system says nothing of a term without a type.
fn require_type(arguments: &Run) -> Result<(), Status> {
    let source = source::read_calculus(&arguments.file).map_err(Unreadable::report)?;
    let plan = Plan { terms: given(&source, &arguments.term)?, ..Plan::new(&source.calculus) };
    let program = Program::new(&source.calculus, plan);
    let system = &mut Interpreter::new(&program);
    let term = system.generate(0, &mut Random::new(0, 0)).expect("the term is given");
    let fault = || console::fail("TERM:1:1: error: the term has no type");
    system.is_well_formed(term).then_some(()).ok_or_else(fault)
}

/// Rules beyond the core of the language often loop, so a step to an earlier term is passed over.
fn run_calculus(arguments: &Run) -> Status {
    let source = match source::read_calculus(&arguments.file) {
        Ok(source) => source,
        Err(unreadable) => return unreadable.report(),
    };
    let terms = match given(&source, &arguments.term) {
        Ok(terms) => terms,
        Err(status) => return status,
    };
    let program = Program::new(&source.calculus, Plan { terms, ..Plan::new(&source.calculus) });
    let system = &mut Interpreter::new(&program);
    let start = system.generate(0, &mut Random::new(0, 0)).expect("the term is given");
    let (mut term, mut seen, mut steps, mut choices) = (start, HashSet::from([start]), vec![], 0);
    let stop = loop {
        let Some(reducts) = system.reducts(&term) else { break Stop::Size };
        let all = (0..reducts.count()).map(|index| system.step(&term, &reducts, index));
        let mut new = all.filter(|step| !seen.contains(&step.result));
        let Some(step) = new.next() else {
            break if reducts.count() == 0 { Stop::NormalForm } else { Stop::Loop };
        };
        if steps.len() == arguments.steps {
            break Stop::Steps;
        }
        choices += usize::from(new.any(|other| other.result != step.result));
        if system.reducts(&step.result).is_none() {
            break Stop::Size;
        }
        term = step.result;
        seen.insert(term);
        steps.push(step);
    };
    console::say(trace(system, start, &steps));
    conclude(stop, steps.len(), choices, "each further step leads to a term from above")
}

fn conclude(stop: Stop, steps: usize, choices: usize, looping: &str) -> Status {
    let steps = count(steps, "step");
    console::say(match stop {
        Stop::Value => format!("a value, after {steps}"),
        Stop::Stuck => format!("stuck, after {steps}: this is no value, and no rule applies"),
        Stop::NormalForm => format!("a normal form, after {steps}"),
        Stop::Loop => format!("a loop, after {steps}: {looping}"),
        Stop::Steps => format!("still running after {steps}; --steps sets this limit"),
        Stop::Size => format!("stopped after {steps}: the terms grow too large"),
    });
    if choices > 0 {
        let choices = count(choices, "step");
        console::say(format_args!(
            "{choices} had an alternative; the outermost leftmost was taken"
        ));
    }
    if matches!(stop, Stop::Steps | Stop::Size) { Status::Unknown } else { Status::Fine }
}
