//! Choosing what to try when deductions stop. Any choice is correct; a good one keeps the search
//! small.
//!
//! The best cells are *pairs*, with two candidates, since a wrong guess there proves the other
//! digit. The best pair is the one with fewest solved peers, since most then follows from either
//! digit. That is found for every lane at once, without a branch: a finer choice, made lane by lane,
//! costs more than the guesses that it saves.

use super::candidates::Candidates;
use super::rules::Triads;
use super::vector::{LaneSet, MOST_LANES, Vector};
use crate::sudoku::cells::{PEERS, cells};
use crate::sudoku::digits::size;

/// A pair's *rank* is its cell, plus this for each solved peer. So the least rank names the best pair.
const SOLVED_PEER: u16 = 128;
/// The *handicap* of any other cell, which is added to its rank and puts it behind every pair.
pub(super) const NOT_A_PAIR: u16 = 0x4000;

/// Where each lane had best guess.
#[derive(Default)]
pub(super) struct Ranks {
    /// The least rank of its grid.
    least: [u16; MOST_LANES],
    /// The least outside the band and the stack of that one.
    least_far_away: [u16; MOST_LANES],
    /// The lanes in which that second rank is a pair's.
    pub with_far_pair: LaneSet,
    /// The lanes that have four open cells, and so may need no guess ([`endgame`](super::endgame)).
    pub with_four_open: LaneSet,
}

impl Ranks {
    /// Takes the [`least_rank`] of each box, and the sum of [`count_open`] over all the rows.
    #[inline(always)]
    pub fn set<V: Vector>(&mut self, of_box: [V; 9], open: V) {
        let mark = V::splat(NOT_A_PAIR);
        let least = smallest(of_box);
        let mut is_best = of_box;
        for rank in &mut is_best {
            *rank = mark.if_empty(*rank ^ least);
        }
        // The boxes lie in the grid as cells do in a box, so their triads are the bands and stacks.
        let near = Triads::of(&is_best);
        let mut far_away = of_box;
        for (i, rank) in far_away.iter_mut().enumerate() {
            *rank = *rank | near.rows[i / 3] | near.columns[i % 3];
        }
        let least_far_away = smallest(far_away);
        for part in 0..V::LANES / 8 {
            self.least.as_chunks_mut().0[part] = least.part(part);
            self.least_far_away.as_chunks_mut().0[part] = least_far_away.part(part);
        }
        self.with_far_pair = (least_far_away & mark).empty_lanes();
        self.with_four_open = (open + V::splat(4 * SOLVED_PEER)).empty_lanes();
    }

    /// The best cell of `grid`, which is in `lane` and has an open one.
    #[inline(always)]
    pub fn best<V: Vector>(&self, lane: usize, grid: &Candidates) -> usize {
        match self.least[lane] {
            NOT_A_PAIR.. => best_of_any_size::<V>(grid),
            rank => usize::from(rank % SOLVED_PEER),
        }
    }

    /// The best pair far from the best cell, in a `lane` that has one.
    #[inline(always)]
    pub fn far_pair(&self, lane: usize) -> usize {
        usize::from(self.least_far_away[lane] % SOLVED_PEER)
    }
}

#[inline(always)]
fn smallest<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> V {
    a.min(b).min(c).min(d.min(e).min(f)).min(g.min(h).min(i))
}

/// What the open cells in each triad of a box take from a rank, as a negative number.
#[inline(always)]
pub(super) fn count_open<V: Vector>(mut cells: [V; 9]) -> Triads<V> {
    for cell in &mut cells {
        *cell = V::splat(0).with_if_any(V::splat(SOLVED_PEER.wrapping_neg()), cell.but_lowest());
    }
    let [a, b, c, d, e, f, g, h, i] = cells;
    Triads { rows: [a + b + c, d + e + f, g + h + i], columns: [a + d + g, b + e + h, c + f + i] }
}

/// 0 for each pair among `cells`, and [`NOT_A_PAIR`] for the rest.
#[inline(always)]
pub(super) fn handicaps<V: Vector>(mut cells: [V; 9]) -> [V; 9] {
    let mark = V::splat(NOT_A_PAIR);
    for cell in &mut cells {
        // A pair has one digit left here. Subtracting 1 clears the lowest digit and keeps any other,
        // and with no digit it borrows all the way up to the mark.
        let rest = cell.but_lowest();
        let is_no_pair = (rest + V::splat(u16::MAX)) & (rest | mark);
        *cell = V::splat(0).with_if_any(mark, is_no_pair);
    }
    cells
}

/// The least rank in the box that begins at `corner`, given its [`handicaps`], and [`count_open`] of
/// that box and of the others in its `band` and `stack`.
#[inline(always)]
pub(super) fn least_rank<V: Vector>(
    handicaps: [V; 9],
    corner: usize,
    own: &Triads<V>,
    band: [&Triads<V>; 2],
    stack: [&Triads<V>; 2],
) -> V {
    let mut of_column = own.columns;
    for (i, column) in of_column.iter_mut().enumerate() {
        // The count starts as if the cell and its 20 peers were all solved.
        *column = stack[0].columns[i] + stack[1].columns[i] + V::splat(21 * SOLVED_PEER + i as u16);
    }
    let mut in_row = own.rows;
    for (i, &[a, b, c]) in handicaps.as_chunks().0.iter().enumerate() {
        let least = (a + of_column[0]).min(b + of_column[1]).min(c + of_column[2]);
        in_row[i] = least + band[0].rows[i] + band[1].rows[i] + V::splat(9 * i as u16);
    }
    let of_box = own.rows[0] + own.rows[1] + own.rows[2] + V::splat(corner as u16);
    in_row[0].min(in_row[1]).min(in_row[2]) + of_box
}

/// Of the open cells with fewest candidates, the one with fewest solved peers.
#[inline(always)]
fn best_of_any_size<V: Vector>(grid: &Candidates) -> usize {
    let open = grid.open_cells::<V>();
    // Both counts above the cell in one number, so that taking the least needs no branch.
    let mut least = u32::MAX;
    for cell in cells(open) {
        let solved_peers = (PEERS[cell] & !open).count_ones();
        least = least.min(size(grid.0[cell]) << 16 | solved_peers << 8 | cell as u32);
    }
    least as usize & 0xFF
}
