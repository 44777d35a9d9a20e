//! Choosing what to try when deductions stop. Any choice is correct; a good one keeps the search
//! small.
//!
//! The best cells are *pairs*, with two candidates, since a wrong guess there proves the other
//! digit. The best pair is the one with most [`rivals`](super::rivals) for its digits. With no pair,
//! a digit that has two places in a unit does as well.

use super::candidates::Candidates;
use super::rivals::best_pair;
use super::vector::{LANES, Vector};
use crate::sudoku::Unit;
use crate::sudoku::cells::{Cells, cells};
use crate::sudoku::digits::{Digits, lowest, size};

/// Try `digit` in `cell`; if that fails, rule it out.
pub(super) struct Guess {
    pub cell: usize,
    pub digit: Digits,
}

impl Guess {
    #[inline(always)]
    fn lowest(cell: usize, digits: Digits) -> Self {
        Self { cell, digit: lowest(digits) }
    }
}

/// The cells of `$candidates` for which `$digits` is not empty, where `$set` is the cell's set.
/// A closure would not be compiled with the caller's vector instructions.
macro_rules! cells_with {
    ($candidates:expr, |$set:ident| $digits:expr) => {{
        let mut cells: Cells = 0;
        for [low, high] in $candidates.0.as_chunks::<LANES>().0.as_chunks().0.iter().rev() {
            let low = {
                let $set = V::load(low);
                $digits
            };
            let high = {
                let $set = V::load(high);
                $digits
            };
            cells = cells << 32 | Cells::from(!low.empty_lanes(high));
        }
        cells
    }};
}

/// The cells of a grid that have several candidates, and those of them that have two.
#[derive(Clone, Copy)]
pub(super) struct OpenCells {
    pub open: Cells,
    pub pairs: Cells,
}

impl OpenCells {
    #[inline(always)]
    pub fn of<V: Vector>(grid: &Candidates) -> Self {
        let open = cells_with!(grid, |set| set.but_lowest());
        let pairs = open & !cells_with!(grid, |set| set.but_lowest().but_lowest());
        Self { open, pairs }
    }
}

/// The best guess in a grid that has an open cell.
#[inline(always)]
pub(super) fn best<V: Vector>(grid: &Candidates, cells: OpenCells) -> Guess {
    if cells.pairs == 0 {
        return without_pairs(grid, cells.open);
    }
    let cell = best_pair::<V>(grid, cells.pairs);
    Guess::lowest(cell, grid.0[cell])
}

/// A guess that costs next to nothing: the first cell with few candidates.
#[inline(always)]
pub(super) fn quick<V: Vector>(grid: &Candidates, cells: OpenCells) -> Guess {
    let mut few = cells.pairs;
    if few == 0 {
        let larger = cells_with!(grid, |set| set.but_lowest().but_lowest().but_lowest());
        few = if larger == cells.open { cells.open } else { cells.open & !larger };
    }
    let cell = few.trailing_zeros() as usize;
    Guess::lowest(cell, grid.0[cell])
}

/// The cell in which most digits have one of their two places in a unit; failing that, a cell with
/// the fewest candidates.
#[inline(never)]
fn without_pairs(grid: &Candidates, open: Cells) -> Guess {
    let mut scarce = [0; 81];
    for unit in Unit::all() {
        let (mut once, mut twice, mut more) = (0, 0, 0);
        for cell in unit.cells() {
            more |= twice & grid.0[cell];
            twice |= once & grid.0[cell];
            once |= grid.0[cell];
        }
        for cell in unit.cells() {
            scarce[cell] |= grid.0[cell] & twice & !more;
        }
    }
    let rank = |&cell: &usize| 16 * size(scarce[cell]) + 9 - size(grid.0[cell]);
    let cell = cells(open).max_by_key(rank).expect("some cell is open");
    Guess::lowest(cell, if scarce[cell] == 0 { grid.0[cell] } else { scarce[cell] })
}
