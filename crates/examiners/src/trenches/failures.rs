//! Games that crash or hang, and whose fault that is.

use board_core::Square;
use runner::Stop;

use super::assessment::{Assessment, Fault, exhibit};
use super::game::{Game, Seen};
use super::movement::Gait;
use super::scout::Scout;

/// Assesses the games that crash or hang, and returns whether the step may be to blame.
pub fn check(
    scout: &mut Scout,
    games: &[Game],
    won: Option<&Game>,
    gait: Gait,
    assessment: &mut Assessment,
) -> Seen<bool> {
    let failed: Vec<&Game> =
        won.into_iter().chain(games).filter(|it| it.failure.is_some()).collect();
    let Some(&first) = failed.first() else { return Ok(false) };
    let what = if first.failure == Some(Stop::Hung) { "se queda colgado" } else { "se cae" };
    let said = format!("El programa {what} en {} de {} partidas", failed.len(), games.len() + 1);
    let shown = exhibit(scout, &format!("Una partida en la que {what}"), first, Vec::new());

    let mut fails_whatever_the_shot = false;
    for game in failed.iter().take(4).filter(|game| game.decisive_turn().is_none()) {
        let turn = game.statuses.len();
        let is_last_shell = game.statuses.last().is_some_and(|status| status.shells == 1);
        let missed =
            scout.play(game.seed, &[&game.shots[..turn], &[Square::new(1, 8)]].concat())?;
        fails_whatever_the_shot |= missed.failure.is_some() && !is_last_shell;
    }
    let only_hangs = failed.iter().all(|game| game.failure == Some(Stop::Hung));
    let is_rare = failed.len() * 4 <= games.len() && won.is_none_or(|game| game.failure.is_none());
    if gait.is_wild() {
        assessment.notes.push(format!("{said}; se atribuye al error de movimiento."));
    } else if only_hangs && is_rare {
        assessment.notes.push(format!("{said}, quizá con un soldado acorralado; no se descuenta."));
    } else if fails_whatever_the_shot {
        assessment.doubts.push(format!("{said}, quizá porque un soldado sale del tablero."));
        assessment.exhibits.push(shown);
        return Ok(true);
    } else {
        assessment.faults.push(Fault { cost: 0.25, reason: format!("{said}."), exhibit: shown });
        return Ok(false);
    }
    assessment.exhibits.push(shown);
    Ok(false)
}
