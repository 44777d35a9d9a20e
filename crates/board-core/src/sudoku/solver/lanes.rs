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
use super::guess::{self, Ranks};
use super::rules::{self, Singles, Triads};
use super::vector::{LaneSet, MOST_LANES, Vector};
use crate::sudoku::Unit;
use crate::sudoku::digits::ALL;

/// How often a round of singles alone visits each unit.
const PASSES_OF_SINGLES: usize = 2;

/// A box, in reading order. Unlike an integer, it indexes with no check of bounds, and those checks
/// would be a tenth of a round.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Number { A, B, C, D, E, F, G, H, I }

/// Where a box is.
struct Site {
    number: Number,
    corner: u8,
    /// The other two boxes of its band, and of its stack.
    band: [Number; 2],
    stack: [Number; 2],
}

impl Site {
    /// Its first cell. The remainder changes nothing, but shows the compiler that the box fits.
    #[inline(always)]
    fn corner(&self) -> usize {
        usize::from(self.corner) % 64
    }
}

const fn site(number: usize) -> Site {
    use Number::*;
    let boxes = [[A, B, C], [D, E, F], [G, H, I]];
    let (band, stack) = (number / 3, number % 3);
    Site {
        number: boxes[band][stack],
        corner: (27 * band + 3 * stack) as u8,
        band: [boxes[band][(stack + 1) % 3], boxes[band][(stack + 2) % 3]],
        stack: [boxes[(band + 1) % 3][stack], boxes[(band + 2) % 3][stack]],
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
    /// What [`Self::rank`] found.
    pub ranks: Ranks,
    /// The grids transposed, in blocks of eight cells. Ranking turns each cell into its handicap.
    blocks: [[V; 8]; 11],
    /// For each box: its candidates during a round, and its open cells while ranking.
    triads: [Triads<V>; 9],
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = V::splat(0);
        Self {
            grids: [Candidates::NONE; MOST_LANES],
            ranks: Ranks::default(),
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

    /// Ranks the pairs of each lane, once after a round, so as to guess.
    #[inline(always)]
    pub fn rank(&mut self) {
        V::call(
            #[inline(always)]
            || self.rank_boxes(),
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
                rules::place(Singles::Both, &mut cells);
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
            self.triads[site.number as usize] = Triads::of(&self.load_box(site));
        }
        // Of the orders measured, this one solves most for its work.
        self.pass(Singles::Naked);
        self.pass(Singles::Both);
        let before = self.last_diagonal_sum();
        self.pass(Singles::Hidden);
        self.transpose_out();
        self.outcome(before)
    }

    /// Crosses each box with its neighbours, and places these `singles` in it.
    #[inline(always)]
    fn pass(&mut self, singles: Singles) {
        for site in &SITES {
            let (mut cells, [band, stack]) = (self.load_box(site), self.neighbours(site));
            rules::cross(&mut cells, band, stack);
            rules::place(singles, &mut cells);
            self.store_box(site, cells);
            self.triads[site.number as usize] = Triads::of(&cells);
        }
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
    fn rank_boxes(&mut self) {
        for site in &SITES {
            let cells = self.load_box(site);
            self.triads[site.number as usize] = guess::count_open(cells);
            self.store_box(site, guess::handicaps(cells));
        }
        let (mut of_box, mut open) = ([V::splat(0); 9], V::splat(0));
        for site in &SITES {
            let (own, [band, stack]) = (&self.triads[site.number as usize], self.neighbours(site));
            of_box[site.number as usize] =
                guess::least_rank(self.load_box(site), site.corner(), own, band, stack);
            open = open + (own.rows[0] + own.rows[1] + own.rows[2]);
        }
        self.ranks.set(of_box, open);
    }

    /// The triads of the other boxes in the band, and in the stack.
    #[inline(always)]
    fn neighbours(&self, site: &Site) -> [[&Triads<V>; 2]; 2] {
        let band = [&self.triads[site.band[0] as usize], &self.triads[site.band[1] as usize]];
        let stack = [&self.triads[site.stack[0] as usize], &self.triads[site.stack[1] as usize]];
        [band, stack]
    }

    #[inline(always)]
    fn last_diagonal_sum(&self) -> V {
        let [a, b, c] = [&SITES[6], &SITES[7], &SITES[8]];
        self.triads[a.number as usize].sum()
            + self.triads[b.number as usize].sum()
            + self.triads[c.number as usize].sum()
    }

    #[inline(always)]
    fn load_box(&self, site: &Site) -> [V; 9] {
        let from_corner = &self.blocks.as_flattened()[site.corner()..][..21];
        let mut cells = [V::splat(0); 9];
        for (cell, offset) in cells.iter_mut().zip(OFFSETS) {
            *cell = from_corner[offset];
        }
        cells
    }

    #[inline(always)]
    fn store_box(&mut self, site: &Site, cells: [V; 9]) {
        let from_corner = &mut self.blocks.as_flattened_mut()[site.corner()..][..21];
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
