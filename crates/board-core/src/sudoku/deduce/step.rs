//! One deduction: what it saw, and what it changes.

use std::fmt;

use super::notes::{Nine, Notes};
use crate::Square;
use crate::sudoku::Unit;
use crate::sudoku::unit::square;

/// How hard a puzzle or a step is. It prints as `facil`, `medio`, `dificil` or `experto`.
///
/// ```
/// use board_core::sudoku::Level;
///
/// assert!(Level::Easy < Level::Expert);
/// assert_eq!(Level::Hard.to_string(), "dificil");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Naked and hidden singles.
    Easy,
    /// Also pointing, box-line reduction, and naked and hidden pairs.
    Medium,
    /// Also triples, quads, X-wing, swordfish and XY-wing.
    Hard,
    /// Those do not suffice.
    Expert,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["facil", "medio", "dificil", "experto"][*self as usize])
    }
}

/// One step of an [`Explanation`](super::Explanation). It prints as a line of Spanish that gives
/// the technique, the cells and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step(pub(super) Action);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Place {
        cell: usize,
        digit: u8,
        reason: Reason,
    },
    /// `removed` lists cells, each with the candidates that it loses.
    Remove {
        pattern: Pattern,
        removed: Vec<(usize, Nine)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    LastCell(Unit),
    HiddenSingle(Unit),
    NakedSingle,
    /// No deduction: the cell had these candidates.
    Trial(Nine),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// Within `source`, `digit` fits only at `positions`, which also lie in `target`.
    Crossing {
        source: Unit,
        target: Unit,
        from_box: bool,
        digit: Nine,
        positions: Nine,
    },
    NakedSet {
        unit: Unit,
        positions: Nine,
        digits: Nine,
    },
    HiddenSet {
        unit: Unit,
        positions: Nine,
        digits: Nine,
    },
    /// Within the lines `bases`, `digit` fits only where the lines `covers` cross them.
    Fish {
        by_rows: bool,
        digit: Nine,
        bases: Nine,
        covers: Nine,
    },
    /// Each pincer is a cell, and the candidate that it shares with the pivot.
    XyWing {
        pivot: usize,
        pincers: [(usize, Nine); 2],
        digit: Nine,
    },
}

impl Step {
    /// The square that this step fills and its digit, unless it only removes candidates.
    pub fn placement(&self) -> Option<(Square, u8)> {
        match self.0 {
            Action::Place { cell, digit, .. } => Some((square(cell), digit)),
            Action::Remove { .. } => None,
        }
    }

    pub(super) fn place(cell: usize, digit: u8, reason: Reason) -> Self {
        Self(Action::Place { cell, digit, reason })
    }

    /// The step that takes `digits` from `cells` because of `pattern`, unless none has any of them.
    pub(super) fn remove(
        notes: &Notes,
        pattern: Pattern,
        digits: Nine,
        cells: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let mut removed = Vec::new();
        for cell in cells {
            let lost = notes.candidates[cell] & digits;
            if lost != 0 {
                removed.push((cell, lost));
            }
        }
        (!removed.is_empty()).then_some(Self(Action::Remove { pattern, removed }))
    }

    pub(super) fn apply(&self, notes: &mut Notes) {
        match &self.0 {
            &Action::Place { cell, digit, .. } => notes.place(cell, digit),
            Action::Remove { removed, .. } => {
                for &(cell, lost) in removed {
                    notes.candidates[cell] &= !lost;
                }
            }
        }
    }

    pub(super) fn level(&self) -> Level {
        match self.0 {
            Action::Place { reason: Reason::Trial(_), .. } => Level::Expert,
            Action::Place { .. } => Level::Easy,
            Action::Remove { pattern, .. } => match pattern {
                Pattern::Crossing { .. } => Level::Medium,
                Pattern::NakedSet { digits, .. } | Pattern::HiddenSet { digits, .. }
                    if digits.count_ones() == 2 =>
                {
                    Level::Medium
                }
                _ => Level::Hard,
            },
        }
    }
}
