//! The search in its plain form: one puzzle, one stack and one rule. Read this first.
//!
//! A guess splits a puzzle in two: the digit is there, or it is not. Both halves go on the stack.
//! Deductions never remove a solution, and the halves share none, so each solution is met exactly
//! once.
//!
//! The fast search shares no code with this one, and the tests hold it to the same counts.

use super::solutions::Solutions;
use crate::sudoku::digits::{ALL, Digits, lowest, only};
use crate::sudoku::{Board, Unit};

/// The candidates of each cell.
type Grid = [Digits; 81];

/// [`solve`](crate::sudoku::solve), written to be read. It counts the same, though far more slowly,
/// and of several solutions it may meet another first.
///
/// ```
/// use board_core::sudoku::{solve, solve_plainly};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// assert_eq!(solve_plainly(&puzzle.parse()?, 2), solve(&puzzle.parse()?, 2));
/// # Ok::<(), board_core::sudoku::ParseError>(())
/// ```
pub fn solve_plainly(puzzle: &Board, limit: u64) -> Solutions {
    let mut found = Solutions { count: 0, first: None };
    let mut stack = vec![puzzle.0.map(|clue| if clue == 0 { ALL } else { only(clue) })];
    while found.count < limit
        && let Some(mut grid) = stack.pop()
    {
        deduce(&mut grid);
        if grid.contains(&0) {
            continue;
        }
        if let Some(cell) = open_cell(&grid) {
            let digit = lowest(grid[cell]);
            let (mut with, mut without) = (grid, grid);
            with[cell] = digit;
            without[cell] &= !digit;
            stack.extend([without, with]);
        } else {
            found.count += 1;
            found.first.get_or_insert(Board(grid.map(|set| set.trailing_zeros() as u8 + 1)));
        }
    }
    found
}

/// A cell with one candidate takes it from the rest of its units, until nothing changes. A
/// contradiction shows as a cell with no candidate.
fn deduce(grid: &mut Grid) {
    loop {
        let before = *grid;
        for cell in 0..81 {
            if grid[cell].count_ones() == 1 {
                remove_from_peers(grid, cell);
            }
        }
        if *grid == before {
            return;
        }
    }
}

fn remove_from_peers(grid: &mut Grid, cell: usize) {
    for unit in Unit::around(cell) {
        for peer in unit.cells() {
            if peer != cell {
                grid[peer] &= !grid[cell];
            }
        }
    }
}

/// Of the cells that have several candidates, one with the fewest.
fn open_cell(grid: &Grid) -> Option<usize> {
    let open = (0..81).filter(|&cell| grid[cell].count_ones() > 1);
    open.min_by_key(|&cell| grid[cell].count_ones())
}
