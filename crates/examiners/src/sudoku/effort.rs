//! How hard a puzzle is for the method that the lab teaches.

use board_core::sudoku;

/// The most digits that plain backtracking may have to write. Python does that well within 2 s.
pub const FAIR_EFFORT: usize = 25_000;

/// How many digits backtracking in reading order writes, counted up to just past [`FAIR_EFFORT`].
pub fn backtracking_effort(puzzle: &sudoku::Board) -> usize {
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let (mut used, mut blanks, mut effort) = ([0; 27], Vec::new(), 0);
    for (cell, &digit) in puzzle.cells().iter().enumerate() {
        match digit {
            0 => blanks.push(units(cell)),
            _ => units(cell).iter().for_each(|&unit| used[unit] |= 1 << digit),
        }
    }
    fill(&blanks, used, &mut effort);
    effort
}

/// Whether the search is over. Each of `blanks` is given as its row, column and box in `used`.
fn fill(blanks: &[[usize; 3]], used: [u16; 27], effort: &mut usize) -> bool {
    let Some((&[row, column, section], rest)) = blanks.split_first() else { return true };
    let mut options = 0x3FE & !(used[row] | used[column] | used[section]);
    while options != 0 {
        let (digit, mut used) = (options & options.wrapping_neg(), used);
        options ^= digit;
        [row, column, section].iter().for_each(|&unit| used[unit] |= digit);
        *effort += 1;
        if *effort > FAIR_EFFORT || fill(rest, used, effort) {
            return true;
        }
    }
    false
}
