//! A case analysis, finished or not.

use std::rc::Rc;

use critpair_certs::{Case, Evidence, Label, Valley};
use critpair_engine::{Bank, Step};

use super::goal::Goal;

pub struct Tree {
    pub goal: Goal,
    pub reason: Reason,
}

/// As [`Evidence`], or nothing yet.
pub enum Reason {
    Join([Vec<Step>; 2]),
    Grammar,
    Inert(usize),
    Split(usize, Vec<Rc<Tree>>),
    Open,
}

impl Tree {
    /// The cases that are not split, from left to right.
    pub fn leaves(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            loop {
                let next = pending.pop()?;
                let Reason::Split(_, parts) = &next.reason else { return Some(next) };
                pending.extend(parts.iter().rev().map(Rc::as_ref));
            }
        })
    }

    pub fn open(&self) -> impl Iterator<Item = &Goal> {
        self.leaves().filter(|leaf| matches!(leaf.reason, Reason::Open)).map(|leaf| &leaf.goal)
    }

    pub fn is_closed(&self) -> bool {
        self.open().next().is_none()
    }

    /// The labels of the steps that joins take from their left sides.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let steps = self.leaves().flat_map(|leaf| match &leaf.reason {
            Reason::Join([left, _]) => &left[..],
            _ => &[],
        });
        steps.map(|step| step.label)
    }

    /// Appends the cases that are not open, parts first, and returns the index of this one.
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
            Reason::Inert(assumption) => Evidence::Inert(*assumption as u32),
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
