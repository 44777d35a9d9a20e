//! New puzzles: fill a grid at random, then take clues away while the solution stays unique.
//!
//! The random choices are made here, and the solver only answers yes or no. So a seed gives the same
//! puzzles whatever the solver's order of search.
//!
//! A puzzle with one solution keeps it alone without some clues exactly when no solution puts
//! another digit in one of those cells. Ruling the digit out and looking for one solution is much
//! quicker than counting to two. And a clue that had to stay can never go later, since taking away
//! others only adds solutions: one pass over the cells leaves a minimal puzzle.
//!
//! Most clues need no search at all, since the others give them back as a single.

mod draft;
mod symmetry;

use std::ops::Range;

use super::Board;
use super::solver::{Candidates, MOST_LANES, Supply, Vector, solve_supplied};
use crate::Random;
use draft::Draft;
pub use symmetry::Symmetry;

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
    let (in_lane, answers) = (Default::default(), [0; MOST_LANES]);
    let drafts = Drafts { seed, indices, symmetry, in_lane, answers, puzzles: Vec::new() };
    solve_supplied(drafts, 1).puzzles
}

/// A draft in each of the solver's lanes, which answers that draft's questions one after another.
struct Drafts {
    seed: u64,
    /// Those not yet begun.
    indices: Range<u64>,
    symmetry: Symmetry,
    /// Each with its position in `puzzles`.
    in_lane: [Option<(usize, Box<Draft>)>; MOST_LANES],
    /// To the last question of each lane.
    answers: [u64; MOST_LANES],
    puzzles: Vec<Board>,
}

impl Supply for Drafts {
    type Found = u64;

    #[inline(always)]
    fn next<V: Vector>(&mut self, lane: usize, grid: &mut Candidates) -> bool {
        loop {
            if let Some((position, draft)) = &mut self.in_lane[lane] {
                if std::mem::take(&mut self.answers[lane]) > 0 {
                    draft.undo_removal();
                }
                if let Some(question) = draft.next_question() {
                    *grid = question;
                    return true;
                }
                self.puzzles[*position] = draft.puzzle;
            }
            let Some(index) = self.indices.next() else { return false };
            let mut random = Random::nth(self.seed, index);
            let draft = Box::new(Draft::new(&mut random, self.symmetry));
            self.in_lane[lane] = Some((self.puzzles.len(), draft));
            self.puzzles.push(Board::EMPTY);
        }
    }

    #[inline(always)]
    fn found(&mut self, lane: usize) -> &mut u64 {
        &mut self.answers[lane]
    }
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
