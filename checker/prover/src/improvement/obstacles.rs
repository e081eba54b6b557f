//! What an unfinished draft has to tell the user.

use critpair_certs::notation::{rule_name, sort_name};
use critpair_certs::{self as certs, Obligation, Sort};
use critpair_engine::{Bank, Rule, RuleSet};
use critpair_tester::Tester;

use super::candidates;
use super::cases::Solver;
use super::draft::Draft;
use super::goal::Goal;
use super::lemmas::LemmaSearch;
use crate::{Obstacle, Standing, Subject, Suggestion, Unknown};

/// The most open cases that are shown.
const REPORTED: usize = 8;

pub fn report(
    bank: &mut Bank,
    draft: &Draft,
    lemmas: &mut LemmaSearch,
    tester: &mut Tester,
) -> Unknown {
    let foundation = draft.foundation;
    let rules = RuleSet::new(bank, draft.rules.clone());
    let solver = foundation.solver(&rules, 1);
    let mut obstacles: Vec<Obstacle> = Vec::new();
    obstacles.extend(foundation.required.as_ref().err().map(|obstacle| *obstacle.clone()));
    obstacles.extend(draft.substitution.map(|(rule, class)| {
        let problem = foundation.language.problem;
        let (rule, class) =
            (rule_name(&problem.evaluation[rule].name), sort_name(problem, Some(class)));
        let explanation = format!(
            "variables are in {class}, but {rule} may replace one by a term that is not; \
             restrict what it substitutes, or take `var` out of {class}"
        );
        Obstacle::new("substitution", explanation)
    }));
    let mut needs_random_descent = false;
    for goal in draft.open().take(REPORTED) {
        let mut obstacle = describe(draft, goal).at(Subject::Goal(goal.export(bank)));
        if goal.obligation == Obligation::Coherent {
            let ahead = Solver { runs_ahead: true, ..solver };
            if !solver.runs_ahead && ahead.solve(bank, goal.clone()).is_closed() {
                needs_random_descent = true;
                obstacle.explanation = "this pair has a join, but not one that can be used".into();
            }
            obstacle.suggestion = suggest(bank, draft, &solver, goal, lemmas, tester);
        }
        obstacles.push(obstacle);
    }
    if needs_random_descent {
        obstacles.extend(foundation.random_descent.as_ref().err().map(|o| *o.clone()));
    }
    let reason = match draft.open().count() {
        _ if draft.oversized => "an overlap is too large".into(),
        0 => "the language does not meet the theorem's hypotheses".into(),
        1 => "1 case stays open".into(),
        count => format!("{count} cases stay open"),
    };
    let reason = format!("{reason}, and tests found no counterexample");
    Unknown { reason, closed: draft.closed_cases(bank), obstacles, is_fault: false }
}

fn describe(draft: &Draft, goal: &Goal) -> Obstacle {
    let name = |class: u32| sort_name(draft.foundation.language.problem, Some(class));
    match goal.obligation {
        Obligation::KeepsShape(class) => Obstacle::new(
            "values",
            format!("this step may take a term out of {} or change its shape", name(class)),
        ),
        Obligation::Stays(class) => Obstacle::new(
            "classes",
            format!("this step may take a term out of {}, which evaluation asks for", name(class)),
        ),
        Obligation::Rigid(class) => Obstacle::new(
            "left-linear",
            format!("this step changes a member of {}, which evaluation compares", name(class)),
        ),
        Obligation::KeepsContext(grammar) => Obstacle::new(
            "contexts",
            format!(
                "evaluation looks for a term in a context {}, and this step may not leave one that does as well",
                sort_name(draft.foundation.language.problem, Sort::Contexts(grammar))
            ),
        ),
        Obligation::KeepsFiller => {
            Obstacle::new("fillers", "this step changes a term that evaluation looks for in a hole")
        }
        _ => Obstacle::new("coherence", "no join was found in which the refined term is no slower"),
    }
}

/// The smallest single lemma that closes `goal` and passes the tests, or else the pair itself. A
/// source file cannot state a rule with a fresh right side.
fn suggest(
    bank: &mut Bank,
    draft: &Draft,
    solver: &Solver,
    goal: &Goal,
    lemmas: &mut LemmaSearch,
    tester: &mut Tester,
) -> Option<Suggestion> {
    let singles = candidates::for_goal(bank, solver, goal).into_iter().filter(|c| c.len() == 1);
    let mut options: Vec<Rule> = singles.flatten().collect();
    options.extend(candidates::literal(bank, solver.language, goal));
    options.retain(|lemma| !lemma.has_fresh_metas(bank));
    let passing = options.iter().find(|lemma| lemmas.test(bank, tester, lemma).is_some());
    let chosen = passing.or(options.last())?;
    let rule = draft.named(bank, &[chosen]).pop()?;
    let problem = solver.language.problem;
    let wanted = candidates::content(chosen);
    let says_the_same = |stated: &&certs::Rule| {
        candidates::content(&Rule::import(bank, problem, stated, chosen.label)) == wanted
    };
    let suggestion = match problem.refinement.iter().find(says_the_same) {
        _ if passing.is_none() => Suggestion { rule, standing: Standing::TooGeneral },
        Some(stated) => Suggestion { rule: stated.clone(), standing: Standing::Stated },
        None => Suggestion { rule, standing: Standing::Plausible },
    };
    // Once the time is up, every test passes.
    (!bank.exhausted()).then_some(suggestion)
}
