//! The deductions, a box at a time.
//!
//! Each cell is a [`Vector`] with that cell's candidates in sixteen grids. The rules have no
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

    /// The digits in which some triad differs from that of `other`.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> V {
        let mut differences = V::splat(0);
        for line in 0..3 {
            differences = differences | (self.rows[line] ^ other.rows[line]);
            differences = differences | (self.columns[line] ^ other.columns[line]);
        }
        differences
    }
}

/// Applies every rule to the `cells` of a box, given the other boxes of its `band` and `stack`.
#[inline(always)]
pub(super) fn apply<V: Vector>(cells: &mut [V; 9], band: [&Triads<V>; 2], stack: [&Triads<V>; 2]) {
    let rows = allowed(&band[0].rows, &band[1].rows);
    let columns = allowed(&stack[0].columns, &stack[1].columns);
    for (i, cell) in cells.iter_mut().enumerate() {
        *cell = *cell & rows[i / 3] & columns[i % 3];
    }
    apply_singles(cells);
}

/// Places the singles among the `cells` of a box, or of a line folded into the shape of one.
#[inline(always)]
pub(super) fn apply_singles<V: Vector>(cells: &mut [V; 9]) {
    place_naked_singles(cells);
    place_hidden_singles(cells);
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

/// A digit with one place in the box takes that cell, which loses its other candidates.
#[inline(always)]
fn place_hidden_singles<V: Vector>(cells: &mut [V; 9]) {
    let unplaced = Triads::of(cells).unplaced();
    for cell in cells {
        let hidden = cell.without(unplaced);
        *cell = cell.without(unplaced.if_any(hidden));
    }
}

#[inline(always)]
fn in_several<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
