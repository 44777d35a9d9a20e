//! The examination of a game that can be replayed, criterion by criterion.
//!
//! Movement comes first. What it finds tells the others which oddities it accounts for, so that one
//! mistake costs points in one criterion only.

use board_core::Square;

use super::assessment::{Assessment, exhibit};
use super::game::{Game, Halt, Opponent, Seen};
use super::integration::{self, Known};
use super::movement::{self, Gait};
use super::scout::Scout;
use super::{ammunition, coordinates, placement};

/// The criteria, in the order of the assessments.
pub const ASPECTS: [&str; 4] = ["ubicacion", "movimiento", "municiones", "integracion"];

/// Two games that only chance tells apart have the same hits about one time in twenty.
const GAMES_PLAYED_TWICE: usize = 16;

/// Whether one typed shot leaves fewer soldiers than some count, in a run that is not replayed.
pub type HitsUnreplayed<'a> = dyn FnMut(Square, i32) -> Seen<bool> + 'a;

/// Fails with [`Halt::NoReplay`] if the seed does not decide the game.
pub fn examine(
    opponent: &mut dyn Opponent,
    seed: u64,
    hits_unreplayed: &mut HitsUnreplayed,
) -> Seen<[Assessment; 4]> {
    let scout = &mut Scout::new(opponent, seed);
    check_replay(scout)?;
    let from_zero = coordinates::find(scout)?;
    let games: Vec<Game> = (0..20).map(|_| integration::blind_game(scout)).collect::<Seen<_>>()?;
    let shells_fault = ammunition::miscounted_shells(scout, &games);

    let mut kills_fault = ammunition::hits_are_not_counted(scout)?;
    let mut known = Known {
        starts: &[],
        gait: Gait::Unknown,
        are_rows_right: false,
        are_shells_right: shells_fault.is_none(),
        are_kills_right: false,
    };
    let starts = if kills_fault.is_some() { Vec::new() } else { placement::starts(scout)? };
    if placement::are_all_alike(&starts) {
        // Replay also freezes chance that it knows nothing of, such as a variable's address.
        for &soldier in &starts[0].soldiers {
            if !hits_unreplayed(scout.typed(soldier), starts[0].counted)? {
                return Err(Halt::NoReplay);
            }
        }
    }
    let (mut moving, gait) = movement::assess(scout, &starts)?;
    let (mut placing, are_rows_right) = placement::assess(scout, &starts, gait)?;
    if kills_fault.is_none() {
        kills_fault = ammunition::miscounted_soldiers(scout, &starts, gait)?;
    }
    (known.starts, known.gait, known.are_rows_right) = (&starts, gait, are_rows_right);
    known.are_kills_right = kills_fault.is_none();

    let mut counting = Assessment::default();
    counting.faults.extend(shells_fault.into_iter().chain(kills_fault));
    if counting.faults.is_empty() && starts.is_empty() {
        counting.doubts.push("No se pudo ver ningún acierto.".into());
    } else if counting.faults.is_empty() {
        counting
            .notes
            .push("Cada disparo gasta una bomba, y cada acierto quita un soldado.".into());
    }

    let sample = exhibit(scout, "Una de las partidas", &games[0], Vec::new());
    let (mut whole, may_be_the_step) = integration::assess(scout, games, &known)?;
    whole.faults.extend(from_zero);
    if may_be_the_step && moving.faults.is_empty() {
        let doubt = "El programa falla a media partida, quizá porque un soldado sale del tablero.";
        moving = Assessment::doubtful(doubt, whole.exhibits.last().cloned());
    }
    for assessment in [&mut placing, &mut moving, &mut counting] {
        if !assessment.doubts.is_empty() && assessment.exhibits.is_empty() {
            assessment.exhibits.push(sample.clone());
        }
    }
    Ok([placing, moving, counting, whole])
}

fn check_replay(scout: &mut Scout) -> Seen<()> {
    let mut games = Vec::new();
    for _ in 0..GAMES_PLAYED_TWICE {
        // Soldiers start on these squares whichever number is the row, and from wherever it counts.
        let mut shots = scout.shuffled(&[4, 5, 6, 7]);
        shots.retain(|shot| (4..8).contains(&shot.column));
        let seed = scout.new_seed();
        games.push(scout.play(seed, &shots)?);
    }
    for game in games {
        if scout.play(game.seed, &game.shots)?.statuses != game.statuses {
            return Err(Halt::NoReplay);
        }
    }
    Ok(())
}
