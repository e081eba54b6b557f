//! A system made of plain functions.

use std::{hash::Hash, sync::Arc};

use crate::{Options, Random, Report, Step, System};

type Function<'a, T, R> = Arc<dyn Fn(&T) -> R + Send + Sync + 'a>;

/// Tests a `step` function. The [crate's documentation](crate) has an example.
#[derive(Clone)]
pub struct Tester<'a, T> {
    step: Function<'a, T, Vec<(usize, T)>>,
    generate: Arc<dyn Fn(&mut Random) -> T + Send + Sync + 'a>,
    shrink: Function<'a, T, Vec<T>>,
    admits: Function<'a, T, bool>,
}

impl<'a, T: Clone + Eq + Hash> Tester<'a, T> {
    /// `step` gives all results of one step, the leftmost first. Both functions must give the same
    /// answer each time that they get the same argument.
    pub fn new(
        step: impl Fn(&T) -> Vec<T> + Send + Sync + 'a,
        generate: impl Fn(&mut Random) -> T + Send + Sync + 'a,
    ) -> Self {
        Self::labelled(move |term| step(term).into_iter().map(|to| (0, to)).collect(), generate)
    }

    /// As [`new`](Self::new), with each result after the number of its rule, counted from 0. Forks
    /// then name their rules, and the tally says how often each fired.
    pub fn labelled(
        step: impl Fn(&T) -> Vec<(usize, T)> + Send + Sync + 'a,
        generate: impl Fn(&mut Random) -> T + Send + Sync + 'a,
    ) -> Self {
        Self {
            step: Arc::new(step),
            generate: Arc::new(generate),
            shrink: Arc::new(|_| Vec::new()),
            admits: Arc::new(|_| true),
        }
    }

    /// Gives the simpler terms to try in place of one that fails. Without them, only the trace is
    /// shrunk.
    #[must_use]
    pub fn shrink(self, shrink: impl Fn(&T) -> Vec<T> + Send + Sync + 'a) -> Self {
        Self { shrink: Arc::new(shrink), ..self }
    }

    /// Discards the generated terms that fail `admits`, and never shrinks to one.
    #[must_use]
    pub fn only(self, admits: impl Fn(&T) -> bool + Send + Sync + 'a) -> Self {
        Self { admits: Arc::new(admits), ..self }
    }

    /// Runs the tests, and shrinks the first failure.
    pub fn run(&self, options: &Options) -> Report<T> {
        crate::test(&mut self.clone(), options, |_| ())
    }
}

impl<T: Clone + Eq + Hash> System for Tester<'_, T> {
    type Term = T;
    type Reducts = Vec<(usize, T)>;

    fn generate(&mut self, _test: u64, random: &mut Random) -> Option<T> {
        Some((self.generate)(random))
    }

    fn reducts(&mut self, term: &T) -> Option<Self::Reducts> {
        Some((self.step)(term))
    }

    fn step(&mut self, _term: &T, reducts: &Self::Reducts, index: usize) -> Step<T> {
        Step { rule: reducts[index].0, result: reducts[index].1.clone() }
    }

    fn shrink(&mut self, term: &T) -> Vec<T> {
        (self.shrink)(term)
    }

    fn admits(&self, term: &T) -> bool {
        (self.admits)(term)
    }
}
