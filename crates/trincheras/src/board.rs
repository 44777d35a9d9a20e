//! The board as lines of text.

use board_core::Square;
use board_core::trenches::SIZE;

/// The lines of a board whose rows and columns are headed 1 to 8. `heading` and `cell` must give
/// text of one width.
pub fn draw(heading: impl Fn(u8) -> String, cell: impl Fn(Square) -> String) -> Vec<String> {
    let headings: String = (1..=SIZE).map(heading).collect();
    let mut lines = vec![format!(" {headings}")];
    for row in 1..=SIZE {
        let cells: String = (1..=SIZE).map(|column| cell(Square::new(row, column))).collect();
        lines.push(format!("{row}{cells}"));
    }
    lines
}

/// The board for a file: `1` on each of `soldiers`, and `.` elsewhere.
pub fn plain(soldiers: &[Square]) -> String {
    let cell = |square| if soldiers.contains(&square) { " 1" } else { " ." }.to_owned();
    draw(|column| format!(" {column}"), cell).join("\n") + "\n"
}
