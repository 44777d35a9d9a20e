//! Choosing what to try when deductions stop. Any choice is correct; a good one keeps the search
//! small.
//!
//! The best cells are *pairs*, with two candidates, since a wrong guess there proves the other
//! digit. The best pair is the one with fewest solved peers, since most then follows from either
//! digit. That is found for every lane at once, without a branch: a finer choice, made lane by lane,
//! costs more than the guesses that it saves.

use super::candidates::Candidates;
use super::rules::Triads;
use super::vector::Vector;
use crate::sudoku::cells::{PEERS, cells};
use crate::sudoku::digits::{Digits, lowest, size};

/// Try `digit` in `cell`; if that fails, rule it out.
pub(super) struct Guess {
    pub cell: usize,
    pub digit: Digits,
}

/// A pair's *rank* is its cell, plus this for each solved peer. So the least rank names the best pair.
const SOLVED_PEER: u16 = 128;
/// The rank of any other cell: the greatest number that every vector can compare.
pub(super) const NOT_A_PAIR: u16 = 0x7FFF;

/// What the solved cells in each triad of a box add to a rank.
#[inline(always)]
pub(super) fn count_solved<V: Vector>(mut cells: [V; 9]) -> Triads<V> {
    for cell in &mut cells {
        *cell = solved(*cell);
    }
    let [a, b, c, d, e, f, g, h, i] = cells;
    Triads { rows: [a + b + c, d + e + f, g + h + i], columns: [a + d + g, b + e + h, c + f + i] }
}

/// The least rank among the `cells` of the box that begins at `corner`, given [`count_solved`] of
/// that box and of the others in its `band` and `stack`.
#[inline(always)]
pub(super) fn least_rank<V: Vector>(
    cells: [V; 9],
    corner: usize,
    own: &Triads<V>,
    band: [&Triads<V>; 2],
    stack: [&Triads<V>; 2],
) -> V {
    let of_box = own.rows[0] + own.rows[1] + own.rows[2] + V::splat(corner as u16);
    let (mut of_row, mut of_column) = ([of_box; 3], [of_box; 3]);
    for i in 0..3 {
        of_row[i] = band[0].rows[i] + band[1].rows[i] + V::splat(9 * i as u16);
        of_column[i] = stack[0].columns[i] + stack[1].columns[i] + V::splat(i as u16) + of_box;
    }
    let mut least = V::splat(NOT_A_PAIR);
    for (i, cell) in cells.into_iter().enumerate() {
        let is_no_pair = solved(cell) | cell.but_lowest().but_lowest();
        let rank = of_row[i / 3] + of_column[i % 3];
        least = least.min(rank.with_if_any(V::splat(NOT_A_PAIR), is_no_pair));
    }
    least
}

#[inline(always)]
fn solved<V: Vector>(cell: V) -> V {
    V::splat(SOLVED_PEER).if_empty(cell.but_lowest())
}

/// The best guess in a grid that has an open cell, given its [least rank](least_rank).
#[inline(always)]
pub(super) fn best<V: Vector>(grid: &Candidates, least_rank: u16) -> Guess {
    let cell = match least_rank {
        NOT_A_PAIR => best_of_any_size::<V>(grid),
        _ => usize::from(least_rank % SOLVED_PEER),
    };
    Guess { cell, digit: lowest(grid.0[cell]) }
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
