//! The commonest end of a branch in a long count, which needs no guess: four open cells at the
//! corners of a rectangle, with the same two candidates.
//!
//! ```text
//!   12 │ 12            1 │ 2          2 │ 1
//!   12 │ 12     →      2 │ 1    or    1 │ 2
//! ```

use super::candidates::Candidates;
use super::vector::Vector;
use crate::sudoku::digits::size;

/// Whether that is all that is left of `grid`, which then has exactly two solutions.
///
/// Every digit must have a place in every unit, as it has in a grid that is stuck. A unit's other
/// cells are then just enough for its other digits, and cannot clash.
#[inline(always)]
pub(super) fn is_one_rectangle<V: Vector>(grid: &Candidates) -> bool {
    let open = grid.open_cells::<V>();
    if open.count_ones() != 4 {
        return false;
    }
    let (first, last) = (open.trailing_zeros() as usize, open.ilog2() as usize);
    let (top, left, bottom, right) = (first / 9, first % 9, last / 9, last % 9);
    let others = [top * 9 + right, bottom * 9 + left, last];
    let is_rectangle = top < bottom && left < right;
    let is_in_two_boxes = (top / 3 == bottom / 3) != (left / 3 == right / 3);
    let has_one_pair =
        size(grid.0[first]) == 2 && others.map(|cell| grid.0[cell]) == [grid.0[first]; 3];
    is_rectangle & is_in_two_boxes & has_one_pair
}
