//! From the bytes that a program printed to a verdict and a score.
//!
//! `assets/validator.cpp` follows the same rules for other judges, and a test holds the two
//! together.

mod knight;
mod sudoku;

use std::fmt;

use board_core::{Grid, Square};

use crate::files::{self, SIZE_LIMIT};
use crate::problem::{Case, Task};
use crate::verdict::Verdict;

/// What an answer is worth, and why. It prints as the line of `juez verificar`.
pub struct Judgement {
    /// `Optimal`, `Valid` or `Invalid`.
    pub verdict: Verdict,
    /// From 0 to 1.
    pub score: f64,
    pub reason: String,
    /// The board that the answer holds, if one could be read.
    pub figure: Option<Figure>,
}

/// An answer as it is drawn.
pub struct Figure {
    pub numbers: Grid<i64>,
    /// A knight's steps, as far as they are legal.
    pub path: Vec<Square>,
    pub fault: Option<Square>,
}

/// Judges `output` as an answer to `case`.
pub fn judge(case: &Case, output: &[u8]) -> Judgement {
    if output.len() > SIZE_LIMIT {
        return Judgement::invalid("la salida pasa del límite de 1 MiB", None);
    }
    let text = files::decode(output);
    if text.chars().all(is_space) {
        return Judgement::invalid("faltan números: la salida está vacía", None);
    }
    match &case.task {
        Task::Knight { board, best } => knight::judge(case.problem, board, best, &text),
        Task::Sudoku { puzzle, .. } => sudoku::judge(puzzle, &text),
    }
}

/// Whether decoded `text` came from bytes that are not text.
pub fn is_binary(text: &str) -> bool {
    text.contains(['\0', char::REPLACEMENT_CHARACTER])
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

impl Judgement {
    fn invalid(reason: impl ToString, figure: Option<Figure>) -> Self {
        Self { verdict: Verdict::Invalid, score: 0.0, reason: reason.to_string(), figure }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verdict.name(), self.reason)
    }
}
