//! Backtracking: finds a walk of a given length, or proves that there is none.
//!
//! Each step looks for what keeps the cover from being a walk, and branches on it:
//!
//! - A loose square. Every walk either skips that square or visits it.
//! - A piece that will not join the others. No walk of this length has all of its jumps, because a
//!   walk has no cycle and does not reach the exit early. So every walk avoids one of them.
//!
//! Either way each walk falls in some branch, and a branch is given up only when it has no cover,
//! and therefore no walk. Each branch adds a new rule, so the search ends.

use super::cover::{Choice, Cover};
use super::graph::{Graph, START, Vertex};
use super::pieces;
use super::repair::Repair;

/// How many setbacks the first attempt may have.
const FIRST_PATIENCE: u64 = 20;

enum Outcome {
    Found(Vec<Vertex>),
    Impossible,
    /// The attempt ran out of patience, and proves nothing.
    Unfinished,
}

struct Search {
    cover: Cover,
    repair: Repair,
    patience: u64,
}

/// A walk of exactly `length` squares, if there is one. `shorter` is any shorter walk, of two
/// squares or more, to start from.
pub(super) fn walk_of_length(
    graph: &Graph,
    length: usize,
    shorter: &[Vertex],
) -> Option<Vec<Vertex>> {
    let mut search = Search::new(graph, length, shorter)?;
    // An unlucky early choice can cost far more than starting again from the cover as it now
    // stands. Patience grows without limit, so some attempt always runs to its end.
    let mut patience = FIRST_PATIENCE;
    loop {
        search.patience = patience;
        match search.backtrack() {
            Outcome::Found(walk) => return Some(walk),
            Outcome::Impossible => return None,
            Outcome::Unfinished => patience += patience / 4,
        }
    }
}

impl Search {
    /// A search that holds a cover of `length` jumps, if there is one.
    fn new(graph: &Graph, length: usize, shorter: &[Vertex]) -> Option<Self> {
        // The last square must have the colour that a walk of `length` ends on.
        let seed = &shorter[..shorter.len() - (length - shorter.len()) % 2];
        let mut cover = Cover::along(graph, seed);
        let mut repair = Repair::new(&cover);
        let jumps = seed.len() + cover.fill(length - seed.len());
        let scarce = graph.count(true) < graph.count(false);
        let complete = (jumps..length).all(|_| repair.grow(&mut cover, scarce));
        complete.then_some(Self { cover, repair, patience: 0 })
    }

    fn backtrack(&mut self) -> Outcome {
        if self.patience == 0 {
            return Outcome::Unfinished;
        }
        let choices = if let Some(square) = self.loose_square() {
            vec![Choice::Skip(square), Choice::Visit(square)]
        } else {
            let pieces = pieces::join(&mut self.cover);
            if let [path] = &pieces[..] {
                return Outcome::Found(path[..path.len() - 1].to_vec());
            }
            self.setback();
            let shortest = pieces.iter().min_by_key(|piece| piece.len()).expect("there is a path");
            shortest.windows(2).map(|jump| Choice::Avoid(jump[0], jump[1])).collect()
        };
        for choice in choices {
            self.cover.impose(choice);
            let outcome = if self.repair.obey(&mut self.cover, choice) {
                self.backtrack()
            } else {
                self.setback();
                Outcome::Impossible
            };
            self.cover.lift(choice);
            if !matches!(outcome, Outcome::Impossible) {
                return outcome;
            }
        }
        Outcome::Impossible
    }

    /// The loose square with the fewest neighbours, since it is the likeliest to cause trouble.
    fn loose_square(&self) -> Option<Vertex> {
        let graph = &self.cover.graph;
        let loose = (START..graph.len()).filter(|&square| self.cover.is_loose(square));
        loose.min_by_key(|&square| graph.neighbours(square).len())
    }

    fn setback(&mut self) {
        self.patience = self.patience.saturating_sub(1);
    }
}
