//! Both searches against a brute force, on small boards with any squares blocked.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Board, longest_walk, shortest_trap};
use crate::Square;

fn is_jump(a: Square, b: Square) -> bool {
    a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 2
}

/// Calls `stuck` with every walk that cannot go on, in reading order.
fn every_walk(board: &Board, mut stuck: impl FnMut(&[Square])) {
    fn extend(walk: &mut Vec<Square>, open: &[Square], stuck: &mut impl FnMut(&[Square])) {
        let (here, mut can_jump) = (walk[walk.len() - 1], false);
        for &next in open {
            if is_jump(here, next) && !walk.contains(&next) {
                can_jump = true;
                walk.push(next);
                extend(walk, open, stuck);
                walk.pop();
            }
        }
        if !can_jump {
            stuck(walk);
        }
    }
    let open: Vec<Square> =
        Square::all(board.size()).filter(|&square| !board.is_blocked(square)).collect();
    extend(&mut vec![board.start()], &open, &mut stuck);
}

/// Boards of up to 7×7 with few enough open squares for the brute force.
fn boards() -> impl Strategy<Value = Board> {
    (1..=7_u8).prop_flat_map(|size| {
        let squares = Just(Square::all(size).collect::<Vec<_>>()).prop_shuffle();
        let most = usize::from(size * size).min(10 + 2 * usize::from(size) + 1);
        (squares, most / 2..=most).prop_map(move |(squares, open)| {
            let board = Board::new(size.into(), squares[0].row.into(), squares[0].column.into());
            board.unwrap().with_blocked(squares[open..].iter().copied())
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_trap_is_the_first_of_the_shortest(board in boards()) {
        let mut best: Option<Vec<Square>> = None;
        every_walk(&board, |walk| {
            if best.as_ref().is_none_or(|best| walk.len() < best.len()) {
                best = Some(walk.to_vec());
            }
        });
        prop_assert_eq!(shortest_trap(&board).squares().to_vec(), best.unwrap());
    }

    #[test]
    fn the_longest_walk_is_one_of_the_longest(board in boards()) {
        let found = longest_walk(&board);
        let (mut longest, mut is_a_walk) = (0, false);
        every_walk(&board, |walk| {
            longest = longest.max(walk.len());
            is_a_walk |= walk == found.squares();
        });
        prop_assert!(is_a_walk, "{found}");
        prop_assert_eq!(found.squares().len(), longest);
    }
}
