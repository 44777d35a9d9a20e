//! The vector path, the portable path and a plain backtracker must all agree.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::vector::Portable;
use super::{Candidates, matching, search, solve, solve_all};
use crate::Random;
use crate::sudoku::{Board, Symmetry, generate};

fn fits(cells: &[u8; 81], cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    let seen = (0..9).flat_map(|i| [row * 9 + i, i * 9 + column, corner + i / 3 * 9 + i % 3]);
    seen.filter(|&other| other != cell).all(|other| cells[other] != digit)
}

fn has_no_clash(cells: &[u8; 81]) -> bool {
    (0..81).all(|cell| cells[cell] == 0 || fits(cells, cell, cells[cell]))
}

/// Counts by trying every digit that fits in the blank with the fewest.
fn plain_count(cells: &mut [u8; 81], limit: u64) -> u64 {
    let options = |cell| (1..=9).filter(|&digit| fits(cells, cell, digit)).collect::<Vec<u8>>();
    let blanks = (0..81).filter(|&cell| cells[cell] == 0).map(|cell| (cell, options(cell)));
    let Some((cell, digits)) = blanks.min_by_key(|(_, digits)| digits.len()) else { return 1 };
    let mut count = 0;
    for digit in digits {
        if count < limit {
            cells[cell] = digit;
            count += plain_count(cells, limit - count);
        }
    }
    cells[cell] = 0;
    count
}

fn solves(solution: &Board, puzzle: &Board) -> bool {
    let keeps = |(&digit, &clue)| digit != 0 && (clue == 0 || clue == digit);
    solution.0.iter().zip(&puzzle.0).all(keeps) && has_no_clash(&solution.0)
}

/// Minimal puzzles with a few cells blanked or overwritten: some keep one solution, some gain
/// many, and some have none, with or without a clash.
fn altered_puzzles(seed: u64, count: u64) -> Vec<Board> {
    let mut random = Random::new(seed);
    let mut puzzles = generate(seed, 0..count, Symmetry::None);
    for puzzle in &mut puzzles {
        for _ in 0..random.below(4) {
            puzzle.0[random.below(81)] = 0;
        }
        if random.below(3) == 0 {
            puzzle.0[random.below(81)] = 1 + random.below(9) as u8;
        }
    }
    puzzles
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn counts_match_a_plain_backtracker(seed: u64, count in 1..40_u64, limit in 1..60_u64) {
        let puzzles = altered_puzzles(seed, count);
        for (puzzle, found) in puzzles.iter().zip(solve_all(&puzzles, limit)) {
            let plain = if has_no_clash(&puzzle.0) { plain_count(&mut { puzzle.0 }, limit) } else { 0 };
            prop_assert_eq!(found.count, plain);
            prop_assert_eq!(found.first.map(|first| solves(&first, puzzle)), (plain > 0).then_some(true));
        }
    }

    #[test]
    fn the_portable_path_gives_the_same_answers(seed: u64, limit in 1..500_u64) {
        let puzzles = altered_puzzles(seed, 100);
        let portable = search::run::<Portable>(puzzles.iter().map(Candidates::of), limit);
        prop_assert_eq!(portable, solve_all(&puzzles, limit));
    }

    #[test]
    fn the_first_solution_depends_on_the_puzzle_alone(seed: u64, limit in 1..500_u64) {
        let puzzles = altered_puzzles(seed, 100);
        for (puzzle, found) in puzzles.iter().zip(solve_all(&puzzles, limit)) {
            prop_assert_eq!(found.first, solve(puzzle, 1).first);
        }
    }
}

#[test]
fn the_audit_agrees_with_counting_the_digits_of_every_group_of_cells() {
    let mut random = Random::new(1);
    let mut verdicts = [0; 2];
    for _ in 0..2000 {
        let mut candidates = Candidates::of(&Board::EMPTY);
        let row = &mut candidates.0[..9];
        row.fill_with(|| (0..3).fold(0, |digits, _| digits | 1 << random.below(9)));
        let enough_digits = |group: u32| {
            let members = (0..9).filter(|cell| group & 1 << cell != 0);
            members.fold(0, |digits, cell| digits | row[cell]).count_ones() >= group.count_ones()
        };
        let expected = (0..512).all(enough_digits);
        assert_eq!(matching::every_unit_can_be_filled(&candidates), expected);
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

/// Grids with so few clues that a search can wander for long before it meets their faults.
#[test]
fn sparse_grids_are_decided() {
    let grids = [
        ("........4..47........6.5.7.6....7...5...........9134.8...6..847.........3........", 0),
        ("..8.5..........4.3...4...7.65...........9..1.....1..98...........6............9..", 0),
        ("8........6..2.....2...9..........648..6.4......3...2...9.....3.4............8..26", 2),
    ];
    for (grid, count) in grids {
        assert_eq!(solve(&grid.parse().unwrap(), 2).count, count, "{grid}");
    }
}

#[test]
fn nothing_is_found_without_puzzles_or_with_a_limit_of_zero() {
    assert_eq!(solve_all(&[], 2), []);
    assert_eq!((solve(&Board::EMPTY, 0).count, solve(&Board::EMPTY, 0).first), (0, None));
}
