//! The fast search, on every kind of vector that this processor has, must agree with the plain one.

use std::array::from_fn;
use std::cmp::Reverse;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::batch::{Batch, List};
use super::counter::Advance;
use super::guess::OPEN;
use super::lanes::Lanes;
use super::merit::{IGNORED, LESSON, MOST_LESSONS, Merits};
use super::portable::arrays::Array;
use super::portable::{Portable, Registers};
use super::settle::Settle;
use super::vector::{Job, MOST_LANES, Vector};
use super::{Candidates, Counter, Rules, Solutions, dispatch, endgame, matching};
use super::{count_each, solve, solve_all, solve_plainly};
use crate::Random;
use crate::sudoku::cells::{PEERS, cells};
use crate::sudoku::digits::{ALL, Digits, of_clue, only, size};
use crate::sudoku::{Board, Symmetry, check_solution, generate};

const PATHS: usize = 5;

/// A puzzle that takes many guesses.
const HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// The outputs of a job on the widest vectors, on narrow ones, on portable ones, and on arrays of
/// 16 lanes and of 32.
fn on_every_path<J: Job>(mut job: impl FnMut() -> J) -> [J::Output; PATHS] {
    [
        dispatch::run(job()),
        dispatch::run_narrow(job()),
        dispatch::run_portably(job()),
        job().run::<Registers<Array>>(),
        job().run::<Registers<Array, 4>>(),
    ]
}

/// The results for `puzzles`, which every path must agree on, as must a bare count.
fn solve_on_every_path(puzzles: &[Board], limit: u64) -> Vec<Solutions> {
    let mut copies = [(); PATHS].map(|()| puzzles.iter());
    let mut unused = copies.iter_mut();
    let [first, others @ ..] =
        on_every_path(|| Batch { supply: List::<Solutions>::new(unused.next().unwrap()), limit });
    for other in others {
        assert_eq!(other.results, first.results);
    }
    assert!(first.results.iter().map(|found| found.count).eq(count_each(puzzles, limit)));
    first.results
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
        let fast = solve_on_every_path(&puzzles, limit);
        for (index, puzzle) in puzzles.iter().enumerate() {
            let plain = solve_plainly(puzzle, limit);
            for found in [plain, fast[index]] {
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
    let checksum = |puzzles: &[Board]| {
        let mut checksum = 0_u64;
        for found in solve_on_every_path(puzzles, 1) {
            for digit in found.first.unwrap_or(Board::EMPTY).0 {
                checksum = checksum.wrapping_mul(31).wrapping_add(digit.into());
            }
        }
        checksum
    };
    assert_eq!(checksum(&altered_puzzles(1, 2000)), 10_740_639_337_311_210_114);
    assert_eq!(checksum(&loosened_hard_puzzles()), 2_231_786_706_305_553_405);
}

/// [`HARD`] with one clue changed or removed. Most have several solutions, and some meet enough
/// dead ends to learn from them.
fn loosened_hard_puzzles() -> Vec<Board> {
    let (hard, mut random): (Board, _) = (HARD.parse().unwrap(), Random::new(1));
    let mut puzzles = Vec::new();
    for clue in (0..81).filter(|&cell| hard.0[cell] != 0) {
        for _ in 0..3 {
            let mut puzzle = hard;
            puzzle.0[clue] = 1 + random.below(9) as u8;
            if puzzle.clash().is_some() {
                puzzle.0[clue] = 0;
            }
            puzzles.push(puzzle);
        }
    }
    puzzles
}

#[test]
fn what_a_lane_learns_from_one_puzzle_does_not_reach_the_next() {
    let puzzles = loosened_hard_puzzles();
    for (puzzle, found) in puzzles.iter().zip(solve_on_every_path(&puzzles, 2)) {
        assert_eq!(found.count, solve_plainly(puzzle, 2).count);
        assert_eq!(found.first, solve(puzzle, 1).first);
    }
}

/// Alone, a puzzle that takes long is hurried; among many like it, it is not.
#[test]
fn hurrying_a_puzzle_changes_no_result() {
    let hard: Board = HARD.parse().unwrap();
    let mut counts = Vec::new();
    for (cell, digit) in [(0, 1), (0, 0), (5, 0), (78, 0), (1, 2), (1, 5), (1, 6)] {
        let mut puzzle = hard;
        puzzle.0[cell] = digit;
        for limit in [1, 2, 50] {
            let alone = solve_on_every_path(&[puzzle], limit)[0];
            assert_eq!(alone, solve_all(&[puzzle; 64], limit)[0]);
            assert_eq!(alone.count, solve_plainly(&puzzle, limit).count);
            counts.push(alone.count);
        }
    }
    assert!([0, 1, 50].iter().all(|count| counts.contains(count)), "{counts:?}");
}

#[test]
fn every_path_counts_and_settles_alike() {
    let puzzles = generate(5, 0..40, Symmetry::None);
    for rules in [Rules::Singles, Rules::Crossings] {
        let mut copies = [(); PATHS].map(|()| Vec::from_iter(puzzles.iter().map(Candidates::of)));
        let mut unused = copies.iter_mut();
        on_every_path(|| Settle { grids: unused.next().unwrap(), rules });
        let sets = copies.map(|grids| Vec::from_iter(grids.iter().map(|grid| grid.0)));
        assert!(sets.iter().all(|other| *other == sets[0]));
    }
    let mut loose = puzzles[0];
    loose.0[..9].fill(0);
    let mut counters = [(); PATHS].map(|()| Counter::new(&loose));
    let mut unused = counters.iter_mut();
    let counts = on_every_path(|| Advance { counter: unused.next().unwrap(), wanted: u64::MAX });
    assert_eq!(counts, [solve_plainly(&loose, u64::MAX).count; PATHS]);
}

/// Checks the guess in each lane against a plain look at every cell, after so many dead ends.
struct CheckGuesses<'a> {
    puzzles: &'a [Board],
    dead_ends: u16,
}

impl Job for CheckGuesses<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let (mut lanes, mut merits) = (Lanes::<V>::new(), Merits::new());
        let (mut learnt, mut random) = ([[0; 81]; MOST_LANES], Random::new(1));
        for dead_end in 0..self.dead_ends {
            for grid in &mut lanes.grids {
                *grid = Candidates::of(&Board::EMPTY);
                grid.0[random.below(81)] = 0;
            }
            lanes.deduce();
            assert_eq!(lanes.judge(&mut merits).failed, V::ALL_LANES);
            if (IGNORED..IGNORED + MOST_LESSONS).contains(&dead_end) {
                for (learnt, grid) in learnt.iter_mut().zip(&lanes.grids) {
                    (0..81)
                        .filter(|&cell| grid.0[cell] == 0)
                        .for_each(|cell| learnt[cell] += LESSON);
                }
            }
        }
        merits.forget(1);
        learnt[1] = [0; 81];

        for (grid, puzzle) in lanes.grids.iter_mut().zip(self.puzzles) {
            *grid = Candidates::of(puzzle);
        }
        lanes.deduce();
        lanes.judge(&mut merits);
        let with_far_pair = lanes.ranks.find_far_pairs(V::ALL_LANES);
        let mut checked = 0;
        for (lane, grid) in lanes.grids.iter().enumerate().take(V::LANES) {
            let is_open = |&cell: &usize| size(grid.0[cell]) > 1;
            let open_peers = |cell: usize| cells(PEERS[cell]).filter(is_open).count() as u16;
            let worth = |cell: usize| Reverse(open_peers(cell) * OPEN + learnt[lane][cell]);
            let open = (0..81).filter(is_open);
            if let Some(best) = open.min_by_key(|&cell| (size(grid.0[cell]), worth(cell))) {
                assert_eq!(lanes.ranks.best(lane, grid, &merits), best);
                let is_far = |&cell: &usize| cell / 27 != best / 27 && cell % 9 / 3 != best % 9 / 3;
                let far_pairs = (0..81).filter(is_far).filter(|&cell| size(grid.0[cell]) == 2);
                let second = far_pairs.min_by_key(|&cell| worth(cell));
                let has_far_pair = with_far_pair & 1 << lane != 0;
                assert_eq!(has_far_pair.then(|| lanes.ranks.far_pair(lane)), second);
                checked += 1;
            }
        }
        checked
    }
}

