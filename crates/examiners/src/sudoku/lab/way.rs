//! A way in which a puzzle can get into a program.
//!
//! All that a run is given is a *form*: a text with places for a puzzle, or with none. So one rule
//! writes the puzzle into what is typed, the arguments, a data file or a copy of the source.

use std::sync::Arc;

use board_core::sudoku::Board;
use runner::Source;

use super::literal::{self, Literal};

/// The name of a file, where we may choose it.
pub const FILE_NAME: &str = "sudoku.txt";

/// A longer file is more than a puzzle, and would not fit in a pipe.
const MOST_BYTES: usize = 2_000;

/// What goes between two cells and between two rows, and the name of that. The commonest first.
pub const LAYOUTS: [[&str; 3]; 7] = [
    [" ", "\n", "nueve filas con espacios"],
    ["", "\n", "nueve filas sin espacios"],
    ["", "", "una línea de 81 caracteres"],
    ["\n", "\n", "un número por línea"],
    [",", "\n", "nueve filas con comas"],
    [" ", " ", "una línea con espacios"],
    [",", ",", "una línea con comas"],
];

#[derive(Clone, Default)]
pub struct Way {
    /// As in «el sudoku se le dio …».
    pub told: String,
    /// Whether it is one that the statement asks for, which needs no remark.
    pub is_usual: bool,
    pub typed: Form,
    /// What is typed before and after that, to get through a menu or a pause.
    pub before: String,
    pub after: String,
    /// Whether the input comes at once and then ends, and is not typed at a terminal.
    pub is_fed: bool,
    /// Whether it needed no keys, and ended by itself after the probe, as a judge's program does.
    pub is_judge_style: bool,
    /// One for each line.
    pub arguments: Form,
    /// Each is written under its bare name, and over every file of that name that was handed in.
    pub files: Vec<Form>,
    /// Those that change, in a copy that is run instead.
    pub sources: Arc<Vec<Form>>,
}

#[derive(Clone, Default)]
pub struct Form {
    pub file: Source,
    pub places: Vec<Literal>,
    /// As in «el sudoku se le dio …».
    pub told: String,
}

impl Form {
    /// A text with no place for a puzzle.
    pub fn fixed(text: &str) -> Self {
        Self { file: Source::new("", text), ..Self::default() }
    }

    /// One of the [`LAYOUTS`], with this text for a `blank`.
    pub fn plain([between_cells, between_rows, name]: [&str; 3], blank: &str) -> Self {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for cell in 0..81 {
            if cell > 0 {
                text += if cell % 9 == 0 { between_rows } else { between_cells };
            }
            spans.push(text.len()..text.len());
        }
        let place =
            Literal { board: Board::EMPTY, spans, blank: Some(blank.into()), quote: String::new() };
        let told = match blank {
            "0" => format!("en {name}"),
            _ => format!("en {name} y «{blank}» en las vacías"),
        };
        Self { file: Source::new(FILE_NAME, text + "\n"), places: vec![place], told }
    }

    /// The form of the first puzzle in a data file, if it has one. Any later ones are cut off.
    pub fn like(own: &Source) -> Option<Self> {
        let mut puzzles = literal::in_text(&own.text).into_iter().filter(Literal::is_puzzle);
        let (first, mut file) = (puzzles.next()?, own.clone());
        if puzzles.next().is_some() {
            let rest_of_line = own.text[first.end()..].find('\n').map_or(0, |at| at + 1);
            file.text.truncate(first.end() + rest_of_line);
        }
        let told = format!("con la forma de {}", own.path);
        (file.text.len() <= MOST_BYTES).then_some(Self { file, places: vec![first], told })
    }

    /// The same form, in a file of that `name`.
    pub fn named(&self, name: &str) -> Self {
        Self { file: self.file.at(name), ..self.clone() }
    }

    pub fn with(&self, puzzle: &Board) -> Source {
        let text = literal::replaced(&self.file.text, &self.places, puzzle);
        Source { text, ..self.file.clone() }
    }
}
