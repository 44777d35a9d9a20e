//! Choosing what to try when deductions stop. Any choice is correct; a good one keeps the search
//! small.
//!
//! The best cells are *pairs*, with two candidates, since a wrong guess there proves the other
//! digit. The best pair is the one whose digits are most wanted by the cells that it sees, above
//! all by other pairs: whichever digit it takes, much follows. With no pair, a digit that has two
//! places in a unit does as well.

use super::candidates::Candidates;
use super::vector::{LANES, Vector};
use crate::sudoku::Unit;
use crate::sudoku::cells::{Cells, PEERS, cells};
use crate::sudoku::digits::{Digits, lowest, size};

/// With fewer open cells than this, weighing the pairs costs more than it saves.
const WORTH_WEIGHING: u32 = 45;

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

/// The guess to make in a grid that has an open cell. Unless told to `weigh` them, it takes the
/// first cell with few candidates.
#[inline(always)]
pub(super) fn choose<V: Vector>(grid: &Candidates, cells: OpenCells, weigh: bool) -> Guess {
    let OpenCells { open, pairs } = cells;
    let cell = if pairs == 0 {
        if weigh {
            return without_pairs(grid, open);
        }
        let triples = open & !cells_with!(grid, |set| set.but_lowest().but_lowest().but_lowest());
        (if triples == 0 { open } else { triples }).trailing_zeros() as usize
    } else if weigh && open.count_ones() >= WORTH_WEIGHING {
        best_pair::<V>(grid, pairs)
    } else {
        pairs.trailing_zeros() as usize
    };
    Guess::lowest(cell, grid.0[cell])
}

#[inline(always)]
fn best_pair<V: Vector>(grid: &Candidates, pairs: Cells) -> usize {
    let places = places::<V>(grid);
    // The score above the cell in one number, so that taking the greatest needs no branch.
    let mut best = 0;
    for cell in cells(pairs) {
        let digits = grid.0[cell];
        let mut score = 1;
        for digit in [digits.trailing_zeros(), digits.ilog2()] {
            let rivals = PEERS[cell] & places[digit as usize % 16];
            score *= 2 + rivals.count_ones() + 3 * (rivals & pairs).count_ones();
        }
        best = best.max(score << 8 | cell as u32);
    }
    best as usize & 0xFF
}

/// For each digit, the cells that have it. There are sixteen, so that any bit of a set is an index.
#[inline(always)]
fn places<V: Vector>(grid: &Candidates) -> [Cells; 16] {
    let (rows, _) = grid.0.as_chunks::<LANES>();
    let first = V::load(&rows[0]).lanes_by_digit(V::load(&rows[1]));
    let second = V::load(&rows[2]).lanes_by_digit(V::load(&rows[3]));
    let third = V::load(&rows[4]).lanes_by_digit(V::load(&rows[5]));
    let mut places = [0; 16];
    for digit in 0..9 {
        places[digit] = Cells::from(first[digit])
            | Cells::from(second[digit]) << 32
            | Cells::from(third[digit]) << 64;
    }
    places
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
