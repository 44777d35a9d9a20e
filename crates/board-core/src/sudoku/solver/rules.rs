//! The deductions, a box at a time.
//!
//! Each cell is a [`Vector`] with that cell's candidates in many grids. The rules have no
//! branches, so they read as if there were one grid and act on all of them.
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

use super::vector::Vector;

/// The triads of one box: its three rows, and its three columns.
#[derive(Clone, Copy)]
pub(super) struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    pub fn of(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> Self {
        Self { rows: [a | b | c, d | e | f, g | h | i], columns: [a | d | g, b | e | h, c | f | i] }
    }

    /// The digits that have a place in the box.
    #[inline(always)]
    pub fn digits(&self) -> V {
        self.rows[0] | self.rows[1] | self.rows[2]
    }

    /// The digits that have several places in the box, and so several rows or several columns.
    #[inline(always)]
    pub fn unplaced(&self) -> V {
        in_several(self.rows) | in_several(self.columns)
    }

    /// The triads added up as numbers. They only ever lose digits, so any change lowers this.
    #[inline(always)]
    pub fn sum(&self) -> V {
        self.rows[0]
            + self.rows[1]
            + self.rows[2]
            + self.columns[0]
            + self.columns[1]
            + self.columns[2]
    }
}

/// Takes from the `cells` of a box the digits that the other boxes of its `band` and `stack` forbid.
#[inline(always)]
pub(super) fn cross<V: Vector>(cells: &mut [V; 9], band: [&Triads<V>; 2], stack: [&Triads<V>; 2]) {
    let rows = allowed(&band[0].rows, &band[1].rows);
    let columns = allowed(&stack[0].columns, &stack[1].columns);
    for (i, cell) in cells.iter_mut().enumerate() {
        *cell = *cell & rows[i / 3] & columns[i % 3];
    }
}

/// Which singles to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Singles {
    /// A cell with one candidate takes that digit from the rest.
    Naked,
    /// A digit with one place takes that cell.
    Hidden,
    Both,
}

/// Places `singles` among the `cells` of a box, or of a line folded into the shape of one.
#[inline(always)]
pub(super) fn place<V: Vector>(singles: Singles, cells: &mut [V; 9]) {
    if singles != Singles::Naked {
        place_hidden(cells);
    }
    if singles != Singles::Hidden {
        place_naked(cells);
    }
}

#[inline(always)]
fn place_hidden<V: Vector>(cells: &mut [V; 9]) {
    let unplaced = Triads::of(cells).unplaced();
    for cell in cells {
        let hidden = cell.without(unplaced);
        *cell = cell.without(V::splat(0).with_if_any(unplaced, hidden));
    }
}

#[inline(always)]
fn place_naked<V: Vector>(cells: &mut [V; 9]) {
    let mut naked = *cells;
    for single in &mut naked {
        *single = single.if_empty(single.but_lowest());
    }
    let placed = Triads::of(&naked).digits();
    for (cell, naked) in cells.iter_mut().zip(naked) {
        *cell = cell.without(placed) | naked;
    }
}

/// The digits that the other two boxes of a band or stack leave to each line of the third.
#[inline(always)]
fn allowed<V: Vector>(a: &[V; 3], b: &[V; 3]) -> [V; 3] {
    [a[1] & b[2] | a[2] & b[1], a[2] & b[0] | a[0] & b[2], a[0] & b[1] | a[1] & b[0]]
}

#[inline(always)]
fn in_several<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
