//! The grids of all the lanes, with a vector for each cell.
//!
//! A grid lies in memory cell after cell, but the [`rules`](super::rules) want one cell of every
//! grid in a vector. So the grids are transposed, eight cells at a time, and later transposed back.
//!
//! ```text
//!   grid 0:  a0 b0 c0 …              cell a:  a0 a1 a2 …
//!   grid 1:  a1 b1 c1 …      ⇄       cell b:  b0 b1 b2 …
//!   grid 2:  a2 b2 c2 …              cell c:  c0 c1 c2 …
//! ```

use super::candidates::Candidates;
use super::vector::{MOST_LANES, Vector};

/// The one cell that is in no block of eight.
const LAST: usize = 80;

/// How far each cell of a box is from its *corner*, the first.
pub(super) const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// The cells in reading order.
pub(super) struct Transposed<V>(pub [V; 81]);

impl<V: Vector> Transposed<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::splat(0); 81])
    }

    #[inline(always)]
    pub fn get_box(&self, corner: usize) -> [V; 9] {
        let mut cells = [V::splat(0); 9];
        for (cell, offset) in cells.iter_mut().zip(OFFSETS) {
            *cell = self.0[corner + offset];
        }
        cells
    }

    #[inline(always)]
    pub fn set_box(&mut self, corner: usize, cells: [V; 9]) {
        for (cell, offset) in cells.into_iter().zip(OFFSETS) {
            self.0[corner + offset] = cell;
        }
    }

    /// Takes the grid of each lane from `grids`.
    #[inline(always)]
    pub fn read(&mut self, grids: &[Candidates; MOST_LANES]) {
        for (index, block) in self.0.as_chunks_mut().0.iter_mut().enumerate() {
            let mut by_grid = [V::splat(0); 8];
            for (lane, vector) in by_grid.iter_mut().enumerate() {
                let part = |part: usize| &grids[8 * part + lane].0.as_chunks().0[index];
                *vector = V::from_parts([part(0), part(1), part(2), part(3)]);
            }
            *block = transpose(by_grid);
        }
        let mut last = [0; MOST_LANES];
        for (cell, grid) in last.iter_mut().zip(grids) {
            *cell = grid.0[LAST];
        }
        self.0[LAST] = V::from_lanes(&last);
    }

    /// Puts the grid of each lane back in `grids`. It also gives each one's least cell, as a number,
    /// which costs nothing while the processor waits for memory.
    #[inline(always)]
    pub fn write(&self, grids: &mut [Candidates; MOST_LANES]) -> V {
        let mut least = self.0[LAST];
        for (index, block) in self.0.as_chunks().0.iter().enumerate() {
            for &cell in block {
                least = least.min(cell);
            }
            for (lane, vector) in transpose(*block).into_iter().enumerate() {
                for part in 0..V::LANES / 8 {
                    grids[8 * part + lane].0.as_chunks_mut().0[index] = vector.part(part);
                }
            }
        }
        let last = self.0[LAST].lanes();
        for lane in 0..V::LANES {
            grids[lane].0[LAST] = last[lane];
        }
        least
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
