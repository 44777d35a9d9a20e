//! One puzzle with many solutions: the sixteen lanes share one stack.
//!
//! The grids on a stack have no solution in common, so it does not matter which lane, or which
//! thread, counts each of them.

use super::candidates::Candidates;
use super::dispatch;
use super::endgame;
use super::guess::OpenCells;
use super::lanes::{LaneSet, Lanes};
use super::search::Search;
use super::vector::{Job, Vector};
use crate::bitset::members;
use crate::sudoku::Board;

/// A count of one puzzle's solutions that can be paused, and divided among threads.
///
/// ```
/// use board_core::sudoku::{Counter, solve};
///
/// let puzzle = "..................".to_owned()
///     + ".98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let mut counter = Counter::new(&puzzle.parse()?);
/// let some = counter.advance(10);
/// let mut part = counter.split().unwrap();
/// let total = some + counter.advance(u64::MAX) + part.advance(u64::MAX);
/// assert!(counter.is_finished() && part.is_finished());
/// assert_eq!(total, solve(&puzzle.parse()?, u64::MAX).count);
/// # Ok::<(), board_core::sudoku::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Counter(pub(super) Search);

impl Counter {
    /// A count that has not begun.
    pub fn new(puzzle: &Board) -> Self {
        Self(Search::with_stack(vec![Candidates::of(puzzle)]))
    }

    /// Goes on until it has met `wanted` more solutions, or there are no more. Returns how many it
    /// met, which may be a few over.
    #[inline(never)]
    pub fn advance(&mut self, wanted: u64) -> u64 {
        dispatch::run(Advance { search: &mut self.0, wanted })
    }

    /// Whether nothing is left to search.
    pub fn is_finished(&self) -> bool {
        self.0.stack.is_empty()
    }

    /// Gives part of what is left to a new counter, unless it is all one branch.
    pub fn split(&mut self) -> Option<Self> {
        if self.0.stack.len() < 2 {
            return None;
        }
        // The oldest grids are the largest branches, so the two take turns.
        let (mut kept, mut given) = (Vec::new(), Vec::new());
        for (index, &grid) in self.0.stack.iter().enumerate() {
            let share = if index % 2 == 0 { &mut given } else { &mut kept };
            share.push(grid);
        }
        self.0.stack = kept;
        Some(Self(Search::with_stack(given)))
    }
}

struct Advance<'a> {
    search: &'a mut Search,
    wanted: u64,
}

impl Job for Advance<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Self { search, wanted } = self;
        let mut lanes = Lanes::<V>::new();
        let mut busy: LaneSet = 0;
        let mut count = 0;
        while count < wanted {
            for lane in members(!busy) {
                if search.backtrack(&mut lanes.grids[lane]) {
                    busy |= 1 << lane;
                }
            }
            if busy == 0 {
                break;
            }

            let outcome = lanes.deduce();
            let mut met = u64::from((busy & outcome.solved).count_ones());
            for lane in members(busy & outcome.stuck) {
                let grid = &mut lanes.grids[lane];
                let cells = OpenCells::of::<V>(grid);
                if endgame::is_one_rectangle(grid, cells) {
                    met += 2;
                    busy &= !(1 << lane);
                } else if !search.guess::<V>(grid, cells) {
                    busy &= !(1 << lane);
                }
            }
            if met > 0 {
                count += met;
                search.note_progress();
            }
            busy &= !(outcome.failed | outcome.solved);
        }
        for lane in members(busy) {
            search.stack.push(lanes.grids[lane]);
        }
        count
    }
}
