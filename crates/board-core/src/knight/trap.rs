//! The walk that gets stuck soonest.

use super::{Board, Walk};
use crate::Square;

/// The shortest walk that ends with no jump left; of those, the first in reading order.
pub fn shortest_trap(board: &Board) -> Walk {
    let mut walk = vec![board.start()];
    let mut jumps = 0;
    while !gets_stuck(board, &mut walk, jumps) {
        jumps += 1;
    }
    Walk::new(board.size(), walk)
}

fn gets_stuck(board: &Board, walk: &mut Vec<Square>, jumps: usize) -> bool {
    let free: Vec<_> = board.jumps(walk[walk.len() - 1]).filter(|s| !walk.contains(s)).collect();
    if jumps == 0 {
        return free.is_empty();
    }
    for next in free {
        walk.push(next);
        if gets_stuck(board, walk, jumps - 1) {
            return true;
        }
        walk.pop();
    }
    false
}
