//! Holding the invasion against the boards: the game must end when a soldier reaches row 1, and
//! not before. Its own `invadido` cannot be trusted for that.

use board_core::Square;

use super::assessment::{Fault, drawn, exhibit};
use super::endings::{Course, Ending, course};
use super::game::{Game, Seen};
use super::scout::{Extent, Probe, Scout, squares_of};

/// A soldier that is seen in row 1, and a game that goes on although it is left alive.
pub fn ignored_invader(scout: &mut Scout, games: usize) -> Seen<Option<Fault>> {
    for _ in 0..games {
        let (seed, rear, front) = (scout.new_seed(), scout.shuffled(&[8]), scout.shuffled(&[1]));
        let patrol = scout.play(seed, &[&rear[..4], &front].concat())?;
        for turn in 4..patrol.statuses.len() {
            let count = patrol.statuses[turn - 1].soldiers;
            if patrol.statuses[turn].soldiers >= count {
                continue;
            }
            let spared = scout.play(seed, &[&patrol.shots[..turn], &rear[4..]].concat())?;
            let is_alive = spared.statuses.get(turn).is_some_and(|it| it.soldiers == count);
            if is_alive
                && spared.turns_after(turn) >= 2
                && let Some(board) =
                    scout.look(seed, &patrol.shots[..turn], &[], Extent::Everywhere)?
                && board.is_whole()
            {
                let mut fault = Ending::Invasion.missing(scout, &spared);
                fault.exhibit.figures.push(drawn(&board, Some(patrol.shots[turn])));
                return Ok(Some(fault));
            }
        }
    }
    Ok(None)
}

/// A game that ends with soldiers and shells left, and no soldier near enough to have invaded.
pub fn ending_without_cause(scout: &mut Scout, games: &[Game]) -> Seen<Option<Fault>> {
    let early = games.iter().filter(|game| course(game) == Course::Ended(Ending::Invasion));
    for game in early.take(6) {
        let turns = game.decisive_turn().map_or(game.statuses.len(), |turn| turn + 1);
        // If a last turn went without its status, the invader had one more step.
        let had_another_step = game.read_on && game.decisive_turn().is_none();
        let front = squares_of(if had_another_step { &[2, 3, 1] } else { &[2, 1] });
        // An invasion that comes before the last shot may leave that shot without effect.
        let earlier = &game.shots[..turns.saturating_sub(2)];
        let shots = &game.shots[..turns - 1];
        if may_stand_on(scout, game.seed, shots, &front)?
            || may_stand_on(scout, game.seed, earlier, &front)?
        {
            continue;
        }
        let Some(board) = scout.look(game.seed, shots, &[], Extent::Everywhere)? else { continue };
        let Some(&nearest) = board.soldiers.first().filter(|_| board.is_whole()) else { continue };
        let reason = format!(
            "El juego termina con soldados y bombas, y sin invasión: al caer el disparo {turns}, el \
             soldado más avanzado está en la fila {}.",
            nearest.row
        );
        let figures = vec![drawn(&board, Some(nearest))];
        let exhibit = exhibit(scout, "Una partida que termina antes de tiempo", game, figures);
        return Ok(Some(Fault { cost: 0.25, reason, exhibit }));
    }
    Ok(None)
}

/// False only if, after `shots`, each of `squares` is seen to be empty.
fn may_stand_on(scout: &mut Scout, seed: u64, shots: &[Square], squares: &[Square]) -> Seen<bool> {
    let Some(board) = scout.approach(seed, shots)? else { return Ok(true) };
    for &square in squares {
        if scout.probe(&board, square)? != Probe::Miss {
            return Ok(true);
        }
    }
    Ok(false)
}
