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

/// The triads of one box in one direction: its three rows, or its three columns.
pub(super) type Triads<V> = [V; 3];

/// All the triads of one box. It is padded to a power of two, which makes a list quicker to index.
#[derive(Clone, Copy)]
#[repr(align(256))]
pub(super) struct Outline<V> {
    pub rows: Triads<V>,
    pub columns: Triads<V>,
}

impl<V: Vector> Outline<V> {
    #[inline(always)]
    pub fn of(&[a, b, c, d, e, f, g, h, i]: &[V; 9]) -> Self {
        Self { rows: [a | b | c, d | e | f, g | h | i], columns: [a | d | g, b | e | h, c | f | i] }
    }
}

/// Takes from the `cells` of a box the digits that the other two boxes of its `band` forbid, given
/// their rows, and those that the other two of its `stack` forbid, given their columns.
#[inline(always)]
pub(super) fn cross<V: Vector>(cells: &mut [V; 9], band: [&Triads<V>; 2], stack: [&Triads<V>; 2]) {
    let (rows, columns) = (allowed(band), allowed(stack));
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
    // A digit with several places has several rows, or several columns.
    let Outline { rows, columns } = Outline::of(cells);
    let unplaced = in_several(rows) | in_several(columns);
    for cell in cells {
        let hidden = cell.without(unplaced);
        *cell = cell.without(unplaced.if_any(hidden));
    }
}

#[inline(always)]
fn place_naked<V: Vector>(cells: &mut [V; 9]) {
    let (mut naked, mut placed) = (*cells, V::splat(0));
    for single in &mut naked {
        *single = single.singles();
        placed = placed | *single;
    }
    for (cell, naked) in cells.iter_mut().zip(naked) {
        *cell = cell.without(placed) | naked;
    }
}

/// The digits that the other two boxes of a band or stack leave to each line of the third.
#[inline(always)]
fn allowed<V: Vector>([a, b]: [&Triads<V>; 2]) -> Triads<V> {
    [a[1] & b[2] | a[2] & b[1], a[2] & b[0] | a[0] & b[2], a[0] & b[1] | a[1] & b[0]]
}

#[inline(always)]
fn in_several<V: Vector>([a, b, c]: Triads<V>) -> V {
    a & b | c & (a | b)
}
