//! Findings by their cause, and how many of them are kept.

use critpair_oracle::{Site, SortId, Term};

use crate::proposal::Gain;
use crate::report::Finding;
use crate::terms::size;

/// Of each verdict.
const GROUPS: usize = 6;
const EXAMPLES: usize = 3;

#[derive(PartialEq)]
pub enum Cause {
    /// The outermost and the innermost site.
    Sites(Box<[Site; 2]>),
    /// Where no site is known: the argument with the hole, and the hole's sort.
    Hole(Option<usize>, Vec<(SortId, u32)>),
}

pub struct Group {
    pub cause: Cause,
    pub finding: Finding,
    /// For each example, what is known of the input, and the gains.
    pub evidence: Vec<(Term, Vec<Gain>)>,
}

#[derive(Default)]
pub struct Groups(pub Vec<Group>);

impl Groups {
    /// The group with this cause. Two sites that have each been blamed make no new one.
    pub fn find(&self, is_sequential: bool, cause: &Cause) -> Option<usize> {
        let all = self.0.iter().enumerate();
        let mut alike = all.filter(|(_, group)| group.finding.is_sequential == is_sequential);
        let same = alike.clone().find(|(_, group)| group.cause == *cause);
        let (None, Cause::Sites(both)) = (same, cause) else { return same.map(|(at, _)| at) };
        let has = |group: &Group, at: usize| match &group.cause {
            Cause::Sites(own) => own[at] == both[at],
            Cause::Hole(..) => false,
        };
        alike.clone().find(|(_, group)| has(group, 0))?;
        alike.find(|(_, group)| has(group, 1)).map(|(at, _)| at)
    }

    /// The examples of a group grow, so that they show a pattern.
    pub fn has_room(&self, is_sequential: bool, cause: &Cause, input: &Term) -> bool {
        let Some(group) = self.find(is_sequential, cause) else {
            let alike = self.0.iter().filter(|g| g.finding.is_sequential == is_sequential);
            return alike.count() < GROUPS;
        };
        let group = &self.0[group];
        !group.is_full()
            && group.finding.examples.iter().all(|shown| size(&shown.call) < size(input))
    }

    /// Whether some too-strict finding has all its examples.
    pub fn has_full(&self) -> bool {
        self.0.iter().any(|group| group.finding.is_sequential && group.is_full())
    }

    /// Whether the too-strict finding with this cause has.
    pub fn is_full(&self, cause: &Cause) -> bool {
        self.find(true, cause).is_some_and(|at| self.0[at].is_full())
    }
}

impl Group {
    fn is_full(&self) -> bool {
        self.finding.examples.len() >= EXAMPLES
    }
}