#[test]
fn the_guess_has_fewest_candidates_and_then_most_open_peers_and_merit() {
    let mut puzzles = generate(2, 0..32, Symmetry::None);
    for (index, puzzle) in puzzles.iter_mut().enumerate() {
        puzzle.0[..index * 17 % 64].fill(0);
    }
    for dead_ends in [0, IGNORED, IGNORED + 1, IGNORED + 2 * MOST_LESSONS] {
        let checked = on_every_path(|| CheckGuesses { puzzles: &puzzles, dead_ends });
        assert!(checked.iter().all(|&checked| checked > 5));
    }
}

/// Checks what vectors do by arithmetic or with tables against what it means, for every set.
struct CheckSets;

impl Job for CheckSets {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mark = V::splat(0x7654);
        for first in 0..=ALL {
            let sets: [Digits; MOST_LANES] = from_fn(|lane| (first + 37 * lane as u16) & ALL);
            let vector = V::from_lanes(&sets);
            let (singles, with_one) = (vector.singles().lanes(), mark.if_single(vector).lanes());
            let (with_any, with_none) =
                (mark.if_any(vector).lanes(), mark.if_empty(vector).lanes());
            for (lane, &set) in sets.iter().enumerate().take(V::LANES) {
                assert_eq!(singles[lane], if size(set) == 1 { set } else { 0 });
                assert_eq!(with_one[lane], if size(set) == 1 { 0x7654 } else { 0 });
                assert_eq!(with_any[lane], if set != 0 { 0x7654 } else { 0 });
                assert_eq!(with_none[lane], if set == 0 { 0x7654 } else { 0 });
            }
        }
        let mut random = Random::new(1);
        for _ in 0..100 {
            let clues: [u8; 32] = from_fn(|_| random.below(10) as u8);
            assert_eq!(V::sets_of(&clues), clues.map(of_clue));
            let digits = clues.map(|clue| clue.max(1));
            assert_eq!(V::digits_of(&digits.map(only)), digits);
        }
    }
}

#[test]
fn every_vector_knows_a_single_and_converts_each_digit() {
    on_every_path(|| CheckSets);
}

#[test]
fn only_a_rectangle_of_one_pair_in_two_boxes_ends_a_count() {
    let ends = |open: &[(usize, [u8; 2])]| {
        let mut grid = Candidates::of(&solve(&Board::EMPTY, 1).first.unwrap());
        for &(cell, [a, b]) in open {
            grid.0[cell] = only(a) | only(b);
        }
        let is_filled = endgame::fill_rectangle::<Portable>(&mut grid);
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| grid.0[open[corner].0]);
        assert!(!is_filled || [a, b, c, d] == [only(1), only(2), only(2), only(1)]);
        is_filled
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
    assert_eq!(count_each(&[Board::EMPTY], 0), [0]);
    assert_eq!((solve(&Board::EMPTY, 0).count, solve(&Board::EMPTY, 0).first), (0, None));
}
