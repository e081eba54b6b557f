//! The hypotheses that concern the language alone, whatever rules are claimed.

use std::rc::Rc;

use critpair_certs::notation::rule_name;
use critpair_engine::{Bank, RuleSet};

use super::cases::Solver;
use super::language::Language;
use super::obligations::{self, Goals};
use super::tree::Tree;
use crate::{Obstacle, Subject};

const SPLITS: usize = 2;

/// Closed case analyses, or the first obstacle.
pub type Shown = Result<Vec<Rc<Tree>>, Box<Obstacle>>;

pub struct Foundation<'a> {
    pub language: &'a Language<'a>,
    /// The greatest set of classes that can be shown to take no step.
    pub inert: Vec<u32>,
    pub inert_cases: Vec<Rc<Tree>>,
    /// Needed by every proof: *left-linear* as far as it concerns the language, and *unambiguous*.
    pub required: Shown,
    /// Needed by a join that evaluates the reduct further: *values-inert* and *diamond*.
    pub random_descent: Shown,
}

impl<'a> Foundation<'a> {
    #[tracing::instrument(name = "language", skip_all)]
    pub fn new(bank: &mut Bank, language: &'a Language<'a>) -> Self {
        let rules = &RuleSet::new(bank, Vec::new());
        let show = |bank: &mut Bank, inert: &[u32], goals: Goals, obstacle: Obstacle| -> Shown {
            let solver = Solver { language, inert, rules, runs_ahead: false, splits: SPLITS };
            let Ok(goals) = goals else { return Err(obstacle.into()) };
            let close = |goal| {
                let tree = solver.solve(bank, goal);
                let open = tree.open().next().map(|goal| Subject::Goal(goal.export(bank)));
                open.map_or(Ok(tree), |open| Err(obstacle.clone().at(open).into()))
            };
            goals.into_iter().map(close).collect()
        };

        let mut inert: Vec<u32> = language.grammar.all_classes().collect();
        let mut values_inert = Ok(());
        let inert_cases = loop {
            let (mut kept, mut cases) = (Vec::new(), Vec::new());
            for &class in &inert {
                let goals = obligations::inert(bank, language, class);
                match show(bank, &inert, goals, Obstacle::new("values-inert", VALUES_INERT)) {
                    Ok(shown) => {
                        kept.push(class);
                        cases.extend(shown);
                    }
                    Err(obstacle) if class == language.values => values_inert = Err(obstacle),
                    Err(_) => {}
                }
            }
            if std::mem::replace(&mut inert, kept) == inert {
                break cases;
            }
        };

        let required = left_linear(bank, language).and_then(|()| {
            let goals = obligations::unambiguous(bank, language);
            show(bank, &inert, goals, Obstacle::new("unambiguous", UNAMBIGUOUS))
        });
        let random_descent = values_inert.and_then(|()| {
            let goals = obligations::diamond(bank, language);
            show(bank, &inert, goals, Obstacle::new("diamond", DIAMOND))
        });
        Self { language, inert, inert_cases, required, random_descent }
    }

    pub fn solver<'b>(&'b self, rules: &'b RuleSet, splits: usize) -> Solver<'b> {
        let runs_ahead = self.random_descent.is_ok();
        Solver { language: self.language, inert: &self.inert, rules, runs_ahead, splits }
    }
}

const VALUES_INERT: &str = "that join evaluates the reduct further, which is sound only if values \
                            take no step; this one may";
const DIAMOND: &str = "that join evaluates the reduct further, which is sound only if two steps \
                       from one term meet in one step each; these may not";
const UNAMBIGUOUS: &str = "this term may match two productions, so a refinement could change \
                           its shape; make the productions disjoint";

fn left_linear(bank: &Bank, language: &Language) -> Result<(), Box<Obstacle>> {
    let mut rules = language.evaluation.rules().iter();
    let Some(rule) = rules.find(|rule| language.compared_classes(bank, rule).contains(&None))
    else {
        return Ok(());
    };
    let explanation = format!(
        "{} compares two terms that can hold a redex of the refinement; restrict its repeated \
         metavariable to a class that nothing refines",
        rule_name(&rule.name)
    );
    Err(Obstacle::new("left-linear", explanation).into())
}
