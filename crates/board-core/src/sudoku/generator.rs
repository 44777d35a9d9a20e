//! New puzzles: fill a grid at random, then take clues away while the solution stays unique.
//!
//! The random choices are made here, and the solver only answers yes or no. So a seed gives the same
//! puzzles whatever the solver's order of search.
//!
//! A puzzle with one solution keeps it alone without some clues exactly when no solution puts
//! another digit in one of those cells. Ruling the digit out and looking for one solution is much
//! quicker than counting to two. And a clue that had to stay can never go later, since taking away
//! others only adds solutions: one pass over the cells leaves a minimal puzzle.

use std::ops::Range;

use super::Board;
use super::solver::{Candidates, solve_each};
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
///
/// ```
/// use board_core::sudoku::{Symmetry, generate, solve};
///
/// let puzzles = generate(7, 0..3, Symmetry::Central);
/// assert_eq!(solve(&puzzles[0], 2).count, 1);
/// assert_eq!(generate(7, 2..3, Symmetry::Central), [puzzles[2]]);
/// ```
pub fn generate(seed: u64, indices: Range<u64>, symmetry: Symmetry) -> Vec<Board> {
    let groups: Vec<u8> =
        (0..81).filter(|&cell| cell <= symmetry.partner(cell)).map(|cell| cell as u8).collect();
    let mut drafts: Vec<Draft> =
        indices.map(|index| Draft::new(&mut Random::nth(seed, index), &groups)).collect();
    // The drafts advance together, which keeps the solver's lanes full.
    for step in 0..groups.len() {
        let mut tests = Vec::with_capacity(2 * drafts.len());
        let mut fewer: Vec<Board> = drafts.iter().map(|draft| draft.puzzle).collect();
        for (index, draft) in drafts.iter().enumerate() {
            let cell = usize::from(draft.order[step]);
            let partner = symmetry.partner(cell);
            (fewer[index].0[cell], fewer[index].0[partner]) = (0, 0);
            tests.push((index, cell));
            tests.extend((partner != cell).then_some((index, partner)));
        }
        let with_other_digit = |&(index, cell): &(usize, usize)| {
            Candidates::of(&fewer[index]).without(cell, drafts[index].puzzle.0[cell])
        };
        let others = solve_each(tests.iter().map(with_other_digit), 1);
        for (&(index, _), _) in tests.iter().zip(others).filter(|(_, other)| other.count > 0) {
            fewer[index] = drafts[index].puzzle;
        }
        drafts.iter_mut().zip(fewer).for_each(|(draft, puzzle)| draft.puzzle = puzzle);
    }
    drafts.into_iter().map(|draft| draft.puzzle).collect()
}

/// A puzzle that is still losing clues.
struct Draft {
    puzzle: Board,
    /// One cell of each symmetric group, in the order in which to try removing them.
    order: Vec<u8>,
}

impl Draft {
    fn new(random: &mut Random, groups: &[u8]) -> Self {
        let mut draft = Self { puzzle: Board::EMPTY, order: groups.to_vec() };
        fill(&mut draft.puzzle, &mut [0; 27], 0, random);
        random.shuffle(&mut draft.order);
        draft
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::solve;

    #[test]
    fn puzzles_are_unique_symmetric_and_minimal() {
        for symmetry in [Symmetry::None, Symmetry::Central, Symmetry::Mirror, Symmetry::Diagonal] {
            for puzzle in generate(3, 0..40, symmetry) {
                assert_eq!(solve(&puzzle, 2).count, 1);
                for cell in (0..81).filter(|&cell| puzzle.0[cell] != 0) {
                    let (mut fewer, partner) = (puzzle, symmetry.partner(cell));
                    assert_ne!(puzzle.0[partner], 0);
                    (fewer.0[cell], fewer.0[partner]) = (0, 0);
                    assert_eq!(solve(&fewer, 2).count, 2);
                }
            }
        }
    }

    #[test]
    fn a_puzzle_does_not_depend_on_those_made_with_it() {
        let together = generate(9, 0..50, Symmetry::None);
        let apart = (0..50).flat_map(|index| generate(9, index..index + 1, Symmetry::None));
        assert!(apart.eq(together));
    }
}
