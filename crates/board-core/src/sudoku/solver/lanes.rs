//! One round of deductions on a grid in every lane.
//!
//! A round takes the grids into [`Transposed`] form, applies the [`rules`] three times to each box,
//! and takes them back.
//!
//! The boxes are taken by diagonals. The three of a diagonal do not see each other, so the processor
//! can overlap their work; and between them they meet every band and every stack.
//!
//! ```text
//!   A │ D │ G
//!   H │ B │ E
//!   F │ I │ C
//! ```

use super::candidates::Candidates;
use super::guess::Ranks;
use super::merit::Merits;
use super::rules::{self, Outline, Singles};
use super::transposed::Transposed;
use super::vector::{LaneSet, MOST_LANES, Vector};
use crate::sudoku::Unit;
use crate::sudoku::digits::ALL;

/// How often a round of singles alone visits each unit.
const PASSES_OF_SINGLES: usize = 2;

// Unlike integers, these two index with no check of bounds, which would be a tenth of a round.

/// A box, by its turn in a pass.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Turn { A, B, C, D, E, F, G, H, I }

/// The first cell of a box.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Corner { A = 0, B = 30, C = 60, D = 3, E = 33, F = 54, G = 6, H = 27, I = 57 }

/// Where a box is.
struct Site {
    corner: Corner,
    /// The other two boxes of its band, and of its stack.
    band: [Turn; 2],
    stack: [Turn; 2],
}

/// The boxes, in their turns.
const SITES: [Site; 9] = {
    use Turn::*;
    [
        Site { corner: Corner::A, band: [D, G], stack: [H, F] },
        Site { corner: Corner::B, band: [H, E], stack: [D, I] },
        Site { corner: Corner::C, band: [F, I], stack: [G, E] },
        Site { corner: Corner::D, band: [A, G], stack: [B, I] },
        Site { corner: Corner::E, band: [H, B], stack: [G, C] },
        Site { corner: Corner::F, band: [I, C], stack: [A, H] },
        Site { corner: Corner::G, band: [A, D], stack: [E, C] },
        Site { corner: Corner::H, band: [B, E], stack: [A, F] },
        Site { corner: Corner::I, band: [F, C], stack: [D, B] },
    ]
};

/// What a round found. No lane is in two sets, and one that is in none needs another round.
pub(super) struct Outcome {
    /// A cell has no digit, or a digit has no place in a box.
    pub failed: LaneSet,
    pub solved: LaneSet,
    /// No triad of the last diagonal changed in the last pass, so little more would follow; and
    /// some cell still has several candidates.
    pub stuck: LaneSet,
}

/// A grid in each lane.
pub(super) struct Lanes<V> {
    /// Those beyond the lanes of `V` are not used.
    pub grids: [Candidates; MOST_LANES],
    /// What [`Self::judge`] found.
    pub ranks: Ranks<V>,
    transposed: Transposed<V>,
    /// Of each box, by its turn. Ranking then uses their room, so that all stays in the cache.
    outlines: [Outline<V>; 9],
    /// [`Self::sum_of_last_diagonal`] before the last pass.
    sum_before: V,
    /// After a round, the least cell of each grid, as a number.
    least: V,
    /// The lanes in which it left each digit a place in every box.
    placeable: LaneSet,
    /// Those in which its last pass did not change the last diagonal.
    unchanged: LaneSet,
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            grids: [Candidates::NONE; MOST_LANES],
            ranks: Ranks::new(),
            transposed: Transposed::new(),
            outlines: [Outline::of(&[V::splat(0); 9]); 9],
            sum_before: V::splat(0),
            least: V::splat(0),
            placeable: 0,
            unchanged: 0,
        }
    }

    /// Makes a round of deductions in every lane. What it does to one never depends on the others.
    #[inline(always)]
    pub fn deduce(&mut self) {
        V::call(
            #[inline(always)]
            || self.round(),
        )
    }

    /// Once after a round: says what it found, learns from its dead ends, and ranks the pairs.
    ///
    /// The last diagonal has been made to agree with the other two as they now stand. So where every
    /// box has a place for each digit, so has every row and column; and if no cell is open either,
    /// the grid is solved.
    #[inline(always)]
    pub fn judge(&mut self, merits: &mut Merits<V>) -> Outcome {
        V::call(
            #[inline(always)]
            || {
                merits.learn(&self.transposed, self.least);
                self.ranks.rank(&mut self.transposed, merits, &mut self.outlines);
            },
        );
        let sound = self.placeable & !self.least.empty_lanes();
        let full = self.ranks.with_open_cells(0);
        Outcome {
            failed: V::ALL_LANES & !sound,
            solved: sound & full,
            stuck: sound & !full & self.unchanged,
        }
    }

    /// A weaker round than [`Self::deduce`], of singles alone.
    #[inline(always)]
    pub fn place_singles(&mut self) {
        self.transposed.read(&self.grids);
        let all_cells = &mut self.transposed.0;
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
        self.transposed.write(&mut self.grids);
    }

    #[inline(always)]
    fn round(&mut self) {
        self.transposed.read(&self.grids);
        // The first diagonal gets its outlines when the rules are applied to it.
        for (outline, site) in self.outlines[3..].iter_mut().zip(&SITES[3..]) {
            *outline = Outline::of(&self.transposed.get_box(site.corner as usize));
        }
        // Of the orders measured, this one solves most for its work.
        self.pass(Singles::Naked);
        self.pass(Singles::Both);
        self.sum_before = self.sum_of_last_diagonal();
        self.pass(Singles::Hidden);
        self.least = self.transposed.write(&mut self.grids);

        let mut placeable = V::splat(ALL);
        for &Outline { rows: [top, middle, bottom], .. } in &self.outlines {
            placeable = placeable & (top | middle | bottom);
        }
        self.placeable = V::splat(ALL).without(placeable).empty_lanes();
        self.unchanged = (self.sum_before ^ self.sum_of_last_diagonal()).empty_lanes();
    }

    /// Crosses each box with its neighbours, and places these `singles` in it.
    #[inline(always)]
    fn pass(&mut self, singles: Singles) {
        for (turn, site) in SITES.iter().enumerate() {
            let outline = |turn: Turn| &self.outlines[turn as usize];
            let band = [&outline(site.band[0]).rows, &outline(site.band[1]).rows];
            let stack = [&outline(site.stack[0]).columns, &outline(site.stack[1]).columns];
            let mut cells = self.transposed.get_box(site.corner as usize);
            rules::cross(&mut cells, band, stack);
            rules::place(singles, &mut cells);
            self.transposed.set_box(site.corner as usize, cells);
            self.outlines[turn] = Outline::of(&cells);
        }
    }

    /// Its triads added up as numbers. They only ever lose digits, so any change lowers this.
    #[inline(always)]
    fn sum_of_last_diagonal(&self) -> V {
        let mut sum = V::splat(0);
        for &Outline { rows: [a, b, c], columns: [d, e, f] } in &self.outlines[6..] {
            sum = sum + a + b + c + d + e + f;
        }
        sum
    }
}
