//! How hard a case is for the methods that students use.
//!
//! Only the input and the length of the optimum are looked at, never which optimal answer the
//! reference found. So a seed gives the same inputs in every release.

use board_check::knight::{Goal, Solved};
use board_core::knight::Board;
use board_core::{Grid, Square};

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

/// The open squares one jump from `from` that are not `taken`, in reading order.
fn exits(board: &Board, taken: &Grid<bool>, from: Square) -> Vec<Square> {
    board.jumps(from).filter(|&to| !taken[to]).collect()
}

/// Those of them that have the fewest exits. One with none counts as having `dead_end`.
fn warnsdorff(board: &Board, taken: &Grid<bool>, from: Square, dead_end: usize) -> Vec<Square> {
    let onward = |&to: &Square| match exits(board, taken, to).len() {
        0 => dead_end,
        count => count,
    };
    let mut choices = exits(board, taken, from);
    let fewest = choices.iter().map(onward).min();
    choices.retain(|to| Some(onward(to)) == fewest);
    choices
}

/// The length of the walk that always jumps to the square with the fewest exits, dead ends last.
pub fn warnsdorff_length(board: &Board) -> usize {
    let mut taken = Grid::filled(board.size(), false);
    let (mut next, mut length) = (Some(board.start()), 0);
    while let Some(here) = next {
        taken[here] = true;
        length += 1;
        next = warnsdorff(board, &taken, here, 9).first().copied();
    }
    length
}

/// Jumps alternate colours, so the scarcer colour among the reachable squares limits any walk.
fn colour_bound(board: &Board) -> usize {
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

/// Whether Warnsdorff's rule can give a walk of `length`, however it breaks ties and whether it
/// takes dead ends first or last.
pub fn greedy_can_give(board: &Board, length: usize) -> bool {
    let empty = Grid::filled(board.size(), false);
    let mut pending = Vec::from([0, 9].map(|dead_end| (empty.clone(), board.start(), 1, dead_end)));
    while let Some((mut taken, here, count, dead_end)) = pending.pop() {
        taken[here] = true;
        let choices = warnsdorff(board, &taken, here, dead_end);
        if choices.is_empty() && count == length {
            return true;
        }
        pending.extend(choices.into_iter().map(|next| (taken.clone(), next, count + 1, dead_end)));
    }
    false
}

/// Whether trying every walk takes at most so many `steps`, in whatever order it is done.
pub fn has_at_most(board: &Board, mut steps: usize) -> bool {
    try_all(board, &mut Grid::filled(board.size(), false), board.start(), &mut steps)
}

fn try_all(board: &Board, taken: &mut Grid<bool>, here: Square, steps_left: &mut usize) -> bool {
    if *steps_left == 0 {
        return false;
    }
    *steps_left -= 1;
    taken[here] = true;
    let ends = board.jumps(here).all(|to| taken[to] || try_all(board, taken, to, steps_left));
    taken[here] = false;
    ends
}
