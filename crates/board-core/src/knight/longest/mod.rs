//! The longest walk.

use super::{Board, Walk};
use crate::Square;

/// A walk that visits as many squares as any can.
pub fn longest_walk(board: &Board) -> Walk {
    let mut best = Vec::new();
    extend(board, &mut vec![board.start()], &mut best);
    Walk::new(board.size(), best)
}

fn extend(board: &Board, walk: &mut Vec<Square>, best: &mut Vec<Square>) {
    if walk.len() > best.len() {
        best.clone_from(walk);
    }
    for next in board.jumps(walk[walk.len() - 1]) {
        if !walk.contains(&next) {
            walk.push(next);
            extend(board, walk, best);
            walk.pop();
        }
    }
}
