//! The sets of puzzles to time: read from a folder or generated, then shuffled.

use std::fs;

use board_core::Random;
use board_core::sudoku::{Board, Symmetry, generate};

use crate::Result;

pub struct Set {
    pub name: String,
    /// Each puzzle as 81 characters and a line end.
    pub lines: Vec<String>,
}

impl Set {
    fn new(name: &str, puzzles: impl IntoIterator<Item = Board>) -> Self {
        let mut random = Random::new(1);
        let lines = puzzles.into_iter().map(|puzzle| shuffled(&puzzle, &mut random)).collect();
        Self { name: name.to_owned(), lines }
    }
}

/// A set for each file of `folder` in which lines begin with a puzzle's 81 characters.
pub fn read(folder: &str) -> Result<Vec<Set>> {
    let mut sets = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{folder}: {error}"))? {
        let path = entry?.path();
        let Some(name) = path.file_stem().filter(|_| path.is_file()) else { continue };
        let text = fs::read(&path)?;
        let set =
            Set::new(&name.to_string_lossy(), text.split(|&byte| byte == b'\n').filter_map(puzzle));
        if set.lines.is_empty() {
            eprintln!("bench: {} has no 81-character lines, and is left out", path.display());
        } else {
            sets.push(set);
        }
    }
    sets.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(sets)
}

fn puzzle(line: &[u8]) -> Option<Board> {
    Board::new(
        line.first_chunk()?.map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') }),
    )
}

/// Minimal puzzles, and the same without their first two rows' clues.
pub fn generated() -> Vec<Set> {
    let minimal = generate(1, 0..10_000, Symmetry::None);
    let loosen = |puzzle: &Board| {
        let mut cells = *puzzle.cells();
        cells[..18].fill(0);
        Board::new(cells)
    };
    let loosened = Set::new("generated, many solutions", minimal.iter().filter_map(loosen));
    vec![Set::new("generated, minimal", minimal), loosened]
}

/// The same puzzle in disguise, since published orientations favour some orders of guessing.
fn shuffled(puzzle: &Board, random: &mut Random) -> String {
    let mut symbols = *b".123456789";
    random.shuffle(&mut symbols[1..]);
    let (rows, columns) = (shuffled_lines(random), shuffled_lines(random));
    let (down, across) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
    let cells = rows.into_iter().flat_map(|row| columns.map(|column| row * down + column * across));
    cells.map(|cell| char::from(symbols[usize::from(puzzle.cells()[cell])])).chain(['\n']).collect()
}

/// The nine rows or columns, with the groups of three in any order, and each in any order within.
fn shuffled_lines(random: &mut Random) -> [usize; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut groups);
    groups.iter_mut().for_each(|group| random.shuffle(group));
    std::array::from_fn(|line| groups[line / 3][line % 3])
}
