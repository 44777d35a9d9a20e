//! One round of deductions on a grid in every lane.
//!
//! A grid lies in memory cell after cell, but the [`rules`] want one cell of every grid in a vector.
//! So a round transposes the grids, applies the rules to each box, and transposes them back.
//!
//! ```text
//!   grid 0:  a0 b0 c0 …              cell a:  a0 a1 a2 …
//!   grid 1:  a1 b1 c1 …      ⇄       cell b:  b0 b1 b2 …
//!   grid 2:  a2 b2 c2 …              cell c:  c0 c1 c2 …
//! ```
//!
//! The boxes are taken by diagonals. The three of a diagonal do not see each other, so the processor
//! can overlap their work; and between them they meet every band and every stack.

use super::candidates::Candidates;
use super::guess;
use super::rules::{self, Triads};
use super::vector::{LaneSet, MOST_LANES, Vector};
use crate::sudoku::Unit;
use crate::sudoku::digits::ALL;

/// How often a round applies the rules to each box.
const PASSES: usize = 3;
const PASSES_OF_SINGLES: usize = 2;

/// Where a box is, with boxes numbered in reading order.
struct Site {
    number: usize,
    /// Its first cell.
    corner: usize,
    /// The other two boxes of its band, and of its stack.
    band: [usize; 2],
    stack: [usize; 2],
}

const fn site(number: usize) -> Site {
    let (band, stack) = (number / 3, number % 3);
    Site {
        number,
        corner: 27 * band + 3 * stack,
        band: [3 * band + (stack + 1) % 3, 3 * band + (stack + 2) % 3],
        stack: [(number + 3) % 9, (number + 6) % 9],
    }
}

/// The boxes, one diagonal after another.
const SITES: [Site; 9] =
    [site(0), site(4), site(8), site(1), site(5), site(6), site(2), site(3), site(7)];

/// How far each cell of a box is from the first.
const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// What a round found. No lane is in two sets, and one that is in none needs another round.
pub(super) struct Outcome {
    /// A cell has no digit, or a digit has no place in a box.
    pub failed: LaneSet,
    pub solved: LaneSet,
    /// No triad of the last diagonal changed in its last turn, so little more would follow; and
    /// some cell still has several candidates.
    pub stuck: LaneSet,
}

