//! The walk that gets stuck soonest.
//!
//! Iterative deepening: look for a walk that is stuck after 0 jumps, then 1, then 2, and so on, so
//! the first one found is the shortest. Jumps are tried in reading order, so it is also the first
//! of its length.
//!
//! What makes it fast is asking where the walk could end. The knight is stuck on a square only
//! after it has visited all that square's neighbours. They share a colour, so it visits at most one
//! of them every two jumps. A branch is cut when no square is both near enough and so nearly
//! surrounded; no walk of the length sought is lost that way.

use super::jumps::{count_jumps, jumps, may_arrive};
use super::{Board, Walk};
use crate::Square;
use crate::bitset::SquareSet;

/// The shortest walk that ends with no jump left; of those, the first in reading order.
///
/// ```
/// use board_core::knight::{Board, shortest_trap};
///
/// assert_eq!(shortest_trap(&Board::new(20, 10, 10)?).squares().len(), 9);
/// # Ok::<(), board_core::knight::BoardError>(())
/// ```
pub fn shortest_trap(board: &Board) -> Walk {
    let mut trail = Trail { walk: Vec::new(), free: board.open_squares().clone() };
    let ends: Vec<Square> = Square::all(board.size()).collect();
    let mut count = 0;
    while !trail.gets_stuck(board.start(), count, &ends) {
        count += 1;
    }
    Walk::new(board.size(), trail.walk)
}

/// The walk so far, and what it leaves free.
struct Trail {
    walk: Vec<Square>,
    /// The squares that are neither blocked nor visited.
    free: SquareSet,
}

impl Trail {
    /// Steps on `here`, and tries to be stuck on one of `ends` after exactly `left` more jumps.
    /// It leaves the walk in place if it can, and as it was if it cannot.
    fn gets_stuck(&mut self, here: Square, left: u8, ends: &[Square]) -> bool {
        self.walk.push(here);
        self.free.remove(here);

        let ends: Vec<Square> =
            ends.iter().copied().filter(|&end| self.may_end(here, left, end)).collect();
        if !ends.is_empty() {
            if left == 0 {
                return true;
            }
            for next in jumps(here, &self.free) {
                if self.gets_stuck(next, left - 1, &ends) {
                    return true;
                }
            }
        }

        self.free.insert(here);
        self.walk.pop();
        false
    }

    /// False if the knight on `here` cannot be stuck on `end` after `left` jumps. When `left` is 0
    /// the test is exact: `end` is `here`, and has no free neighbour.
    fn may_end(&self, here: Square, left: u8, end: Square) -> bool {
        let is_reachable = may_arrive(here, end, left) && (left == 0 || self.free.contains(end));
        let most_neighbours_visited = left / 2;
        is_reachable && count_jumps(end, &self.free) <= most_neighbours_visited
    }
}
