//! The stack of a backtracking search: guess, and come back for the other half.

use super::candidates::Candidates;
use super::guess::{self, Guess, OpenCells};
use super::matching;
use super::vector::Vector;

/// Guesses without a solution before the first [`matching`] check, and between one and the next.
const FIRST_CHECK: u32 = 200;
const NEXT_CHECK: u32 = 50;

/// Choosing the best guess pays in a grid that has many open cells and few guesses above it; or,
/// after a few dead ends, in any but the smallest. Elsewhere there are many solutions or little left
/// to search, and any guess will do.
const MANY_OPEN: u32 = 45;
const SHALLOW: usize = 8;
const FEW_DEAD_ENDS: u32 = 3;
const FEW_OPEN: u32 = 30;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    /// The halves that guesses have put aside, the latest last.
    pub stack: Vec<Candidates>,
    /// How many guesses, and how many steps back, since the last solution.
    guesses: u32,
    dead_ends: u32,
}

impl Search {
    pub fn with_stack(stack: Vec<Candidates>) -> Self {
        Self { stack, guesses: 0, dead_ends: 0 }
    }

    /// Notes that a solution was met, or a new puzzle begun.
    #[inline(always)]
    pub fn note_progress(&mut self) {
        (self.guesses, self.dead_ends) = (0, 0);
    }

    /// Tries a digit in `grid`, which is stuck, and puts the grid without it aside. Returns `false`
    /// instead if the grid turns out to have no solution.
    #[inline(always)]
    pub fn guess<V: Vector>(&mut self, grid: &mut Candidates, cells: OpenCells) -> bool {
        if self.is_refuted(grid) {
            return false;
        }
        let Guess { cell, digit } = if self.deserves_best_guess(cells) {
            guess::best::<V>(grid, cells)
        } else {
            guess::quick::<V>(grid, cells)
        };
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
        self.dead_ends = self.dead_ends.saturating_add(1);
        true
    }

    #[inline(always)]
    fn deserves_best_guess(&self, cells: OpenCells) -> bool {
        let open = cells.open.count_ones();
        let is_near_the_root = (self.stack.len() < SHALLOW) & (open >= MANY_OPEN);
        let is_hard = (self.dead_ends >= FEW_DEAD_ENDS) & (open >= FEW_OPEN);
        is_near_the_root | is_hard
    }

    /// Puts a long, fruitless search to the [`matching`] check: now and then while it passes, and
    /// at every step while it fails, so that a hopeless stack unwinds at once.
    #[inline(always)]
    fn is_refuted(&mut self, grid: &Candidates) -> bool {
        if self.guesses == FIRST_CHECK {
            if !matching::every_unit_can_be_filled(grid) {
                return true;
            }
            self.guesses -= NEXT_CHECK;
        }
        self.guesses += 1;
        false
    }
}
