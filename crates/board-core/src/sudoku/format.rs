//! The three ways of writing a board.
//!
//! Each is a fixed picture with 81 holes, so writing a board is copying the picture and filling the
//! holes.

use super::Board;

const DRAWN: Picture<338> = Picture::new(
    b"\
+-------+-------+-------+
| . . . | . . . | . . . |
| . . . | . . . | . . . |
| . . . | . . . | . . . |
+-------+-------+-------+
| . . . | . . . | . . . |
| . . . | . . . | . . . |
| . . . | . . . | . . . |
+-------+-------+-------+
| . . . | . . . | . . . |
| . . . | . . . | . . . |
| . . . | . . . | . . . |
+-------+-------+-------+
",
);

const MATRIX: Picture<162> = Picture::new(
    b"\
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
",
);

/// A way of writing a board. [`Parser`](super::Parser) reads each of them back.
///
/// ```
/// use board_core::sudoku::{Board, Format};
///
/// assert_eq!(Format::Line.text(&Board::EMPTY), ".".repeat(81) + "\n");
/// assert_eq!(Format::Matrix.text(&Board::EMPTY), "0 0 0 0 0 0 0 0 0\n".repeat(9));
/// assert_eq!(Format::Drawn.text(&Board::EMPTY).parse(), Ok(Board::EMPTY));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A game board of 13 lines, with `.` for a blank.
    #[default]
    Drawn,
    /// 81 characters on a line, with `.` for a blank.
    Line,
    /// Nine rows of nine spaced digits, with `0` for a blank.
    Matrix,
}

impl Format {
    /// `board` as text. Every line ends in `\n`.
    pub fn text(self, board: &Board) -> String {
        let mut bytes = Vec::new();
        self.write(board, &mut bytes);
        bytes.into_iter().map(char::from).collect()
    }

    /// Appends [`Self::text`], which is ASCII, to `out`.
    #[inline]
    pub fn write(self, board: &Board, out: &mut Vec<u8>) {
        match self {
            Self::Drawn => DRAWN.fill(symbols(board, b'.'), out),
            Self::Matrix => MATRIX.fill(symbols(board, b'0'), out),
            Self::Line => {
                out.extend(symbols(board, b'.'));
                out.push(b'\n');
            }
        }
    }
}

#[inline]
fn symbols(board: &Board, blank: u8) -> impl Iterator<Item = u8> {
    board.0.iter().map(move |&digit| if digit == 0 { blank } else { b'0' + digit })
}

/// Text with a `.` where each cell goes.
struct Picture<const LENGTH: usize> {
    text: &'static [u8; LENGTH],
    holes: [usize; 81],
}

impl<const LENGTH: usize> Picture<LENGTH> {
    const fn new(text: &'static [u8; LENGTH]) -> Self {
        let (mut holes, mut cell, mut at) = ([0; 81], 0, 0);
        while cell < 81 {
            if text[at] == b'.' {
                holes[cell] = at;
                cell += 1;
            }
            at += 1;
        }
        Self { text, holes }
    }

    fn fill(&self, symbols: impl Iterator<Item = u8>, out: &mut Vec<u8>) {
        let mut text = *self.text;
        for (&hole, symbol) in self.holes.iter().zip(symbols) {
            text[hole] = symbol;
        }
        out.extend_from_slice(&text);
    }
}
