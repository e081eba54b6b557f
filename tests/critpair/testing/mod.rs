//! `critpair test`: the library, the language of calculi, the command, and what they find.

mod bad_input;
mod command;
mod generation;
mod language;
mod library;
mod planted;
mod verse;

use std::collections::BTreeSet;

use critpair_forks::{Random, Reducts, System};
use critpair_interpreter::{Interpreter, Plan, Program, Term, Terms};
use critpair_syntax::{Format, Source};
use serde_json::Value;

use crate::harness::{Outcome, Scratch};

#[track_caller]
fn read(text: &str) -> Source {
    Source::parse(Format::Ters, text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Each step of `term`, as its rule and its result. `None` if the term is given up.
fn steps(system: &mut Interpreter, term: Term) -> Option<Vec<(String, String)>> {
    let reducts = system.reducts(&term)?;
    let step = |index| {
        let step = system.step(&term, &reducts, index);
        (system.calculus().rules[step.rule].name.clone(), system.show(step.result))
    };
    Some((0..reducts.count()).map(step).collect())
}

/// Calls `inspect` on the term that `text` spells.
#[track_caller]
fn with_term<R>(
    source: &Source,
    text: &str,
    inspect: impl FnOnce(&mut Interpreter, Term) -> R,
) -> R {
    let (term, free) = source.term(text).unwrap_or_else(|error| panic!("{error}"));
    let plan = Plan { terms: Terms::Given(term, free), ..Plan::new(&source.calculus) };
    let program = Program::new(&source.calculus, plan);
    let mut system = Interpreter::new(&program);
    let term = system.generate(0, &mut Random::new(0, 0)).unwrap();
    inspect(&mut system, term)
}

/// Calls `inspect` on each term that the first `tests` tests of `plan` get.
fn each_term(
    source: &Source,
    plan: Plan,
    tests: u64,
    mut inspect: impl FnMut(&mut Interpreter, Term),
) {
    let program = Program::new(&source.calculus, plan);
    let mut system = Interpreter::new(&program);
    for test in 0..tests {
        if let Some(term) = system.generate(test, &mut Random::new(1, test)) {
            inspect(&mut system, term);
        }
    }
}

/// Runs `critpair test` on a `.ters` text. The options are separated by spaces.
fn run(text: &str, options: &str) -> Outcome {
    let scratch = Scratch::new();
    scratch.write("a.ters", text);
    scratch
        .run(&["test", "a.ters"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

#[track_caller]
fn record(text: &str, options: &str) -> Value {
    let outcome = run(text, &format!("--json {options}"));
    outcome.records().pop().unwrap_or_else(|| panic!("{outcome:?}\n{text}"))
}

/// The rules in a failure's two traces.
fn rules_used(record: &Value) -> BTreeSet<&str> {
    let steps = record["traces"].as_array().unwrap().iter().flat_map(|t| t.as_array().unwrap());
    steps.map(|step| step["rule"].as_str().unwrap()).collect()
}

/// `text` with one change.
#[track_caller]
fn altered(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}
