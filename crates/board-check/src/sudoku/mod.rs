//! A sudoku's answer, drawn in any way.
//!
//! `digits` reads the output, `search` has the rule that makes it right, and `blame` says
//! what is wrong with any other. The exported `validator.cpp` follows the first two, and a test holds
//! them together.

mod blame;
mod digits;
mod search;

use board_cli::Failure;
use board_core::sudoku::{self, Board};
use board_core::{Grid, Square};

use crate::text::is_binary;
use crate::{Case, Figure, Judgement, Label, Ruling, Style, Verdict, cell};

pub struct Solved {
    pub puzzle: Board,
    pub solution: Board,
    input: String,
}

impl Solved {
    pub fn parse(bytes: &[u8]) -> Result<Self, Failure> {
        Self::new(board_cli::sudoku::read_one(bytes)?)
    }

    pub fn new(puzzle: Board) -> Result<Self, Failure> {
        if let Some(clash) = puzzle.clash() {
            return Err(Failure::BadInput(format!("el sudoku no tiene solución: {clash}")));
        }
        let solution = sudoku::solve(&puzzle, 1).first;
        let solution = solution.ok_or(Failure::bad_input("el sudoku no tiene solución"))?;
        Ok(Self { puzzle, solution, input: matrix(&puzzle) })
    }
}

impl Case for Solved {
    fn input(&self) -> &str {
        &self.input
    }

    fn brief(&self) -> String {
        format!("{} pistas", clues(&self.puzzle))
    }

    fn answer(&self) -> String {
        matrix(&self.solution)
    }

    fn judge_text(&self, text: &str) -> Judgement {
        judge(&self.puzzle, text)
    }

    fn figure(&self) -> Figure {
        draw(&self.puzzle, &self.puzzle, None)
    }
}

/// The last solution of `puzzle` that `text` shows.
pub fn solution(puzzle: &Board, text: &str) -> Option<Board> {
    search::last_solution(puzzle, &digits::digits(text))
}

fn judge(puzzle: &Board, text: &str) -> Judgement {
    let digits = digits::digits(text);
    if digits.len() < 81 {
        let binary = if is_binary(text) { ", y bytes que no son texto UTF-8" } else { "" };
        let found = digits.len();
        let reason = format!("faltan números: el tablero lleva 81 dígitos y hay {found}{binary}");
        return Judgement::invalid(reason, None);
    }
    let Some(solution) = search::last_solution(puzzle, &digits) else {
        return blame::blame(puzzle, &digits);
    };
    Judgement {
        verdict: Verdict::Optimal,
        score: 1.0,
        reason: "solución correcta, puntaje 1.0000".into(),
        figure: Some(draw(puzzle, &solution, None)),
    }
}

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

pub fn clues(puzzle: &Board) -> usize {
    puzzle.cells().iter().filter(|&&digit| digit != 0).count()
}
