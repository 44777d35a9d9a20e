//! Cases drawn at random, for a set that students have not seen.

use board_core::Random;
use board_core::sudoku::{self, Symmetry};

use super::yardsticks::{FAIR_EFFORT, Hardness, backtracking_effort, hardness};
use crate::problem::{Case, Problem};

/// The kinds that the superstitious knight's cases take in turn.
const KINDS: [Hardness; 3] =
    [Hardness::Plain, Hardness::GreedyFallsShort, Hardness::BoundOutOfReach];

/// Some sizes have no input of some kind. After this many draws, any input of any size will do.
const PATIENCE: usize = 60;

/// Adds new cases to `cases`, which holds at least one, until there are `count`.
pub fn extend(cases: &mut Vec<Case>, count: usize, seed: u64) {
    let (problem, wanted) = (cases[0].problem, count - cases.len());
    let (mut random, mut puzzles) = (Random::new(seed), 0..);
    for index in 0..wanted {
        // The sizes are spread evenly from 20 down to 5.
        let (size, kind) = (20 - index * 16 / wanted, KINDS[2 - index % 3]);
        let draws = (0..).filter_map(|draw| match problem {
            Problem::Sudoku => sudoku_case(seed, puzzles.next()?),
            _ if draw >= PATIENCE => knight_case(problem, 5 + random.below(16), &mut random),
            Problem::Lazy => knight_case(problem, size, &mut random),
            _ => knight_case(problem, size, &mut random).filter(|case| hardness(case) == kind),
        });
        let mut fresh = draws.filter(|case| cases.iter().all(|old| old.input != case.input));
        let case = fresh.next().expect("the draws never end");
        cases.push(case);
    }
}

/// A random input, unless its start is unlucky.
fn knight_case(problem: Problem, size: usize, random: &mut Random) -> Option<Case> {
    let mut input = format!("{size} {} {}", 1 + random.below(size), 1 + random.below(size));
    if problem == Problem::Superstitious {
        input += &format!(" {}", 3 + random.below(2 * size - 2));
    }
    Case::parse(problem, input.as_bytes()).ok()
}

/// Puzzle number `index` of `seed`, unless it is unfair to plain backtracking.
fn sudoku_case(seed: u64, index: u64) -> Option<Case> {
    let puzzle = sudoku::generate(seed, index..index + 1, Symmetry::Central)[0];
    Case::of_sudoku(puzzle).ok().filter(|_| backtracking_effort(&puzzle) <= FAIR_EFFORT)
}
