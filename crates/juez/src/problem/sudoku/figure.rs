//! A sudoku as a picture, and as the matrix that programs read and print.

use board_core::sudoku::Board;
use board_core::{Grid, Square};

use crate::problem::case::Case;
use crate::results::{Figure, Label, Ruling, Style, cell};

/// `answer`, with the clues of `puzzle` in bold and the digits that it adds in colour.
pub fn draw(puzzle: &Board, answer: &Board, fault: Option<Square>) -> Figure {
    let mut labels = Vec::new();
    for (index, square) in Square::all(9).enumerate() {
        let digit = answer.cells()[index];
        if digit != 0 {
            let style = if digit == puzzle.cells()[index] { Style::Given } else { Style::Added };
            labels.push(Label(cell(square), digit.to_string(), style));
        }
    }
    Figure { size: 9, ruling: Ruling::Boxes, labels, fault: fault.map(cell), ..Figure::default() }
}

/// The digits of `board` in nine lines, with 0 for a blank.
pub fn matrix(board: &Board) -> String {
    let mut grid = Grid::filled(9, 0);
    for (square, &digit) in Square::all(9).zip(board.cells()) {
        grid[square] = digit;
    }
    grid.to_string()
}

/// The puzzle of a `case` of this problem, whose input is a [`matrix`].
pub fn puzzle_of(case: &dyn Case) -> Board {
    case.input().parse().expect("a case's input is a puzzle")
}
