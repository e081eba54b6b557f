//! The diamond property by itself, which makes evaluation confluent.

use std::rc::Rc;

use critpair_certs::{Coherence, Problem, Proof};
use critpair_engine::{Bank, Pattern, RuleSet};

use super::foundation::Foundation;
use super::language::Language;
use super::obligations;
use super::tree::Tree;
use crate::{Obstacle, Subject, Unknown};

/// The most open cases that are shown, and the most that are handed on as suspects.
const REPORTED: usize = 3;
const SUSPECTED: usize = 32;

/// The cases are split at most so deeply. The sources of those that stay open join the `suspects`.
#[tracing::instrument(name = "diamond", skip_all)]
pub fn search(
    bank: &mut Bank,
    problem: &Problem,
    splits: usize,
    suspects: &mut Vec<Pattern>,
) -> Result<Proof, Unknown> {
    let values = problem.values.ok_or_else(|| Unknown::because("the problem lacks values"))?;
    let language = Language::new(bank, problem, values);
    let (foundation, rules) = (Foundation::new(bank, &language), RuleSet::new(bank, Vec::new()));
    let solver = foundation.solver(&rules, splits);
    let goals = obligations::diamond(bank, &language);
    let goals = goals.map_err(|_| Unknown::because("an overlap is too large"))?;
    let trees: Vec<Rc<Tree>> = goals.into_iter().map(|goal| solver.solve(bank, goal)).collect();
    let trees: Vec<&Tree> = trees.iter().map(Rc::as_ref).collect();
    let open = || trees.iter().flat_map(|tree| tree.open());
    if open().next().is_none() {
        let laws = trees.iter().flat_map(|tree| tree.laws()).collect();
        if let Some(cases) = foundation.cases(bank, &trees, laws, &|label| label) {
            let inclusions = language.grammar.inclusions.clone();
            return Ok(Proof::Diamond(Coherence { lemmas: Vec::new(), inclusions, cases }));
        }
    }
    suspects.extend(open().take(SUSPECTED).filter_map(|goal| goal.suspect(bank)));
    let obstacle =
        Obstacle::new("diamond", "these two steps were not shown to meet in one step each");
    let obstacles = open().map(|goal| obstacle.clone().at(Subject::Goal(goal.export(bank))));
    let obstacles = obstacles.take(REPORTED).collect();
    Err(Unknown { obstacles, ..Unknown::because("some cases stay open") })
}
