//! The reader: the same puzzles in each common notation, against the baseline.

use crate::Result;
use crate::measure::{output, saved, take_turns};
use crate::programs::Programs;
use crate::puzzles::Set;
use crate::sets::FIRST;
use crate::table;

const TURNS: usize = 21;

/// A notation's name; its text before the rows, before a row, between cells, after a row and after
/// the rows; and its blank.
const NOTATIONS: [[&str; 7]; 7] = [
    ["A puzzle on a line", "", "", "", "", "\n", "."],
    ["Rows of nine digits, with no gap", "", "", "", "\n", "", "0"],
    ["The same under titles", "Grid 01\n", "", "", "\n", "", "0"],
    ["Spaced rows, with no gap", "", "", " ", "\n", "", "0"],
    ["A Markdown table", "", "| ", " | ", " |\n", "\n", "."],
    ["A spreadsheet with empty cells", "Sudoku;;;;;;;;\n", "", ";", "\n", "", ""],
    ["C arrays", "int t[9][9] = {\n", "  {", ", ", "},\n", "};\n", "0"],
];

pub fn report(programs: &Programs, minimal: &Set) -> Result<()> {
    table::heading(&["Notation", "Puzzles a second", "Against baseline"]);
    let commands = programs.commands(FIRST.0, None);
    for notation in NOTATIONS {
        let text: String = minimal.lines.iter().map(|line| write(line, notation)).collect();
        let (name, file) = (notation[0], saved(&text)?);
        if output(&commands[0], &file)? != output(&commands[1], &file)? {
            return Err(format!("{name}: the answers are not the baseline's").into());
        }
        let times = take_turns(&commands, &file, TURNS)?;
        let rate = table::rate(minimal.lines.len() as f64 / times[0].median());
        table::row(&[name, &rate, &table::ratio(times[1].over(&times[0]))]);
    }
    Ok(())
}

fn write(line: &str, [_, head, left, between, right, tail, blank]: [&str; 7]) -> String {
    let cells: Vec<String> =
        line[..81].chars().map(|it| it.to_string().replace('.', blank)).collect();
    let rows: Vec<String> =
        cells.chunks(9).map(|row| [left, &row.join(between), right].concat()).collect();
    [head, &rows.concat(), tail].concat()
}
