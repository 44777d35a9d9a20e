//! `municiones`: each shot spends one of 15 shells, and a soldier that is hit is gone and counted.

use board_core::trenches::SHELLS;

use super::assessment::{Fault, drawn, exhibit, exhibit_of};
use super::game::{Game, Seen};
use super::movement::Gait;
use super::scout::{Board, Extent, Scout, distance, squares_of};

/// The first turn of `games` after which the shells are not 15 less the shots.
pub fn miscounted_shells(scout: &Scout, games: &[Game]) -> Option<Fault> {
    for game in games {
        let last = game.decisive_turn().unwrap_or(usize::MAX);
        for (turn, status) in game.statuses.iter().enumerate().take(SHELLS) {
            let due = (SHELLS - turn - 1) as i32;
            // A game that steps first may be invaded before the shell is fired.
            let was_spared = status.is_invaded && status.shells == due + 1;
            if turn <= last && status.shells != due && !was_spared {
                let (shot, said) = (turn + 1, status.shells);
                let reason = format!("Tras el disparo {shot} dice bombas={said}, y quedan {due}.");
                let exhibit = exhibit(scout, "Las bombas, mal contadas", game, Vec::new());
                return Some(Fault { cost: 0.5, reason, exhibit });
            }
        }
    }
    None
}

/// A count of soldiers that is the same wherever the shot falls, so that no soldier can be seen.
pub fn hits_are_not_counted(scout: &mut Scout) -> Seen<Option<Fault>> {
    let mut last = None;
    for _ in 0..12 {
        let seed = scout.new_seed();
        let Some(board) = scout.approach(seed, &[])? else { continue };
        if scout.first_hit(&board, &squares_of(&[5, 6, 7, 8, 4, 3, 2, 1]))?.is_some() {
            return Ok(None);
        }
        last = Some(board);
    }
    let Some(board) = last else { return Ok(None) };
    let reason = format!(
        "Los aciertos no se cuentan: el primer disparo deja soldados={} caiga en la que caiga de \
         las 64 casillas.",
        board.counted
    );
    let shots = squares_of(&[6, 7]);
    let game = scout.play(board.seed, &shots[..SHELLS - 1])?;
    let exhibit = exhibit(scout, "Una de las partidas", &game, Vec::new());
    Ok(Some(Fault { cost: 0.5, reason, exhibit }))
}

/// A hit that does not count for one, or a soldier that is still there after it.
pub fn miscounted_soldiers(scout: &mut Scout, starts: &[Board], gait: Gait) -> Seen<Option<Fault>> {
    let whole: Vec<&Board> = starts.iter().filter(|start| start.is_whole()).collect();
    // A wild step may lose another soldier in the same turn.
    if gait.is_right() || gait == Gait::Still {
        for &start in &whole {
            if let Some(victim) = start.miscounted {
                let figures = vec![drawn(start, Some(victim))];
                let exhibit =
                    exhibit_of(scout, "Un acierto mal contado", (start, victim), figures)?;
                let reason =
                    format!("Al destruir al soldado de {victim}, la cuenta no baja en uno.");
                return Ok(Some(Fault { cost: 0.5, reason, exhibit }));
            }
        }
    }
    if matches!(gait, Gait::Dwindling | Gait::Multiplying) {
        return Ok(None);
    }
    // A soldier that the step loses makes up for the survivor, and hides it.
    let kills = if gait == Gait::Wild { 8 } else { 3 };
    for (index, &start) in whole.iter().take(kills).enumerate() {
        let Some(&victim) = start.soldiers.iter().cycle().nth(index) else { continue };
        let Some(after) = scout.next(start, victim, Extent::Everywhere)? else { continue };
        let is_counted_out = after.counted == start.counted - 1 && after.miscounted.is_none();
        let has_one_too_many = is_counted_out && after.soldiers.len() == start.soldiers.len();
        if has_one_too_many && scout.look_again(start)?.is_whole() {
            let (found, counted) = (after.soldiers.len(), after.counted);
            let survivor = after.soldiers.iter().copied().min_by_key(|&it| distance(it, victim));
            let figures = vec![drawn(start, Some(victim)), drawn(&after, survivor)];
            let last = (&after, survivor.unwrap_or(after.miss));
            let exhibit = exhibit_of(scout, "Un soldado que sobrevive", last, figures)?;
            let reason = format!(
                "El soldado de {victim} sobrevive al disparo: dice soldados={counted}, pero en el \
                 tablero siguen {found}."
            );
            return Ok(Some(Fault { cost: 0.5, reason, exhibit }));
        }
    }
    Ok(None)
}
