//! Choosing what to try when deductions stop. Any choice is correct; a good one keeps the search
//! small.
//!
//! The best cells are *pairs*, with two candidates, since a wrong guess there proves the other
//! digit. The best pair is the one whose digits are most wanted by the cells that it sees, above
//! all by other pairs: whichever digit it takes, much follows. With no pair, a digit that has two
//! places in a unit does as well.

use super::candidates::{Candidates, Digits, but_lowest};
use super::vector::{LANES, Vector};
use crate::sudoku::Unit;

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
        Self { cell, digit: digits ^ but_lowest(digits) }
    }
}

/// A set of cells, a bit each.
type Cells = u128;

/// For each cell, those that share a unit with it.
static PEERS: [Cells; 81] = {
    let mut peers = [0; 81];
    let mut both = 0;
    while both < 81 * 81 {
        let (a, b) = (both / 81, both % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[a] |= 1 << b;
        }
        both += 1;
    }
    peers
};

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

/// The guess to make, or `None` if every cell has one candidate. Unless it is made `with_care`, it
/// is just the first cell with few candidates.
#[inline(always)]
pub(super) fn choose<V: Vector>(candidates: &Candidates, with_care: bool) -> Option<Guess> {
    let open = cells_with!(candidates, |set| set.but_lowest());
    if open == 0 {
        return None;
    }
    let pairs = open & !cells_with!(candidates, |set| set.but_lowest().but_lowest());
    let cell = match (pairs, with_care) {
        (0, true) => return Some(without_pairs(candidates)),
        (0, false) => {
            let triples =
                open & !cells_with!(candidates, |set| set.but_lowest().but_lowest().but_lowest());
            (if triples == 0 { open } else { triples }).trailing_zeros() as usize
        }
        (_, true) if open.count_ones() >= WORTH_WEIGHING => best_pair::<V>(candidates, pairs),
        _ => pairs.trailing_zeros() as usize,
    };
    Some(Guess::lowest(cell, candidates.0[cell]))
}

#[inline(always)]
fn best_pair<V: Vector>(candidates: &Candidates, pairs: Cells) -> usize {
    let mut places = [0; 16];
    for (digit, cells) in places[..9].iter_mut().enumerate() {
        *cells = cells_with!(candidates, |set| set & V::splat(1 << digit));
    }
    let (mut best, mut rest) = (0, pairs);
    while rest != 0 {
        let cell = rest.trailing_zeros();
        rest &= rest - 1;
        let digits = candidates.0[cell as usize];
        let mut score = 1;
        for digit in [digits.trailing_zeros(), digits.ilog2()] {
            let rivals = PEERS[cell as usize] & places[digit as usize % 16];
            score *= rivals.count_ones() + 3 * (rivals & pairs).count_ones();
        }
        best = best.max(score << 8 | cell);
    }
    best as usize & 0xFF
}

/// The cell in which most digits have one of their two places in a unit; failing that, a cell with
/// the fewest candidates.
#[inline(never)]
fn without_pairs(candidates: &Candidates) -> Guess {
    let mut scarce = [0; 81];
    for unit in Unit::all() {
        let (mut once, mut twice, mut more) = (0, 0, 0);
        for digits in unit.cells().map(|cell| candidates.0[cell]) {
            (once, twice, more) = (once | digits, twice | once & digits, more | twice & digits);
        }
        for cell in unit.cells() {
            scarce[cell] |= candidates.0[cell] & twice & !more;
        }
    }
    let open = (0..81).filter(|&cell| but_lowest(candidates.0[cell]) != 0);
    let rank = |&cell: &usize| 16 * scarce[cell].count_ones() + candidates.0[cell].count_zeros();
    let cell = open.max_by_key(rank).expect("some cell is open");
    Guess::lowest(cell, if scarce[cell] == 0 { candidates.0[cell] } else { scarce[cell] })
}
