use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Square;

fn squares(pairs: [(u8, u8); 5]) -> [Square; 5] {
    pairs.map(|(row, column)| Square::new(row, column))
}

/// The squares next to `from` that none of `taken` is on.
fn free_around(from: Square, taken: &[Square]) -> Vec<Square> {
    let is_next = |to: &Square| from.row.abs_diff(to.row) + from.column.abs_diff(to.column) == 1;
    Square::all(8).filter(|to| is_next(to) && !taken.contains(to)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_turn_follows_the_rules(
        seed: u64,
        plan in prop::array::uniform15((1..=8_u8, 1..=8_u8, prop::bool::weighted(0.2))),
    ) {
        let mut game = Game::new(seed);
        let start: BTreeSet<Square> = game.soldiers().iter().copied().collect();
        prop_assert_eq!(start.len(), 5);
        prop_assert!(start.iter().all(|s| (5..=8).contains(&s.row) && (1..=8).contains(&s.column)));

        for (shells, (row, column, aims)) in (0..15).rev().zip(plan) {
            let mut standing = game.soldiers().to_vec();
            let target = if aims { standing[standing.len() - 1] } else { Square::new(row, column) };
            prop_assert_eq!(game.fire(target), Ok(Shot { target, hit: standing.contains(&target) }));
            standing.retain(|&soldier| soldier != target);
            prop_assert_eq!((game.tracks(), game.shells()), (&standing[..], shells));
            prop_assert_eq!(game.soldiers().len(), standing.len());

            for (soldier, &to) in game.soldiers().iter().enumerate() {
                let free = free_around(standing[soldier], &standing);
                prop_assert!(free.contains(&to) || free.is_empty() && to == standing[soldier]);
                standing[soldier] = to;
            }
            let endings = [
                (standing.is_empty(), Outcome::Defended),
                (standing.iter().any(|soldier| soldier.row == 1), Outcome::Invaded),
                (shells == 0, Outcome::OutOfShells),
            ];
            prop_assert_eq!(game.is_invaded(), endings[1].0);
            prop_assert_eq!(game.outcome(), endings.iter().find(|end| end.0).map(|end| end.1));
            if game.outcome().is_some() {
                break;
            }
        }
        prop_assert_eq!(game.fire(Square::new(1, 1)), Err(RuleError::GameOver));
    }
}

#[test]
fn a_soldier_stays_only_when_hemmed_in() {
    // The soldier in the corner steps last. It stays if the others have just closed both ways out.
    let start = squares([(5, 1), (5, 3), (6, 8), (8, 6), (8, 8)]);
    let mut stays = 0;
    for seed in 0..200 {
        let mut game = Game::with_soldiers(&start, seed).unwrap();
        game.fire(Square::new(1, 1)).unwrap();
        let hemmed_in = game.soldiers()[2..4] == [Square::new(7, 8), Square::new(8, 7)];
        assert_eq!(game.soldiers()[4] == start[4], hemmed_in);
        stays += usize::from(hemmed_in);
    }
    assert!(stays > 0);
}

#[test]
fn the_last_shell_can_win_or_see_an_invasion() {
    let mut endings = Vec::new();
    for seed in 0..500 {
        // Row 1 is empty while the game lasts, so a shot there is a sure miss.
        let mut game = Game::new(seed);
        while game.outcome().is_none() {
            let aims = seed % 2 == 0 && game.shells() <= 5;
            game.fire(if aims { game.soldiers()[0] } else { Square::new(1, 1) }).unwrap();
        }
        endings.extend(game.outcome().filter(|_| game.shells() == 0));
    }
    for outcome in [Outcome::Defended, Outcome::Invaded, Outcome::OutOfShells] {
        assert!(endings.contains(&outcome), "{outcome:?}");
    }
}

#[test]
fn illegal_starts_and_shots_are_refused() {
    let start = |last| Game::with_soldiers(&squares([(5, 1), (5, 2), (8, 8), (6, 1), last]), 0);
    for (row, column) in [(4, 1), (9, 1), (5, 0), (5, 9)] {
        assert_eq!(
            start((row, column)).unwrap_err(),
            RuleError::BadStart(Square::new(row, column))
        );
    }
    assert_eq!(start((5, 2)).unwrap_err(), RuleError::SharedStart(Square::new(5, 2)));
    let (mut game, outside) = (start((7, 7)).unwrap(), Square::new(0, 3));
    assert_eq!((game.fire(outside), game.shells()), (Err(RuleError::OffBoard(outside)), 15));
}

/// Asserts that `samples` take `kinds` values evenly. Pearson's χ² has mean k and variance 2k for k
/// degrees of freedom, and is allowed five standard deviations.
fn assert_uniform<T: Ord>(samples: impl Iterator<Item = T>, kinds: usize) {
    let mut counts = BTreeMap::new();
    samples.for_each(|sample| *counts.entry(sample).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let expected = counts.values().sum::<f64>() / kinds as f64;
    let chi: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    let freedom = (kinds - 1) as f64;
    assert!(chi < freedom + 5.0 * (2.0 * freedom).sqrt(), "χ² = {chi} over {kinds} values");
}

#[test]
fn starting_squares_are_uniform_alone_and_in_pairs() {
    let starts: Vec<Vec<Square>> =
        (0..10_000).map(|seed| Game::new(seed).soldiers().to_vec()).collect();
    assert_uniform(starts.iter().flatten(), 32);
    // One pair from each game keeps the samples independent. Taking each of the ten in turn, over
    // the games, favours none.
    let pairs: Vec<(usize, usize)> = (0..5).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let chosen =
        starts.iter().zip(pairs.iter().cycle()).map(|(start, &(a, b))| (start[a], start[b]));
    assert_uniform(chosen, 32 * 31 / 2);
}

#[test]
fn steps_are_uniform_among_the_free_squares_and_independent() {
    // In the open beside a comrade, that comrade (shot or not), in the open, on an edge, in a corner.
    let start = squares([(5, 2), (5, 3), (6, 6), (8, 3), (8, 8)]);
    let after = |target: Square| {
        (0..6_000).map(move |seed| {
            let mut game = Game::with_soldiers(&start, seed).unwrap();
            game.fire(target).unwrap();
            game.soldiers().to_vec()
        })
    };
    for (soldier, ways) in [(0, 3), (2, 4), (3, 3), (4, 2)] {
        assert_uniform(after(Square::new(1, 1)).map(|soldiers| soldiers[soldier]), ways);
    }
    assert_uniform(after(start[1]), 4 * 4 * 3 * 2);
}
