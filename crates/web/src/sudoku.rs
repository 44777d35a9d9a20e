//! A sudoku to play. The player's *grid* is 81 digits, clues included, with 0 for a blank.

use board_cli::choose;
use board_cli::sudoku::{EMPTY_EDGE, Language, Original, SEVERAL, SOLVED, only_entry};
use board_core::sudoku::{
    self, Board, Entry, Format, Level, NotUnique, Solutions, Symmetry, Unit, check_solution,
};
use wasm_bindgen::prelude::*;

use crate::{cell, message};

#[wasm_bindgen]
pub struct Sudoku {
    entry: Entry,
    found: Solutions,
}

/// A sentence of a hint or an explanation, and the digit that it writes, if it writes one.
#[wasm_bindgen(getter_with_clone)]
pub struct Step {
    pub text: String,
    pub cell: Option<u16>,
    pub digit: Option<u8>,
}

#[wasm_bindgen]
impl Sudoku {
    /// The only puzzle of `text`, in any notation.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Sudoku, String> {
        let entry = only_entry(text.as_bytes()).map_err(message)?;
        Ok(Self { entry, found: sudoku::solve_all(&[entry.board], 2)[0] })
    }

    /// The first puzzle of `level` in one `batch` of those that `seed` names, if it has any. Asked
    /// for batches from 0 on, it finds that of `sudoku generar --semilla SEED --nivel LEVEL`.
    pub fn generate(seed: u32, batch: u32, level: &str) -> Result<Option<String>, String> {
        const SIZE: u64 = 8;
        let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Expert];
        let names = levels.map(|level| level.to_string());
        let table: Vec<_> = names.iter().map(String::as_str).zip(levels).collect();
        let wanted = choose("el nivel", level.as_ref(), &table).map_err(message)?;
        let first = u64::from(batch) * SIZE;
        let puzzles = sudoku::generate(seed.into(), first..first + SIZE, Symmetry::None);
        let found = sudoku::levels(&puzzles).iter().position(|&level| level == Ok(wanted));
        Ok(found.map(|index| Format::Line.text(&puzzles[index])))
    }

    pub fn clues(&self) -> Vec<u8> {
        self.entry.board.cells().into()
    }

    /// The solution that the executable shows.
    pub fn solution(&self) -> Option<Vec<u8>> {
        self.found.first.map(|solution| solution.cells().into())
    }

    #[wasm_bindgen(js_name = isUnique)]
    pub fn is_unique(&self) -> bool {
        self.found.count == 1
    }

    /// What `sudoku nivel` prints: the level, or why there is none.
    pub fn level(&self) -> String {
        sudoku::level(&self.entry.board).map_or_else(message, message)
    }

    /// What the executable prints.
    pub fn printed(&self) -> String {
        match &self.found.first {
            Some(solution) => Format::Drawn.text(solution),
            None => format!("{}\n", NotUnique::None),
        }
    }

    /// What the executable warns of.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.entry.board.clash().map(message));
        if self.found.count > 1 {
            warnings.push(SEVERAL.into());
        }
        if self.entry.has_empty_edge && !self.is_unique() {
            warnings.push(EMPTY_EDGE.into());
        }
        warnings
    }

    /// The puzzle as a variable of the `language` called `c` or `python`.
    pub fn literal(&self, language: &str) -> Result<String, String> {
        let languages = [("c", Language::C), ("python", Language::Python)];
        let language = choose("el lenguaje", language.as_ref(), &languages).map_err(message)?;
        Ok(language.literal(&self.entry.board, "tablero", 1))
    }

    #[wasm_bindgen(js_name = isSolvedBy)]
    pub fn is_solved_by(&self, grid: &[u8]) -> bool {
        check_solution(&self.entry.board, &board(grid)).is_ok()
    }

    /// What `sudoku pista` says of `grid`, with `--original` if the puzzle can serve as one.
    pub fn hint(&self, grid: &[u8]) -> Vec<Step> {
        let (sentences, grid) = match Original::new(self.entry.board) {
            Ok(original) => original.correct(&board(grid)),
            Err(_) => (Vec::new(), board(grid)),
        };
        let mut hint: Vec<Step> = sentences.into_iter().map(Step::saying).collect();
        match sudoku::hint(&grid) {
            Ok(steps) if steps.is_empty() => hint.push(Step::saying(SOLVED)),
            Ok(steps) => hint.extend(steps.iter().map(Step::of)),
            Err(cause) => hint.push(Step::saying(cause)),
        }
        hint
    }

    /// The steps of `sudoku explicar`, or why there are none.
    pub fn steps(&self) -> Result<Vec<Step>, String> {
        let explanation = sudoku::explain(&self.entry.board).map_err(message)?;
        Ok(explanation.steps.iter().map(Step::of).collect())
    }

    /// The digits that `grid` lacks in each box, then in each row, and then in each column.
    pub fn missing(grid: &[u8]) -> Vec<String> {
        let grid = board(grid);
        let lacking =
            |unit| grid.missing(unit).map(|digit| digit.to_string()).collect::<Vec<_>>().join(" ");
        Unit::all().map(lacking).collect()
    }

    /// Every cell of `grid` that clashes with another.
    pub fn clashes(grid: &[u8]) -> Vec<u16> {
        // A board names only its first clash, so each pair of equal digits gets a board to itself.
        let mut clashing = Vec::new();
        for later in (0..81).filter(|&later| grid[later] != 0) {
            for earlier in (0..later).filter(|&earlier| grid[earlier] == grid[later]) {
                let mut pair = [0; 81];
                (pair[earlier], pair[later]) = (grid[earlier], grid[later]);
                if let Some(clash) = board(&pair).clash() {
                    clashing.extend(clash.squares.map(|square| cell(square, 9)));
                }
            }
        }
        clashing
    }
}

impl Step {
    fn saying(text: impl ToString) -> Self {
        Self { text: text.to_string(), cell: None, digit: None }
    }

    fn of(step: &sudoku::Step) -> Self {
        let (square, digit) = step.placement().unzip();
        Self { text: step.to_string(), cell: square.map(|square| cell(square, 9)), digit }
    }
}

fn board(grid: &[u8]) -> Board {
    grid.try_into().ok().and_then(Board::new).expect("the script keeps 81 digits")
}
