//! Equality saturation with egg: metavariables frozen as constants, rules left to right,
//! explanations on.
//!
//! A merge shows only that two terms are convertible, and ignores the rules' class conditions. So
//! an explanation is a plan, which [`replay`] follows with real steps.

mod explanation;
mod matching;

use critpair_certs::Transition;
use critpair_engine::{Bank, Head, RuleSet, Term};
use egg::{EGraph, Id, Language};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use explanation::{Hop, replay};
use matching::{Assignment, Matcher};

/// The work of adding one node, with its share of rebuilding and of the explanation.
const NODE_WORK: usize = 60;
/// The work that matching may take for each node that the limits allow.
const MATCHING_WORK: u64 = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    head: Head,
    children: SmallVec<[Id; 4]>,
}

impl Language for Node {
    type Discriminant = Head;

    fn discriminant(&self) -> Head {
        self.head
    }

    fn matches(&self, other: &Self) -> bool {
        self.head == other.head
    }

    fn children(&self) -> &[Id] {
        &self.children
    }

    fn children_mut(&mut self) -> &mut [Id] {
        &mut self.children
    }
}

/// How far a graph may grow beyond its seeds.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub nodes: usize,
    pub iterations: usize,
}

/// Why saturation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The caller's condition holds.
    Goal,
    /// The graph is closed under the rules.
    Saturated,
    /// A limit was reached, a rule is not first-order, or one applies that has a fresh metavariable.
    Limit,
}

pub struct Graph<'a> {
    egraph: EGraph<Node, ()>,
    rules: &'a RuleSet,
    seeds: FxHashMap<Term, Id>,
}

impl<'a> Graph<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        let egraph = EGraph::new(()).with_explanations_enabled();
        Self { egraph, rules, seeds: FxHashMap::default() }
    }

    /// Adds `term`, and returns the node that stands for exactly that term.
    pub fn add(&mut self, bank: &Bank, term: Term) -> Id {
        if let Some(&id) = self.seeds.get(&term) {
            return id;
        }
        let children = bank.arguments(term).iter().map(|&part| self.add(bank, part)).collect();
        bank.budget.spend(NODE_WORK);
        let id = self.egraph.add_uncanonical(Node { head: bank.head(term), children });
        self.seeds.insert(term, id);
        id
    }

    /// The class that holds `term`, if one does.
    pub fn class_of(&self, bank: &Bank, term: Term) -> Option<Id> {
        bank.budget.spend(4);
        let children = bank.arguments(term).iter().map(|&part| self.class_of(bank, part));
        self.egraph
            .lookup(Node { head: bank.head(term), children: children.collect::<Option<_>>()? })
    }

    pub fn merged(&self, one: Id, other: Id) -> bool {
        self.egraph.find(one) == self.egraph.find(other)
    }

    /// Applies all rules in rounds, until `goal` holds.
    ///
    /// This stands in for egg's `Runner`, which counts time rather than work, and cannot be
    /// stopped in the middle of matching a deep pattern.
    pub fn saturate(&mut self, bank: &Bank, limits: Limits, goal: impl Fn(&Self) -> bool) -> Stop {
        let most = self.egraph.nodes().len() + limits.nodes;
        let end = bank.budget.work() + MATCHING_WORK * most as u64;
        self.egraph.rebuild();
        for _ in 0..limits.iterations {
            if goal(self) {
                return Stop::Goal;
            }
            let (redexes, mut complete) = Matcher::new(bank, &self.egraph, end).redexes(self.rules);
            let mut changed = false;
            for (number, assignment) in redexes {
                if self.egraph.nodes().len() > most || bank.past(end) {
                    complete = false;
                    break;
                }
                match self.apply(bank, number, &assignment) {
                    Some(new) => changed |= new,
                    None => complete = false,
                }
            }
            self.egraph.rebuild();
            if !changed {
                return if complete { Stop::Saturated } else { Stop::Limit };
            }
        }
        if goal(self) { Stop::Goal } else { Stop::Limit }
    }

    /// Merges the two sides of a rule's instance, and returns whether that was news.
    fn apply(&mut self, bank: &Bank, number: usize, assignment: &Assignment) -> Option<bool> {
        let rule = &self.rules.rules()[number];
        if assignment.contains(&None) {
            return None;
        }
        let left = self.instantiate(bank, rule.left, assignment)?;
        let right = self.instantiate(bank, rule.right, assignment)?;
        Some(self.egraph.union_trusted(left, right, number.to_string()))
    }

    fn instantiate(&mut self, bank: &Bank, pattern: Term, assignment: &Assignment) -> Option<Id> {
        if let Some(meta) = bank.as_meta(pattern) {
            return assignment[meta as usize];
        }
        let parts = bank.arguments(pattern).iter();
        let children = parts.map(|&part| self.instantiate(bank, part, assignment));
        let node = Node { head: bank.head(pattern), children: children.collect::<Option<_>>()? };
        bank.budget.spend(NODE_WORK);
        Some(self.egraph.add_uncanonical(node))
    }

    /// The graph as a deterministic tree automaton, whose states are its classes.
    pub fn automaton(&self) -> Vec<Transition> {
        let classes = || self.egraph.classes();
        let states: FxHashMap<Id, u32> = classes().map(|class| class.id).zip(0..).collect();
        let nodes = classes().flat_map(|class| class.nodes.iter().map(|node| (class.id, node)));
        let transition = |(class, node): (Id, &Node)| Transition {
            head: node.head.node(node.children.len()),
            arguments: node.children.iter().map(|&id| states[&self.egraph.find(id)]).collect(),
            state: states[&class],
        };
        nodes.map(transition).collect()
    }
}
