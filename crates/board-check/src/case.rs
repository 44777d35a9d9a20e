//! An input with a known optimum, and what an answer to it is worth.

use std::fmt;

use board_cli::files::{self, SIZE_LIMIT};

use crate::{Figure, Verdict};

/// A legal input, solved.
pub trait Case: Send + Sync {
    /// The input as a program gets it: plain, however its file was saved.
    fn input(&self) -> &str;

    /// The input in a few words.
    fn brief(&self) -> String;

    /// An optimal answer, as a program prints it.
    fn answer(&self) -> String;

    /// Judges an output that is neither empty nor too long. The exported `validator.cpp` follows the
    /// same rules for other judges, and a test holds the two together.
    fn judge_text(&self, text: &str) -> Judgement;

    /// The board, with no answer on it.
    fn figure(&self) -> Figure;

    /// Judges whatever a program printed.
    fn judge(&self, output: &[u8]) -> Judgement {
        if output.len() > SIZE_LIMIT {
            return Judgement::invalid("la salida pasa del límite de 1 MiB", None);
        }
        let text = files::decode(output);
        if text.chars().all(is_space) {
            return Judgement::invalid("faltan números: la salida está vacía", None);
        }
        self.judge_text(&text)
    }

    /// The board with an optimal answer on it.
    fn solved(&self) -> Figure {
        self.judge_text(&self.answer()).figure.expect("an optimal answer holds a board")
    }
}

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

impl Judgement {
    pub fn invalid(reason: impl ToString, figure: Option<Figure>) -> Self {
        Self { verdict: Verdict::Invalid, score: 0.0, reason: reason.to_string(), figure }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verdict.name(), self.reason)
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}
