//! The forms in which a puzzle is typed, or saved in a file.

use std::fmt;

use board_core::sudoku::Board;
use runner::Source;

use super::literal::{self, Literal};

/// The name of a file, where we may choose it.
pub const FILE_NAME: &str = "sudoku.txt";

/// A longer file is more than a puzzle, and would not fit in a pipe.
const MOST_BYTES: usize = 2_000;

/// What goes between two cells and between two rows, and the name of that layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout(&'static str, &'static str, &'static str);

pub const SPACED_ROWS: Layout = Layout(" ", "\n", "nueve filas con espacios");
pub const COMPACT_ROWS: Layout = Layout("", "\n", "nueve filas sin espacios");
pub const ONE_LINE: Layout = Layout("", "", "una línea de 81 caracteres");

/// The commonest first.
pub const LAYOUTS: [Layout; 7] = [
    SPACED_ROWS,
    COMPACT_ROWS,
    ONE_LINE,
    Layout("\n", "\n", "un número por línea"),
    Layout(",", "\n", "nueve filas con comas"),
    Layout(" ", " ", "una línea con espacios"),
    Layout(",", ",", "una línea con comas"),
];

#[derive(Clone)]
pub enum Form {
    /// With this text for a blank.
    Plain(Layout, &'static str),
    /// As a data file that the student handed in, in place of the puzzle that it holds.
    Like(Source, Literal),
}

impl Form {
    /// The form of the first puzzle in `file`, if it has one. Any later ones are cut off.
    pub fn like(file: &Source) -> Option<Self> {
        let mut puzzles = literal::in_text(&file.text).into_iter().filter(Literal::is_puzzle);
        let first = puzzles.next()?;
        let mut model = file.clone();
        if puzzles.next().is_some() {
            let rest_of_line = file.text[first.end()..].find('\n').map_or(0, |at| at + 1);
            model.text.truncate(first.end() + rest_of_line);
        }
        (model.text.len() <= MOST_BYTES).then_some(Self::Like(model, first))
    }

    /// What to call a file in this form. A program may insist on the extension of its own.
    pub fn file_name(&self) -> &str {
        match self {
            Self::Plain(..) => FILE_NAME,
            Self::Like(file, _) => &file.path,
        }
    }

    /// A file at `path` that holds `puzzle`.
    pub fn file(&self, path: &str, puzzle: &Board) -> Source {
        let is_windows_1252 = matches!(self, Self::Like(own, _) if own.is_windows_1252);
        Source { path: path.into(), text: self.write(puzzle), is_windows_1252 }
    }

    pub fn write(&self, puzzle: &Board) -> String {
        match self {
            Self::Like(file, own) => literal::replaced(&file.text, &[own], puzzle),
            Self::Plain(Layout(between_cells, between_rows, _), blank) => {
                let cell =
                    |&digit: &u8| if digit == 0 { (*blank).into() } else { digit.to_string() };
                let mut rows = Vec::new();
                for row in puzzle.cells().chunks(9) {
                    rows.push(row.iter().map(cell).collect::<Vec<String>>().join(between_cells));
                }
                rows.join(between_rows) + "\n"
            }
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(Layout(.., name), "0") => write!(f, "en {name}"),
            Self::Plain(Layout(.., name), blank) => {
                write!(f, "en {name} y «{blank}» en las vacías")
            }
            Self::Like(file, _) => write!(f, "con la forma de {}", file.path),
        }
    }
}
