//! One round of deductions on sixteen grids at once.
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
use super::rules::{self, Triads};
use super::vector::{LANES, Vector};
use crate::sudoku::Unit;
use crate::sudoku::digits::ALL;

/// A bit for each lane.
pub(super) type LaneSet = u16;

/// How often a round applies the rules to each box.
const PASSES: usize = 2;

/// The first cell of each box, by diagonal and then by band.
const CORNERS: [[usize; 3]; 3] = [[0, 30, 60], [3, 33, 54], [6, 27, 57]];

/// How far each cell of a box is from the first.
const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// For each of three things in a ring, the next and the previous.
const OTHERS: [[usize; 2]; 3] = [[1, 2], [2, 0], [0, 1]];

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
    pub grids: [Candidates; LANES],
    /// The grids transposed, in blocks of eight cells.
    blocks: [[V; 8]; 11],
    /// By diagonal, then by band.
    triads: [[Triads<V>; 3]; 3],
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = V::splat(0);
        Self {
            grids: [Candidates::NONE; LANES],
            blocks: [[none; 8]; 11],
            triads: [[Triads::of(&[none; 9]); 3]; 3],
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

    /// A weaker round than [`Self::deduce`], of singles alone.
    #[inline(always)]
    pub fn place_singles(&mut self) {
        self.transpose_in();
        let all_cells = self.blocks.as_flattened_mut();
        for _ in 0..PASSES {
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
        for (diagonal, corners) in CORNERS.iter().enumerate().skip(1) {
            for (band, &corner) in corners.iter().enumerate() {
                self.triads[diagonal][band] = Triads::of(&self.load_box(corner));
            }
        }
        let mut before = V::splat(0);
        for _ in 0..PASSES {
            before = self.last_diagonal_sum();
            for diagonal in 0..3 {
                self.deduce_in_diagonal(diagonal);
            }
        }
        self.transpose_out();
        self.outcome(before)
    }

    #[inline(always)]
    fn deduce_in_diagonal(&mut self, diagonal: usize) {
        let [next, previous] = OTHERS[diagonal];
        for (band, corner) in CORNERS[diagonal].into_iter().enumerate() {
            let [below, above] = OTHERS[band];
            let in_band = [&self.triads[next][band], &self.triads[previous][band]];
            let in_stack = [&self.triads[next][above], &self.triads[previous][below]];
            let mut cells = self.load_box(corner);
            rules::apply(&mut cells, in_band, in_stack);
            self.store_box(corner, cells);
            self.triads[diagonal][band] = Triads::of(&cells);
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
        for triads in self.triads.as_flattened() {
            placeable = placeable & triads.digits();
            unplaced = unplaced | triads.unplaced();
        }
        let changes = before ^ self.last_diagonal_sum();
        let faults = poorest.is_empty() | all.without(placeable);
        let (sound, full, unchanged) = (empty(faults), empty(unplaced), empty(changes));
        Outcome { failed: !sound, solved: sound & full, stuck: sound & !full & unchanged }
    }

    #[inline(always)]
    fn last_diagonal_sum(&self) -> V {
        let [a, b, c] = &self.triads[2];
        a.sum() + b.sum() + c.sum()
    }

    #[inline(always)]
    fn load_box(&self, corner: usize) -> [V; 9] {
        let from_corner = &self.blocks.as_flattened()[corner..][..21];
        let mut cells = [V::splat(0); 9];
        for (cell, offset) in cells.iter_mut().zip(OFFSETS) {
            *cell = from_corner[offset];
        }
        cells
    }

    #[inline(always)]
    fn store_box(&mut self, corner: usize, cells: [V; 9]) {
        let from_corner = &mut self.blocks.as_flattened_mut()[corner..][..21];
        for (cell, offset) in cells.into_iter().zip(OFFSETS) {
            from_corner[offset] = cell;
        }
    }

    #[inline(always)]
    fn transpose_in(&mut self) {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let mut by_grid = [V::splat(0); 8];
            for (lane, vector) in by_grid.iter_mut().enumerate() {
                let (low, high) = (&self.grids[lane].0, &self.grids[lane + 8].0);
                *vector = V::from_halves(&low.as_chunks().0[index], &high.as_chunks().0[index]);
            }
            *block = transpose(by_grid);
        }
    }

    #[inline(always)]
    fn transpose_out(&mut self) {
        for (index, block) in self.blocks.iter().enumerate() {
            for (lane, vector) in transpose(*block).into_iter().enumerate() {
                let [low, high] = vector.halves();
                self.grids[lane].0.as_chunks_mut().0[index] = low;
                self.grids[lane + 8].0.as_chunks_mut().0[index] = high;
            }
        }
    }
}

/// The lanes in which `sets` is empty.
#[inline(always)]
fn empty<V: Vector>(sets: V) -> LaneSet {
    sets.empty_lanes(sets) as LaneSet
}

/// Transposes the 8×8 square in each half of the vectors, by three perfect shuffles.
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
