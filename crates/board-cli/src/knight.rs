//! The input of the two knight problems, and the `main` that their executables share.

use std::io::{self, Read};
use std::process::ExitCode;

use board_core::knight::{Board, Walk};

use crate::{Command, Failure, Lines, print, quote};

/// The longest line, in bytes, and the last line on which the numbers may stand.
const LIMIT: usize = 65_536;

/// Runs a knight `program`: `answer` reads the problem from stdin and solves it.
pub fn main(
    program: &'static str,
    help: &'static str,
    answer: impl FnOnce(io::Stdin) -> Result<Walk, Failure>,
) -> ExitCode {
    crate::run(program, || {
        Command::new(program).help(help).parse()?;
        print(answer(io::stdin())?.to_string())?;
        Ok(ExitCode::SUCCESS)
    })
}

/// Reads the lazy knight's `N R C`.
pub fn read_lazy(source: impl Read) -> Result<Board, Failure> {
    lazy_board(read_numbers(source)?)
}

/// The board of the lazy knight's numbers.
pub fn lazy_board([size, row, column]: [i64; 3]) -> Result<Board, Failure> {
    Board::new(size, row, column).map_err(Failure::bad_input)
}

/// Reads the superstitious knight's `N R C M`.
pub fn read_superstitious(source: impl Read) -> Result<Board, Failure> {
    superstitious_board(read_numbers(source)?)
}

/// The board of the superstitious knight's numbers.
pub fn superstitious_board([size, row, column, modulus]: [i64; 4]) -> Result<Board, Failure> {
    let board = Board::new(size, row, column).and_then(|board| board.with_unlucky(modulus));
    board.map_err(Failure::bad_input)
}

/// The assignments' numbers in order, each with its legal range.
const FIELDS: [(&str, &str); 4] =
    [("N", "1 y 20"), ("R", "1 y N"), ("C", "1 y N"), ("M", "2 y 2N")];

/// Reads the first `COUNT` of `N R C M`, and nothing past the line that holds the last.
pub fn read_numbers<const COUNT: usize>(source: impl Read) -> Result<[i64; COUNT], Failure> {
    let expected = || FIELDS.map(|(name, _)| name)[..COUNT].join(" ");
    let mut lines = Lines::new(source, LIMIT);
    let (mut numbers, mut read) = ([0; COUNT], 0);
    while read < COUNT {
        let missing = |cause: &str| {
            let (name, range) = FIELDS[read];
            let all = expected();
            Failure::BadInput(format!(
                "falta {name}, un entero entre {range}: {cause}; se espera {all}"
            ))
        };
        let line = lines.next_line()?.ok_or_else(|| missing("la entrada terminó antes"))?;
        if line.number > LIMIT as u64 {
            return Err(missing(&format!("se pasó del límite de {LIMIT} líneas")));
        }
        for word in line.text.split_whitespace() {
            if read == COUNT {
                let (word, all) = (quote(word), expected());
                return Err(Failure::BadInput(format!("sobra {word}: se espera solo {all}")));
            }
            numbers[read] = parse(word, FIELDS[read])?;
            read += 1;
        }
    }
    Ok(numbers)
}

fn parse(word: &str, (name, range): (&str, &str)) -> Result<i64, Failure> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    word.parse().map_err(|error: std::num::ParseIntError| {
        let cause = match error.kind() {
            PosOverflow | NegOverflow => "está fuera de rango",
            _ => "no es un número entero",
        };
        Failure::BadInput(format!("{name} = {} {cause}: debe estar entre {range}", quote(word)))
    })
}
