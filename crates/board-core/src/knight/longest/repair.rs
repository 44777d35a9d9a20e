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
//! it leaves the other. This is a network flow, and as in any flow each colour has a *terminal*, the
//! source or the sink, joined to all its squares. A path that enters a terminal lets the square
//! before keep its gain or loss, and goes on from a square of that colour that can make up for it.
//!
//! The difference between two covers splits into such paths; so if a breadth-first search finds
//! none, no cover obeys the rule. One search costs time in proportion to the number of squares.

use super::cover::{Choice, Cover};
use super::frontier::Frontier;
use super::graph::Vertex;

/// The working memory of the search for an alternating path.
pub(super) struct Repair {
    /// The colour that the path leaves by adding a jump.
    adding: bool,
    /// The two terminals are numbered from here on, after the graph's vertices.
    first_terminal: Vertex,
    frontier: Frontier,
}

impl Repair {
    pub fn new(cover: &Cover) -> Self {
        let first_terminal = cover.graph.exit() + 1;
        Self { adding: true, first_terminal, frontier: Frontier::new() }
    }

    /// Adds one jump to the cover, if any cover has more. The search begins at squares of `colour`.
    pub fn grow(&mut self, cover: &mut Cover, colour: bool) -> bool {
        self.augment(cover, colour, self.terminal(colour), self.terminal(!colour))
    }

    /// Makes the cover obey `choice` with as many jumps as before, if any cover does. Either way it
    /// still obeys the earlier rules.
    pub fn obey(&mut self, cover: &mut Cover, choice: Choice) -> bool {
        let (Choice::Visit(square) | Choice::Skip(square) | Choice::Avoid(square, _)) = choice;
        let (colour, jumps) = (cover.graph.colour(square), cover.mates(square).len());
        let terminal = self.terminal(colour);
        match choice {
            Choice::Visit(_) => (jumps..2).all(|_| self.augment(cover, colour, square, terminal)),
            Choice::Skip(_) => (0..jumps).all(|_| self.augment(cover, !colour, square, terminal)),
            Choice::Avoid(a, b) if !cover.has_jump(a, b) => true,
            // Either end would do. From one with a single way left, a failure shows at once.
            Choice::Avoid(a, b) if cover.graph.neighbours(b).len() <= 1 => {
                self.augment(cover, !colour, b, a)
            }
            Choice::Avoid(a, b) => self.augment(cover, colour, a, b),
        }
    }

    fn terminal(&self, colour: bool) -> Vertex {
        self.first_terminal + Vertex::from(colour)
    }

    fn is_terminal(&self, vertex: Vertex) -> bool {
        vertex >= self.first_terminal
    }

    /// Applies an alternating path, if there is one. A path between two squares replaces the jump
    /// that joins them.
    fn augment(&mut self, cover: &mut Cover, adding: bool, from: Vertex, to: Vertex) -> bool {
        self.adding = adding;
        if !self.find_path(cover, from, to) {
            return false;
        }
        let mut path = self.frontier.path_to(to);
        if !self.is_terminal(from) && !self.is_terminal(to) {
            cover.remove(from, to);
        }
        path.retain(|&(a, b)| !self.is_terminal(a) && !self.is_terminal(b));
        // Removals go first, so that no square ever holds three jumps.
        for &(a, b) in &path {
            if cover.graph.colour(a) != adding {
                cover.remove(a, b);
            }
        }
        for &(a, b) in &path {
            if cover.graph.colour(a) == adding {
                cover.add(a, b);
            }
        }
        true
    }

    /// Breadth-first search. Passing through a terminal tends to leave loose squares, so it is put
    /// off until nothing else is left, unless it mends one.
    fn find_path(&mut self, cover: &Cover, from: Vertex, to: Vertex) -> bool {
        self.frontier.restart(from);
        while !self.frontier.is_reached(to) {
            let Some(here) = self.frontier.pop() else {
                if self.enter_terminal(cover, to) {
                    continue;
                }
                return false;
            };
            if self.is_terminal(here) {
                self.leave_terminal(cover, here);
                continue;
            }
            self.leave_square(cover, here);
            let may_stop_here = cover.is_loose(here) | self.is_terminal(from);
            if may_stop_here && self.leads_to(cover, here, to) {
                self.frontier.reach(to, here);
            }
        }
        true
    }

    /// Enters a terminal that has not been reached, the `goal` if it can. Says whether it did.
    ///
    /// It is entered from the farthest square. The nearest would keep passing a loose square back
    /// and forth within one region.
    fn enter_terminal(&mut self, cover: &Cover, goal: Vertex) -> bool {
        let first = goal == self.terminal(true);
        for terminal in [self.terminal(first), self.terminal(!first)] {
            if self.frontier.is_reached(terminal) {
                continue;
            }
            let leads = |&vertex: &Vertex| {
                !self.is_terminal(vertex) && self.leads_to(cover, vertex, terminal)
            };
            let farthest = self.frontier.farthest_first().find(leads);
            if let Some(square) = farthest {
                self.frontier.reach(terminal, square);
                return true;
            }
        }
        false
    }

    /// Whether a path that has come to `square` may go on to `terminal`.
    fn leads_to(&self, cover: &Cover, square: Vertex, terminal: Vertex) -> bool {
        let colour = cover.graph.colour(square);
        let keeps_change =
            if colour == self.adding { cover.can_lose(square) } else { cover.can_gain(square) };
        keeps_change & (terminal == self.terminal(colour))
    }

    /// Follows the jumps that the path may take from `here`.
    fn leave_square(&mut self, cover: &Cover, here: Vertex) {
        let mates = cover.padded_mates(here);
        if cover.graph.colour(here) == self.adding {
            self.frontier.reach_all_but(cover.graph.neighbours(here), mates, here);
        } else {
            self.frontier.reach_all(&mates, here);
        }
    }

    fn leave_terminal(&mut self, cover: &Cover, terminal: Vertex) {
        let colour = terminal == self.terminal(true);
        for square in 0..self.first_terminal {
            let can_change =
                if colour == self.adding { cover.can_gain(square) } else { cover.can_lose(square) };
            if can_change & (cover.graph.colour(square) == colour) {
                self.frontier.reach(square, terminal);
            }
        }
    }
}
