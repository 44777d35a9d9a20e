//! Choosing what to try when deductions stop. Any choice is correct; a good one keeps the search
//! small.
//!
//! The best cells are *pairs*, with two candidates, since a wrong guess there proves the other
//! digit. The best pair is the one with most open peers, since most then follows from either digit;
//! to that is added its [`merit`](super::merit). This *rank* is found for every lane at once, without
//! a branch: a finer choice, made lane by lane, costs more than the guesses that it saves.

use super::candidates::Candidates;
use super::merit::{BASE, FIRST_CELL, LESSON, MOST_LESSONS, Merits};
use super::rules::{Outline, Triads};
use super::transposed::{OFFSETS, Transposed};
use super::vector::{LaneSet, MOST_LANES, Vector};
use crate::sudoku::cells::{PEERS, cells};
use crate::sudoku::digits::size;

/// A rank has this for each open cell among a cell and its 20 peers. Only a pair's has the merit
/// too, so the highest rank is that of the best pair, and its lowest bits tell the cell.
pub(super) const OPEN: u16 = 0x80;

const _: () = assert!(FIRST_CELL < OPEN && 22 * OPEN + MOST_LESSONS * LESSON <= BASE);

/// Where each lane had best guess.
pub(super) struct Ranks<V> {
    /// [`OPEN`] for each open cell.
    open_in_grid: V,
    /// The highest rank in each box.
    of_box: [V; 9],
    /// The highest in the grid, as a vector and lane by lane.
    highest: V,
    best: [u16; MOST_LANES],
    /// The highest outside the band and the stack of that one.
    best_far_away: [u16; MOST_LANES],
}

impl<V: Vector> Ranks<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = V::splat(0);
        Self {
            open_in_grid: none,
            of_box: [none; 9],
            highest: none,
            best: [0; MOST_LANES],
            best_far_away: [0; MOST_LANES],
        }
    }

    /// Ranks the cells of `grids`. It uses them up: a pair is left as its merit, and the rest as 0.
    /// In `counts` it puts [`OPEN`] for each open cell of each triad, with the boxes in reading order.
    #[inline(always)]
    pub fn rank(
        &mut self,
        grids: &mut Transposed<V>,
        merits: &Merits<V>,
        counts: &mut [Outline<V>; 9],
    ) {
        for band in 0..3 {
            for stack in 0..3 {
                let mut open = [V::splat(0); 9];
                for (open, offset) in open.iter_mut().zip(OFFSETS) {
                    let cell = corner(band, stack) + offset;
                    let rest = grids.0[cell].but_lowest();
                    *open = V::splat(OPEN).if_any(rest);
                    grids.0[cell] = merits.of_cells.0[cell].if_single(rest);
                }
                let [a, b, c, d, e, f, g, h, i] = open;
                counts[3 * band + stack].rows = [a + b + c, d + e + f, g + h + i];
                counts[3 * band + stack].columns = [a + d + g, b + e + h, c + f + i];
            }
        }
        self.open_in_grid = self.rank_band(0, grids, counts)
            + self.rank_band(1, grids, counts)
            + self.rank_band(2, grids, counts);
        self.highest = highest(self.of_box);
        self.best = self.highest.lanes();
    }

    /// Finds the highest rank in each box of `band`, and gives [`OPEN`] for each of its open cells.
    /// What a row shares is added after its best cell is chosen, and likewise for a box.
    #[inline(always)]
    fn rank_band(&mut self, band: usize, pairs: &Transposed<V>, counts: &[Outline<V>; 9]) -> V {
        let mut open_in_band = V::splat(0);
        for stack in 0..3 {
            let at =
                |down: usize, across: usize| &counts[(band + down) % 3 * 3 + (stack + across) % 3];
            let [x, y, z] = add(&at(1, 0).columns, &at(2, 0).columns);
            let mut in_row = add(&at(0, 1).rows, &at(0, 2).rows);
            let cells = pairs.get_box(corner(band, stack));
            for (rank, &[a, b, c]) in in_row.iter_mut().zip(cells.as_chunks().0) {
                *rank = *rank + (a + x).max(b + y).max(c + z);
            }
            let [top, middle, bottom] = at(0, 0).rows;
            let open_in_box = top + middle + bottom;
            self.of_box[3 * band + stack] = in_row[0].max(in_row[1]).max(in_row[2]) + open_in_box;
            open_in_band = open_in_band + open_in_box;
        }
        open_in_band
    }

    /// The lanes that have exactly `count` open cells.
    #[inline(always)]
    pub fn with_open_cells(&self, count: u16) -> LaneSet {
        (self.open_in_grid ^ V::splat(count * OPEN)).empty_lanes()
    }

    /// The best cell of `grid`, which is in `lane` and has an open one.
    #[inline(always)]
    pub fn best(&self, lane: usize, grid: &Candidates, merits: &Merits<V>) -> usize {
        match self.best[lane] {
            ..BASE => best_of_any_size(lane, grid, merits),
            rank => cell_of(rank),
        }
    }

    /// Those of `lanes` that have a pair outside the band and the stack of their best.
    #[inline(always)]
    pub fn find_far_pairs(&mut self, lanes: LaneSet) -> LaneSet {
        if lanes == 0 {
            return 0;
        }
        // The best box, and those that it sees, lose the base of their merits and so count as no pairs.
        let mut is_best = self.of_box;
        for rank in &mut is_best {
            *rank = V::splat(BASE).if_any(rank.saturating_sub(self.highest.minus_one()));
        }
        // The boxes lie in the grid as cells do in a box, so their triads are the bands and stacks.
        let near = Outline::of(&is_best);
        let mut far_away = self.of_box;
        for (i, rank) in far_away.iter_mut().enumerate() {
            *rank = rank.without(near.rows[i / 3] | near.columns[i % 3]);
        }
        let best = highest(far_away);
        self.best_far_away = best.lanes();
        lanes & !(best & V::splat(BASE)).empty_lanes()
    }

    /// The best of those pairs, in a `lane` that [`Self::find_far_pairs`] gave.
    #[inline(always)]
    pub fn far_pair(&self, lane: usize) -> usize {
        cell_of(self.best_far_away[lane])
    }
}

#[inline(always)]
fn corner(band: usize, stack: usize) -> usize {
    27 * band + 3 * stack
}

#[inline(always)]
fn cell_of(rank: u16) -> usize {
    usize::from(FIRST_CELL - (rank & FIRST_CELL))
}

#[inline(always)]
fn add<V: Vector>(a: &Triads<V>, b: &Triads<V>) -> Triads<V> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline(always)]
fn highest<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> V {
    a.max(b).max(c).max(d.max(e).max(f)).max(g.max(h).max(i))
}

/// Of the open cells with fewest candidates, the one that would rank highest if they were pairs.
#[inline(always)]
fn best_of_any_size<V: Vector>(lane: usize, grid: &Candidates, merits: &Merits<V>) -> usize {
    let open = grid.open_cells::<V>();
    // The digits that a cell lacks above its rank, in one number, so that choosing needs no branch.
    let mut best = 0;
    for cell in cells(open) {
        let open_peers = (PEERS[cell] & open).count_ones() as u16;
        let rank = merits.of_cells.0[cell].lanes()[lane] + open_peers * OPEN;
        best = best.max((9 - size(grid.0[cell])) << 16 | u32::from(rank));
    }
    cell_of(best as u16)
}
