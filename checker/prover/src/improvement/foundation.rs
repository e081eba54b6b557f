//! The hypotheses that concern the language alone, whatever rules are claimed.

use std::collections::{BTreeMap, btree_map::Entry};
use std::rc::Rc;

use critpair_certs::{Case, Evidence, Label, notation::rule_name};
use critpair_engine::{Bank, RuleSet};

use super::cases::Solver;
use super::language::Language;
use super::laws::{self, Law};
use super::obligations::{self, Goals};
use super::tree::{Reason, Tree};
use crate::{Obstacle, Subject};

const SPLITS: usize = 2;

/// Closed case analyses, or the first obstacle.
pub type Shown = Result<Vec<Rc<Tree>>, Box<Obstacle>>;

pub struct Foundation<'a> {
    pub language: &'a Language<'a>,
    /// The greatest set of laws that can be shown.
    laws: Vec<Law>,
    /// Their proofs, by their numbers.
    pub proofs: BTreeMap<usize, Tree>,
    /// Needed by every proof: *left-linear* as far as it concerns the language, and *unambiguous*.
    pub required: Shown,
    /// Needed by a join that evaluates the reduct further: *values-inert* and *diamond*.
    pub random_descent: Shown,
}

impl<'a> Foundation<'a> {
    #[tracing::instrument(name = "language", skip_all)]
    pub fn new(bank: &mut Bank, language: &'a Language<'a>) -> Self {
        let rules = &RuleSet::new(bank, Vec::new());
        let show = |bank: &mut Bank, laws: &[Law], goals: Goals, obstacle: Obstacle| -> Shown {
            let solver = Solver { language, laws, rules, runs_ahead: false, splits: SPLITS };
            let Ok(goals) = goals else { return Err(obstacle.into()) };
            let close = |goal| {
                let tree = solver.solve(bank, goal);
                let open = tree.open().next().map(|goal| Subject::Goal(goal.export(bank)));
                open.map_or(Ok(tree), |open| Err(obstacle.clone().at(open).into()))
            };
            goals.into_iter().map(close).collect()
        };

        let (mut laws, mut values_inert) = (laws::candidates(bank, language), Ok(()));
        let proofs = loop {
            let mut proofs = BTreeMap::new();
            for Law { number, goal } in &laws {
                let goals = goal.invert(bank, language, 0);
                match show(bank, &laws, goals, Obstacle::new("values-inert", VALUES_INERT)) {
                    Ok(parts) => {
                        proofs.insert(
                            *number,
                            Tree { goal: goal.clone(), reason: Reason::Split(0, parts) },
                        );
                    }
                    Err(obstacle) if *number == language.values as usize => {
                        values_inert = Err(obstacle)
                    }
                    Err(_) => {}
                }
            }
            if proofs.len() == laws.len() {
                break proofs;
            }
            laws.retain(|law| proofs.contains_key(&law.number));
        };

        let required = left_linear(bank, language).and_then(|()| {
            let goals = obligations::unambiguous(bank, language);
            show(bank, &laws, goals, Obstacle::new("unambiguous", UNAMBIGUOUS))
        });
        let random_descent = values_inert.and_then(|()| {
            let goals = obligations::diamond(bank, language);
            show(bank, &laws, goals, Obstacle::new("diamond", DIAMOND))
        });
        Self { language, laws, proofs, required, random_descent }
    }

    pub fn solver<'b>(&'b self, rules: &'b RuleSet, splits: usize) -> Solver<'b> {
        let runs_ahead = self.random_descent.is_ok();
        Solver { language: self.language, laws: &self.laws, rules, runs_ahead, splits }
    }

    /// The cases of the closed `trees`, and of the `laws` and those that they rest on.
    pub fn cases(
        &self,
        bank: &Bank,
        trees: &[&Tree],
        mut laws: Vec<usize>,
        relabel: &impl Fn(Label) -> Label,
    ) -> Option<Vec<Case>> {
        let mut cases = Vec::new();
        for tree in trees {
            tree.export(bank, relabel, &mut cases);
        }
        let mut places: BTreeMap<u32, u32> = BTreeMap::new();
        while let Some(law) = laws.pop() {
            if let Entry::Vacant(place) = places.entry(law as u32) {
                let proof = self.proofs.get(&law)?;
                place.insert(proof.export(bank, relabel, &mut cases)?);
                laws.extend(proof.laws());
            }
        }
        for case in &mut cases {
            if let Evidence::Induction { case: law, .. } = &mut case.evidence {
                *law = places[law];
            }
        }
        Some(cases)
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
    let Some(rule) =
        rules.find(|rule| language.compared_classes(bank, rule).contains(&(None, true)))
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
