//! A set of jumps that looks like a walk at every square.
//!
//! The length of a walk fixes the colour of its last square. Add one vertex, the *exit*, a jump
//! away from every square of that colour. A walk of L squares is then a path of L jumps from the
//! start to the exit. A *cover* is any L jumps such that the start and the exit have exactly one,
//! and every other square at most two. Every walk is a cover, but a cover may fail to be a walk in
//! two ways:
//!
//! ```text
//!   start ─ o ─ o ─ o ─ exit       o ─ o ─ o        o ─ o
//!                                  ↑       ↑        │   │
//!         the path               loose squares      o ─ o  a cycle
//! ```

use super::graph::{Graph, NOBODY, PerVertex, START, Vertex};

/// One thing that the search assumes about the walk.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// The walk visits the square: the cover has two jumps there.
    Visit(Vertex),
    /// The walk does not visit the square: the cover has no jump there.
    Skip(Vertex),
    /// The walk does not jump between the two, in either direction.
    Avoid(Vertex, Vertex),
}

/// The cover's jumps at one vertex, and how many there may be.
#[derive(Clone, Copy)]
struct Ends {
    /// Where the first `count` jumps lead; the rest is [`NOBODY`].
    mates: [Vertex; 2],
    count: u8,
    least: u8,
    most: u8,
}

/// The jumps, and the rules that they must obey.
pub(super) struct Cover {
    /// The jumps that may be used.
    pub graph: Graph,
    ends: PerVertex<Ends>,
}

impl Cover {
    /// The jumps of `walk`, and one more from its last square to the exit.
    pub fn along(graph: &Graph, walk: &[Vertex]) -> Self {
        let (last, exit) = (walk[walk.len() - 1], graph.exit());
        let free = Ends { mates: [NOBODY; 2], count: 0, least: 0, most: 2 };
        let mut cover = Self {
            graph: graph.with_exit(graph.colour(last)),
            ends: PerVertex::new(exit + 1, free),
        };
        for tip in [START, exit] {
            cover.ends[tip] = Ends { least: 1, most: 1, ..free };
        }
        for jump in walk.windows(2) {
            cover.add(jump[0], jump[1]);
        }
        cover.add(last, exit);
        cover
    }

    /// Adds up to `wanted` jumps between squares that have room, and says how many it added.
    pub fn fill(&mut self, wanted: usize) -> usize {
        let mut added = 0;
        for a in START..self.graph.len() {
            while added < wanted && self.can_gain(a) {
                let Some(b) = self.partner_with_room(a) else { break };
                self.add(a, b);
                added += 1;
            }
        }
        added
    }

    fn partner_with_room(&self, a: Vertex) -> Option<Vertex> {
        let mut neighbours = self.graph.neighbours(a).iter().copied();
        neighbours.find(|&b| self.can_gain(b) && !self.has_jump(a, b))
    }

    /// The vertices that the cover joins to `vertex`.
    pub fn mates(&self, vertex: Vertex) -> &[Vertex] {
        let ends = &self.ends[vertex];
        &ends.mates[..ends.count.into()]
    }

    /// The same, with [`NOBODY`] for each that is lacking.
    pub fn padded_mates(&self, vertex: Vertex) -> [Vertex; 2] {
        self.ends[vertex].mates
    }

    /// Given one `mate` of `vertex`, the other.
    pub fn other_mate(&self, vertex: Vertex, mate: Vertex) -> Vertex {
        let [first, second] = self.ends[vertex].mates;
        if first == mate { second } else { first }
    }

    pub fn has_jump(&self, a: Vertex, b: Vertex) -> bool {
        let [first, second] = self.ends[a].mates;
        (first == b) | (second == b)
    }

    pub fn can_gain(&self, vertex: Vertex) -> bool {
        self.ends[vertex].count < self.ends[vertex].most
    }

    pub fn can_lose(&self, vertex: Vertex) -> bool {
        self.ends[vertex].count > self.ends[vertex].least
    }

    /// Whether the square has one jump, where a walk gives it two or none.
    pub fn is_loose(&self, vertex: Vertex) -> bool {
        let Ends { least, count, most, .. } = self.ends[vertex];
        (count, least, most) == (1, 0, 2)
    }

    pub fn add(&mut self, a: Vertex, b: Vertex) {
        for (vertex, mate) in [(a, b), (b, a)] {
            let ends = &mut self.ends[vertex];
            ends.mates[usize::from(ends.count)] = mate;
            ends.count += 1;
        }
    }

    pub fn remove(&mut self, a: Vertex, b: Vertex) {
        for (vertex, mate) in [(a, b), (b, a)] {
            self.ends[vertex].mates = [self.other_mate(vertex, mate), NOBODY];
            self.ends[vertex].count -= 1;
        }
    }

    /// Makes `choice` a rule. The jumps may need a repair to obey it.
    pub fn impose(&mut self, choice: Choice) {
        match choice {
            Choice::Visit(square) => self.ends[square].least = 2,
            Choice::Skip(square) => self.ends[square].most = 0,
            Choice::Avoid(a, b) => self.graph.disconnect(a, b),
        }
    }

    /// Lifts the rule. The jumps stay as they are: they still obey the rules that remain.
    pub fn lift(&mut self, choice: Choice) {
        match choice {
            Choice::Visit(square) => self.ends[square].least = 0,
            Choice::Skip(square) => self.ends[square].most = 2,
            Choice::Avoid(a, b) => self.graph.connect(a, b),
        }
    }
}
