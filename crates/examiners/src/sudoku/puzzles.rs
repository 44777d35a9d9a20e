//! Puzzles with one solution that are quick for any plain backtracking.
//!
//! A puzzle's *effort* is the size of its whole search tree, so it bounds a solver that tries the
//! digits in any order, or goes on to count the solutions. It is the largest over the orders in
//! which students go through the cells. A generated puzzle is given more clues until its effort is
//! low.

use board_check::Case;
use board_check::sudoku::clues;
use board_core::Random;
use board_core::sudoku::{self, Board, Level, Symmetry};

/// The most digits that plain backtracking may have to write.
pub const MOST_EFFORT: usize = 2_000;

/// The same for the cases of a judge, by rows and up to the first solution. Python does that well
/// within 2 s.
pub const FIXED_EFFORT: usize = 25_000;

/// By rows, backwards, by columns and by sections: each gives the cell that is visited at a turn.
const ORDERS: [fn(usize) -> usize; 4] =
    [|turn| turn, |turn| 80 - turn, |turn| turn % 9 * 9 + turn / 9, by_sections];

/// The cell that comes at this `turn` when going section by section.
fn by_sections(turn: usize) -> usize {
    let (section, place) = (turn / 9, turn % 9);
    (section / 3 * 3 + place / 3) * 9 + section % 3 * 3 + place % 3
}

/// A puzzle with at most so many `blanks`.
pub fn with_blanks(blanks: usize, random: &mut Random) -> Board {
    eased(blanks, |_| true, random).expect("a full grid takes no effort")
}

/// A puzzle that singles do not finish, so that a program has to try a digit and take it back.
pub fn needing_search(random: &mut Random) -> Board {
    let needs_search =
        |puzzle: &Board| sudoku::level(puzzle).is_ok_and(|level| level > Level::Easy);
    loop {
        if let Some(puzzle) = eased(81, needs_search, random) {
            return puzzle;
        }
    }
}

/// A new puzzle, given random clues that leave it `is_wanted` until it is fair and has at most so
/// many `blanks`.
fn eased(blanks: usize, is_wanted: impl Fn(&Board) -> bool, random: &mut Random) -> Option<Board> {
    let seed = random.below(u32::MAX as usize) as u64;
    let mut puzzle = Some(sudoku::generate(seed, 0..1, Symmetry::Central)[0]).filter(&is_wanted)?;
    let solution = sudoku::solve(&puzzle, 1).first?;
    let mut empty: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] == 0).collect();
    random.shuffle(&mut empty);
    let mut blanks_left = empty.len();
    for cell in empty {
        let easier = with_digit(&puzzle, cell, solution.cells()[cell]);
        if is_wanted(&easier) {
            puzzle = easier;
            blanks_left -= 1;
            if blanks_left <= blanks && is_fair(&puzzle) {
                return Some(puzzle);
            }
        }
    }
    None
}

/// The puzzles of `juez buscar`, from one blank up to at most so many `blanks`.
pub fn sweep(blanks: usize) -> Vec<Board> {
    let (mut puzzles, mut random) = (Vec::new(), Random::new(0));
    for wanted in 1..=50 {
        puzzles.extend([(); 3].map(|()| with_blanks(wanted, &mut random)));
    }
    puzzles.extend([(); 50].map(|()| needing_search(&mut random)));
    puzzles.retain(|puzzle| 81 - clues(puzzle) <= blanks);
    puzzles.sort_by_key(|puzzle| 81 - clues(puzzle));
    puzzles
}

/// The puzzle of a `case` of this problem, whose input is a matrix.
pub fn puzzle_of(case: &dyn Case) -> Board {
    case.input().parse().expect("a case's input is a puzzle")
}

/// Whether `grid` has every clue of `puzzle`.
pub fn keeps_clues(puzzle: &Board, grid: &Board) -> bool {
    puzzle.cells().iter().zip(grid.cells()).all(|(&clue, &digit)| clue == 0 || clue == digit)
}

/// `puzzle` with `digit` in `cell`.
pub fn with_digit(puzzle: &Board, cell: usize, digit: u8) -> Board {
    let mut cells = *puzzle.cells();
    cells[cell] = digit;
    Board::new(cells).expect("it is a digit")
}

/// Whether the effort of the puzzle is at most [`MOST_EFFORT`].
fn is_fair(puzzle: &Board) -> bool {
    ORDERS.iter().all(|&order| effort(puzzle, order, MOST_EFFORT, false) <= MOST_EFFORT)
}

/// The digits that backtracking by rows writes to solve `puzzle`, up to just past [`FIXED_EFFORT`].
pub fn first_effort(puzzle: &Board) -> usize {
    effort(puzzle, ORDERS[0], FIXED_EFFORT, true)
}

/// The digits written to fill the cells in this `order`, counted up to just past `most`. With
/// `takes_first`, the search stops at a solution.
fn effort(puzzle: &Board, order: fn(usize) -> usize, most: usize, takes_first: bool) -> usize {
    let (mut used, mut blanks) = ([0; 27], Vec::new());
    for cell in (0..81).map(order) {
        let units = [cell / 9, 9 + cell % 9, 18 + by_sections(cell) / 9];
        match puzzle.cells()[cell] {
            0 => blanks.push(units),
            clue => used = marked(used, units, clue),
        }
    }
    let mut left = most + 1;
    explore(used, &blanks, &mut left, takes_first);
    most + 1 - left
}

/// Tries every way to fill `blanks`, each given by its three units, while writes are `left`. Gives
/// whether to stop.
fn explore(used: [u16; 27], blanks: &[[usize; 3]], left: &mut usize, takes_first: bool) -> bool {
    let Some((&units, rest)) = blanks.split_first() else { return takes_first };
    let taken = used[units[0]] | used[units[1]] | used[units[2]];
    for digit in (1..10).filter(|digit| taken & 1 << digit == 0) {
        *left -= 1;
        if *left == 0 || explore(marked(used, units, digit), rest, left, takes_first) {
            return true;
        }
    }
    false
}

/// `used`, which has the digits of each row, column and section as bits, with one more.
fn marked(mut used: [u16; 27], units: [usize; 3], digit: u8) -> [u16; 27] {
    for unit in units {
        used[unit] |= 1 << digit;
    }
    used
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The digits that backtracking by rows writes, as a student would write it.
    fn plain_effort(cells: &mut [u8; 81]) -> usize {
        let Some(cell) = cells.iter().position(|&digit| digit == 0) else { return 0 };
        let (row, column, mut effort) = (cell / 9, cell % 9, 0);
        for digit in 1..=9 {
            let corner = row / 3 * 27 + column / 3 * 3;
            let seen = |i: usize| [row * 9 + i, i * 9 + column, corner + i / 3 * 9 + i % 3];
            if (0..9).flat_map(seen).all(|other| cells[other] != digit) {
                cells[cell] = digit;
                effort += 1 + plain_effort(cells);
                cells[cell] = 0;
            }
        }
        effort
    }

    #[test]
    fn the_puzzles_have_one_solution_and_a_small_tree() {
        for seed in 0..8 {
            let mut random = Random::new(seed);
            let (easy, hard) = (with_blanks(30, &mut random), needing_search(&mut random));
            assert_eq!(clues(&easy), 51);
            assert!(sudoku::level(&hard).unwrap() > Level::Easy);
            for puzzle in [easy, hard] {
                assert_eq!(sudoku::solve(&puzzle, 2).count, 1);
                assert!(plain_effort(&mut puzzle.cells().clone()) <= MOST_EFFORT);
            }
        }
    }
}
