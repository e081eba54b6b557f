//! E-matching that stops when its work is spent.

use critpair_engine::{Bank, Head, RuleSet, Term};
use egg::{EGraph, Id};
use smallvec::{SmallVec, smallvec};

use super::Node;

/// A class for each metavariable of a rule that has been matched.
pub type Assignment = SmallVec<[Option<Id>; 4]>;

pub struct Matcher<'a> {
    bank: &'a Bank,
    egraph: &'a EGraph<Node, ()>,
    end: u64,
    /// The patterns that are still to be matched, each with its class.
    pending: Vec<(Term, Id)>,
    assignment: Assignment,
    found: Vec<Assignment>,
}

impl<'a> Matcher<'a> {
    pub fn new(bank: &'a Bank, egraph: &'a EGraph<Node, ()>, end: u64) -> Self {
        Self { bank, egraph, end, pending: Vec::new(), assignment: smallvec![], found: Vec::new() }
    }

    /// The matches of each first-order rule, by its number, and whether these are all.
    pub fn redexes(mut self, rules: &RuleSet) -> (Vec<(usize, Assignment)>, bool) {
        let (mut redexes, mut complete) = (Vec::new(), true);
        for (number, rule) in rules.rules().iter().enumerate() {
            self.bank.budget.spend(2);
            if !rule.is_first_order(self.bank) {
                complete = false;
                continue;
            }
            let classes: Vec<Id> = match self.bank.head(rule.left) {
                Head::Meta(_) => self.egraph.classes().map(|class| class.id).collect(),
                head => self.egraph.classes_for_op(&head).into_iter().flatten().collect(),
            };
            for class in classes {
                self.assignment = smallvec![None; rule.metas.len()];
                self.pending.push((rule.left, class));
                self.extend();
                self.pending.clear();
            }
            redexes.extend(self.found.drain(..).map(|assignment| (number, assignment)));
        }
        (redexes, complete && !self.bank.past(self.end))
    }

    /// Finds all ways to match the pending patterns, and leaves them and the assignment as they were.
    fn extend(&mut self) {
        let Some((pattern, class)) = self.pending.pop() else {
            self.bank.budget.spend(8 + self.assignment.len());
            return self.found.push(self.assignment.clone());
        };
        let bank = self.bank;
        match bank.as_meta(pattern).map(|meta| meta as usize) {
            Some(meta) if self.assignment[meta].is_none() => {
                self.assignment[meta] = Some(class);
                self.extend();
                self.assignment[meta] = None;
            }
            Some(meta) if self.assignment[meta] == Some(class) => self.extend(),
            Some(_) => {}
            None => {
                // Rebuilding leaves each class sorted, and its nodes' children canonical.
                let (nodes, head) = (&self.egraph[class].nodes, bank.head(pattern));
                let first = nodes.partition_point(|node| node.head < head);
                let height = self.pending.len();
                bank.budget.spend(3);
                for node in nodes[first..].iter().take_while(|node| node.head == head) {
                    if bank.past(self.end) {
                        break;
                    }
                    let parts = bank.arguments(pattern).iter().copied();
                    self.pending.extend(parts.zip(node.children.iter().copied()).rev());
                    self.extend();
                    self.pending.truncate(height);
                }
            }
        }
        self.pending.push((pattern, class));
    }
}
