//! Deducing without guessing, in many grids, until nothing more follows. Levels are found this way.

use super::candidates::Candidates;
use super::lanes::Lanes;
use super::vector::{Job, LaneSet, MOST_LANES, Vector};
use crate::bitset::members;

/// Which deductions to make.
#[derive(Clone, Copy)]
pub(in crate::sudoku) enum Rules {
    /// Naked and hidden singles.
    Singles,
    /// Also pointing and box-line reduction: the rules of the search.
    Crossings,
}

pub(super) struct Settle<'a> {
    pub grids: &'a mut [Candidates],
    pub rules: Rules,
}

impl Job for Settle<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut lanes = Lanes::<V>::new();
        let (mut grid_in, mut waiting) = ([0; MOST_LANES], 0..self.grids.len());
        let mut busy: LaneSet = 0;
        loop {
            for (lane, index) in members(V::ALL_LANES & !busy).zip(&mut waiting) {
                lanes.grids[lane] = self.grids[index];
                grid_in[lane] = index;
                busy |= 1 << lane;
            }
            if busy == 0 {
                return;
            }
            match self.rules {
                Rules::Singles => lanes.place_singles(),
                Rules::Crossings => lanes.deduce(),
            }
            for lane in members(busy) {
                let (before, after) = (&mut self.grids[grid_in[lane]], &lanes.grids[lane]);
                let is_settled = before.equals(after) | after.is_solved();
                busy &= !(LaneSet::from(is_settled) << lane);
                *before = *after;
            }
        }
    }
}
