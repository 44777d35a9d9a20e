//! Scoring the pairs of a grid, to guess in the best.
//!
//! A *rival* for a digit of a cell is a peer that has it too, and would lose it. A rival that is a
//! pair counts as four, since it would then be solved. A pair's score is the product over its two
//! digits, so that much follows whichever it takes.
//!
//! There are two ways to count rivals, with the same result: as bits where the processor is quick
//! at that, and as sums elsewhere.

use super::candidates::Candidates;
use super::vector::{LANES, Vector};
use crate::sudoku::cells::{Cells, PEERS, cells};
use crate::sudoku::digits::ALL;

const PAIR_WEIGHT: u32 = 4;

/// The one of `pairs` with the highest score.
#[inline(always)]
pub(super) fn best_pair<V: Vector>(grid: &Candidates, pairs: Cells) -> usize {
    if V::COUNTS_BITS_QUICKLY {
        highest(grid, pairs, &Places::of::<V>(grid, pairs))
    } else {
        highest(grid, pairs, &Weights::of(grid))
    }
}

trait Rivals {
    /// The weight of the rivals of `cell` for two digits, given by the indices of their bits.
    fn count(&self, cell: usize, indices: [u32; 2]) -> [u32; 2];
}

#[inline(always)]
fn highest(grid: &Candidates, pairs: Cells, rivals: &impl Rivals) -> usize {
    // The score above the cell in one number, so that taking the greatest needs no branch.
    let mut best = 0;
    for cell in cells(pairs) {
        let digits = grid.0[cell];
        let [low, high] = rivals.count(cell, [digits.trailing_zeros(), digits.ilog2()]);
        // A digit without rivals must not make the score 0.
        let score = (low + 2) * (high + 2);
        best = best.max(score << 8 | cell as u32);
    }
    best as usize & 0xFF
}

struct Places {
    /// The cells that have each digit. There are sixteen, so that any bit of a set is an index.
    of_digit: [Cells; 16],
    pairs: Cells,
}

impl Places {
    #[inline(always)]
    fn of<V: Vector>(grid: &Candidates, pairs: Cells) -> Self {
        let (rows, _) = grid.0.as_chunks::<LANES>();
        let first = V::load(&rows[0]).lanes_by_digit(V::load(&rows[1]));
        let second = V::load(&rows[2]).lanes_by_digit(V::load(&rows[3]));
        let third = V::load(&rows[4]).lanes_by_digit(V::load(&rows[5]));
        let mut of_digit = [0; 16];
        for index in 0..9 {
            let [first, second, third] =
                [first[index], second[index], third[index]].map(Cells::from);
            of_digit[index] = first | second << 32 | third << 64;
        }
        Self { of_digit, pairs }
    }

    #[inline(always)]
    fn count_one(&self, cell: usize, index: u32) -> u32 {
        let rivals = PEERS[cell] & self.of_digit[index as usize % 16];
        rivals.count_ones() + (PAIR_WEIGHT - 1) * (rivals & self.pairs).count_ones()
    }
}

impl Rivals for Places {
    #[inline(always)]
    fn count(&self, cell: usize, [low, high]: [u32; 2]) -> [u32; 2] {
        [self.count_one(cell, low), self.count_one(cell, high)]
    }
}

/// What each cell weighs as a rival for each digit. The nine numbers lie side by side, [`BITS`] bits
/// each, so that one addition adds them all. There are 128, so that the compiler can drop a check.
struct Weights([u64; 128]);

const BITS: u32 = 7;

/// The weights of a cell by its candidates.
static WEIGHTS: [u64; 512] = {
    let mut weights = [0; 512];
    let mut both = 0;
    while both < 512 * 9 {
        let (set, index): (u32, u32) = (both / 9, both % 9);
        let weight = if set.count_ones() == 2 { PAIR_WEIGHT } else { 1 };
        weights[set as usize] |= ((weight * (set >> index & 1)) as u64) << (BITS * index);
        both += 1;
    }
    weights
};

/// [`PEERS`] as lists.
static PEER_LISTS: [[u8; 20]; 81] = {
    let mut lists = [[0; 20]; 81];
    let mut cell = 0;
    while cell < 81 {
        let mut rest = PEERS[cell];
        while rest != 0 {
            lists[cell][rest.count_ones() as usize - 1] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
        }
        cell += 1;
    }
    lists
};

impl Weights {
    #[inline(always)]
    fn of(grid: &Candidates) -> Self {
        let mut weights = [0; 128];
        for (weights, &digits) in weights.iter_mut().zip(&grid.0[..81]) {
            *weights = WEIGHTS[usize::from(digits & ALL)];
        }
        Self(weights)
    }
}

impl Rivals for Weights {
    #[inline(always)]
    fn count(&self, cell: usize, indices: [u32; 2]) -> [u32; 2] {
        let mut sums = 0;
        for &peer in &PEER_LISTS[cell] {
            sums += self.0[usize::from(peer) % 128];
        }
        indices.map(|index| (sums >> (BITS * index)) as u32 % (1 << BITS))
    }
}
