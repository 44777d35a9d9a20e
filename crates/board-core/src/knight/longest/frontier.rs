//! The bookkeeping of a breadth-first search: its queue, and how it reached each vertex.

use super::graph::{NOBODY, Vertex};

/// A power of two, so that an index modulo this needs no check.
const ROOM: usize = NOBODY as usize + 1;

pub(super) struct Frontier {
    is_new: [bool; ROOM],
    /// Each vertex reached, in order, with the one that it was reached from. Those from `head` to
    /// `tail` are waiting.
    queue: [(Vertex, Vertex); ROOM],
    head: usize,
    tail: usize,
}

impl Frontier {
    pub fn new() -> Self {
        Self { is_new: [true; ROOM], queue: [(0, 0); ROOM], head: 0, tail: 0 }
    }

    /// Forgets the last search, and begins one at `start`.
    pub fn restart(&mut self, start: Vertex) {
        self.is_new.fill(true);
        self.set_new(NOBODY, false);
        (self.head, self.tail) = (0, 0);
        self.reach(start, start);
    }

    /// The vertex that has waited longest.
    pub fn pop(&mut self) -> Option<Vertex> {
        if self.head == self.tail {
            return None;
        }
        self.head += 1;
        Some(self.queue[self.head - 1].0)
    }

    /// The vertices that have been reached.
    pub fn farthest_first(&self) -> impl Iterator<Item = Vertex> {
        self.queue[..self.tail].iter().rev().map(|&(vertex, _)| vertex)
    }

    pub fn is_reached(&self, vertex: Vertex) -> bool {
        !self.is_new[usize::from(vertex)]
    }

    /// Queues `vertex`, unless it was reached before.
    pub fn reach(&mut self, vertex: Vertex, from: Vertex) {
        self.reach_all(&[vertex], from);
    }

    /// [`Self::reach`] for each of `vertices`. A processor cannot predict which are new, so this
    /// does not branch: it always writes at the tail, and moves the tail only for a new one.
    pub fn reach_all(&mut self, vertices: &[Vertex], from: Vertex) {
        let mut tail = self.tail;
        for &vertex in vertices {
            self.queue[tail % ROOM] = (vertex, from);
            tail += usize::from(self.set_new(vertex, false));
        }
        self.tail = tail;
    }

    /// The same, except for `a` and `b`, which pass for reached meanwhile.
    pub fn reach_all_but(&mut self, vertices: &[Vertex], [a, b]: [Vertex; 2], from: Vertex) {
        let (a_is_new, b_is_new) = (self.set_new(a, false), self.set_new(b, false));
        self.reach_all(vertices, from);
        self.set_new(a, a_is_new);
        self.set_new(b, b_is_new);
    }

    /// Says whether `vertex` was new before.
    fn set_new(&mut self, vertex: Vertex, is_new: bool) -> bool {
        std::mem::replace(&mut self.is_new[usize::from(vertex) % ROOM], is_new)
    }

    /// The steps from the start to `end`, which has been reached, from the last to the first.
    pub fn path_to(&self, mut end: Vertex) -> Vec<(Vertex, Vertex)> {
        let mut steps = Vec::with_capacity(32);
        for &(vertex, from) in self.queue[1..self.tail].iter().rev() {
            if vertex == end {
                steps.push((from, vertex));
                end = from;
            }
        }
        steps
    }
}
