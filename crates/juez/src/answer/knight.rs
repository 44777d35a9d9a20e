//! A knight's answer: N×N whole numbers and nothing else, spaced in any way.

use board_cli::quote;
use board_core::knight::{Board, Walk, check_trap, check_walk};
use board_core::{Grid, Square};

use super::{Figure, Judgement, is_binary, is_space};
use crate::problem::Problem;
use crate::verdict::Verdict;

pub fn judge(problem: Problem, board: &Board, best: &Walk, text: &str) -> Judgement {
    let numbers = match read(board.size(), text) {
        Ok(numbers) => numbers,
        Err(reason) => return Judgement::invalid(reason, None),
    };
    let check = if problem == Problem::Lazy { check_trap } else { check_walk };
    let path = match check(board, &numbers) {
        Ok(walk) => walk.squares().to_vec(),
        Err(fault) => {
            let path = fault.legal_steps().to_vec();
            let figure = Figure { numbers, path, fault: Some(fault.square()) };
            return Judgement::invalid(fault, Some(figure));
        }
    };
    let (length, optimum) = (path.len(), best.squares().len());
    let (above, below) =
        if problem == Problem::Lazy { (optimum, length) } else { (length, optimum) };
    let score = (above as f64 / below as f64).min(1.0);
    Judgement {
        verdict: if above >= below { Verdict::Optimal } else { Verdict::Valid },
        score,
        reason: format!("longitud {length}, óptimo {optimum}, puntaje {score:.4}"),
        figure: Some(Figure { numbers, path, fault: None }),
    }
}

fn read(size: u8, text: &str) -> Result<Grid<i64>, String> {
    let mut numbers = Vec::new();
    for (line_number, line) in (1..).zip(text.lines()) {
        let mut rest = line.trim_matches(is_space);
        while !rest.is_empty() {
            let (word, after) = rest.split_once(is_space).unwrap_or((rest, ""));
            let number = word.parse::<i64>();
            numbers
                .push(number.map_err(|_| format!("línea {line_number}: {}", blame(word, rest)))?);
            rest = after.trim_start_matches(is_space);
        }
    }
    let (found, wanted) = (numbers.len(), usize::from(size).pow(2));
    if found != wanted {
        let fault = if found < wanted { "faltan" } else { "sobran" };
        return Err(format!(
            "{fault} números: hay {found} y el tablero de {size}×{size} lleva {wanted}"
        ));
    }
    let mut grid = Grid::filled(size, 0);
    Square::all(size).zip(numbers).for_each(|(square, number)| grid[square] = number);
    Ok(grid)
}

/// What is wrong with `word`, which begins the `rest` of its line.
fn blame(word: &str, rest: &str) -> String {
    if is_binary(word) {
        format!("hay bytes que no son texto UTF-8: {}", quote(rest))
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("el número {} es demasiado grande", quote(word))
    } else {
        format!("sobra el texto {}; la salida lleva solo los números del tablero", quote(rest))
    }
}
