//! A case analysis, finished or not.

use std::rc::Rc;

use critpair_certs::{Case, Evidence, Label, Valley};
use critpair_engine::{Bank, Step, Term};

use super::goal::Goal;

pub struct Tree {
    pub goal: Goal,
    pub reason: Reason,
}

/// As [`Evidence`], or nothing yet.
pub enum Reason {
    Join([Vec<Step>; 2]),
    Grammar,
    /// A law by its number, the terms of its instance, and the goal that is left, if one is.
    Induction(usize, Vec<Term>, Option<Rc<Tree>>),
    Split(usize, Vec<Rc<Tree>>),
    Open,
}

impl Tree {
    /// This case and all below it, from left to right.
    fn cases(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            match &next.reason {
                Reason::Split(_, parts) => pending.extend(parts.iter().rev().map(Rc::as_ref)),
                Reason::Induction(_, _, rest) => pending.extend(rest.as_deref()),
                _ => {}
            }
            Some(next)
        })
    }

    pub fn open(&self) -> impl Iterator<Item = &Goal> {
        self.cases().filter(|leaf| matches!(leaf.reason, Reason::Open)).map(|leaf| &leaf.goal)
    }

    pub fn is_closed(&self) -> bool {
        self.open().next().is_none()
    }

    /// The labels of the steps that joins take from their left sides.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let steps = self.cases().flat_map(|leaf| match &leaf.reason {
            Reason::Join([left, _]) => &left[..],
            _ => &[],
        });
        steps.map(|step| step.label)
    }

    /// The numbers of the laws that it uses.
    pub fn laws(&self) -> impl Iterator<Item = usize> {
        self.cases().filter_map(|case| match case.reason {
            Reason::Induction(law, ..) => Some(law),
            _ => None,
        })
    }

    /// Appends the cases that are not open, parts first, and returns the index of this one. A law
    /// is cited by its number, for the caller to replace.
    pub fn export(
        &self,
        bank: &Bank,
        relabel: &impl Fn(Label) -> Label,
        cases: &mut Vec<Case>,
    ) -> Option<u32> {
        let steps = |steps: &[Step]| {
            let mut steps = Step::export_all(steps, bank);
            steps.iter_mut().for_each(|step| step.label = relabel(step.label));
            steps
        };
        let evidence = match &self.reason {
            Reason::Open => return None,
            Reason::Join([left, right]) => {
                Evidence::Join(Valley { left: steps(left), right: steps(right) })
            }
            Reason::Grammar => Evidence::Grammar,
            Reason::Induction(law, terms, rest) => {
                let scope = terms.iter().map(|&term| bank.scope(term)).max().unwrap_or(0);
                Evidence::Induction {
                    case: *law as u32,
                    terms: terms.iter().map(|&term| bank.export_under(term, scope)).collect(),
                    cases: rest
                        .iter()
                        .filter_map(|part| part.export(bank, relabel, cases))
                        .collect(),
                }
            }
            Reason::Split(assumption, parts) => Evidence::Split {
                assumption: *assumption as u32,
                cases: parts.iter().filter_map(|part| part.export(bank, relabel, cases)).collect(),
            },
        };
        let mut goal = self.goal.export(bank);
        goal.fork.iter_mut().for_each(|step| step.label = relabel(step.label));
        cases.push(Case { goal, evidence });
        Some(cases.len() as u32 - 1)
    }
}
