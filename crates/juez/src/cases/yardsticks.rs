//! How hard a case is for the methods that students use.
//!
//! Only the input and the length of the optimum are looked at, never which optimal answer the
//! reference found. So a seed gives the same inputs in every release.

use board_core::{Grid, Square, knight, sudoku};

use crate::problem::{Case, Problem, Task};

/// The most digits that plain backtracking may have to write. Python does that well within 2 s.
pub const FAIR_EFFORT: usize = 25_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hardness {
    Plain,
    /// Warnsdorff's rule does not give the optimum.
    GreedyFallsShort,
    /// No walk meets the colour bound, so a search that stops only there never ends.
    BoundOutOfReach,
}

/// A key that sorts the cases of a problem from easy to hard.
pub fn difficulty(case: &Case) -> (Hardness, usize) {
    match &case.task {
        Task::Knight { board, .. } => (hardness(case), board.size().into()),
        Task::Sudoku { puzzle, .. } => (Hardness::Plain, backtracking_effort(puzzle)),
    }
}

pub fn hardness(case: &Case) -> Hardness {
    let Task::Knight { board, best } = &case.task else { return Hardness::Plain };
    let optimum = best.squares().len();
    if case.problem == Problem::Superstitious && optimum < colour_bound(board) {
        Hardness::BoundOutOfReach
    } else if warnsdorff_length(board) != optimum {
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
fn warnsdorff_length(board: &knight::Board) -> usize {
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

/// How many digits backtracking in reading order writes, counted up to just past [`FAIR_EFFORT`].
pub fn backtracking_effort(puzzle: &sudoku::Board) -> usize {
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let (mut used, mut blanks, mut effort) = ([0; 27], Vec::new(), 0);
    for (cell, &digit) in puzzle.cells().iter().enumerate() {
        match digit {
            0 => blanks.push(units(cell)),
            _ => units(cell).iter().for_each(|&unit| used[unit] |= 1 << digit),
        }
    }
    fill(&blanks, used, &mut effort);
    effort
}

/// Whether the search is over. Each of `blanks` is given as its row, column and box in `used`.
fn fill(blanks: &[[usize; 3]], used: [u16; 27], effort: &mut usize) -> bool {
    let Some((&[row, column, section], rest)) = blanks.split_first() else { return true };
    let mut options = 0x3FE & !(used[row] | used[column] | used[section]);
    while options != 0 {
        let (digit, mut used) = (options & options.wrapping_neg(), used);
        options ^= digit;
        [row, column, section].iter().for_each(|&unit| used[unit] |= digit);
        *effort += 1;
        if *effort > FAIR_EFFORT || fill(rest, used, effort) {
            return true;
        }
    }
    false
}
