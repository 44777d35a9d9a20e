//! One puzzle with many solutions: the lanes share one stack.
//!
//! The grids on a stack have no solution in common, so it does not matter which lane, or which
//! thread, counts each of them.

use super::branches::Branches;
use super::candidates::Candidates;
use super::dispatch;
use super::endgame;
use super::lanes::Lanes;
use super::merit::Merits;
use super::vector::{Job, LaneSet, Vector};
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
pub struct Counter {
    branches: Branches,
    /// One of the solutions met so far.
    pub(super) example: Option<Board>,
}

impl Counter {
    /// A count that has not begun.
    pub fn new(puzzle: &Board) -> Self {
        Self::of_stack(vec![Candidates::of(puzzle)])
    }

    pub(super) fn of_stack(stack: Vec<Candidates>) -> Self {
        Self { branches: Branches::with_stack(stack), example: None }
    }

    /// Goes on until it has met `wanted` more solutions, or there are no more. Returns how many it
    /// met, which may be a few over.
    #[inline(never)]
    pub fn advance(&mut self, wanted: u64) -> u64 {
        dispatch::run(Advance { counter: self, wanted })
    }

    /// Whether nothing is left to search.
    pub fn is_finished(&self) -> bool {
        self.branches.stack.is_empty()
    }

    /// Gives part of what is left to a new counter, unless it is all one branch.
    pub fn split(&mut self) -> Option<Self> {
        if self.branches.stack.len() < 2 {
            return None;
        }
        // The oldest grids are the largest branches, so the two take turns.
        let (mut kept, mut given) = (Vec::new(), Vec::new());
        for (index, &grid) in self.branches.stack.iter().enumerate() {
            let share = if index % 2 == 0 { &mut given } else { &mut kept };
            share.push(grid);
        }
        self.branches.stack = kept;
        Some(Self::of_stack(given))
    }
}

pub(super) struct Advance<'a> {
    pub counter: &'a mut Counter,
    pub wanted: u64,
}

impl Job for Advance<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Self { counter: Counter { branches, example }, wanted } = self;
        let mut lanes = Lanes::<V>::new();
        let mut merits = Merits::new();
        let mut busy: LaneSet = 0;
        let mut count = 0;
        while count < wanted {
            for lane in members(V::ALL_LANES & !busy) {
                if branches.backtrack(&mut lanes.grids[lane]) {
                    busy |= 1 << lane;
                }
            }
            if busy == 0 {
                break;
            }

            lanes.deduce();
            let outcome = lanes.judge(&mut merits);
            let with_twin = endgame::fill_rectangles(&mut lanes, busy & !outcome.failed);
            let solved = busy & outcome.solved | with_twin;
            if solved != 0 && example.is_none() {
                lanes.grids[solved.trailing_zeros() as usize].write_solution::<V>(example);
            }
            busy &= !(outcome.failed | solved);
            for lane in members(busy & outcome.stuck) {
                let grid = &mut lanes.grids[lane];
                if branches.is_refuted(grid) {
                    busy &= !(1 << lane);
                } else {
                    branches.split(grid, lanes.ranks.best(lane, grid, &merits));
                }
            }
            let met = u64::from(solved.count_ones() + with_twin.count_ones());
            if met > 0 {
                count += met;
                branches.note_progress();
            }
        }
        for lane in members(busy) {
            branches.stack.push(lanes.grids[lane]);
        }
        count
    }
}
