//! The ways in which a game may want its shots typed.

use board_core::Square;

/// One way to type a game.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The answers to what comes before the first shot. `1` does for a name, a menu or a pause.
    pub opening: &'static [&'static str],
    /// What stands between a shot's two numbers.
    pub separator: &'static str,
    /// The answer to a pause, a menu or a «¿seguir?» after every turn.
    pub between_turns: Option<&'static str>,
}

const OPENINGS: [&[&str]; 7] =
    [&[], &["1"], &["1", "1"], &["1", "1", "1"], &["s"], &["1", "s"], &["Ana"]];

impl Dialect {
    /// All of them, the plainest first.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for between_turns in [None, Some("1"), Some("s")] {
            for opening in OPENINGS {
                for separator in ["\n", " ", ","] {
                    all.push(Self { opening, separator, between_turns });
                }
            }
        }
        all
    }

    /// The lines that type `shot`, with the first number in its `row`.
    pub fn lines_of(&self, shot: Square) -> Vec<String> {
        let text = format!("{}{}{}", shot.row, self.separator, shot.column);
        text.lines().map(String::from).collect()
    }
}

/// Three shots that are legal and all but sure to miss, however the game counts its squares.
pub const TRIAL_SHOTS: [Square; 3] = [Square::new(1, 2), Square::new(2, 1), Square::new(2, 2)];

/// Lines as a program reads them.
pub fn typed(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
