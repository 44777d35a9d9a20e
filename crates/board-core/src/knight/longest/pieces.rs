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

/// The number of a vertex's piece. Pieces that have been joined share one.
type Label = u8;
type Labels = PerVertex<Label>;

/// The label of a square at which the cover has no jump.
const NO_PIECE: Label = Label::MAX;

/// Joins what it can, and returns the pieces that remain, the path first.
#[inline(never)] // Its locals would widen every frame of the search, which may be hundreds deep.
pub(super) fn join(cover: &mut Cover) -> Vec<Piece> {
    loop {
        let (pieces, mut labels) = split(cover);
        if !join_once(cover, &pieces, &mut labels) {
            return pieces;
        }
    }
}

fn split(cover: &Cover) -> (Vec<Piece>, Labels) {
    let mut labels = PerVertex::new(cover.graph.exit() + 1, NO_PIECE);
    let mut pieces = Vec::new();
    for first in START..cover.graph.len() {
        if labels[first] == NO_PIECE && !cover.mates(first).is_empty() {
            let piece = trace(cover, first);
            for &vertex in &piece {
                labels[vertex] = pieces.len() as Label;
            }
            pieces.push(piece);
        }
    }
    (pieces, labels)
}

fn trace(cover: &Cover, first: Vertex) -> Piece {
    let (mut before, mut here) = (first, cover.mates(first)[0]);
    let mut piece = Vec::with_capacity(64);
    piece.extend([before, here]);
    while here != first && here != cover.graph.exit() {
        (before, here) = (here, cover.other_mate(here, before));
        piece.push(here);
    }
    piece
}

/// Looks along each piece for exchanges, until it is one with the largest. Says if it made any.
fn join_once(cover: &mut Cover, pieces: &[Piece], labels: &mut Labels) -> bool {
    let largest = pieces.iter().max_by_key(|piece| piece.len()).expect("there is a path");
    let mut joined = false;
    for piece in pieces {
        for &a in piece {
            if labels[a] == labels[largest[0]] {
                break;
            }
            if let Some([b, c, d]) = find_exchange(cover, labels, a) {
                cover.remove(a, b);
                cover.remove(c, d);
                cover.add(a, c);
                cover.add(b, d);
                relabel(pieces, labels, labels[a], labels[c]);
                joined = true;
            }
        }
    }
    joined
}

/// The `b`, `c` and `d` of the picture, with `c` and `d` in another piece than `a`.
fn find_exchange(cover: &Cover, labels: &Labels, a: Vertex) -> Option<[Vertex; 3]> {
    for &c in cover.graph.neighbours(a) {
        if labels[c] == labels[a] {
            continue;
        }
        for &b in cover.mates(a) {
            for &d in cover.mates(c) {
                if cover.graph.are_adjacent(b, d) {
                    return Some([b, c, d]);
                }
            }
        }
    }
    None
}

fn relabel(pieces: &[Piece], labels: &mut Labels, old: Label, new: Label) {
    for piece in pieces {
        if labels[piece[0]] == old {
            for &vertex in piece {
                labels[vertex] = new;
            }
        }
    }
}
