//! The bookkeeping of a breadth-first search: its queue, and how it reached each vertex.

use super::graph::Vertex;

/// More than any graph has vertices.
const ROOM: usize = 512;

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

    pub fn is_reached(&self, vertex: Vertex) -> bool {
        !self.is_new[usize::from(vertex)]
    }

    /// Queues `vertex`, unless it was reached before.
    pub fn reach(&mut self, vertex: Vertex, from: Vertex) {
        self.reach_all([(vertex, true)], from);
    }

    /// [`Self::reach`] for each vertex that is allowed. A processor cannot predict which are new, so
    /// this does not branch: it always writes at the tail, and moves the tail only for a new one.
    pub fn reach_all(&mut self, vertices: impl IntoIterator<Item = (Vertex, bool)>, from: Vertex) {
        let mut tail = self.tail;
        for (vertex, is_allowed) in vertices {
            let is_new = &mut self.is_new[usize::from(vertex) % ROOM];
            self.queue[tail % ROOM] = (vertex, from);
            tail += usize::from(*is_new & is_allowed);
            *is_new &= !is_allowed;
        }
        self.tail = tail;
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
