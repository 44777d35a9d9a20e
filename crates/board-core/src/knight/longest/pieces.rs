//! The path and the cycles of a cover with no loose square, and how to join them.
//!
//! Two pieces that run side by side become one when two jumps are exchanged for two others:
//!
//! ```text
//!   ─ a ─ b ─          ─ a   b ─
//!                 →      │   │
//!   ─ c ─ d ─          ─ c   d ─
//! ```
//!
//! Every square keeps its number of jumps, so the result is a cover under the same rules. When `d`
//! is the exit, this is the end of the path swallowing a cycle.

use super::cover::Cover;
use super::graph::{PerVertex, START, Vertex};

/// The vertices of a piece in order. The path ends with the exit, and a cycle where it began.
pub(super) type Piece = Vec<Vertex>;

/// For each vertex, the number of its piece, or `None` if the cover has no jump there.
type Labels = PerVertex<Option<u8>>;

/// Joins what it can, and returns the pieces that remain, the path first.
pub(super) fn join(cover: &mut Cover) -> Vec<Piece> {
    loop {
        let (pieces, labels) = split(cover);
        if !join_once(cover, &pieces, &labels) {
            return pieces;
        }
    }
}

fn split(cover: &Cover) -> (Vec<Piece>, Labels) {
    let mut labels = PerVertex::new(cover.graph.exit() + 1, None);
    let mut pieces = Vec::new();
    for first in START..cover.graph.len() {
        if labels[first].is_none() && !cover.mates(first).is_empty() {
            let piece = trace(cover, first);
            piece.iter().for_each(|&vertex| labels[vertex] = Some(pieces.len() as u8));
            pieces.push(piece);
        }
    }
    (pieces, labels)
}

fn trace(cover: &Cover, first: Vertex) -> Piece {
    let (mut before, mut here) = (first, cover.mates(first)[0]);
    let mut piece = vec![before, here];
    while here != first && here != cover.graph.exit() {
        (before, here) = (here, cover.other_mate(here, before));
        piece.push(here);
    }
    piece
}

/// Looks along each piece for exchanges, until it is one with the largest. Says if it made any.
fn join_once(cover: &mut Cover, pieces: &[Piece], labels: &Labels) -> bool {
    let largest = (0..pieces.len()).max_by_key(|&piece| pieces[piece].len()).unwrap_or(0);
    // Pieces that have been joined share a group.
    let mut groups: Vec<usize> = (0..pieces.len()).collect();
    let mut joined = false;
    for (piece, vertices) in pieces.iter().enumerate() {
        for &a in vertices {
            let own = groups[piece];
            if own == groups[largest] {
                break;
            }
            let group_of = |c: Vertex| labels[c].map_or(own, |label| groups[usize::from(label)]);
            if let Some(c) = exchange(cover, a, |c| group_of(c) != own) {
                let other = group_of(c);
                groups.iter_mut().filter(|group| **group == own).for_each(|group| *group = other);
                joined = true;
            }
        }
    }
    joined
}

/// Makes the exchange in the picture, with a `c` that is `foreign`, and returns that `c`.
fn exchange(cover: &mut Cover, a: Vertex, foreign: impl Fn(Vertex) -> bool) -> Option<Vertex> {
    // The exit has the highest number and the most neighbours, so ask the other vertex.
    let adjacent = |b: Vertex, d: Vertex| cover.graph.neighbours(b.min(d)).contains(&b.max(d));
    let (b, c, d) = cover.graph.neighbours(a).iter().filter(|&&c| foreign(c)).find_map(|&c| {
        let opposite =
            |&b: &Vertex| Some((b, c, *cover.mates(c).iter().find(|&&d| adjacent(b, d))?));
        cover.mates(a).iter().find_map(opposite)
    })?;
    cover.remove(a, b);
    cover.remove(c, d);
    cover.add(a, c);
    cover.add(b, d);
    Some(c)
}
