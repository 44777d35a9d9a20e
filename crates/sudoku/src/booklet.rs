//! `generar --formato html`: sheets of puzzles to print, and after them sheets of their solutions.

use askama::Template;
use board_core::sudoku::{Board, Level, level, solve};

/// The solutions come last, so every puzzle is held until then.
pub const MOST_PUZZLES: u64 = 10_000;

/// So many fit on A4 and on Letter paper, at the sizes that the template gives them.
const PUZZLES_PER_SHEET: usize = 6;
const SOLUTIONS_PER_SHEET: usize = 12;

#[derive(Template)]
#[template(path = "booklet.html")]
struct Booklet<'a> {
    sheets: Vec<Sheet<'a>>,
}

struct Sheet<'a> {
    has_solutions: bool,
    grids: &'a [Grid],
}

struct Grid {
    number: usize,
    level: &'static str,
    cells: Vec<Cell>,
}

struct Cell {
    digit: u8,
    is_clue: bool,
}

/// The page of `puzzles`, each of which has one solution.
pub fn page(puzzles: &[Board]) -> String {
    let mut grids = Vec::new();
    for (number, puzzle) in (1..).zip(puzzles) {
        let solution = solve(puzzle, 1).first.expect("a generated puzzle has a solution");
        let level = match level(puzzle).expect("a generated puzzle has only one solution") {
            Level::Easy => "fácil",
            Level::Medium => "medio",
            Level::Hard => "difícil",
            Level::Expert => "experto",
        };
        let pairs = solution.cells().iter().zip(puzzle.cells());
        let cells = pairs.map(|(&digit, &clue)| Cell { digit, is_clue: clue != 0 }).collect();
        grids.push(Grid { number, level, cells });
    }
    let mut sheets = Vec::new();
    for (has_solutions, size) in [(false, PUZZLES_PER_SHEET), (true, SOLUTIONS_PER_SHEET)] {
        sheets.extend(grids.chunks(size).map(|grids| Sheet { has_solutions, grids }));
    }
    Booklet { sheets }.render().expect("memory takes any text") + "\n"
}
