//! The commonest end of a branch that has several solutions, which needs no guess: four open cells
//! at the corners of a rectangle, with the same two candidates.
//!
//! ```text
//!   12 │ 12            1 │ 2          2 │ 1
//!   12 │ 12     →      2 │ 1    or    1 │ 2
//! ```

use super::candidates::Candidates;
use super::lanes::Lanes;
use super::vector::{LaneSet, Vector};
use crate::bitset::members;
use crate::sudoku::digits::{lowest, size};

/// Those of the `sound` lanes, just judged, that end so. Each is left with one of its two solutions.
#[inline(always)]
pub(super) fn fill_rectangles<V: Vector>(lanes: &mut Lanes<V>, sound: LaneSet) -> LaneSet {
    let mut filled = 0;
    for lane in members(sound & lanes.ranks.with_open_cells(4)) {
        filled |= LaneSet::from(fill_rectangle::<V>(&mut lanes.grids[lane])) << lane;
    }
    filled
}

/// Fills the four open cells of `grid` if they are such a rectangle, and says whether they are.
///
/// Every digit must have a place in every unit, as it has after a round that did not fail. A unit's other
/// cells are then just enough for its other digits, and cannot clash.
#[inline(always)]
pub(super) fn fill_rectangle<V: Vector>(grid: &mut Candidates) -> bool {
    let open = grid.open_cells::<V>();
    let (first, last) = (open.trailing_zeros() as usize, open.ilog2() as usize);
    let (top, left, bottom, right) = (first / 9, first % 9, last / 9, last % 9);
    let others = [top * 9 + right, bottom * 9 + left, last];
    let is_rectangle = top < bottom && left < right;
    let is_in_two_boxes = (top / 3 == bottom / 3) != (left / 3 == right / 3);
    let pair = grid.0[first];
    let has_one_pair = size(pair) == 2 && others.map(|cell| grid.0[cell]) == [pair; 3];
    if !(is_rectangle && is_in_two_boxes && has_one_pair) {
        return false;
    }
    let (low, high) = (lowest(pair), pair ^ lowest(pair));
    (grid.0[first], grid.0[others[0]], grid.0[others[1]], grid.0[last]) = (low, high, high, low);
    true
}