/// A grid in each lane.
pub(super) struct Lanes<V> {
    /// Those beyond the lanes of `V` are not used.
    pub grids: [Candidates; MOST_LANES],
    /// The grids transposed, in blocks of eight cells.
    blocks: [[V; 8]; 11],
    /// For each box: its candidates during a round, and its solved cells while ranking.
    triads: [Triads<V>; 9],
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = V::splat(0);
        Self {
            grids: [Candidates::NONE; MOST_LANES],
            blocks: [[none; 8]; 11],
            triads: [Triads::of(&[none; 9]); 9],
        }
    }

    /// Makes a round of deductions in every lane. What it does to one never depends on the others.
    #[inline(always)]
    pub fn deduce(&mut self) -> Outcome {
        V::call(
            #[inline(always)]
            || self.round(),
        )
    }

    /// Each lane's [least rank](guess::least_rank) after a round, from which to guess.
    #[inline(always)]
    pub fn least_ranks(&mut self) -> [u16; MOST_LANES] {
        V::call(
            #[inline(always)]
            || self.rank(),
        )
    }

    /// A weaker round than [`Self::deduce`], of singles alone.
    #[inline(always)]
    pub fn place_singles(&mut self) {
        self.transpose_in();
        let all_cells = self.blocks.as_flattened_mut();
        for _ in 0..PASSES_OF_SINGLES {
            for unit in Unit::all() {
                let mut cells = [V::splat(0); 9];
                for (cell, position) in cells.iter_mut().zip(unit.cells()) {
                    *cell = all_cells[position];
                }
                rules::apply_singles(&mut cells);
                for (cell, position) in cells.into_iter().zip(unit.cells()) {
                    all_cells[position] = cell;
                }
            }
        }
        self.transpose_out();
    }

    #[inline(always)]
    fn round(&mut self) -> Outcome {
        self.transpose_in();
        // The first diagonal gets its triads when the rules are applied to it.
        for site in &SITES[3..] {
            self.triads[site.number] = Triads::of(&self.load_box(site));
        }
        let mut before = V::splat(0);
        for _ in 0..PASSES {
            before = self.last_diagonal_sum();
            for site in &SITES {
                let (mut cells, [band, stack]) = (self.load_box(site), self.neighbours(site));
                rules::apply(&mut cells, band, stack);
                self.store_box(site, cells);
                self.triads[site.number] = Triads::of(&cells);
            }
        }
        self.transpose_out();
        self.outcome(before)
    }

    /// Judges each lane, given the sum of the last diagonal `before` its last turn.
    ///
    /// That diagonal has been made to agree with the other two as they now stand. So where every
    /// box has one place for each digit, so has every row and column.
    #[inline(always)]
    fn outcome(&self, before: V) -> Outcome {
        let (all, none) = (V::splat(ALL), V::splat(0));
        let (mut poorest, mut placeable, mut unplaced) = (all, all, none);
        for &[a, b, c] in self.blocks.as_flattened()[..81].as_chunks().0 {
            poorest = poorest.min(a.min(b).min(c));
        }
        for triads in &self.triads {
            placeable = placeable & triads.digits();
            unplaced = unplaced | triads.unplaced();
        }
        let changes = before ^ self.last_diagonal_sum();
        let sound = !poorest.empty_lanes() & all.without(placeable).empty_lanes();
        let (full, unchanged) = (unplaced.empty_lanes(), changes.empty_lanes());
        Outcome {
            failed: V::ALL_LANES & !sound,
            solved: sound & full,
            stuck: sound & !full & unchanged,
        }
    }

    #[inline(always)]
    fn rank(&mut self) -> [u16; MOST_LANES] {
        for site in &SITES {
            self.triads[site.number] = guess::count_solved(self.load_box(site));
        }
        let mut least = V::splat(guess::NOT_A_PAIR);
        for site in &SITES {
            let (own, [band, stack]) = (&self.triads[site.number], self.neighbours(site));
            least =
                least.min(guess::least_rank(self.load_box(site), site.corner, own, band, stack));
        }
        let mut ranks = [0; MOST_LANES];
        for part in 0..V::LANES / 8 {
            ranks.as_chunks_mut().0[part] = least.part(part);
        }
        ranks
    }

    /// The triads of the other boxes in the band, and in the stack.
    #[inline(always)]
    fn neighbours(&self, site: &Site) -> [[&Triads<V>; 2]; 2] {
        let [[a, b], [c, d]] = [site.band, site.stack];
        [[&self.triads[a], &self.triads[b]], [&self.triads[c], &self.triads[d]]]
    }

    #[inline(always)]
    fn last_diagonal_sum(&self) -> V {
        let [a, b, c] = [&SITES[6], &SITES[7], &SITES[8]];
        self.triads[a.number].sum() + self.triads[b.number].sum() + self.triads[c.number].sum()
    }

    #[inline(always)]
    fn load_box(&self, site: &Site) -> [V; 9] {
        let from_corner = &self.blocks.as_flattened()[site.corner..][..21];
        let mut cells = [V::splat(0); 9];
        for (cell, offset) in cells.iter_mut().zip(OFFSETS) {
            *cell = from_corner[offset];
        }
        cells
    }

    #[inline(always)]
    fn store_box(&mut self, site: &Site, cells: [V; 9]) {
        let from_corner = &mut self.blocks.as_flattened_mut()[site.corner..][..21];
        for (cell, offset) in cells.into_iter().zip(OFFSETS) {
            from_corner[offset] = cell;
        }
    }

    #[inline(always)]
    fn transpose_in(&mut self) {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let mut by_grid = [V::splat(0); 8];
            for (lane, vector) in by_grid.iter_mut().enumerate() {
                let part = |part: usize| &self.grids[8 * part + lane].0.as_chunks().0[index];
                *vector = V::from_parts([part(0), part(1), part(2), part(3)]);
            }
            *block = transpose(by_grid);
        }
    }

    #[inline(always)]
    fn transpose_out(&mut self) {
        for (index, block) in self.blocks.iter().enumerate() {
            for (lane, vector) in transpose(*block).into_iter().enumerate() {
                for part in 0..V::LANES / 8 {
                    self.grids[8 * part + lane].0.as_chunks_mut().0[index] = vector.part(part);
                }
            }
        }
    }
}

/// Transposes the 8×8 square in each part of the vectors, by three perfect shuffles.
#[inline(always)]
fn transpose<V: Vector>(vectors: [V; 8]) -> [V; 8] {
    shuffle(shuffle(shuffle(vectors)))
}

#[inline(always)]
fn shuffle<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let [[a, b], [c, d], [e, f], [g, h]] =
        [a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h)];
    [a, b, c, d, e, f, g, h]
}
