//! Changing a cover so that it obeys a new rule, or proving that no cover does.
//!
//! The tool is the *alternating path*: add a jump, remove one, add one, remove one. Each square
//! along the way gains one jump and loses one, so only the two ends notice.
//!
//! ```text
//!   before:  a ··· b ─── c ··· d ─── e         a has one jump more, and e one fewer
//!   after:   a ─── b ··· c ─── d ··· e
//! ```
//!
//! Since jumps alternate colours, the path adds whenever it leaves one colour and removes whenever
//! it leaves the other. Each colour also has a *pool*. A path that enters it lets the square before
//! keep its gain or loss, and goes on from a square of that colour that can make up for it.
//!
//! This is a network flow, with the pools as source and sink. The difference between two covers
//! splits into such paths; so if a breadth-first search finds none, no cover obeys the rule. One
//! search costs time in proportion to the number of squares.

use super::cover::{Choice, Cover};
use super::graph::{PerVertex, Vertex};

const UNREACHED: Vertex = Vertex::MAX;

/// The working memory of the search for an alternating path.
pub(super) struct Repair {
    /// The colour that the path leaves by adding a jump.
    adding: bool,
    /// The two pools are numbered from here on, after the graph's vertices.
    pools: Vertex,
    came_from: PerVertex<Vertex>,
    queue: Vec<Vertex>,
}

impl Repair {
    pub fn new(cover: &Cover) -> Self {
        let pools = cover.graph.exit() + 1;
        let came_from = PerVertex::new(pools + 2, UNREACHED);
        Self { adding: true, pools, came_from, queue: Vec::with_capacity(pools.into()) }
    }

    /// Adds one jump to the cover, if any cover has more. The search begins at squares of `colour`.
    pub fn grow(&mut self, cover: &mut Cover, colour: bool) -> bool {
        self.shift(cover, colour, self.pool(colour), self.pool(!colour))
    }

    /// Makes the cover obey `choice` with as many jumps as before, if any cover does. Either way it
    /// still obeys the earlier rules.
    pub fn obey(&mut self, cover: &mut Cover, choice: Choice) -> bool {
        let (Choice::Visit(square) | Choice::Skip(square) | Choice::Avoid(square, _)) = choice;
        let (colour, jumps) = (cover.graph.colour(square), cover.mates(square).len());
        let pool = self.pool(colour);
        match choice {
            Choice::Visit(_) => (jumps..2).all(|_| self.shift(cover, colour, square, pool)),
            Choice::Skip(_) => (0..jumps).all(|_| self.shift(cover, !colour, square, pool)),
            Choice::Avoid(a, b) => !cover.has_jump(a, b) || self.shift(cover, colour, a, b),
        }
    }

    fn pool(&self, colour: bool) -> Vertex {
        self.pools + Vertex::from(colour)
    }

    /// Applies an alternating path, if there is one. A path between two squares replaces the jump
    /// that joins them.
    fn shift(&mut self, cover: &mut Cover, adding: bool, from: Vertex, to: Vertex) -> bool {
        self.adding = adding;
        if !self.find_path(cover, from, to) {
            return false;
        }
        if from.max(to) < self.pools {
            cover.remove(from, to);
        }
        // Removals go first, so that no square ever holds three jumps.
        for (leaving, change) in
            [(!adding, Cover::remove as fn(&mut Cover, _, _)), (adding, Cover::add)]
        {
            let mut here = to;
            while here != from {
                let before = self.came_from[here];
                if before.max(here) < self.pools && cover.graph.colour(before) == leaving {
                    change(cover, before, here);
                }
                here = before;
            }
        }
        true
    }

    /// Breadth-first search. Passing through a pool tends to leave loose squares, so it is put off
    /// until nothing else is left, unless it mends one.
    fn find_path(&mut self, cover: &Cover, from: Vertex, to: Vertex) -> bool {
        self.came_from.fill(UNREACHED);
        self.queue.clear();
        self.reach(from, from);
        // For each colour, the farthest square that leads to its pool. The nearest would keep
        // passing a loose square back and forth within one region.
        let mut doors = [None; 2];
        let mut next = 0;
        while !self.is_reached(to) {
            let Some(&here) = self.queue.get(next) else {
                let unopened = |pool| Some((pool, doors[usize::from(pool - self.pools)]?));
                let pools = [to, self.pool(false), self.pool(true)].into_iter();
                let mut pools = pools.filter(|&pool| pool >= self.pools && !self.is_reached(pool));
                let Some((pool, door)) = pools.find_map(unopened) else { return false };
                self.reach(pool, door);
                continue;
            };
            next += 1;
            if here >= self.pools {
                self.leave_pool(cover, here);
            } else if self.leave_square(cover, here) {
                let colour = cover.graph.colour(here);
                doors[usize::from(colour)] = Some(here);
                if to == self.pool(colour) && (cover.is_loose(here) || from >= self.pools) {
                    self.reach(to, here);
                }
            }
        }
        true
    }

    /// Follows the jumps that the path may take from `here`. Says whether it may enter the pool.
    fn leave_square(&mut self, cover: &Cover, here: Vertex) -> bool {
        if cover.graph.colour(here) == self.adding {
            let unused =
                cover.graph.neighbours(here).iter().filter(|&&to| !cover.has_jump(here, to));
            unused.for_each(|&to| self.reach(to, here));
            cover.can_lose(here)
        } else {
            cover.mates(here).iter().for_each(|&mate| self.reach(mate, here));
            cover.can_gain(here)
        }
    }

    fn leave_pool(&mut self, cover: &Cover, pool: Vertex) {
        let colour = pool == self.pool(true);
        for square in 0..self.pools {
            let can_change =
                if colour == self.adding { cover.can_gain(square) } else { cover.can_lose(square) };
            if can_change && cover.graph.colour(square) == colour {
                self.reach(square, pool);
            }
        }
    }

    fn is_reached(&self, vertex: Vertex) -> bool {
        self.came_from[vertex] != UNREACHED
    }

    fn reach(&mut self, vertex: Vertex, from: Vertex) {
        if !self.is_reached(vertex) {
            self.came_from[vertex] = from;
            self.queue.push(vertex);
        }
    }
}
