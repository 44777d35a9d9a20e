//! The output of one batch, put together in memory so that it can be written in its turn.

use std::fmt::Display;
use std::io::Write;

use board_core::sudoku::{Board, Format};

use super::literal::Language;

const CLUE: &str = "\x1b[1m";
const FILLED: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

/// How a board is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// As a picture or a line of digits.
    Plain(Format),
    /// As a variable. All else that is said is then a comment, so the whole output compiles.
    Literal(Language),
}

/// How answers are laid out.
#[derive(Clone, Copy)]
pub struct Style {
    pub(super) notation: Notation,
    pub(super) colour: bool,
    /// Whether an empty line stands between two answers.
    pub spaced: bool,
}

impl Style {
    /// The style for answers that are boards.
    pub fn of_boards(notation: Notation) -> Self {
        let colour = notation == Notation::Plain(Format::Drawn) && crate::use_colour();
        Self { notation, colour, spaced: notation != Notation::Plain(Format::Line) }
    }

    /// The style for answers that have no board.
    pub(super) fn of_text(spaced: bool) -> Self {
        Self { notation: Notation::Plain(Format::Line), colour: false, spaced }
    }
}

/// The answers to some puzzles in a row.
pub struct Page {
    /// How they are laid out.
    pub style: Style,
    /// What goes to stdout.
    pub text: Vec<u8>,
    /// Lines for stderr, each with the length that `text` had when it was added.
    pub warnings: Vec<(usize, String)>,
    /// How many there are.
    pub answers: u64,
    /// Whether one of them is «sin solución».
    pub has_unsolvable: bool,
    /// How much of the whole work is done with them, in the units of the progress bar.
    pub done: u64,
    /// The position of the current answer in the whole output, from 1.
    position: u64,
}

impl Page {
    /// An empty page with room for the boards of `answers` puzzles.
    pub fn new(style: Style, answers: usize) -> Self {
        let text = Vec::with_capacity(answers * if style.spaced { 340 } else { 82 });
        Self {
            style,
            text,
            warnings: Vec::new(),
            answers: 0,
            has_unsolvable: false,
            done: 0,
            position: 0,
        }
    }

    /// Begins the answer at `position` in the whole output, with which so much is `done`.
    pub fn start_answer(&mut self, position: u64, done: u64) {
        (self.position, self.done) = (position, done);
        if self.style.spaced && self.answers > 0 {
            self.text.push(b'\n');
        }
        self.answers += 1;
    }

    pub(super) fn line(&mut self, line: impl Display) {
        if let Notation::Literal(language) = self.style.notation {
            self.text.extend(language.comment().bytes());
        }
        writeln!(self.text, "{line}").expect("memory takes any text");
    }

    /// Adds `number` on a line. Counts are mostly one digit, and those skip the formatter.
    pub(super) fn number(&mut self, number: u64) {
        match u8::try_from(number) {
            Ok(digit @ 0..10) => self.text.extend([b'0' + digit, b'\n']),
            _ => self.line(number),
        }
    }

    pub(super) fn warn(&mut self, message: String) {
        self.warnings.push((self.text.len(), message));
    }

    /// Adds a board that has only its clues.
    pub fn puzzle(&mut self, puzzle: &Board) {
        self.board("tablero", puzzle, puzzle);
    }

    pub(super) fn solution(&mut self, solution: &Board, puzzle: &Board) {
        self.board("solucion", solution, puzzle);
    }

    /// Adds `board`, in which the digits that `puzzle` also has are the clues.
    fn board(&mut self, name: &str, board: &Board, puzzle: &Board) {
        let format = match self.style.notation {
            Notation::Plain(format) => format,
            Notation::Literal(language) => {
                return self.text.extend(language.literal(board, name, self.position).bytes());
            }
        };
        if !self.style.colour {
            return format.write(board, &mut self.text);
        }
        let mut painted = String::new();
        for (symbol, given) in format.text(board).chars().zip(format.text(puzzle).chars()) {
            if symbol.is_ascii_digit() {
                painted += if symbol == given { CLUE } else { FILLED };
                painted.push(symbol);
                painted += RESET;
            } else {
                painted.push(symbol);
            }
        }
        self.text.extend(painted.bytes());
    }
}
