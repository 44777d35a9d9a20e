//! The examiner against simulated games. Each seed draws its own reading of the assignment.
//!
//! `make test` tries a few seeds, and `make test-judges` a thousand.

use board_core::{Random, Square};

use super::super::game::{Game, Opponent};
use super::super::{assess, findings};
use super::simulation::{Mistake, Reading, Simulation};
use crate::Finding;

const MISTAKES: [(&str, &[Mistake]); 5] = {
    use Mistake::*;
    [
        ("ubicacion", &[RepeatedSquares, LastFiveRows, RowsFourToSeven, AnyRow, NoSrand]),
        ("movimiento", &[NoMovement, Sweep, Diagonal, LeavesTheBoard, StepsOnAnother, NeverBack]),
        ("municiones", &[FourteenShells, FreeHits, SurvivesCounted, SurvivesUncounted]),
        ("integracion", &[NoVictory, IgnoresItsFlag, NeverInvaded, NoLastShell, FromZero]),
        ("integracion", &[CrashesAtOnce, CrashesLater]),
    ]
};

fn grade(seed: u64, mistake: Option<Mistake>) -> (Reading, Vec<Finding>) {
    let reading = Reading::random(&mut Random::new(!seed));
    let mut simulation = Simulation::new(reading, mistake, seed);
    (reading, findings(assess(&mut simulation, seed, &|_, _| true).unwrap().assessments))
}

fn right_games_get_every_point(seeds: u64) {
    for seed in 0..seeds {
        let (reading, findings) = grade(seed, None);
        for Finding { aspect, score, reason, .. } in findings {
            assert_eq!(score, Some(1.0), "seed {seed}, {aspect}: {reason}\n{reading:?}");
        }
    }
}

fn mistakes_cost_only_their_own_criterion(seeds: u64) {
    let mut failures = Vec::new();
    for (criterion, mistakes) in MISTAKES {
        for &mistake in mistakes {
            let (mut caught, mut with_pending) = (0, 0);
            for seed in 0..seeds {
                let (reading, findings) = grade(seed, Some(mistake));
                with_pending += u64::from(findings.iter().any(|finding| finding.score.is_none()));
                for Finding { aspect, score, reason, exhibits } in findings {
                    let loses = score.is_some_and(|score| score < 1.0);
                    assert!(
                        !loses || !exhibits.is_empty(),
                        "{mistake:?}: no game shows «{reason}»"
                    );
                    if aspect == criterion && loses {
                        caught += 1;
                    } else if loses {
                        failures.push(format!(
                            "{mistake:?}, seed {seed}, {aspect}: {reason} {reading:?}"
                        ));
                    }
                }
            }
            println!(
                "{mistake:?}: {caught} of {seeds} caught, {with_pending} with something pending"
            );
            if caught * 100 < seeds * 99 {
                failures.push(format!("{mistake:?} was caught for {caught} seeds of {seeds}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn right_games_get_every_point_for_a_few_seeds() {
    right_games_get_every_point(20);
}

#[test]
fn mistakes_cost_only_their_own_criterion_for_a_few_seeds() {
    mistakes_cost_only_their_own_criterion(3);
}

/// A right game that our shots reach only in part: those at its last `columns` go astray.
struct OutOfReach {
    game: Simulation,
    columns: u8,
}

impl Opponent for OutOfReach {
    fn play(&mut self, seed: u64, shots: &[Square]) -> Game {
        let mut shots = shots.to_vec();
        for shot in shots.iter_mut().filter(|shot| shot.column + self.columns > 8) {
            *shot = Square::new(1 + shot.row % 2, shot.column);
        }
        self.game.play(seed, &shots)
    }
}

#[test]
fn boards_that_contradict_the_count_are_no_fault_unless_all_of_the_board_is_seen() {
    for (seed, columns) in [(0, 1), (1, 1), (2, 4), (3, 7)] {
        let mut reading = Reading::random(&mut Random::new(seed));
        reading.is_column_first = false;
        let mut opponent = OutOfReach { game: Simulation::new(reading, None, seed), columns };
        for finding in findings(assess(&mut opponent, seed, &|_, _| true).unwrap().assessments) {
            assert_eq!(finding.score, None, "seed {seed}: {}", finding.reason);
            assert!(finding.reason.starts_with("El programa dice soldados=5, pero"));
        }
    }
}

#[cfg(feature = "test-judges")]
mod judges {
    #[test]
    fn right_games_get_every_point_for_a_thousand_seeds() {
        super::right_games_get_every_point(1000);
    }

    #[test]
    fn mistakes_cost_only_their_own_criterion_for_a_thousand_seeds() {
        super::mistakes_cost_only_their_own_criterion(1000);
    }
}
