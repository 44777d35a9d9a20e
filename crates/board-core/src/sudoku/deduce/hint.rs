//! A hint: the next cell of the explanation, with only the deductions that it rests on.
//!
//! On its way to a cell, the explanation takes every step that removes a candidate, useful or not.
//! Each step's argument assumes that certain candidates are gone: those are its *premises*. Going
//! back from the cell, a step is kept only if it removes a premise of a step that was kept.

use super::notes::Nine;
use super::step::{Action, Pattern, Reason, Step};
use super::{NotUnique, explain};
use crate::sudoku::digits::{ALL, only};
use crate::sudoku::{Board, Unit};

/// The steps that fill one more cell of `puzzle`: any that remove candidates for it, and then the
/// one that fills it. There are none if `puzzle` is full.
///
/// ```
/// use board_core::sudoku::hint;
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let steps = hint(&puzzle.parse()?)?;
/// assert_eq!(steps.len(), 1);
/// assert!(steps[0].to_string().starts_with("Único oculto: en la sección 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(puzzle: &Board) -> Result<Vec<Step>, NotUnique> {
    let mut steps = explain(puzzle)?.steps;
    let filling = steps.iter().position(|step| matches!(step.0, Action::Place { .. }));
    steps.truncate(filling.map_or(0, |index| index + 1));

    let (mut premises, mut kept) = (Premises([0; 81]), Vec::new());
    for step in steps.into_iter().rev() {
        match &step.0 {
            &Action::Place { cell, digit, reason } => premises.add_placing(cell, digit, reason),
            Action::Remove { pattern, removed } if premises.has_any(removed) => {
                premises.add_pattern(*pattern);
            }
            Action::Remove { .. } => continue,
        }
        kept.push(step);
    }
    kept.reverse();
    Ok(kept)
}

/// For each cell, the digits that some argument takes to be no candidates of it.
struct Premises([Nine; 81]);

impl Premises {
    fn has_any(&self, removed: &[(usize, Nine)]) -> bool {
        removed.iter().any(|&(cell, lost)| self.0[cell] & lost != 0)
    }

    fn add_placing(&mut self, cell: usize, digit: u8, reason: Reason) {
        let digit = only(digit);
        match reason {
            // The clues alone show it.
            Reason::LastCell(_) => {}
            Reason::HiddenSingle(unit) => self.fit_only_at(digit, unit, position(cell, unit)),
            Reason::NakedSingle => self.admits_only(cell, digit),
            Reason::Trial(candidates) => self.admits_only(cell, candidates),
        }
    }

    fn add_pattern(&mut self, pattern: Pattern) {
        match pattern {
            Pattern::Crossing { source, digit, positions, .. } => {
                self.fit_only_at(digit, source, positions);
            }
            Pattern::HiddenSet { unit, positions, digits } => {
                self.fit_only_at(digits, unit, positions);
            }
            Pattern::NakedSet { unit, positions, digits } => {
                for (index, cell) in unit.cells().into_iter().enumerate() {
                    if positions & 1 << index != 0 {
                        self.admits_only(cell, digits);
                    }
                }
            }
            Pattern::Fish { by_rows, digit, bases, covers } => {
                for base in (0..9).filter(|base| bases & 1 << base != 0) {
                    let line = if by_rows { Unit::row(base) } else { Unit::column(base) };
                    self.fit_only_at(digit, line, covers);
                }
            }
            Pattern::XyWing { pivot, pincers: [(first, x), (second, y)], digit } => {
                self.admits_only(pivot, x | y);
                self.admits_only(first, x | digit);
                self.admits_only(second, y | digit);
            }
        }
    }

    /// Adds the premise that `cell` has no candidates but `digits`.
    fn admits_only(&mut self, cell: usize, digits: Nine) {
        self.0[cell] |= ALL & !digits;
    }

    /// Adds the premise that `digits` fit nowhere in `unit` but at `positions`.
    fn fit_only_at(&mut self, digits: Nine, unit: Unit, positions: Nine) {
        for (index, cell) in unit.cells().into_iter().enumerate() {
            if positions & 1 << index == 0 {
                self.0[cell] |= digits;
            }
        }
    }
}

/// The set that holds just the position of `cell` in `unit`.
fn position(cell: usize, unit: Unit) -> Nine {
    let index = unit.cells().iter().position(|&other| other == cell);
    1 << index.expect("the cell lies in the unit")
}

#[cfg(test)]
mod tests {
    use super::super::notes::Notes;
    use super::*;
    use crate::sudoku::{Symmetry, generate};

    /// Whether `step` follows from `notes`, by the meaning of its technique and not by its premises.
    fn follows(step: &Step, notes: &Notes) -> bool {
        let has = |cell: usize, digits: Nine| notes.candidates[cell] & digits != 0;
        let places = |unit: Unit, digits: Nine| -> Nine {
            (0..9).filter(|&at| has(unit.cells()[at], digits)).map(|at| 1 << at).sum()
        };
        match step.0 {
            Action::Place { cell, digit, reason } => match reason {
                Reason::LastCell(unit) => notes.board.missing(unit).eq([digit]),
                Reason::HiddenSingle(unit) => places(unit, only(digit)).count_ones() == 1,
                Reason::NakedSingle => notes.candidates[cell].count_ones() == 1,
                Reason::Trial(candidates) => notes.candidates[cell] == candidates,
            },
            Action::Remove { pattern, .. } => match pattern {
                Pattern::Crossing { source: unit, digit: digits, positions, .. }
                | Pattern::HiddenSet { unit, positions, digits } => {
                    places(unit, digits) == positions
                }
                Pattern::NakedSet { unit, positions, digits } => {
                    places(unit, !digits) & positions == 0
                }
                Pattern::Fish { by_rows, digit, bases, covers } => {
                    let line = if by_rows { Unit::row } else { Unit::column };
                    (0..9).all(|at| bases & 1 << at == 0 || places(line(at), digit) & !covers == 0)
                }
                Pattern::XyWing { pivot, pincers: [(first, _), (second, _)], .. } => {
                    [pivot, first, second].iter().all(|&at| notes.candidates[at].count_ones() == 2)
                }
            },
        }
    }

    /// The board after `steps`, if each follows from the clues of `board` and the steps before it.
    fn replay(board: &Board, steps: &[Step]) -> Option<Board> {
        let mut notes = Notes::new(board);
        for step in steps {
            if !follows(step, &notes) {
                return None;
            }
            step.apply(&mut notes);
        }
        Some(notes.board)
    }

    #[test]
    fn a_hint_fills_one_cell_and_needs_each_of_its_steps_and_no_other() {
        let mut long_hints = 0;
        for mut board in generate(11, 0..60, Symmetry::None) {
            let solution = explain(&board).unwrap().solution;
            while !board.is_full() {
                let steps = hint(&board).unwrap();
                let next = replay(&board, &steps).expect("every step follows");
                let filled: Vec<usize> = (0..81).filter(|&at| next.0[at] != board.0[at]).collect();
                assert!(filled.len() == 1 && next.0[filled[0]] == solution.0[filled[0]]);
                for left_out in 0..steps.len() - 1 {
                    let fewer = [&steps[..left_out], &steps[left_out + 1..]].concat();
                    assert_eq!(replay(&board, &fewer), None);
                }
                long_hints += usize::from(steps.len() > 2);
                board = next;
            }
            assert_eq!(hint(&board), Ok(Vec::new()));
        }
        assert!(long_hints > 10);
    }
}
