//! What to tell a student whose output holds no solution: the fault of the board in it that looks
//! most like one. Nothing here changes a verdict.

use board_cli::quote;
use board_core::Square;
use board_core::sudoku::{Board, check_solution};

use super::digits::{Digit, is_written_as_row};
use super::search::distinct;
use super::{clues, draw};
use crate::Judgement;

/// Only so many of the last digits are looked at, so a flood of them is judged quickly.
const MOST_COMPARED: usize = 10_000;

/// Where each of a board's rows begins among the digits.
type Reading = [usize; 9];

/// The fault of `digits`, of which there are at least 81.
pub fn blame(puzzle: &Board, digits: &[Digit]) -> Judgement {
    let no_board =
        || Judgement::invalid("no hay un tablero completo de 9×9 que conserve las pistas", None);
    let likeliest = readings(puzzle, digits).into_iter();
    let likeliest = likeliest.max_by_key(|reading| likeness(puzzle, digits, reading));
    let Some(reading) = likeliest else { return no_board() };

    // Among other digits, a reading so unlike the puzzle is not a board that anyone drew.
    let kept: usize = (0..9).map(|row| kept_clues(puzzle, row, &digits[reading[row]..])).sum();
    if digits.len() > 81 && 4 * kept < 3 * clues(puzzle) {
        return no_board();
    }
    let cells = std::array::from_fn(|cell| digits[reading[cell / 9] + cell % 9].value);
    let board = Board::new(cells).expect("they are digits");
    if let Some((square, number)) = odd_number(digits, &reading) {
        let reason = format!("en {square} hay {}, que no es un dígito del 1 al 9", quote(&number));
        return Judgement::invalid(reason, Some(draw(puzzle, &board, Some(square))));
    }
    match check_solution(puzzle, &board) {
        Err(fault) => Judgement::invalid(&fault, Some(draw(puzzle, &board, Some(fault.square())))),
        Ok(()) => no_board(),
    }
}

/// Any 81 consecutive digits; and any nine consecutive long lines, each read where it fits best.
fn readings(puzzle: &Board, digits: &[Digit]) -> Vec<Reading> {
    let first = digits.len().saturating_sub(MOST_COMPARED);
    let mut readings: Vec<Reading> = (first..digits.len() - 80)
        .map(|start| std::array::from_fn(|row| start + 9 * row))
        .collect();

    let (mut long_lines, mut start) = (Vec::new(), first);
    for line in digits[first..].chunk_by(|a, b| a.line == b.line) {
        if line.len() >= 9 {
            long_lines.push(start..start + line.len() - 8);
        }
        start += line.len();
    }
    for nine in long_lines.windows(9) {
        readings.push(std::array::from_fn(|row| {
            let best = nine[row].clone().max_by_key(|&at| row_likeness(puzzle, row, &digits[at..]));
            best.expect("the line has nine digits")
        }));
    }
    readings
}

/// Higher for a board that keeps more clues and has more different digits in its rows and columns.
fn likeness(puzzle: &Board, digits: &[Digit], reading: &Reading) -> usize {
    let row = |row: usize| row_likeness(puzzle, row, &digits[reading[row]..]);
    let column = |column: usize| distinct(reading.iter().map(|start| &digits[start + column]));
    (0..9).map(|index| row(index) + column(index) as usize).sum()
}

fn row_likeness(puzzle: &Board, row: usize, digits: &[Digit]) -> usize {
    let nine = &digits[..9];
    let signs = kept_clues(puzzle, row, nine) + usize::from(is_written_as_row(nine));
    2 * signs + distinct(nine) as usize
}

fn kept_clues(puzzle: &Board, row: usize, digits: &[Digit]) -> usize {
    let cells = puzzle.cells()[row * 9..][..9].iter().zip(digits);
    cells.filter(|&(&clue, digit)| clue != 0 && clue == digit.value).count()
}

/// The first number of `reading` that keeps its row from being written as one, and where it is.
fn odd_number(digits: &[Digit], reading: &Reading) -> Option<(Square, String)> {
    let row = reading.iter().position(|&start| !is_written_as_row(&digits[start..][..9]))?;
    let nine = &digits[reading[row]..][..9];
    let column = nine.iter().position(|digit| digit.is_negative || digit.width > 1)?;
    let Digit { place, width, is_negative, .. } = nine[column];
    let mut number = String::from(if is_negative { "-" } else { "" });
    for digit in &digits[reading[row] + column - place as usize..][..width as usize] {
        number.push(char::from(b'0' + digit.value));
    }
    Some((Square::new(row as u8 + 1, column as u8 + 1), number))
}
