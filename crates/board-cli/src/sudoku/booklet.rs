//! `generar --formato html`: sheets of puzzles to print, and after them sheets of their solutions.
//!
//! The page holds only digits and our own words, so nothing in it needs escaping.

use board_core::sudoku::{Board, Level, level, solve};

/// The solutions come last, so every puzzle is held until then.
pub const MOST_PUZZLES: u64 = 10_000;

/// So many fit on A4 and on Letter paper, at the sizes that the page's style gives them.
const PUZZLES_PER_SHEET: usize = 6;
const SOLUTIONS_PER_SHEET: usize = 12;

/// The page of `puzzles`, each of which has one solution.
pub fn page(puzzles: &[Board]) -> String {
    let (mut unsolved, mut solved) = (Vec::new(), Vec::new());
    for (number, puzzle) in (1..).zip(puzzles) {
        let solution = solve(puzzle, 1).first.expect("a generated puzzle has a solution");
        let level = match level(puzzle).expect("a generated puzzle has only one solution") {
            Level::Easy => "fácil",
            Level::Medium => "medio",
            Level::Hard => "difícil",
            Level::Expert => "experto",
        };
        let caption = format!("<b>Sudoku {number}</b> <span>Nivel {level}</span>");
        unsolved.push(table(&caption, puzzle, puzzle));
        solved.push(table(&caption, puzzle, &solution));
    }
    let mut page = String::from(include_str!("booklet-head.html"));
    for (class, title, sheets) in [
        ("sudokus", "Sudokus", unsolved.chunks(PUZZLES_PER_SHEET)),
        ("soluciones", "Soluciones", solved.chunks(SOLUTIONS_PER_SHEET)),
    ] {
        for tables in sheets.map(<[String]>::concat) {
            page += &format!("<section class=\"{class}\">\n<h1>{title}</h1>\n{tables}</section>\n");
        }
    }
    page + "</body>\n</html>\n"
}

/// The digits of `board`, with the clues of its `puzzle` in bold.
fn table(caption: &str, puzzle: &Board, board: &Board) -> String {
    let mut table = format!("<table>\n<caption>{caption}</caption>\n");
    for (clues, digits) in puzzle.cells().chunks(9).zip(board.cells().chunks(9)) {
        table += "<tr>";
        for (&clue, &digit) in clues.iter().zip(digits) {
            table += &match (clue, digit) {
                (_, 0) => "<td></td>".into(),
                (0, _) => format!("<td>{digit}</td>"),
                _ => format!("<td><b>{digit}</b></td>"),
            };
        }
        table += "</tr>\n";
    }
    table + "</table>\n"
}
