//! A sudoku's answer, drawn in any way.
//!
//! [`digits`] reads the output, [`search`] has the rule that makes it right, and [`blame`] says
//! what is wrong with any other. `assets/validator.cpp` follows the first two, and a test holds
//! them together.

mod blame;
mod digits;
mod search;

use board_core::sudoku::Board;

use super::figure;
use crate::problem::Judgement;
use crate::results::Verdict;
use crate::text::is_binary;
pub use digits::without_colours;

/// The last solution of `puzzle` that `text` shows.
pub fn solution(puzzle: &Board, text: &str) -> Option<Board> {
    search::last_solution(puzzle, &digits::digits(text))
}

pub fn judge(puzzle: &Board, text: &str) -> Judgement {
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
        figure: Some(figure::draw(puzzle, &solution, None)),
    }
}
