//! The steps that fill a cell.

use super::notes::Notes;
use super::step::{Reason, Step};
use crate::sudoku::digits::{Digits, digits, only, size};
use crate::sudoku::{Board, Unit};

/// A digit that has one place left in a unit goes there.
pub fn hidden(notes: &Notes) -> Option<Step> {
    for unit in Unit::all() {
        let (mut once, mut twice): (Digits, Digits) = (0, 0);
        for candidates in notes.of(unit) {
            twice |= once & candidates;
            once |= candidates;
        }
        let Some(digit) = digits(once & !twice).next() else { continue };
        let has_it = |&cell: &usize| notes.candidates[cell] & only(digit) != 0;
        let cell = unit.cells().into_iter().find(has_it)?;
        let is_last = size(once) == 1;
        let reason = if is_last { Reason::LastCell(unit) } else { Reason::HiddenSingle(unit) };
        return Some(Step::place(cell, digit, reason));
    }
    None
}

/// A cell that has one candidate left takes it.
pub fn naked(notes: &Notes) -> Option<Step> {
    let cell = notes.candidates.iter().position(|candidates| candidates.is_power_of_two())?;
    Some(Step::place(cell, digits(notes.candidates[cell]).next()?, Reason::NakedSingle))
}

/// The last resort: the blank cell with the fewest candidates takes its digit of the `solution`.
pub fn trial(notes: &Notes, solution: &Board) -> Step {
    let blanks = (0..81).filter(|&cell| notes.board.0[cell] == 0);
    let cell = blanks.min_by_key(|&cell| notes.candidates[cell].count_ones());
    let cell = cell.expect("a trial is needed only while a cell is blank");
    Step::place(cell, solution.0[cell], Reason::Trial(notes.candidates[cell]))
}
