//! How hard a case is for the methods that students use.
//!
//! Only the input and the length of the optimum are looked at, never which optimal answer the
//! reference found. So a seed gives the same inputs in every release.

use board_check::knight::{Goal, Solved};
use board_core::{Grid, Square, knight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hardness {
    Plain,
    /// Warnsdorff's rule does not give the optimum.
    GreedyFallsShort,
    /// No walk meets the colour bound, so a search that stops only there never ends.
    BoundOutOfReach,
}

pub fn hardness(case: &Solved) -> Hardness {
    if case.goal == Goal::LongestWalk && case.optimum() < colour_bound(&case.board) {
        Hardness::BoundOutOfReach
    } else if warnsdorff_length(&case.board) != case.optimum() {
        Hardness::GreedyFallsShort
    } else {
        Hardness::Plain
    }
}

/// The squares one jump from `from` that are neither blocked nor `taken`, in reading order.
fn exits(board: &knight::Board, taken: &Grid<bool>, from: Square) -> Vec<Square> {
    let near = |line: u8| line.saturating_sub(2).max(1)..=(line + 2).min(board.size());
    let squares = near(from.row).flat_map(|r| near(from.column).map(move |c| Square::new(r, c)));
    let is_jump = |to: &Square| to.row.abs_diff(from.row) * to.column.abs_diff(from.column) == 2;
    squares.filter(is_jump).filter(|&to| !board.is_blocked(to) && !taken[to]).collect()
}

/// The length of the walk that always jumps to the square with the fewest exits, dead ends last.
pub fn warnsdorff_length(board: &knight::Board) -> usize {
    let mut taken = Grid::filled(board.size(), false);
    let (mut next, mut length) = (Some(board.start()), 0);
    while let Some(here) = next {
        taken[here] = true;
        length += 1;
        let onward = |&to: &Square| exits(board, &taken, to).len().wrapping_sub(1);
        next = exits(board, &taken, here).into_iter().min_by_key(onward);
    }
    length
}

/// Jumps alternate colours, so the scarcer colour among the reachable squares limits any walk.
fn colour_bound(board: &knight::Board) -> usize {
    let mut taken = Grid::filled(board.size(), false);
    let (mut pending, mut reached) = (vec![(board.start(), 0)], [0, 0]);
    taken[board.start()] = true;
    while let Some((here, colour)) = pending.pop() {
        reached[colour] += 1;
        for next in exits(board, &taken, here) {
            taken[next] = true;
            pending.push((next, 1 - colour));
        }
    }
    (2 * reached[0]).min(2 * reached[1] + 1)
}

/// A board of up to 8×8, with each set of squares as the bits of a number.
pub struct SmallBoard {
    /// For each square, the open squares that are one jump away.
    jumps: Vec<u64>,
    start: usize,
}

impl SmallBoard {
    pub fn new(board: &knight::Board) -> Self {
        let size = board.size();
        let index = |square: Square| usize::from((square.row - 1) * size + square.column - 1);
        let nothing_taken = Grid::filled(size, false);
        let mut jumps = Vec::new();
        for from in Square::all(size) {
            jumps.push(exits(board, &nothing_taken, from).iter().map(|&to| 1 << index(to)).sum());
        }
        Self { jumps, start: index(board.start()) }
    }

    /// Whether Warnsdorff's rule can give a walk of `length`, however it breaks ties and whether it
    /// takes dead ends first or last.
    pub fn greedy_can_give(&self, length: usize) -> bool {
        [0, 9].into_iter().any(|dead_end| self.greedy(self.start, 0, length, dead_end))
    }

    /// `dead_end` is the number of exits that a square with none counts as having.
    fn greedy(&self, here: usize, taken: u64, length: usize, dead_end: u32) -> bool {
        let taken = taken | 1 << here;
        let onward = |square: usize| match (self.jumps[square] & !taken).count_ones() {
            0 => dead_end,
            exits => exits,
        };
        let options = squares(self.jumps[here] & !taken);
        let Some(fewest) = options.clone().map(onward).min() else {
            return taken.count_ones() as usize == length;
        };
        let mut ties = options.filter(|&next| onward(next) == fewest);
        ties.any(|next| self.greedy(next, taken, length, dead_end))
    }

    /// Whether trying every walk takes at most so many `steps`, in whatever order it is done.
    pub fn has_at_most(&self, mut steps: usize) -> bool {
        self.try_all(self.start, 0, &mut steps)
    }

    fn try_all(&self, here: usize, taken: u64, steps_left: &mut usize) -> bool {
        if *steps_left == 0 {
            return false;
        }
        *steps_left -= 1;
        let taken = taken | 1 << here;
        squares(self.jumps[here] & !taken).all(|next| self.try_all(next, taken, steps_left))
    }
}

fn squares(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
