//! What can be wrong with the input, and how it is said.

use std::error::Error;
use std::fmt;

/// The most characters of the input that a message repeats.
const SHOWN: usize = 20;

/// Why text is not a list of puzzles. It prints as one Spanish line that starts with a line number.
///
/// ```
/// use board_core::sudoku::Board;
///
/// let error = "1 2 3 4 5 6 7 8".parse::<Board>().unwrap_err();
/// assert_eq!(error.line(), 1);
/// assert!(error.to_string().starts_with("línea 1: hay 8 casillas"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: u64,
    cause: Cause,
}

impl ParseError {
    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    NotACell(String),
    CellCount(usize),
    UnevenGroups,
    DoubtfulEnd,
    TwoPuzzles,
    NoPuzzleInRecord,
    TextBesideRow,
    LabelOutOfOrder,
    PencilMarks,
    Triple,
    ByColumns,
    WrongBracket { closer: char, start: u64 },
    ColumnCount { found: usize, columns: usize },
    LongWait(u64),
    StrayNumber(u64),
    CutShort { start: u64, rows: usize },
    TenthRow,
    DoubtfulRow,
    Unclosed { start: u64 },
    TooDeep(usize),
    NoPuzzle,
    SecondPuzzle,
}

impl Cause {
    pub fn not_a_cell(text: &str) -> Self {
        let mut shown: String = text.chars().take(SHOWN).collect();
        if shown.len() < text.len() {
            shown.push('…');
        }
        Self::NotACell(shown)
    }

    pub fn at(self, line: u64) -> ParseError {
        ParseError { line, cause: self }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SIZES: &str = "una fila lleva 9 y un sudoku entero, 81";
        write!(f, "línea {}: ", self.line)?;
        match &self.cause {
            Cause::NotACell(text) => {
                let text: String = text.chars().map(visible).collect();
                write!(f, "«{text}» no es una casilla: debe ser una cifra de 1 a 9 ")?;
                write!(f, "o un hueco (0 . _ * x X ?)")
            }
            Cause::CellCount(1) => write!(f, "hay 1 casilla; {SIZES}"),
            Cause::CellCount(count) => write!(f, "hay {count} casillas; {SIZES}"),
            Cause::UnevenGroups => f.write_str(
                "las casillas van en grupos desiguales; deben ir juntas, o de 1 en 1, de 3 en 3 \
                 o de 9 en 9",
            ),
            Cause::DoubtfulEnd => write!(
                f,
                "no se sabe si un separador de más marca una casilla vacía; {SIZES}, \
                 con los huecos escritos siempre igual"
            ),
            Cause::TwoPuzzles => f.write_str("hay más de un sudoku; escriba uno por línea"),
            Cause::LongWait(limit) => write!(f, "se pasó del límite de {limit} líneas seguidas sin un sudoku"),
            Cause::ColumnCount { found, columns } => write!(f, "hay {found} columnas, y el encabezado tiene {columns}"),
            Cause::TextBesideRow => f.write_str("hay texto junto a las 9 casillas de una fila; bórrelo o, si es un título, empiécelo con #"),
            Cause::LabelOutOfOrder => f.write_str("el rótulo de esta fila no sigue al de la anterior; falta o sobra una fila, o una casilla"),
            Cause::PencilMarks => f.write_str("parece una tabla de candidatos (marcas de lápiz); deje solo las pistas, con un . en cada hueco"),
            Cause::Triple => write!(f, "hay 3 casillas, y parece una lista de «fila columna cifra»; {SIZES}"),
            Cause::ByColumns => f.write_str("parece una matriz de R, que va por columnas; use byrow = TRUE o guárdela con write.csv"),
            Cause::WrongBracket { closer, start } => write!(f, "«{closer}» no cierra la lista que se abre en la línea {start}"),
            Cause::NoPuzzleInRecord => {
                f.write_str("a este registro le falta su sudoku de 81 casillas")
            }
            Cause::StrayNumber(number) => write!(
                f,
                "el número {number} no es una fila de 9 casillas, ni numera ni cuenta los \
                 sudokus; si es un título, empiécelo con #"
            ),
            Cause::CutShort { start, rows: rows @ 10.. } => write!(f, "desde la línea {start} hay {rows} filas seguidas, y cada sudoku lleva 9: falta o sobra alguna"),
            Cause::CutShort { start, rows } => write!(
                f,
                "el sudoku que empieza en la línea {start} está incompleto: tiene {rows} de sus \
                 9 filas"
            ),
            Cause::TenthRow => f.write_str("sobra esta fila: un sudoku lleva 9"),
            Cause::DoubtfulRow => f.write_str(
                "no se sabe si esta fila es parte de un sudoku, o un margen o un encabezado; \
                 bórrela o, si es una fila vacía, llénela de ceros",
            ),
            Cause::Unclosed { start } => {
                write!(f, "falta cerrar la lista o el comentario que se abre en la línea {start}")
            }
            Cause::TooDeep(limit) => write!(f, "se pasa del límite de {limit} listas anidadas"),
            Cause::NoPuzzle => f.write_str(
                "la entrada termina sin ningún sudoku; se esperan 81 casillas en una línea, o 9 \
                 filas de 9",
            ),
            Cause::SecondPuzzle => f.write_str("empieza otro sudoku, y se espera solo uno"),
        }
    }
}

impl Error for ParseError {}

/// `c`, or its code if it is a control character.
fn visible(c: char) -> String {
    if c.is_control() { c.escape_default().collect() } else { c.into() }
}
