//! The random choices of one test.

/// A source of random numbers that depends only on the seed and on the number of the test.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The source that test number `test` gets in a run with this `seed`.
    pub fn new(seed: u64, test: u64) -> Self {
        let scramble = |word: u64| fastrand::Rng::with_seed(word).u64(..);
        Self(fastrand::Rng::with_seed(scramble(scramble(seed) ^ test)))
    }

    /// A number from 0 up to `bound`, exclusive. It is 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// One of the `items`, if there is any.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// 64 random bits, for example to seed another library's generator.
    pub fn bits(&mut self) -> u64 {
        self.0.u64(..)
    }
}
