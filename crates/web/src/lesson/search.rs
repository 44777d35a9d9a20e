//! The plain searches of `docs/aprender.md`, one line of pseudocode at a time.
//!
//! They are those of `samples/aprender`, and visit the same nodes in the same order. A page cannot
//! wait inside a recursive call for the next click, so here the stack is explicit: each square of
//! the walk keeps the jumps that it has yet to try.

use std::rc::Rc;

use board_check::knight::Goal;
use board_core::Square;
use board_core::knight::Board;

use crate::{cell, cells};

/// A set of cells, a bit for each.
pub type Cells = u64;

/// The largest N whose cells fit in [`Cells`].
pub const LARGEST: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    None,
    /// For the longest walk: it cannot have more jumps than there are squares to reach.
    Reachable,
    /// The same, knowing that jumps alternate colours.
    Colours,
    /// For the shortest trap: no walk as long as the best is of use.
    Record,
    /// The same, with a limit that grows from 1 until it lets a trap in.
    GrowingLimit,
}

/// The line that has just run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Start,
    /// The limit grew.
    Deepen,
    Visit,
    Record,
    /// With `bound` jumps more, the walk could still beat the best.
    Hope {
        bound: usize,
    },
    /// The jumps that are left are not worth trying. Only the longest walk has a `bound`.
    Cut {
        bound: Option<usize>,
    },
    Jump {
        to: u16,
    },
    Undo {
        from: u16,
        was_stuck: bool,
    },
    End,
}

#[derive(Clone)]
pub struct Search {
    pub goal: Goal,
    pruning: Pruning,
    pub size: u8,
    start: u16,
    /// From each cell, on the empty board.
    jumps: Rc<[Cells]>,
    dark: Cells,
    visited: Cells,
    pub walk: Vec<u16>,
    untried: Vec<Cells>,
    pub best: Vec<u16>,
    /// No walk of more squares is worth trying.
    pub limit: usize,
    pub nodes: u64,
    pub action: Action,
}

impl Search {
    pub fn new(board: &Board, goal: Goal, pruning: Pruning) -> Self {
        let size = board.size();
        let dark = Square::all(size).filter(|square| (square.row + square.column) % 2 == 1);
        Self {
            goal,
            pruning,
            size,
            start: cell(board.start(), size),
            jumps: Square::all(size).map(|from| set(cells(board.jumps(from), size))).collect(),
            dark: set(cells(dark, size)),
            visited: 0,
            walk: Vec::new(),
            untried: Vec::new(),
            best: Vec::new(),
            limit: if pruning == Pruning::GrowingLimit { 0 } else { usize::from(size).pow(2) },
            nodes: 0,
            action: Action::Start,
        }
    }

    /// Runs the next line that does something.
    pub fn advance(&mut self) {
        let has_bound = matches!(self.pruning, Pruning::Reachable | Pruning::Colours);
        let must_deepen =
            self.pruning == Pruning::GrowingLimit && self.walk.is_empty() && self.best.is_empty();
        self.action = match self.action {
            Action::Start | Action::Undo { .. } if must_deepen => self.deepen(),
            Action::Start | Action::Deepen => self.visit(self.start),
            Action::Jump { to } => self.visit(to),
            Action::Visit if self.is_record() => self.record(),
            Action::Visit | Action::Record if has_bound => self.weigh(),
            Action::Cut { .. } => self.undo(),
            _ if self.walk.is_empty() => Action::End,
            _ => self.next_jump(),
        };
    }

    fn deepen(&mut self) -> Action {
        self.limit += 1;
        Action::Deepen
    }

    fn visit(&mut self, cell: u16) -> Action {
        self.nodes += 1;
        self.walk.push(cell);
        self.visited |= 1 << cell;
        self.untried.push(self.free_jumps(cell));
        Action::Visit
    }

    fn is_record(&self) -> bool {
        match self.goal {
            Goal::LongestWalk => self.walk.len() > self.best.len(),
            Goal::ShortestTrap => {
                let is_shorter = self.best.is_empty() || self.walk.len() < self.best.len();
                is_shorter && self.free_jumps(self.here()) == 0
            }
        }
    }

    fn record(&mut self) -> Action {
        self.best.clone_from(&self.walk);
        if matches!(self.pruning, Pruning::Record | Pruning::GrowingLimit) {
            self.limit = self.best.len() - 1;
        }
        Action::Record
    }

    fn weigh(&self) -> Action {
        let bound = self.bound();
        if self.walk.len() + bound > self.best.len() {
            Action::Hope { bound }
        } else {
            Action::Cut { bound: Some(bound) }
        }
    }

    fn next_jump(&mut self) -> Action {
        let untried = self.untried.last_mut().expect("each square of the walk has its jumps");
        let Some(to) = members(*untried).next() else { return self.undo() };
        if self.walk.len() >= self.limit {
            return Action::Cut { bound: None };
        }
        *untried &= !(1 << to);
        Action::Jump { to }
    }

    fn undo(&mut self) -> Action {
        let from = self.here();
        self.walk.pop();
        self.untried.pop();
        self.visited &= !(1 << from);
        Action::Undo { from, was_stuck: self.free_jumps(from) == 0 }
    }

    /// No walk from here has more jumps than this.
    fn bound(&self) -> usize {
        let reachable = self.reachable();
        let all = reachable.count_ones() as usize;
        if self.pruning == Pruning::Reachable {
            return all;
        }
        let own_colour = if self.dark & 1 << self.here() != 0 { self.dark } else { !self.dark };
        let same = (reachable & own_colour).count_ones() as usize;
        let other = all - same;
        if other > same { 2 * same + 1 } else { 2 * other }
    }

    /// The free cells that some series of jumps leads to.
    pub fn reachable(&self) -> Cells {
        let (mut found, mut fresh) = (0, self.free_jumps(self.here()));
        while fresh != 0 {
            found |= fresh;
            fresh = members(fresh).fold(0, |next, cell| next | self.free_jumps(cell)) & !found;
        }
        found
    }

    /// The jumps that the last square of the walk has yet to try.
    pub fn untried(&self) -> Cells {
        self.untried.last().copied().unwrap_or(0)
    }

    fn here(&self) -> u16 {
        *self.walk.last().expect("the knight is on the board")
    }

    fn free_jumps(&self, from: u16) -> Cells {
        self.jumps[usize::from(from)] & !self.visited
    }
}

fn set(cells: Vec<u16>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// The cells of `set`, in reading order.
pub fn members(mut set: Cells) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u16)?;
        set &= set - 1;
        Some(first)
    })
}
