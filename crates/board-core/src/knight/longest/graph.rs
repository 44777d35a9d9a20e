//! The squares that the knight can reach, and the jumps between them.

use std::ops::{Index, IndexMut};

use crate::knight::jumps::jumps;
use crate::knight::{Board, Walk};
use crate::{Grid, Square};

/// The number of a square in a [`Graph`].
pub(super) type Vertex = u16;

/// The vertex of the start square.
pub(super) const START: Vertex = 0;

/// A number above that of every vertex.
pub(super) const NOBODY: Vertex = 511;

/// Room for the neighbours of a vertex: eight jumps and the exit.
const SLOTS: usize = 9;

/// A value for each vertex.
#[derive(Clone)]
pub(super) struct PerVertex<T>(Vec<T>);

impl<T: Clone> PerVertex<T> {
    pub fn new(vertices: Vertex, value: T) -> Self {
        Self(vec![value; vertices.into()])
    }
}

impl<T> Index<Vertex> for PerVertex<T> {
    type Output = T;

    fn index(&self, vertex: Vertex) -> &T {
        &self.0[usize::from(vertex)]
    }
}

impl<T> IndexMut<Vertex> for PerVertex<T> {
    fn index_mut(&mut self, vertex: Vertex) -> &mut T {
        &mut self.0[usize::from(vertex)]
    }
}

/// The reachable squares, numbered by their distance from the start.
#[derive(Clone)]
pub(super) struct Graph {
    size: u8,
    squares: Vec<Square>,
    /// Whether each vertex has the start's colour. Every jump changes the colour.
    colours: PerVertex<bool>,
    degrees: PerVertex<u8>,
    /// [`SLOTS`] for each square, then as many as the exit needs. A spare one holds [`NOBODY`].
    slots: Vec<Vertex>,
}

impl Graph {
    /// Explores `board` breadth first.
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let room = usize::from(size).pow(2) + 1;
        let mut graph = Self {
            size,
            squares: Vec::with_capacity(room),
            colours: PerVertex::new(room as Vertex, true),
            degrees: PerVertex::new(room as Vertex, 0),
            slots: vec![NOBODY; room * (SLOTS + 1)],
        };
        let mut numbers = Grid::filled(size, None);
        numbers[board.start()] = Some(START);
        graph.squares.push(board.start());
        let mut from = START;
        while from < graph.len() {
            for square in jumps(graph.square(from), board.open_squares()) {
                let next_number = graph.len();
                let to = *numbers[square].get_or_insert(next_number);
                if to == next_number {
                    graph.squares.push(square);
                }
                graph.colours[to] = !graph.colours[from];
                graph.add_neighbour(from, to);
            }
            from += 1;
        }
        graph
    }

    /// The number of squares.
    pub fn len(&self) -> Vertex {
        self.squares.len() as Vertex
    }

    pub fn square(&self, vertex: Vertex) -> Square {
        self.squares[usize::from(vertex)]
    }

    /// Whether `vertex` has the start's colour.
    pub fn colour(&self, vertex: Vertex) -> bool {
        self.colours[vertex]
    }

    /// The number of squares of `colour`.
    pub fn count(&self, colour: bool) -> usize {
        (START..self.len()).filter(|&square| self.colour(square) == colour).count()
    }

    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.slots[usize::from(vertex) * SLOTS..][..self.degrees[vertex].into()]
    }

    pub fn are_adjacent(&self, a: Vertex, b: Vertex) -> bool {
        // The exit has the highest number and the most neighbours, so ask the other vertex.
        let slots = &self.slots[usize::from(a.min(b)) * SLOTS..][..SLOTS];
        // Looking at all its slots is quicker than a loop whose end cannot be predicted.
        slots.iter().fold(false, |found, &slot| found | (slot == a.max(b)))
    }

    /// The walk through `vertices`.
    pub fn walk(&self, vertices: &[Vertex]) -> Walk {
        Walk::new(self.size, vertices.iter().map(|&vertex| self.square(vertex)).collect())
    }

    /// One vertex past the squares. It has neighbours only after [`Self::with_exit`].
    pub fn exit(&self) -> Vertex {
        self.len()
    }

    /// A copy in which the exit is one jump from every square of `colour`.
    pub fn with_exit(&self, colour: bool) -> Self {
        let mut graph = self.clone();
        graph.colours[self.exit()] = !colour;
        for square in (START..self.len()).filter(|&square| self.colour(square) == colour) {
            graph.connect(square, self.exit());
        }
        graph
    }

    pub fn connect(&mut self, a: Vertex, b: Vertex) {
        self.add_neighbour(a, b);
        self.add_neighbour(b, a);
    }

    pub fn disconnect(&mut self, a: Vertex, b: Vertex) {
        self.remove_neighbour(a, b);
        self.remove_neighbour(b, a);
    }

    fn add_neighbour(&mut self, of: Vertex, neighbour: Vertex) {
        self.slots[usize::from(of) * SLOTS + usize::from(self.degrees[of])] = neighbour;
        self.degrees[of] += 1;
    }

    fn remove_neighbour(&mut self, of: Vertex, neighbour: Vertex) {
        let place = self.neighbours(of).iter().position(|&other| other == neighbour);
        self.degrees[of] -= 1;
        let slots = &mut self.slots[usize::from(of) * SLOTS..];
        let last = usize::from(self.degrees[of]);
        slots[place.expect("only neighbours are disconnected")] = slots[last];
        slots[last] = NOBODY;
    }
}
