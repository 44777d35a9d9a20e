//! A sudoku's answer, drawn in any way.
//!
//! Only the digits count. Each *reading* of them is a board that the drawing could mean:
//!
//! - any 81 digits in a row, whatever stands before and after them;
//! - nine lines with the same number of digits, taking the same nine places of each, which passes
//!   over row labels;
//! - nine lines that each hold a row's clues and then nine digits: the puzzle beside its solution.
//!
//! The answer is right if any reading solves the puzzle, since nobody prints a solution by chance.
//! If none does, the reading that looks most like a solution is the one whose fault is reported.

use board_core::sudoku::{Board, check_solution};

use super::{Figure, Judgement, is_binary};
use crate::problem::matrix;
use crate::verdict::Verdict;

/// A fault is looked for in no more readings than this, so a flood of digits is judged quickly.
const MOST_COMPARED: usize = 10_000;

/// Nine rows of nine digits.
type Reading<'a> = [&'a [u8]; 9];

pub fn judge(puzzle: &Board, text: &str) -> Judgement {
    let lines = digits_by_line(text);
    let digits = lines.concat();
    let rows: Vec<&[u8]> = lines.iter().map(Vec::as_slice).filter(|row| row.len() >= 9).collect();
    let readings = || {
        let in_a_row = digits.windows(81).map(|run| std::array::from_fn(|r| &run[r * 9..][..9]));
        in_a_row.chain(rows.windows(9).flat_map(|nine| readings_of_lines(puzzle, nine)))
    };
    let figure = |answer, fault| Some(Figure { numbers: matrix(answer), path: Vec::new(), fault });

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
        Err(fault) => Judgement::invalid(&fault, figure(&answer, Some(fault.square()))),
    }
}

/// The digits of each line that has any, without those of a terminal's colour codes.
fn digits_by_line(text: &str) -> Vec<Vec<u8>> {
    let digits_of = |line: &str| {
        let mut pieces = line.split("\x1b[");
        let first = pieces.next();
        let rest = pieces.map(|piece| piece.trim_start_matches(|c| ('0'..='?').contains(&c)));
        let bytes = first.into_iter().chain(rest).flat_map(str::bytes);
        unpadded(bytes.filter(u8::is_ascii_digit).map(|byte| byte - b'0').collect())
    };
    text.split(['\n', '\r']).map(digits_of).filter(|digits| !digits.is_empty()).collect()
}

/// The nine digits of a row written as `05 03 …` or `5.0 3.0 …`, and any other line as it is.
fn unpadded(digits: Vec<u8>) -> Vec<u8> {
    let every_other = |first: usize| digits.iter().copied().skip(first).step_by(2);
    match (0..2).find(|&first| digits.len() == 18 && every_other(first).all(|digit| digit == 0)) {
        Some(zeros) => every_other(1 - zeros).collect(),
        None => digits,
    }
}

fn readings_of_lines<'a>(
    puzzle: &Board,
    lines: &'a [&'a [u8]],
) -> impl DoubleEndedIterator<Item = Reading<'a>> + use<'a> {
    let width = lines[0].len();
    let places = if lines.iter().all(|line| line.len() == width) { width - 8 } else { 0 };
    let aligned = (0..places).map(|place| std::array::from_fn(|row| &lines[row][place..][..9]));

    let split = |row: usize| lines[row].split_at(lines[row].len() - 9);
    let beside = puzzle
        .cells()
        .chunks(9)
        .enumerate()
        .all(|(row, clues)| split(row).0.iter().eq(clues.iter().filter(|&&clue| clue != 0)));
    aligned.chain(beside.then(|| std::array::from_fn(|row| split(row).1)))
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
    let kept = puzzle.cells().iter().zip(cells).filter(|&(clue, cell)| *clue != 0 && clue == cell);
    let variety =
        |i: usize| distinct(&cells[i * 9..][..9]) + distinct(cells[i..].iter().step_by(9));
    2 * kept.count() as u32 + (0..9).map(variety).sum::<u32>()
}
