//! The stack of a backtracking search: guess, and come back for the other half.

use super::candidates::Candidates;
use super::guess::{self, Guess, OpenCells};
use super::matching;
use super::vector::Vector;

/// Guesses without a solution before the first [`matching`] check, and between one and the next.
const FIRST_CHECK: u32 = 200;
const NEXT_CHECK: u32 = 50;

/// The depth to which every guess is weighed.
const SHALLOW: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// The halves that guesses have put aside, the latest last.
    pub stack: Vec<Candidates>,
    /// How many guesses have been made since the last solution.
    pub fruitless: u32,
}

impl Search {
    /// Tries a digit in `grid`, which is stuck, and puts the grid without it aside. Returns `false`
    /// instead if the grid turns out to have no solution.
    #[inline(always)]
    pub fn guess<V: Vector>(&mut self, grid: &mut Candidates, cells: OpenCells) -> bool {
        if self.is_refuted(grid) {
            return false;
        }
        let Guess { cell, digit } = guess::choose::<V>(grid, cells, self.should_weigh());
        self.stack.push(*grid);
        let last = self.stack.len() - 1;
        self.stack[last].0[cell] &= !digit;
        grid.0[cell] = digit;
        true
    }

    /// Replaces `grid` with the latest half put aside, if there is one.
    #[inline(always)]
    pub fn backtrack(&mut self, grid: &mut Candidates) -> bool {
        let Some(half) = self.stack.last() else { return false };
        *grid = *half;
        self.stack.pop();
        true
    }

    /// A long run of guesses that all hold means many solutions, where any guess will do. Weighing
    /// them pays near the root, and in a search that has been fruitless for long.
    #[inline(always)]
    fn should_weigh(&self) -> bool {
        self.stack.len() < SHALLOW || self.fruitless >= FIRST_CHECK - NEXT_CHECK
    }

    /// Puts a long, fruitless search to the [`matching`] check: now and then while it passes, and
    /// at every step while it fails, so that a hopeless stack unwinds at once.
    #[inline(always)]
    fn is_refuted(&mut self, grid: &Candidates) -> bool {
        if self.fruitless == FIRST_CHECK {
            if !matching::every_unit_can_be_filled(grid) {
                return true;
            }
            self.fruitless -= NEXT_CHECK;
        }
        self.fruitless += 1;
        false
    }
}
