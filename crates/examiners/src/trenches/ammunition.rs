//! `municiones`: each shot spends one of 15 shells, and a soldier that is hit is gone and counted.

use board_core::trenches::SHELLS;

use super::assessment::Fault;
use super::game::Game;
use super::movement::Movement;
use super::scout::{Board, Extent, ROWS, Scout, distance, squares_of};

/// The first turn of `games` after which the shells are not 15 less the shots.
pub fn miscounted_shells(games: &[Game]) -> Option<Fault> {
    for game in games {
        let last = game.decisive_turn().unwrap_or(usize::MAX);
        for (turn, status) in game.statuses.iter().enumerate().take(SHELLS) {
            let due = (SHELLS - turn - 1) as i32;
            // A game that steps first may be invaded before the shell is fired.
            let was_spared = status.is_invaded && status.shells == due + 1;
            if turn <= last && status.shells != due && !was_spared {
                let (shot, said) = (turn + 1, status.shells);
                let reason = format!("Tras el disparo {shot} dice bombas={said}, y quedan {due}.");
                let exhibit = game.exhibit("Las bombas, mal contadas", Vec::new());
                return Some(Fault { cost: 0.5, reason, exhibit });
            }
        }
    }
    None
}

/// A count of soldiers that is the same wherever the shot falls, so that no soldier can be seen.
pub fn hits_are_not_counted(scout: &mut Scout) -> Option<Fault> {
    let mut last = None;
    for _ in 0..12 {
        let Some(board) = scout.approach_new(&[]) else { continue };
        if scout.first_hit(&board, &squares_of(&ROWS)).is_some() {
            return None;
        }
        last = Some(board);
    }
    let board = last?;
    let reason = format!(
        "Los aciertos no se cuentan: el primer disparo deja soldados={} caiga en la que caiga de \
         las 64 casillas.",
        board.counted
    );
    let shots = squares_of(&[6, 7]);
    let game = scout.play(board.seed, &shots[..SHELLS - 1]);
    let exhibit = game.exhibit("Una de las partidas", Vec::new());
    Some(Fault { cost: 0.5, reason, exhibit })
}

/// A hit that does not count for one, or a soldier that is still there after it.
pub fn miscounted_soldiers(
    scout: &mut Scout,
    starts: &[Board],
    movement: Movement,
) -> Option<Fault> {
    let whole: Vec<&Board> = starts.iter().filter(|start| start.is_whole()).collect();
    // A wild step may lose another soldier in the same turn.
    if (movement.is_right() || movement == Movement::Still)
        && let Some((start, victim)) = whole.iter().find_map(|&it| Some((it, it.miscounted?)))
    {
        let figures = vec![start.drawn(Some(victim))];
        let exhibit = scout.fire(start, victim).exhibit("Un acierto mal contado", figures);
        let reason = format!("Al destruir al soldado de {victim}, la cuenta no baja en uno.");
        return Some(Fault { cost: 0.5, reason, exhibit });
    }
    if matches!(movement, Movement::Dwindling | Movement::Multiplying) {
        return None;
    }
    // A soldier that the step loses makes up for the survivor, and hides it.
    let kills = if movement == Movement::Wild { 8 } else { 3 };
    for (index, &start) in whole.iter().take(kills).enumerate() {
        let Some(&victim) = start.soldiers.iter().cycle().nth(index) else { continue };
        let Some(after) = scout.next(start, victim, Extent::Everywhere) else { continue };
        let is_counted_out = after.counted == start.counted - 1 && after.miscounted.is_none();
        let has_one_too_many = is_counted_out && after.soldiers.len() == start.soldiers.len();
        if has_one_too_many && scout.look_again(start).is_whole() {
            let (found, counted) = (after.soldiers.len(), after.counted);
            let survivor = after.soldiers.iter().copied().min_by_key(|&it| distance(it, victim));
            let figures = vec![start.drawn(Some(victim)), after.drawn(survivor)];
            let game = scout.fire(&after, survivor.unwrap_or(after.miss));
            let exhibit = game.exhibit("Un soldado que sobrevive", figures);
            let reason = format!(
                "El soldado de {victim} sobrevive al disparo: dice soldados={counted}, pero en el \
                 tablero siguen {found}."
            );
            return Some(Fault { cost: 0.5, reason, exhibit });
        }
    }
    None
}
