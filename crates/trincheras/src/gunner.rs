//! Asking for a row and a column.
//!
//! A terminal shows what is typed after each prompt. Whatever it does not show, because it comes
//! from a file or stood on an earlier line, is echoed here, so the transcript is always the same.

use std::collections::VecDeque;
use std::io::Read;

use board_cli::{Failure, Lines, print, quote, warn};
use board_core::Square;
use board_core::trenches::SIZE;

/// The longest line, in bytes, and the most empty lines in a row.
const LIMIT: usize = 65_536;

/// The most wrong values in a row.
const MOST_MISTAKES: usize = 1000;

pub struct Gunner<R> {
    lines: Lines<R>,
    is_typed: bool,
    /// What is left of the last line read, and its number.
    words: VecDeque<String>,
    line: u64,
}

impl<R: Read> Gunner<R> {
    pub fn new(source: R, is_typed: bool) -> Self {
        Self { lines: Lines::new(source, LIMIT), is_typed, words: VecDeque::new(), line: 0 }
    }

    pub fn target(&mut self) -> Result<Square, Failure> {
        let row = self.ask(">> Dispara mortero fila: ", "fila")?;
        Ok(Square::new(row, self.ask(">> columna: ", "columna")?))
    }

    fn ask(&mut self, prompt: &str, name: &str) -> Result<u8, Failure> {
        let legal = format!("un entero entre 1 y {SIZE}");
        for _ in 0..MOST_MISTAKES {
            print(prompt)?;
            let is_shown = self.is_typed && self.words.is_empty();
            let word = match self.next_word(prompt) {
                Ok(Some(word)) => word,
                ended => {
                    print("\n")?;
                    ended?;
                    let cause = "la entrada terminó a mitad de la partida";
                    return Err(Failure::BadInput(format!("falta la {name}, {legal}: {cause}")));
                }
            };
            if let Ok(value @ 1..=SIZE) = word.parse() {
                if !is_shown {
                    print(format!("{value}\n"))?;
                }
                return Ok(value);
            }
            if !is_shown {
                print("\n")?;
            }
            let place =
                if self.is_typed { String::new() } else { format!("línea {}: ", self.line) };
            let word = quote(&word);
            warn(crate::PROGRAM, format!("{place}{word} no es una {name}: debe ser {legal}"));
            if self.is_typed {
                // After «9 4», the player would not expect the 4 to become the row.
                self.words.clear();
            }
        }
        Err(self.past_limit(MOST_MISTAKES, "valores incorrectos seguidos"))
    }

    fn next_word(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        for empty_lines in 0..=LIMIT {
            if let Some(word) = self.words.pop_front() {
                return Ok(Some(word));
            }
            if self.is_typed && empty_lines > 0 {
                print(prompt)?;
            }
            let Some(line) = self.lines.next_line()? else { return Ok(None) };
            // A player sees at once how «6,4» was taken. In a file it could be a decimal number.
            let separates = |c: char| c.is_whitespace() || c == ',' && self.is_typed;
            self.words =
                line.text.split(separates).filter(|w| !w.is_empty()).map(Into::into).collect();
            self.line = line.number;
        }
        Err(self.past_limit(LIMIT, "líneas vacías seguidas"))
    }

    fn past_limit(&self, limit: usize, what: &str) -> Failure {
        Failure::BadInput(format!("línea {}: se llegó al límite de {limit} {what}", self.line))
    }
}
