//! Finding and counting solutions.

use super::Board;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// How many solutions there are, up to the limit of the search.
    pub count: u64,
    /// One of them, if there is any. It depends on the puzzle alone.
    pub first: Option<Board>,
}

/// Looks for up to `limit` solutions of `puzzle`.
pub fn solve(puzzle: &Board, limit: u64) -> Solutions {
    let mut found = Solutions { count: 0, first: None };
    let mut used = [0; 27];
    for (cell, &digit) in puzzle.0.iter().enumerate().filter(|(_, digit)| **digit != 0) {
        if options(&used, cell) & 1 << digit == 0 {
            return found;
        }
        toggle(&mut used, cell, digit);
    }
    fill(&mut { *puzzle }, &mut used, limit, &mut found);
    found
}

/// [`solve`] for each of `puzzles`, in order.
pub fn solve_all(puzzles: &[Board], limit: u64) -> Vec<Solutions> {
    puzzles.iter().map(|puzzle| solve(puzzle, limit)).collect()
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn options(used: &[u16; 27], cell: usize) -> u16 {
    units(cell).iter().fold(0x3FE, |free, &unit| free & !used[unit])
}

fn toggle(used: &mut [u16; 27], cell: usize, digit: u8) {
    units(cell).iter().for_each(|&unit| used[unit] ^= 1 << digit);
}

fn fill(board: &mut Board, used: &mut [u16; 27], limit: u64, found: &mut Solutions) {
    let blanks = (0..81).filter(|&cell| board.0[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| options(used, cell).count_ones()) else {
        found.count += 1;
        found.first.get_or_insert(*board);
        return;
    };
    for digit in 1..=9 {
        if found.count < limit && options(used, cell) & 1 << digit != 0 {
            board.0[cell] = digit;
            toggle(used, cell, digit);
            fill(board, used, limit, found);
            toggle(used, cell, digit);
            board.0[cell] = 0;
        }
    }
}
