//! Errors, the messages that several rules share, and what is wrong with a line that no rule reads.
//! Any other message stands beside its rule.

use std::error::Error;
use std::fmt;

use super::cell;

/// The most characters of the input that a message repeats.
const SHOWN: usize = 20;

const SIZES: &str = "una fila lleva 9 y un sudoku entero, 81";
pub const NO_PUZZLE: &str = "a este registro le falta su sudoku de 81 casillas";
pub const DOUBTFUL_BLANK: &str = "no se sabe si un separador de más marca una casilla vacía; una \
                                  fila lleva 9, con los huecos escritos siempre igual";

const UNEVEN: &str =
    "las casillas van en grupos desiguales; deben ir juntas, o de 1 en 1, de 3 en 3 o de 9 en 9";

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
    cause: String,
}

impl ParseError {
    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "línea {}: {}", self.line, self.cause)
    }
}

impl Error for ParseError {}

pub fn fail<T>(line: u64, cause: impl Into<String>) -> Result<T, ParseError> {
    Err(ParseError { line, cause: cause.into() })
}

/// Gives a line to the message of a rule that knows none.
pub fn at<T>(line: u64, result: Result<T, String>) -> Result<T, ParseError> {
    result.map_err(|cause| ParseError { line, cause })
}

pub fn not_a_cell(text: &str) -> String {
    let visible =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    let shown: String = text.chars().take(SHOWN).map(visible).collect();
    let more = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!(
        "«{shown}{more}» no es una casilla: debe ser una cifra de 1 a 9 o un hueco (0 . _ * x X ?)"
    )
}

pub fn cell_count(count: usize) -> String {
    format!("hay {count} {}; {SIZES}", if count == 1 { "casilla" } else { "casillas" })
}

/// So many `rows` from the line `start` on are not whole puzzles.
pub fn row_count(start: u64, rows: usize) -> String {
    let start = format!("la línea {start}");
    match rows {
        10.. => format!("desde {start} hay {rows} filas seguidas, y falta o sobra alguna"),
        _ => {
            format!("el sudoku que empieza en {start} está incompleto: tiene {rows} de sus 9 filas")
        }
    }
}

/// What is wrong with `words`, or fields, that seem to be cells and are no row and no puzzle.
pub fn diagnose(words: &[&str]) -> String {
    let is_single = |word: &str| cell::digit(word).is_some();
    let singles = words.iter().filter(|word| is_single(word)).count();
    let are_candidates = |word: &&str| word.as_bytes().is_sorted() && cell::width(word) > 0;
    if words.len() == 9 && singles < 8 && words.iter().all(are_candidates) {
        return "parece una tabla de candidatos (marcas de lápiz); deje solo las pistas".into();
    } else if words.len() == 3 && singles == 3 {
        return format!("hay 3 casillas, y parece una lista de «fila columna cifra»; {SIZES}");
    }
    let (is_spaced, mut count) = (singles * 2 > words.len(), 0);
    for word in words {
        let cells = if is_spaced { usize::from(is_single(word)) } else { cell::width(word) };
        if cells == 0 && !is_single(word) {
            // In a long word, show the character at fault.
            let stray = word.split_inclusive(|_| true).find(|&it| !is_single(it) || it == "-");
            return not_a_cell(stray.filter(|_| cell::count(word) > 20).unwrap_or(word));
        }
        count += cells;
    }
    match count {
        9 | 81 if words.contains(&"-") => not_a_cell("-"),
        9 | 81 if words.contains(&"") => DOUBTFUL_BLANK.into(),
        9 | 81 => UNEVEN.into(),
        _ => cell_count(count),
    }
}
