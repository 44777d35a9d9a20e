//! What a lane has learnt from its dead ends about where to guess.
//!
//! A hard puzzle has a knot: a few cells that are left with no digit in branch after branch. A guess
//! there is soon refuted, while one elsewhere meets the same knot in both of its halves. So a cell
//! gains *merit* whenever a dead end leaves it empty, and a [`guess`](super::guess) favours it. On
//! the hardest puzzles that saves a sixth of the search.
//!
//! A lane forgets before each puzzle, so its guesses still depend on that puzzle alone.

use super::transposed::Transposed;
use super::vector::{MOST_LANES, Vector};

// A merit is the sum of three terms, each in bits of its own. It leaves room for a *rank*, which
// adds to it and still tells the cell.

/// What every cell has.
pub(super) const BASE: u16 = 0x4000;
/// What a cell gains from a dead end.
pub(super) const LESSON: u16 = 0x100;
/// What the first cell has besides. Each later one has 1 less, so no two are ever equal.
pub(super) const FIRST_CELL: u16 = 0x7F;

/// The first dead ends teach nothing. Most puzzles end before they could repay the work.
pub(super) const IGNORED: u16 = 24;
/// Nor do those after this many more, so that a rank fits in 15 bits.
pub(super) const MOST_LESSONS: u16 = 50;

pub(super) struct Merits<V> {
    pub of_cells: Transposed<V>,
    /// How many each lane has met that had an empty cell, up to the last that teaches.
    dead_ends: [u16; MOST_LANES],
}

impl<V: Vector> Merits<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let mut of_cells = Transposed::new();
        for (cell, merit) in (0..).zip(&mut of_cells.0) {
            *merit = V::splat(BASE + FIRST_CELL - cell);
        }
        Self { of_cells, dead_ends: [0; MOST_LANES] }
    }

    /// Learns from the empty cells of `grids`. The `least` cell of each tells whether it has any.
    #[inline(always)]
    pub fn learn(&mut self, grids: &Transposed<V>, least: V) {
        let before = V::from_lanes(&self.dead_ends);
        let after = (before + V::splat(1).if_empty(least)).min(V::splat(IGNORED + MOST_LESSONS));
        self.dead_ends = after.lanes();
        let teaches = after.saturating_sub(before.max(V::splat(IGNORED)));
        if teaches.empty_lanes() != V::ALL_LANES {
            let lesson = V::splat(LESSON).if_any(teaches);
            for (merit, &cell) in self.of_cells.0.iter_mut().zip(&grids.0) {
                *merit = *merit + lesson.if_empty(cell);
            }
        }
    }

    /// Undoes the lessons of `lane`, for a new puzzle.
    #[inline(always)]
    pub fn forget(&mut self, lane: usize) {
        if std::mem::take(&mut self.dead_ends[lane]) > IGNORED {
            let mut bits = [0; MOST_LANES];
            // Those from the lesson's up to the base's.
            bits[lane] = BASE - LESSON;
            let lessons = V::from_lanes(&bits);
            for merit in &mut self.of_cells.0 {
                *merit = merit.without(lessons);
            }
        }
    }
}
