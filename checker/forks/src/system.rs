//! What the tester needs of a rewriter.

use std::hash::Hash;

use crate::{Random, Step};

/// A rewrite relation, with terms to test it on. [`Tester`](crate::Tester) makes one from
/// functions.
///
/// Each thread gets a clone, and no term passes between clones, so a term may be a handle into a
/// table. Each answer must depend only on the arguments, and not on what was asked before.
pub trait System {
    /// What is rewritten.
    type Term: Clone + Eq + Hash;
    /// The steps from one term. Their results need not exist until they are asked for.
    type Reducts: Reducts;

    /// The term for test number `test`, or `None` to discard that test. Terms from before this
    /// call are not used again.
    fn generate(&mut self, test: u64, random: &mut Random) -> Option<Self::Term>;

    /// The steps from `term`, leftmost first, or `None` to discard the test.
    fn reducts(&mut self, term: &Self::Term) -> Option<Self::Reducts>;

    /// Step number `index` of the `reducts` of `term`.
    fn step(
        &mut self,
        term: &Self::Term,
        reducts: &Self::Reducts,
        index: usize,
    ) -> Step<Self::Term>;

    /// Simpler terms to try in place of one that fails, the most promising first.
    fn shrink(&mut self, _term: &Self::Term) -> Vec<Self::Term> {
        Vec::new()
    }

    /// Whether a test, and so a reported fork, may start at `term`.
    fn admits(&self, _term: &Self::Term) -> bool {
        true
    }

    /// Of the failing terms that shrinking passes, one of the least size is reported.
    fn size(&self, _term: &Self::Term) -> usize {
        0
    }
}

/// The steps from one term.
pub trait Reducts {
    /// How many there are.
    fn count(&self) -> usize;

    /// Whether they are only a sample, as for a rule that invents a term. The term is then never
    /// taken for part of a normal form.
    fn is_sample(&self) -> bool {
        false
    }
}

impl<T> Reducts for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }
}
