//! Cases drawn at random, for a set that students have not seen.

use std::ops::RangeInclusive;

use board_check::knight::{Goal, Solved};
use board_core::Random;

use super::yardsticks::{Hardness, greedy_can_give, hardness, has_at_most, warnsdorff_length};

/// The kinds that the superstitious knight's cases take in turn.
const KINDS: [Hardness; 3] =
    [Hardness::BoundOutOfReach, Hardness::GreedyFallsShort, Hardness::Plain];

/// Some sizes have no input of some kind. After this many draws, any input of any size will do.
const PATIENCE: usize = 60;

/// The cases of `given`, and new ones until there are `count`.
pub fn extended(goal: Goal, given: &[&str], count: usize, seed: u64) -> Vec<Solved> {
    let mut cases: Vec<Solved> = given.iter().map(|input| solve(goal, input)).collect();
    let (wanted, mut random) = (count - cases.len(), Random::new(seed));
    for index in 0..wanted {
        // The sizes are spread evenly from 20 down to 5.
        let (size, kind) = (20 - index * 16 / wanted, KINDS[index % 3]);
        for draw in 0.. {
            let is_picky = draw < PATIENCE;
            let size = if is_picky { size } else { 5 + random.below(16) };
            let Some(case) = random_case(goal, size, &mut random) else { continue };
            let is_of_its_kind = !is_picky || goal == Goal::ShortestTrap || hardness(&case) == kind;
            if is_of_its_kind && cases.iter().all(|old| old.input != case.input) {
                cases.push(case);
                break;
            }
        }
    }
    cases[1..].sort_by_cached_key(|case| (hardness(case), case.board.size()));
    cases
}

/// The secret cases of `group`, none of which is the `example`.
pub fn secret(goal: Goal, group: &str, example: &str, random: &mut Random) -> Option<Vec<Solved>> {
    let mut small = |sizes, count, steps| small(goal, sizes, count, steps, example, random);
    let mut cases = match (group, goal) {
        // No 5×5 board has two million walks, which C tries in a twentieth of a second.
        ("chicos", Goal::ShortestTrap) => {
            [small(4..=4, 5, None), small(5..=5, 3, None)].into_iter().flatten().collect()
        }
        ("chicos", Goal::LongestWalk) => small(4..=6, 8, Some(100_000)),
        ("medianos", _) => large(goal, [7, 8, 9, 10], random),
        ("grandes", _) => large(goal, [12, 15, 18, 20], random),
        _ => return None,
    };
    cases.sort_by_key(|case| case.board.size());
    Some(cases)
}

/// `count` cases that only a search gets right: Warnsdorff's rule misses the optimum in all its
/// variants, and trying every walk takes no more than `most_steps`.
fn small(
    goal: Goal,
    sizes: RangeInclusive<usize>,
    count: usize,
    most_steps: Option<usize>,
    example: &str,
    random: &mut Random,
) -> Vec<Solved> {
    let mut inputs: Vec<String> = sizes.flat_map(|size| goal.inputs(size)).collect();
    random.shuffle(&mut inputs);
    let rewards_search = |case: &Solved| {
        case.input != example
            && !greedy_can_give(&case.board, case.optimum())
            && most_steps.is_none_or(|steps| has_at_most(&case.board, steps))
    };
    inputs.iter().map(|input| solve(goal, input)).filter(rewards_search).take(count).collect()
}

/// A case of each of `sizes`, on which neither standing still nor Warnsdorff's rule is enough.
fn large(goal: Goal, sizes: [usize; 4], random: &mut Random) -> Vec<Solved> {
    let mut cases = Vec::new();
    while let Some(&size) = sizes.get(cases.len()) {
        let Some(case) = random_case(goal, size, random) else { continue };
        let has_room = goal == Goal::ShortestTrap || 2 * case.optimum() > size * size;
        if has_room && warnsdorff_length(&case.board) != case.optimum() {
            cases.push(case);
        }
    }
    cases
}

fn solve(goal: Goal, input: &str) -> Solved {
    Solved::parse(goal, input.as_bytes()).expect("the input is legal")
}

/// A random input, unless its start is unlucky.
fn random_case(goal: Goal, size: usize, random: &mut Random) -> Option<Solved> {
    let mut input = format!("{size} {} {}", 1 + random.below(size), 1 + random.below(size));
    if goal == Goal::LongestWalk {
        input += &format!(" {}", 3 + random.below(2 * size - 2));
    }
    Solved::parse(goal, input.as_bytes()).ok()
}
