use board_check::Verdict;
use board_core::Random;

use super::yardsticks::{Hardness, greedy_can_give, hardness, has_at_most};
use super::*;

fn solve(goal: Goal, input: &str) -> Solved {
    Solved::parse(goal, input.as_bytes()).unwrap()
}

#[test]
fn the_sets_tell_solutions_apart() {
    for seed in [None, Some(1)] {
        let count = |knight: &Knight, kind| {
            let cases = sets::choose(knight, 20, seed);
            cases.iter().filter(|case| hardness(&solve(knight.goal, case.input())) == kind).count()
        };
        assert!(count(&LAZY, Hardness::GreedyFallsShort) >= 12);
        assert!(count(&SUPERSTITIOUS, Hardness::GreedyFallsShort) >= 4);
        assert!(count(&SUPERSTITIOUS, Hardness::BoundOutOfReach) >= 4);
    }
}

#[test]
fn a_sweep_has_every_legal_input() {
    assert_eq!(LAZY.sweep(None).unwrap().len(), 2_870);
    assert_eq!(SUPERSTITIOUS.sweep(None).unwrap().len(), 77_231);
    assert_eq!(SUPERSTITIOUS.sweep(Some(2)).unwrap()[..2], ["2 1 1 3", "2 1 1 4"]);
}

/// The small group has 70% of the weight and counts only optimal answers. So plain backtracking,
/// which ends on all of it, gets 70% or more, and Warnsdorff's rule 30% or less. A knight that
/// never moves gets its share of the other 30%.
fn rewards_search(seeds: u64) {
    for seed in 0..seeds {
        for knight in [&LAZY, &SUPERSTITIOUS] {
            let mut random = Random::new(seed);
            let mut group = |name| {
                let cases = knight.secret(name, &mut random).unwrap();
                cases.iter().map(|case| solve(knight.goal, case.input())).collect::<Vec<_>>()
            };
            let small = group("chicos");
            assert_eq!(small.len(), 8);
            for case in &small {
                assert!(hardness(case) != Hardness::Plain && case.optimum() > 1, "{}", case.input);
                assert!(case.board.size() <= 5 || has_at_most(&case.board, 100_000));
            }
            for case in [group("medianos"), group("grandes")].iter().flatten() {
                let mut still = board_core::Grid::filled(case.board.size(), 0);
                still[case.board.start()] = 1;
                assert!(case.judge_text(&still.to_string()).score <= 0.05, "{}", case.input);
            }
        }
    }
}

#[test]
fn every_seed_rewards_search() {
    rewards_search(6);
}

#[cfg(feature = "test-judges")]
mod judges {
    #[test]
    fn three_hundred_seeds_reward_search() {
        super::rewards_search(300);
    }
}

#[test]
fn a_small_board_counts_its_walks_and_knows_every_greedy_one() {
    let board = |input| solve(Goal::ShortestTrap, input).board;
    // The ring of 3×3 is walked in two directions: the start, and seven squares in each.
    assert!(has_at_most(&board("3 1 1"), 15) && !has_at_most(&board("3 1 1"), 14));
    assert!(greedy_can_give(&board("3 1 1"), 8) && !greedy_can_give(&board("3 1 1"), 7));
    assert!(greedy_can_give(&board("4 2 2"), 4) && !greedy_can_give(&board("4 1 1"), 7));
}

#[test]
fn a_board_is_found_among_other_text() {
    let case = solve(Goal::ShortestTrap, "4 2 2");
    let rows = "0 0 0 2\n0 1 0 0\n0 0 3 0\n4 0 0 0\n";
    for (output, verdict, is_extra) in [
        (rows.to_owned(), Verdict::Optimal, false),
        (format!("\x1b[2J\x1b[1;32m{rows}\x1b[0m"), Verdict::Optimal, false),
        (format!("{rows}\nPresione una tecla para continuar . . ."), Verdict::Optimal, false),
        (format!("{rows}¿Otra vez? (1 = sí, 0 = no) "), Verdict::Optimal, false),
        (format!("{rows}Longitud: 4"), Verdict::Optimal, true),
        (format!("N (1-20): fila 1: {rows}"), Verdict::Optimal, true),
        ("[[0, 0, 0, 2], [0, 1, 0, 0], [0, 0, 3, 0], [4, 0, 0, 0]]".into(), Verdict::Optimal, true),
        (
            "[[0. 0. 0. 2.]\n[0. 1. 0. 0.]\n[0. 0. 3. 0.]\n[4. 0. 0. 0.]]".into(),
            Verdict::Optimal,
            true,
        ),
        (rows.replace('0', "np.int64(0),"), Verdict::Optimal, true),
        (rows.replace('\n', " fila 9\n"), Verdict::Optimal, true),
        (
            "  1 2 3 4\n1| 0 0 0 2\n2| 0 1 0 0\n3| 0 0 3 0\n4| 4 0 0 0".into(),
            Verdict::Optimal,
            true,
        ),
        (format!("{rows}Mejor:\n7 4 0 2\n0 1 6 0\n5 8 3 0\n0 0 0 9"), Verdict::Valid, true),
        (format!("N: {}", rows.replace('3', "-3")), Verdict::Invalid, true),
        (format!("N: {}", rows.replace('3', "3.5")), Verdict::Invalid, false),
    ] {
        let (judgement, has_extra_text) = output::read(&case, output.as_bytes());
        assert_eq!((judgement.verdict, has_extra_text), (verdict, is_extra), "{output}");
    }
}
