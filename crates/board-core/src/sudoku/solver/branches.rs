//! The stack of a backtracking search: guess, and come back for the other half.

use super::candidates::Candidates;
use super::matching;
use crate::sudoku::digits::{but_lowest, lowest};

/// Guesses without a solution before the first [`matching`] check, and between one and the next.
const FIRST_CHECK: u32 = 200;
const NEXT_CHECK: u32 = 50;

/// Few searches put more halves aside than this at once.
const USUAL_DEPTH: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Branches {
    /// The halves that guesses have put aside, the latest last.
    pub stack: Vec<Candidates>,
    /// How many guesses since the last solution.
    guesses: u32,
    /// Whether the puzzle is known to have more than one solution.
    pub has_several_solutions: bool,
}

impl Branches {
    pub fn with_stack(stack: Vec<Candidates>) -> Self {
        Self { stack, ..Self::default() }
    }

    /// Begins a new puzzle.
    #[inline(always)]
    pub fn restart(&mut self) {
        (self.guesses, self.has_several_solutions) = (0, false);
        self.stack.clear();
        self.stack.reserve(USUAL_DEPTH);
    }

    /// Notes that a solution was met.
    #[inline(always)]
    pub fn note_progress(&mut self) {
        self.guesses = 0;
    }

    /// Tries the lowest candidate of `cell`, and puts the grid without it aside.
    #[inline(always)]
    pub fn split(&mut self, grid: &mut Candidates, cell: usize) {
        let (digits, last) = (grid.0[cell], self.stack.len());
        self.stack.extend_from_slice(std::slice::from_ref(grid));
        (grid.0[cell], self.stack[last].0[cell]) = (lowest(digits), but_lowest(digits));
    }

    /// Replaces `grid` with the latest half put aside, if there is one.
    #[inline(always)]
    pub fn backtrack(&mut self, grid: &mut Candidates) -> bool {
        let Some(half) = self.stack.last() else { return false };
        *grid = *half;
        self.stack.pop();
        true
    }

    /// Whether `grid`, which is about to get a guess, turns out to have no solution. A long, fruitless
    /// search is put to the [`matching`] check: now and then while it passes, and at every step while
    /// it fails, so that a hopeless stack unwinds at once.
    #[inline(always)]
    pub fn is_refuted(&mut self, grid: &Candidates) -> bool {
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
