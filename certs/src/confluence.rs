//! Proofs of confluence that combine several criteria. As in `proof.rs`, only ever append a variant.

use serde::{Deserialize, Serialize};

use crate::{CriticalPair, Order, Rule, Step, Term, Termination, Valley};

/// One criterion, applied to the current system. It leaves another, whose confluence is enough.
///
/// The first system is the claim's, and the last must be empty. Labels count the current rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Stage {
    /// Adds and removes redundant rules.
    Redundant {
        /// The next system.
        rules: Vec<Derived>,
        /// For each current rule, a join of its two sides in the next system.
        joins: Vec<Valley>,
    },
    /// Left sides are linear, and all critical pairs are trivial. Nothing is left.
    Orthogonal,
    /// Both sides are linear, and these pairs are strongly closed. Nothing is left.
    StronglyClosed(Vec<CriticalPair>),
    /// Left sides are linear, and these pairs are almost development closed. Nothing is left.
    DevelopmentClosed(Vec<CriticalPair>),
    /// The rules terminate, and their critical pairs join. Nothing is left.
    KnuthBendix {
        /// Why they terminate.
        termination: Termination,
        /// The joins.
        pairs: Vec<CriticalPair>,
    },
    /// The rules decrease, but for commutativity, and the pairs join up to that. Nothing is left.
    Ordered {
        /// A path order.
        order: Order,
        /// Valleys of decreasing steps, whose ends are equal up to associativity and commutativity.
        pairs: Vec<CriticalPair>,
    },
    /// The parallel critical pairs have decreasing diagrams. The rules with label 0 are left.
    Labelling {
        /// One for each rule.
        labels: Vec<u32>,
        /// The diagrams.
        pairs: Vec<ParallelPair>,
    },
    /// The parallel critical pairs join, and those that the subsystem does not join cannot follow
    /// each other without end. The subsystem is left.
    PairSystem {
        /// For each rule, whether it is in the subsystem.
        subsystem: Vec<bool>,
        /// The joins.
        pairs: Vec<ParallelPair>,
        /// Of two rules for each such pair, from its peak to its sides, relative to the current ones.
        termination: Termination,
    },
}

/// A rule that abbreviates some steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Derived {
    /// The rule.
    pub rule: Rule,
    /// The steps from its left side to its right side.
    pub steps: Vec<Step>,
}

/// An overlap of one rule with any number of others, at disjoint positions, and how it joins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParallelPair {
    /// Names for the variables, for display.
    pub names: Vec<String>,
    /// The term in which the rules overlap.
    pub peak: Term,
    /// The steps at those positions, one after the other, from left to right.
    pub inner: Vec<Step>,
    /// The step at the root.
    pub outer: Step,
    /// A join of the last inner step's result, on the left, with the outer step's.
    pub valley: Valley,
}
