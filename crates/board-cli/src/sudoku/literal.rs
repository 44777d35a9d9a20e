//! A board as a variable of a C or Python program.

use board_core::sudoku::Board;

/// A language of the lab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// An array of `int`.
    C,
    /// A list of lists.
    Python,
}

impl Language {
    /// What starts a comment.
    pub fn comment(self) -> &'static str {
        match self {
            Self::C => "// ",
            Self::Python => "# ",
        }
    }

    /// The definition of `name` as nine rows of nine numbers, with 0 for a blank. From the second
    /// answer on, its `number` follows the name, so that no variable is defined twice.
    pub fn literal(self, board: &Board, name: &str, number: u64) -> String {
        let name = if number > 1 { format!("{name}{number}") } else { name.to_owned() };
        let (mut text, [open, close], end) = match self {
            Self::C => (format!("int {name}[9][9] = {{\n"), ['{', '}'], "};\n"),
            Self::Python => (format!("{name} = [\n"), ['[', ']'], "]\n"),
        };
        for row in board.cells().chunks(9) {
            let digits: Vec<String> = row.iter().map(u8::to_string).collect();
            text += &format!("    {open}{}{close},\n", digits.join(", "));
        }
        text + end
    }
}
