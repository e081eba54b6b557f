//! How many termination problems are decided in 10 seconds each.
//!
//! They come without answers. So each proof is attacked by a long search for a loop in all rules,
//! and each loop by a long search for a proof.

use std::{fs, path::Path};

use critpair_certs::{Node, Problem};
use critpair_engine::{Bank, Budget, Term, isolated};
use critpair_syntax::Format;
use critpair_termination::{System, prove, refute};

use crate::problem_set::{self, Outcome};

const ATTACK_EFFORT: usize = 64;

pub fn run(scratch: &Path) {
    for folder in ["termination", "context-sensitive"] {
        let falls = |outcome: &Outcome| {
            let attack = || is_contradicted(&outcome.file, outcome.verdict() == "proved");
            outcome.verdict() != "unknown" && isolated(attack).expect("the attack ends")
        };
        let outcomes = problem_set::report(scratch, folder, "termination");
        let contradicted = Vec::from_iter(outcomes.into_iter().filter(falls).map(|o| o.file));
        println!("{} contradicted by an attack\n", contradicted.len());
        assert!(contradicted.is_empty(), "{contradicted:?}");
    }
}

/// Whether the search for the opposite verdict finds anything. The kernel has no say in this.
fn is_contradicted(file: &Path, terminates: bool) -> bool {
    let (format, bytes) =
        (Format::of_path(file).expect("a source"), fs::read(file).expect("a case"));
    let problem = &critpair_syntax::parse(format, &bytes).expect("it was read before").problem;
    let bank = &mut Bank::new(Budget::until(None));
    let rules = problem.rules.iter().chain(&problem.evaluation);
    let rules: Vec<[Term; 2]> =
        rules.map(|r| [&r.left, &r.right].map(|t| bank.import(problem, t))).collect();
    let active = replacement_map(problem);
    let system = System { problem, rules: &rules, strict: rules.len(), active: active.as_deref() };
    match terminates {
        true => {
            refute(bank, &system, &Vec::from_iter(0..rules.len() as u32), ATTACK_EFFORT).is_some()
        }
        false => prove(bank, &system, ATTACK_EFFORT).is_some(),
    }
}

/// A context-sensitive system has one frame for each active argument.
fn replacement_map(problem: &Problem) -> Option<Vec<Vec<bool>>> {
    let mut active = Vec::from_iter(problem.signature.iter().map(|s| vec![false; s.binders.len()]));
    for frame in &problem.contexts.first()?.frames {
        let Node::Symbol(symbol) = frame.production.pattern.0[0] else { return None };
        active[symbol as usize][frame.hole as usize] = true;
    }
    Some(active)
}
