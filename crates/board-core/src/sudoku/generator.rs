//! New puzzles: fill a grid at random, then take clues away while the solution stays unique.
//!
//! The random choices are made here, and the solver only answers yes or no. So a seed gives the same
//! puzzles whatever the solver's order of search.

use std::ops::Range;

use super::{Board, solve};
use crate::Random;

/// The pattern that the clues of a new puzzle form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after half a turn.
    Central,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    /// The cell that is a clue exactly when `cell` is.
    fn partner(self, cell: usize) -> usize {
        let (row, column) = (cell / 9, cell % 9);
        match self {
            Self::None => cell,
            Self::Central => 80 - cell,
            Self::Mirror => row * 9 + 8 - column,
            Self::Diagonal => column * 9 + row,
        }
    }
}

/// The puzzles at `indices` of the endless sequence that `seed` names.
///
/// Each has exactly one solution, and loses that if any clue is removed along with its partner
/// under `symmetry`.
pub fn generate(seed: u64, indices: Range<u64>, symmetry: Symmetry) -> Vec<Board> {
    indices.map(|index| carve(&mut Random::nth(seed, index), symmetry)).collect()
}

fn carve(random: &mut Random, symmetry: Symmetry) -> Board {
    let mut puzzle = Board::EMPTY;
    fill(&mut puzzle, &mut [0; 27], 0, random);
    let mut order: Vec<usize> = (0..81).filter(|&cell| cell <= symmetry.partner(cell)).collect();
    random.shuffle(&mut order);
    for cell in order {
        let mut fewer = puzzle;
        fewer.0[cell] = 0;
        fewer.0[symmetry.partner(cell)] = 0;
        if solve(&fewer, 2).count == 1 {
            puzzle = fewer;
        }
    }
    puzzle
}

/// Fills the cells from `cell` on by backtracking. `used` holds the digits of each unit as bits.
fn fill(grid: &mut Board, used: &mut [u16; 27], cell: usize, random: &mut Random) -> bool {
    if cell == 81 {
        return true;
    }
    let units = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let mut options = units.iter().fold(0x3FE_u16, |free, &unit| free & !used[unit]);
    while options != 0 {
        let skipped = random.below(options.count_ones() as usize);
        let digit = (0..skipped).fold(options, |rest, _| rest & (rest - 1)).trailing_zeros();
        options ^= 1 << digit;
        grid.0[cell] = digit as u8;
        units.iter().for_each(|&unit| used[unit] ^= 1 << digit);
        if fill(grid, used, cell + 1, random) {
            return true;
        }
        units.iter().for_each(|&unit| used[unit] ^= 1 << digit);
    }
    false
}
