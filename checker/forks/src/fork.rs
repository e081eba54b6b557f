//! A counterexample to confluence.

/// One rewrite step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<T> {
    /// The number of its rule, which is 0 if the rewriter does not say.
    pub rule: usize,
    /// The whole term after the step.
    pub result: T,
}

/// A term with two different normal forms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fork<T> {
    /// The term.
    pub term: T,
    /// The ways to the two normal forms.
    pub branches: [Branch<T>; 2],
}

/// A trace, and the normal form in which it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch<T> {
    /// The steps from the fork's term.
    pub steps: Vec<Step<T>>,
    /// All the terms that the last step's result reaches, itself first. Each reaches all others.
    pub component: Vec<T>,
}

/// A fork as a test finds it: each trace ends somewhere in its component.
#[derive(Clone)]
pub(crate) struct Traces<T> {
    pub term: T,
    pub traces: [Vec<Step<T>>; 2],
}
