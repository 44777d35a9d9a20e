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

// These three decide which longest walk is found, and how soon. Of the values measured, they gave
// about the quickest worst case over all the legal inputs.

/// What the dead ends of the first attempt may cost in all, before the search restarts.
const FIRST_BUDGET: u64 = 36;

/// The cost of a jump that cannot be avoided; any other dead end costs 1. A piece that is forced
/// seldom depends on the latest choices, and backtracking would only meet it again and again.
const FORCED_JUMP: u64 = 4;

/// After so many steps of the search, the loose squares take turns.
const STEPS_BEFORE_TURNS: u64 = 36;

enum Outcome {
    Found(Vec<Vertex>),
    Impossible,
    /// The attempt ran out of budget, and proves nothing.
    Unfinished,
}

struct CoverSearch {
    cover: Cover,
    repair: Repair,
    budget: u64,
    steps: u64,
    /// The last loose square that was branched on.
    last_loose: Vertex,
}

/// A walk of exactly `length` squares, if there is one. `shorter` is any shorter walk, of two
/// squares or more, to start from.
pub(super) fn walk_of_length(
    graph: &Graph,
    length: usize,
    shorter: &[Vertex],
) -> Option<Vec<Vertex>> {
    let mut search = CoverSearch::new(graph, length, shorter)?;
    // An unlucky early choice can cost far more than starting again from the cover as it now
    // stands. The budget grows without limit, so some attempt always runs to its end.
    let mut budget = FIRST_BUDGET;
    loop {
        search.budget = budget;
        match search.backtrack() {
            Outcome::Found(walk) => return Some(walk),
            Outcome::Impossible => return None,
            Outcome::Unfinished => budget += budget / 2,
        }
    }
}

impl CoverSearch {
    /// A search that holds a cover of `length` jumps, if there is one.
    fn new(graph: &Graph, length: usize, shorter: &[Vertex]) -> Option<Self> {
        // The last square must have the colour that a walk of `length` ends on.
        let seed = &shorter[..shorter.len() - (length - shorter.len()) % 2];
        let mut cover = Cover::along(graph, seed);
        let mut repair = Repair::new(&cover);
        let jumps = seed.len() + cover.fill(length - seed.len());
        let scarce = graph.count(true) < graph.count(false);
        for _ in jumps..length {
            if !repair.grow(&mut cover, scarce) {
                return None;
            }
        }
        Some(Self { cover, repair, budget: 0, steps: 0, last_loose: START })
    }

    fn backtrack(&mut self) -> Outcome {
        let choices = if let Some(square) = self.next_loose_square() {
            vec![Choice::Skip(square), Choice::Visit(square)]
        } else {
            let pieces = pieces::join(&mut self.cover);
            if let [path] = &pieces[..] {
                return Outcome::Found(path[..path.len() - 1].to_vec());
            }
            self.spend(1);
            ways_to_break(pieces.iter().min_by_key(|piece| piece.len()).expect("there is a path"))
        };
        for choice in choices {
            if self.budget == 0 {
                return Outcome::Unfinished;
            }
            self.cover.impose(choice);
            let outcome = if self.repair.obey(&mut self.cover, choice) {
                self.backtrack()
            } else {
                self.spend(if matches!(choice, Choice::Avoid(..)) { FORCED_JUMP } else { 1 });
                Outcome::Impossible
            };
            self.cover.lift(choice);
            if !matches!(outcome, Outcome::Impossible) {
                return outcome;
            }
        }
        Outcome::Impossible
    }

    /// At first, the loose square with the fewest neighbours, the likeliest to cause trouble. But a
    /// repair may only move it elsewhere, and chasing it would keep the others waiting.
    fn next_loose_square(&mut self) -> Option<Vertex> {
        let graph = &self.cover.graph;
        let is_loose = |&square: &Vertex| self.cover.is_loose(square);
        self.steps += 1;
        self.last_loose = if self.steps <= STEPS_BEFORE_TURNS {
            (START..graph.len())
                .filter(is_loose)
                .min_by_key(|&square| graph.neighbours(square).len())?
        } else {
            (self.last_loose + 1..graph.len()).chain(START..=self.last_loose).find(is_loose)?
        };
        Some(self.last_loose)
    }

    fn spend(&mut self, cost: u64) {
        self.budget = self.budget.saturating_sub(cost);
    }
}

/// The choices that each avoid one jump of `piece`. Any order is right; this one was measured to
/// give the quickest worst case over all the legal inputs.
fn ways_to_break(piece: &[Vertex]) -> Vec<Choice> {
    let mut choices: Vec<_> =
        piece.windows(2).map(|jump| Choice::Avoid(jump[0], jump[1])).collect();
    let is_cycle = piece[0] != START;
    if is_cycle {
        choices.reverse();
    }
    choices
}
