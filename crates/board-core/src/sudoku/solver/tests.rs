//! The fast search, on this processor's vectors and on portable ones, must agree with the plain one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::batch::{Batch, List};
use super::guess::OpenCells;
use super::portable::arrays::Array;
use super::portable::{Pair, Portable};
use super::vector::Job;
use super::{Candidates, Counter, Solutions, dispatch, endgame, matching};
use super::{solve, solve_all, solve_plainly};
use crate::Random;
use crate::sudoku::digits::only;
use crate::sudoku::{Board, Symmetry, check_solution, generate};

fn solve_portably(puzzles: &[Board], limit: u64) -> Vec<Solutions> {
    dispatch::run_portably(Batch { supply: List::new(puzzles), limit }).results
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
    fn counts_match_the_plain_search(seed: u64, count in 1..40_u64, limit in 1..200_u64) {
        let puzzles = altered_puzzles(seed, count);
        let paths = [solve_all(&puzzles, limit), solve_portably(&puzzles, limit)];
        for (index, puzzle) in puzzles.iter().enumerate() {
            let plain = solve_plainly(puzzle, limit);
            for found in [plain, paths[0][index], paths[1][index]] {
                prop_assert_eq!(found.count, plain.count);
                let is_right = found.first.map(|first| check_solution(puzzle, &first).is_ok());
                prop_assert_eq!(is_right, (plain.count > 0).then_some(true));
            }
        }
    }

    #[test]
    fn a_count_may_be_paused_and_split_anywhere(seed: u64, slice in 1..100_u64) {
        let mut puzzle = generate(seed, 0..1, Symmetry::None)[0];
        for cell in (0..81).filter(|&cell| puzzle.0[cell] != 0).take(2).collect::<Vec<_>>() {
            puzzle.0[cell] = 0;
        }
        let (mut counters, mut total) = (vec![Counter::new(&puzzle)], 0);
        while let Some(mut counter) = counters.pop() {
            total += counter.advance(slice);
            counters.extend(counter.split());
            counters.extend((!counter.is_finished()).then_some(counter));
        }
        prop_assert_eq!(total, solve_plainly(&puzzle, u64::MAX).count);
    }

    #[test]
    fn the_first_solution_depends_on_the_puzzle_alone(seed: u64, limit in 1..500_u64) {
        let puzzles = altered_puzzles(seed, 100);
        for (puzzle, found) in puzzles.iter().zip(solve_all(&puzzles, limit)) {
            prop_assert_eq!(found.first, solve(puzzle, 1).first);
        }
    }
}

/// Which solution comes first shows every guess that was made. No machine can run every path, so
/// each is compared with a checksum of those solutions. It changes when the search is tuned, and
/// must then change for all.
#[test]
fn every_processor_meets_the_same_first_solutions() {
    let puzzles = altered_puzzles(1, 2000);
    let on_arrays = Batch { supply: List::new(&puzzles), limit: 1 }.run::<Pair<Array>>().results;
    for found in [solve_all(&puzzles, 1), solve_portably(&puzzles, 1), on_arrays] {
        let mut checksum = 0_u64;
        for digit in found.iter().flat_map(|found| found.first.unwrap_or(Board::EMPTY).0) {
            checksum = checksum.wrapping_mul(31).wrapping_add(digit.into());
        }
        assert_eq!(checksum, 15_437_579_245_131_040_366);
    }
}

#[test]
fn only_a_rectangle_of_one_pair_in_two_boxes_ends_a_count() {
    let ends = |open: &[(usize, [u8; 2])]| {
        let mut grid = Candidates::of(&solve(&Board::EMPTY, 1).first.unwrap());
        for &(cell, [a, b]) in open {
            grid.0[cell] = only(a) | only(b);
        }
        endgame::is_one_rectangle(&grid, OpenCells::of::<Portable>(&grid))
    };
    for (cells, expected) in [
        ([0, 3, 9, 12], true),
        ([0, 1, 27, 28], true),
        ([0, 1, 9, 10], false),
        ([0, 3, 27, 30], false),
        ([0, 4, 9, 12], false),
        ([0, 1, 2, 3], false),
        ([3, 4, 9, 10], false),
    ] {
        assert_eq!(ends(&cells.map(|cell| (cell, [1, 2]))), expected, "{cells:?}");
    }
    assert!(!ends(&[(0, [1, 2]), (3, [1, 2]), (9, [1, 3]), (12, [1, 2])]));
}

#[test]
fn the_matching_agrees_with_counting_the_digits_of_every_group_of_cells() {
    let mut random = Random::new(1);
    let mut verdicts = [0; 2];
    for _ in 0..2000 {
        let mut candidates = Candidates::of(&Board::EMPTY);
        let row = &mut candidates.0[..9];
        row.fill_with(|| (0..3).fold(0, |digits, _| digits | only(1 + random.below(9) as u8)));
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
