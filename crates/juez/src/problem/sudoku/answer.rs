//! A sudoku's answer, drawn in any way.
//!
//! Only the digits count. Each *reading* of them is a board that the drawing could mean:
//!
//! - any 81 digits in a row, whatever stands before and after them;
//! - the same nine places of nine lines with equally many digits, which passes over row labels.
//!   The lines may also begin with the puzzle's clues, the first with a prompt, and the last may end
//!   with anything. Column headings between them do not count.
//!
//! The answer is right if any reading solves the puzzle, since nobody prints a solution by chance.
//! If none does, the reading that looks most like a solution is the one whose fault is reported.

use board_core::sudoku::{Board, check_solution};

use super::figure::draw;
use crate::problem::case::Judgement;
use crate::results::Verdict;
use crate::text::is_binary;

/// A fault is looked for in no more readings than this, so a flood of digits is judged quickly.
const MOST_COMPARED: usize = 10_000;

/// Nine rows of nine digits.
type Reading<'a> = [&'a [u8]; 9];

pub fn judge(puzzle: &Board, text: &str) -> Judgement {
    let lines = digits_by_line(text);
    let digits = lines.concat();
    let rows: Vec<&[u8]> = lines.iter().map(Vec::as_slice).filter(|row| row.len() >= 9).collect();
    let is_heading =
        |row: &[u8]| row.len() == 9 && row.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let without_headings: Vec<&[u8]> =
        rows.iter().copied().filter(|row| !is_heading(row)).collect();
    let clues = std::array::from_fn(|row| {
        puzzle.cells()[row * 9..][..9].iter().filter(|&&clue| clue != 0).count()
    });
    let readings = || {
        let in_a_row = digits.windows(81).map(|run| std::array::from_fn(|r| &run[r * 9..][..9]));
        let nines = rows.windows(9).chain(without_headings.windows(9));
        in_a_row.chain(nines.flat_map(|nine| {
            [[0; 9], clues].into_iter().flat_map(|clues| readings_of_lines(nine, clues))
        }))
    };
    let figure = |answer, fault| Some(draw(puzzle, answer, fault));

    let mut plausible = readings().filter(|rows| rows.iter().all(|row| distinct(*row) == 9));
    let solves = |answer: &Board| check_solution(puzzle, answer).is_ok();
    let solution = plausible.find_map(|rows| Some(board(rows)).filter(solves));
    let likeliest = || {
        let compared = readings().rev().take(MOST_COMPARED).map(board);
        compared.max_by_key(|answer| likeness(puzzle, answer))
    };
    let Some(answer) = solution.or_else(likeliest) else {
        let binary = if is_binary(text) { ", y bytes que no son texto UTF-8" } else { "" };
        let found = digits.len();
        let reason = format!("faltan números: el tablero lleva 81 dígitos y hay {found}{binary}");
        return Judgement::invalid(reason, None);
    };
    match check_solution(puzzle, &answer) {
        Ok(()) => Judgement {
            verdict: Verdict::Optimal,
            score: 1.0,
            reason: "solución correcta, puntaje 1.0000".into(),
            figure: figure(&answer, None),
        },
        // Among other digits, a reading so unlike the puzzle is not a board that anyone drew.
        Err(_)
            if digits.len() > 81
                && 4 * kept_clues(puzzle, &answer) < 3 * clues.iter().sum::<usize>() =>
        {
            Judgement::invalid("no hay un tablero completo de 9×9 que conserve las pistas", None)
        }
        Err(fault) => Judgement::invalid(&fault, figure(&answer, Some(fault.square()))),
    }
}

/// The digits of each line that has any, without those of a terminal's colour codes.
fn digits_by_line(text: &str) -> Vec<Vec<u8>> {
    let digits_of = |line: &str| {
        let mut pieces = line.split("\x1b[");
        let first = pieces.next();
        let rest = pieces.map(|piece| piece.trim_start_matches(|c| ('0'..='?').contains(&c)));
        digits_of_numbers(&first.into_iter().chain(rest).collect::<String>())
    };
    text.split(['\n', '\r']).map(digits_of).filter(|digits| !digits.is_empty()).collect()
}

/// The digits of `line`, with `05`, `5.00` and NumPy's `int64(5)` each read as 5. Any other number
/// of two digits is no cell, so it reads as zeros.
fn digits_of_numbers(line: &str) -> Vec<u8> {
    let (mut digits, mut before) = (Vec::new(), &b""[..]);
    for run in line.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        match run {
            _ if !run[0].is_ascii_digit() => before = run,
            _ if before == b"." && run.iter().all(|&digit| digit == b'0') => {}
            _ if run.len() < 3 && (before.ends_with(b"int") || before.ends_with(b"float")) => {}
            [b'0', digit] => digits.push(digit - b'0'),
            [_, _] => digits.extend([0, 0]),
            _ => digits.extend(run.iter().map(|digit| digit - b'0')),
        }
    }
    digits
}

/// The readings of nine `lines` that are equally long, once each is rid of so many `clues`.
fn readings_of_lines<'a>(
    lines: &'a [&'a [u8]],
    clues: [usize; 9],
) -> impl DoubleEndedIterator<Item = Reading<'a>> + use<'a> {
    let width = lines[1].len().saturating_sub(clues[1]);
    let fits = |row: usize| {
        let (length, wanted) = (lines[row].len(), width + clues[row]);
        length == wanted || length > wanted && row.is_multiple_of(8)
    };
    let places = if (0..9).all(fits) { width.saturating_sub(8) } else { 0 };
    let start = move |row: usize| if row == 0 { lines[0].len() - width } else { clues[row] };
    (0..places).map(move |place| std::array::from_fn(|row| &lines[row][start(row) + place..][..9]))
}

fn board(rows: Reading) -> Board {
    Board::new(std::array::from_fn(|cell| rows[cell / 9][cell % 9])).expect("they are digits")
}

/// How many of 1 to 9 are among `digits`.
fn distinct<'a>(digits: impl IntoIterator<Item = &'a u8>) -> u32 {
    (digits.into_iter().fold(0_u16, |seen, digit| seen | 1 << digit) >> 1).count_ones()
}

/// Higher for a board that keeps more clues and has more different digits in its rows and columns.
fn likeness(puzzle: &Board, answer: &Board) -> u32 {
    let cells = answer.cells();
    let variety =
        |i: usize| distinct(&cells[i * 9..][..9]) + distinct(cells[i..].iter().step_by(9));
    2 * kept_clues(puzzle, answer) as u32 + (0..9).map(variety).sum::<u32>()
}

fn kept_clues(puzzle: &Board, answer: &Board) -> usize {
    let cells = puzzle.cells().iter().zip(answer.cells());
    cells.filter(|&(clue, cell)| *clue != 0 && clue == cell).count()
}
