//! Deductions on sixteen puzzles at once.
//!
//! Each cell is a [`Vector`] with that cell's candidates in every puzzle, or *lane*. The rules have
//! no branches, so they read as if there were one puzzle and act on all of them.
//!
//! A *triad* is the three cells that a box shares with a row or a column, and its candidates are
//! those of its cells together. Boxes learn about each other only through their triads. A digit
//! appears once in each row and each box of a band, so it can be in the top row of one box only if
//! the other two boxes can take it in the other two rows, one way round or the other:
//!
//! ```text
//!   ? ? ? │ · · · │ · · ·          ? ? ? │ · · · │ · · ·
//!   · · · │ 5 5 5 │ · · ·    or    · · · │ · · · │ 5 5 5
//!   · · · │ · · · │ 5 5 5          · · · │ 5 5 5 │ · · ·
//! ```
//!
//! That one rule, with its twin for stacks, removes a placed digit from its row and column, and
//! does pointing and box-line reduction too. Singles need then be sought only inside each box.

use super::candidates::{ALL, Candidates, Digits};
use super::vector::{LANES, Row, Vector};

/// The triads of one box: its three rows, and its three columns.
#[derive(Clone, Copy)]
struct Triads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

/// The candidates of every cell, in every lane.
#[repr(align(64))]
pub(super) struct Lanes([Row; 81]);

/// What a sweep found, with a bit for each lane.
pub(super) struct Sweep {
    /// A cell has no digit, or a digit has no place in a box.
    pub failed: u16,
    /// No triad changed, so every box agrees with the others as they now stand. If the lane has not
    /// failed and every cell has one candidate, it is solved.
    pub settled: u16,
}

impl Lanes {
    pub fn new() -> Self {
        Self([[0; LANES]; 81])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Candidates {
        let mut candidates = Candidates::NONE;
        for (digits, row) in candidates.0.iter_mut().zip(&self.0) {
            *digits = row[lane % LANES];
        }
        candidates
    }

    #[inline(always)]
    pub fn set_cell(&mut self, lane: usize, cell: usize, digits: Digits) {
        self.0[cell][lane % LANES] = digits;
    }

    // Inlined, its callers' copies get merged into one that passes all 81 cells through the stack.
    #[inline(never)]
    pub fn set(&mut self, lane: usize, candidates: &Candidates) {
        for cell in 0..81 {
            self.set_cell(lane, cell, candidates.0[cell]);
        }
    }

    /// Applies every rule to each box in turn, in every lane.
    #[inline(always)]
    pub fn sweep<V: Vector>(&mut self) -> Sweep {
        let (all, none) = (V::splat(ALL), V::splat(0));
        let mut triads = [[Triads { rows: [none; 3], columns: [none; 3] }; 3]; 3];
        for (band, of_band) in triads.iter_mut().enumerate() {
            for (stack, of_box) in of_band.iter_mut().enumerate() {
                *of_box = triads_of(&self.load_box(band, stack));
            }
        }
        let (mut changed, mut placeable, mut poorest) = (none, all, all);
        for (band, stack) in ORDER {
            let ([band_2, band_3], [stack_2, stack_3]) = (OTHERS[band], OTHERS[stack]);
            let rows = allowed(&triads[band][stack_2].rows, &triads[band][stack_3].rows);
            let columns = allowed(&triads[band_2][stack].columns, &triads[band_3][stack].columns);
            let mut cells: [V; 9] = self.load_box(band, stack);
            for (i, cell) in cells.iter_mut().enumerate() {
                *cell = *cell & rows[i / 3] & columns[i % 3];
            }
            place_naked_singles(&mut cells);
            place_hidden_singles(&mut cells);
            self.store_box(band, stack, &cells);

            let after = triads_of(&cells);
            let before = std::mem::replace(&mut triads[band][stack], after);
            for line in 0..3 {
                changed = changed
                    | (before.rows[line] ^ after.rows[line])
                    | (before.columns[line] ^ after.columns[line]);
            }
            placeable = placeable & (after.rows[0] | after.rows[1] | after.rows[2]);
            for cell in cells {
                poorest = poorest.min(cell);
            }
        }
        let sound = (poorest.is_empty() | (placeable ^ all)).empty_lanes(changed);
        Sweep { failed: !sound as u16, settled: (sound >> LANES) as u16 }
    }

    #[inline(always)]
    fn load_box<V: Vector>(&self, band: usize, stack: usize) -> [V; 9] {
        let mut cells = [V::splat(0); 9];
        for (i, cell) in cells.iter_mut().enumerate() {
            *cell = V::load(&self.0[position(band, stack, i)]);
        }
        cells
    }

    #[inline(always)]
    fn store_box<V: Vector>(&mut self, band: usize, stack: usize, cells: &[V; 9]) {
        for (i, cell) in cells.iter().enumerate() {
            self.0[position(band, stack, i)] = cell.store();
        }
    }
}

/// The boxes as (band, stack), by diagonals. The boxes of a diagonal do not see each other, so the
/// processor can overlap their work.
const ORDER: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)];

/// For each of three things, the other two.
const OTHERS: [[usize; 2]; 3] = [[1, 2], [2, 0], [0, 1]];

/// Where cell `i` of a box lies on the board.
#[inline(always)]
fn position(band: usize, stack: usize, i: usize) -> usize {
    (3 * band + i / 3) * 9 + 3 * stack + i % 3
}

#[inline(always)]
fn triads_of<V: Vector>(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> Triads<V> {
    Triads { rows: [a | b | c, d | e | f, g | h | i], columns: [a | d | g, b | e | h, c | f | i] }
}

/// The digits that the other two boxes of a band or stack leave to each line of the third.
#[inline(always)]
fn allowed<V: Vector>(a: &[V; 3], b: &[V; 3]) -> [V; 3] {
    [a[1] & b[2] | a[2] & b[1], a[2] & b[0] | a[0] & b[2], a[0] & b[1] | a[1] & b[0]]
}

/// A cell with one candidate takes that digit from the rest of the box.
#[inline(always)]
fn place_naked_singles<V: Vector>(cells: &mut [V; 9]) {
    let (mut singles, mut placed) = (*cells, V::splat(0));
    for single in &mut singles {
        *single = *single & single.but_lowest().is_empty();
        placed = placed | *single;
    }
    for (cell, single) in cells.iter_mut().zip(singles) {
        *cell = cell.without(placed) | single;
    }
}

/// A digit in one row and one column of the box has one cell, which loses its other candidates.
#[inline(always)]
fn place_hidden_singles<V: Vector>(cells: &mut [V; 9]) {
    let triads = triads_of(cells);
    let spread = in_several(triads.rows) | in_several(triads.columns);
    for cell in cells {
        let alone = cell.without(spread);
        *cell = alone | *cell & alone.is_empty();
    }
}

#[inline(always)]
fn in_several<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
