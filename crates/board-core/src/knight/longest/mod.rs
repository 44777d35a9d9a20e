//! The longest walk.
//!
//! Two quick estimates enclose the answer: the length of a [`greedy`] walk from below, and the
//! colour bound from above. Each length between them is then tried, longest first, by a [`search`]
//! that either finds such a walk or proves that there is none. So the first walk found is optimal.
//!
//! Growing a walk jump by jump could never finish those proofs. The search works on a [`cover`]
//! instead: a set of jumps that looks like a walk at every square, and whose existence is quick to
//! decide ([`repair`]). Where there is no cover there is no walk. Where there is one, its
//! [`pieces`] nearly always join into a walk.

mod cover;
mod frontier;
mod graph;
mod greedy;
mod pieces;
mod repair;
mod search;

use super::{Board, Walk};
use graph::Graph;

/// A walk that visits as many squares as any can. The same board always gives the same walk.
///
/// ```
/// use board_core::knight::{Board, longest_walk};
///
/// let board = Board::new(4, 1, 3)?.with_unlucky(3)?;
/// assert_eq!(longest_walk(&board).squares().len(), 9);
/// # Ok::<(), board_core::knight::BoardError>(())
/// ```
pub fn longest_walk(board: &Board) -> Walk {
    let graph = Graph::new(board);
    let greedy = greedy::walk(&graph, board.size());
    for length in (greedy.len() + 1..=colour_bound(&graph)).rev() {
        if let Some(walk) = search::walk_of_length(&graph, length, &greedy) {
            return graph.walk(&walk);
        }
    }
    graph.walk(&greedy)
}

/// The most squares that a walk could have, given that its colours alternate.
fn colour_bound(graph: &Graph) -> usize {
    let (same, other) = (graph.count(true), graph.count(false));
    if same > other { 2 * other + 1 } else { 2 * same }
}
