//! Random choices that a seed repeats on every platform and in every release.
//!
//! `rand` promises a stable stream only for its named generators, and none for its ranges or
//! shuffles. So the bits come from Xoshiro256++, and the two ways of using them are spelled out
//! here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded source of random choices.
///
/// ```
/// use board_core::Random;
///
/// assert_eq!(Random::new(7).below(100), Random::new(7).below(100));
/// ```
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The sequence that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Sequence number `index` of the many that `seed` names, for work that is done in any order.
    pub(crate) fn nth(seed: u64, index: u64) -> Self {
        Self::new(Self::new(seed).0.next_u64().wrapping_add(index))
    }

    /// A number from 0 to `bound - 1`, each as likely as the others to within `bound` in 2⁶⁴.
    ///
    /// # Panics
    ///
    /// If `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "there is no number below 0");
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order (the Fisher-Yates shuffle).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
