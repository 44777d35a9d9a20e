//! A long walk, found in one pass. It is often the longest, but nothing here proves that.

use super::graph::{Graph, PerVertex, START, Vertex};

/// Warnsdorff's rule: jump to the square with the fewest ways on, and among those to the one
/// farthest from the centre. A square with no way on is taken last.
pub(super) fn walk(graph: &Graph, size: u8) -> Vec<Vertex> {
    // A square's rank packs the rule into one number, and the lowest wins.
    const VISITED: u32 = 1 << 30;
    const ONE_WAY: u32 = 1 << 12;
    let mut ranks = PerVertex::new(graph.len(), 0);
    for vertex in 0..graph.len() {
        let square = graph.square(vertex);
        let off_centre = |line: u8| u32::from((2 * line).abs_diff(size + 1)).pow(2);
        let centrality = ONE_WAY - 1 - off_centre(square.row) - off_centre(square.column);
        ranks[vertex] = graph.neighbours(vertex).len() as u32 * ONE_WAY + centrality;
    }
    let mut walk = Vec::with_capacity(graph.len().into());
    let mut next = Some(START);
    while let Some(here) = next {
        walk.push(here);
        ranks[here] += VISITED;
        for &neighbour in graph.neighbours(here) {
            ranks[neighbour] -= ONE_WAY;
        }
        let free = graph.neighbours(here).iter().copied().filter(|&to| ranks[to] < VISITED);
        // With no way on, the subtraction wraps round to the highest rank.
        next = free.min_by_key(|&to| ranks[to].wrapping_sub(ONE_WAY));
    }
    walk
}
