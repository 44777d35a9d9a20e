//! One puzzle in the making: a random solution, and the order in which its clues are tried.

use super::symmetry::Symmetry;
use crate::Random;
use crate::sudoku::cells::{Cells, UNITS};
use crate::sudoku::digits::{ALL, Digits, digits, only, size};
use crate::sudoku::solver::Candidates;
use crate::sudoku::{Board, Unit};

/// A puzzle that is still losing clues.
pub(super) struct Draft {
    solution: Board,
    pub puzzle: Board,
    symmetry: Symmetry,
    /// One cell of each symmetric pair that is yet to be tried.
    untried: std::vec::IntoIter<u8>,
    /// The cells of the latest removal, and how many of them are yet to be checked.
    removed: [usize; 2],
    unchecked: usize,
    blanks: Cells,
    /// The digits that each unit lacks.
    missing: [Digits; 27],
    /// For each digit, the cells of the boxes, of the rows and of the columns that lack it.
    lacking: [[Cells; 3]; 10],
}

impl Draft {
    pub fn new(random: &mut Random, symmetry: Symmetry) -> Self {
        let (mut solution, mut missing) = (Board::EMPTY, [ALL; 27]);
        fill(&mut solution, &mut missing, 0, random);
        let mut order: Vec<u8> = (0..81).collect();
        order.retain(|&cell| usize::from(cell) <= symmetry.partner(cell.into()));
        random.shuffle(&mut order);
        Self {
            solution,
            puzzle: solution,
            symmetry,
            untried: order.into_iter(),
            removed: [0; 2],
            unchecked: 0,
            blanks: 0,
            missing,
            lacking: [[0; 3]; 10],
        }
    }

    /// Removes clues until one may have been needed, and returns a grid that has a solution exactly
    /// if it was. Returns `None` once every clue has been tried.
    #[inline(always)]
    pub fn next_question(&mut self) -> Option<Candidates> {
        loop {
            if self.unchecked == 0 {
                let cell = usize::from(self.untried.next()?);
                self.removed = [cell, self.symmetry.partner(cell)];
                self.unchecked = self.toggle_removed();
            }
            self.unchecked -= 1;
            let cell = self.removed[self.unchecked];
            if !self.is_single(cell) {
                return Some(Candidates::of(&self.puzzle).without(cell, self.solution.0[cell]));
            }
        }
    }

    pub fn undo_removal(&mut self) {
        self.toggle_removed();
        self.unchecked = 0;
    }

    /// Takes the clues of the latest removal away, or puts them back. Says how many they are.
    #[inline(always)]
    fn toggle_removed(&mut self) -> usize {
        let count = if self.removed[0] == self.removed[1] { 1 } else { 2 };
        for &cell in &self.removed[..count] {
            let digit = self.solution.0[cell];
            self.puzzle.0[cell] ^= digit;
            self.blanks ^= 1 << cell;
            for (kind, unit) in Unit::around(cell).into_iter().enumerate() {
                self.missing[unit.index()] ^= only(digit);
                self.lacking[usize::from(digit)][kind] ^= UNITS[unit.index()];
            }
        }
        count
    }

    /// Whether the clues give the digit of a blank `cell` as a naked or a hidden single.
    #[inline(always)]
    fn is_single(&self, cell: usize) -> bool {
        let [boxes, rows, columns] = self.lacking[usize::from(self.solution.0[cell])];
        let other_places = self.blanks & boxes & rows & columns & !(1 << cell);
        let (mut candidates, mut is_hidden) = (ALL, false);
        for unit in Unit::around(cell) {
            candidates &= self.missing[unit.index()];
            is_hidden |= other_places & UNITS[unit.index()] == 0;
        }
        is_hidden | candidates.is_power_of_two()
    }
}

/// Fills the cells from `cell` on by backtracking. `missing` holds the digits that each unit lacks.
fn fill(grid: &mut Board, missing: &mut [Digits; 27], cell: usize, random: &mut Random) -> bool {
    if cell == 81 {
        return true;
    }
    let [a, b, c] = Unit::around(cell).map(Unit::index);
    let mut options = missing[a] & missing[b] & missing[c];
    while let Some(digit) = pick(options, random) {
        options ^= only(digit);
        grid.0[cell] = digit;
        for unit in [a, b, c] {
            missing[unit] ^= only(digit);
        }
        if fill(grid, missing, cell + 1, random) {
            return true;
        }
        for unit in [a, b, c] {
            missing[unit] ^= only(digit);
        }
    }
    false
}

/// One of `options` at random. An empty set uses up no random number.
fn pick(options: Digits, random: &mut Random) -> Option<u8> {
    if options == 0 {
        return None;
    }
    digits(options).nth(random.below(size(options) as usize))
}
