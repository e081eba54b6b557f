//! Refutations of improvement.

use critpair_certs::{Counterexample, Ending, Node, Observation, Problem, Term};

use super::printer::{Printer, last};
use super::{count, indent};

pub fn runs(printer: Printer, proof: &Counterexample) -> Vec<String> {
    let Counterexample { source, run, shape, refinement, refined_run, ending } = proof;
    let only_late = refined_run.len() > run.len()
        && fits(printer.problem, shape, last(&refinement.result, refined_run));
    let (result, such) = match printer.problem.observation {
        Observation::Shapes => (
            format!("a value of the shape {}", printer.pattern(shape, &|_| "_".into())),
            "that shape",
        ),
        Observation::Termination => ("a value".into(), "a value"),
    };
    let (before, after) = (count(run.len(), "step"), count(refined_run.len(), "step"));
    let outcome = match ending {
        Ending::Value if only_late => format!("takes {after}"),
        Ending::Value => format!("reaches a value of another shape in {after}"),
        Ending::Stuck => format!("is stuck after {after}"),
        Ending::Running => format!("is still running after {after}"),
    };
    vec![
        format!(
            "This term reaches {result} in {before}:\n{}\n\
             Refined by {}, it {outcome}:\n{}",
            indent(&printer.run(source, run)),
            printer.label(refinement),
            indent(&printer.run(&refinement.result, refined_run)),
        ),
        format!("No run of the refined term reaches {such} within {before}."),
    ]
}

/// Whether `value` agrees with all that `shape` spells out.
fn fits(problem: &Problem, shape: &Term, value: &Term) -> bool {
    let mut nodes = value.0.iter();
    shape.0.iter().all(|expected| {
        match expected {
            Node::Symbol(_) => return nodes.next() == Some(expected),
            Node::Binder(_) => return nodes.next().is_some(),
            _ => {}
        }
        let mut skip = 1;
        nodes.any(|&node| {
            skip = skip + problem.arity(node).unwrap_or(0) - 1;
            skip == 0
        })
    })
}
