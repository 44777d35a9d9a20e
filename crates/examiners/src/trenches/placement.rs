//! `ubicacion`: five soldiers start at random, on distinct squares of the last four rows.
//!
//! A game may step before the shot, and then its first visible board is one step old. So a soldier
//! in row 4 proves nothing, and a soldier that is missing may be the fault of the step.

use std::collections::BTreeSet;

use board_core::Square;
use board_core::trenches::{SIZE, SOLDIERS};

use super::assessment::{Assessment, Fault};
use super::movement::Movement;
use super::scout::{Board, Extent, Scout, squares_of};

/// Five draws that may repeat a square do so in 28% of games. This many show it 99.8% of the time.
const GAMES: usize = 19;

/// How many more are searched before it is said that no soldier starts somewhere.
const MORE_GAMES: usize = 60;

/// The first visible boards of some games. Those that end with their first shot show none.
pub fn starts(scout: &mut Scout) -> Vec<Board> {
    let mut starts = Vec::new();
    for _ in 0..20 * GAMES {
        // The first two are searched all over, for soldiers that the game does not count.
        let extent = if starts.len() < 2 { Extent::Everywhere } else { Extent::Counted };
        let seed = scout.new_seed();
        starts.extend(scout.look(seed, &[], &[], extent));
        if starts.len() == GAMES {
            break;
        }
    }
    starts
}

pub fn are_all_alike(starts: &[Board]) -> bool {
    starts.len() >= 3 && starts.iter().all(|start| start.soldiers == starts[0].soldiers)
}

/// A first board that contradicts the game's own count, unless it is sure that we see all of it.
///
/// It is sure if other boards add up, and soldiers are hit in every row and column in which they
/// may start. Otherwise the shots may not be falling where we think, and we are lost.
pub fn contradiction<'a>(scout: &mut Scout, starts: &'a [Board]) -> Option<&'a Board> {
    let odd = starts.iter().find(|start| !start.is_whole())?;
    let whole = starts.iter().filter(|start| start.is_whole()).count();
    (whole < 2 || unused_line(scout, starts).is_some()).then_some(odd)
}

/// The assessment, and whether the soldiers are known to start in the right rows.
pub fn assess(scout: &mut Scout, starts: &[Board], movement: Movement) -> (Assessment, bool) {
    if starts.len() < 3 {
        return (Assessment::doubtful("No se pudo ver dónde empiezan los soldados."), false);
    }
    let mut assessment = Assessment::default();
    check_count(scout, starts, movement, &mut assessment);
    let mut misplaced = too_high(scout, starts, movement);
    let unvaried = unvaried(scout, starts);
    let is_varied = unvaried.is_none() && distinct(starts).len() >= GAMES - 3;
    if misplaced.is_none()
        && is_varied
        && movement != Movement::OneSided
        && let Some(line) = unused_line(scout, starts)
    {
        let games = starts.len() + MORE_GAMES;
        if scout.has_met_a_failure {
            let doubt = format!("No se vio ningún soldado en {line}; quizá esas partidas se caen.");
            assessment.doubts.push(doubt);
        } else {
            let reason = format!("En {games} partidas, ningún soldado empieza en {line}.");
            misplaced = Some(fault(scout, reason, &starts[0], None));
        }
    }
    // One game does not settle which number is the row, unless the prompts agree.
    let is_oriented =
        scout.opponent.asks_column_first() == Some(scout.is_column_first) || !are_all_alike(starts);
    let are_rows_right = misplaced.is_none() && is_oriented;
    assessment.faults.extend(misplaced.into_iter().chain(unvaried));
    if assessment.faults.is_empty() && assessment.doubts.is_empty() && assessment.notes.is_empty() {
        let games = starts.len();
        assessment
            .notes
            .push(format!("Los soldados empiezan bien en las {games} partidas vistas."));
    }
    (assessment, are_rows_right)
}

fn fault(scout: &mut Scout, reason: String, board: &Board, soldier: Option<Square>) -> Fault {
    let game = scout.fire(board, soldier.unwrap_or(board.miss));
    let exhibit = game.exhibit("El comienzo de una partida", vec![board.drawn(soldier)]);
    Fault { cost: 0.5, reason, exhibit }
}

/// Five soldiers on five squares.
fn check_count(
    scout: &mut Scout,
    starts: &[Board],
    movement: Movement,
    assessment: &mut Assessment,
) {
    let is_wrong = |start: &&Board| start.soldiers.len() != SOLDIERS && start.unsure.is_empty();
    let mut wrong: Vec<&Board> = starts.iter().filter(is_wrong).collect();
    if wrong.is_empty() {
        return;
    }
    if movement.is_wild() || movement == Movement::Unknown {
        let steps_first = is_ever_seen(scout, starts, &squares_of(&[4]));
        // Where the step changes the count, a probe may seem to hit when it misses.
        let always_the_same_count = starts.iter().all(|start| start.counted == starts[0].counted);
        let is_sharp = |start: &Board| match start.counted == SOLDIERS as i32 {
            true => movement != Movement::Dwindling,
            false => always_the_same_count,
        };
        wrong.retain(|start| !steps_first && is_sharp(start));
    }
    let Some(board) = wrong.first() else {
        let seen = "En algunas partidas no se ven cinco soldados al primer disparo";
        match movement {
            Movement::Unknown => {
                assessment.doubts.push(format!("{seen}; puede deberse a su paso."))
            }
            _ => assessment.notes.push(format!("{seen}; se atribuye al error de movimiento.")),
        }
        return;
    };
    let found = board.soldiers.len();
    let cause = if found < SOLDIERS { " ¿Caen dos en la misma casilla?" } else { "" };
    let reason = format!(
        "En {} de {} partidas los soldados no ocupan cinco casillas; en esta ocupan {found}.{cause}",
        wrong.len(),
        starts.len()
    );
    assessment.faults.push(fault(scout, reason, board, board.miscounted));
}

/// Whether a soldier starts on one of `squares` in `starts`, or in any of some more games.
fn is_ever_seen(scout: &mut Scout, starts: &[Board], squares: &[Square]) -> bool {
    if soldiers_of(starts).any(|soldier| squares.contains(&soldier)) {
        return true;
    }
    for _ in 0..MORE_GAMES {
        if let Some(board) = scout.approach_new(&[])
            && scout.first_hit(&board, squares).is_some()
        {
            return true;
        }
    }
    false
}

fn soldiers_of(starts: &[Board]) -> impl Iterator<Item = Square> + '_ {
    starts.iter().flat_map(|start| start.soldiers.iter().copied())
}

/// Soldiers above the last four rows that one step does not account for.
fn too_high(scout: &mut Scout, starts: &[Board], movement: Movement) -> Option<Fault> {
    let highest = soldiers_of(starts).min().filter(|soldier| soldier.row <= 4)?;
    let above_row_four = soldiers_of(starts).filter(|soldier| soldier.row < 4).count();
    let is_proved = match movement {
        Movement::Still => true,
        // A wild step may carry a few soldiers anywhere.
        Movement::Wild | Movement::Dwindling | Movement::Multiplying | Movement::Unknown => {
            !are_all_alike(starts) && above_row_four * 5 > soldiers_of(starts).count()
        }
        Movement::Right | Movement::Eager | Movement::OneSided => above_row_four > 0,
    };
    let mut reason = format!("Un soldado empieza en {highest}, fuera de las últimas cuatro filas.");
    if !is_proved {
        let is_testable = movement == Movement::Right && distinct(starts).len() == starts.len();
        if !is_testable {
            return None;
        }
        let (high, all) = row_four_is_too_common(scout, starts)?;
        reason += &format!(
            " En la fila 4 están {high} de {all} soldados; si se movieran antes del primer disparo, \
             serían uno de cada quince."
        );
    }
    let board = starts.iter().find(|start| start.soldiers.contains(&highest))?;
    Some(fault(scout, reason, board, Some(highest)))
}

/// Wald's sequential test of the share of soldiers in row 4. One step from the last four rows
/// leaves a fifteenth there, and starting in the last five leaves a fifth.
///
/// It finds against a game with a share of up to a tenth less than once in a million times.
fn row_four_is_too_common(scout: &mut Scout, starts: &[Board]) -> Option<(usize, usize)> {
    const RIGHT: f64 = 0.1;
    const WRONG: f64 = 0.2;
    let mut high = soldiers_of(starts).filter(|soldier| soldier.row == 4).count();
    let mut all = soldiers_of(starts).count();
    for _ in 0..300 {
        let log_odds = high as f64 * (WRONG / RIGHT).ln()
            + (all as f64 - high as f64) * ((1.0 - WRONG) / (1.0 - RIGHT)).ln();
        if log_odds >= 14.0 {
            return Some((high, all));
        }
        if log_odds <= -7.0 {
            break;
        }
        let Some(board) = scout.approach_new(&[]) else { continue };
        for square in squares_of(&[4]) {
            high += usize::from(scout.hits(&board, square));
        }
        all += board.counted.max(0) as usize;
    }
    None
}

fn distinct(starts: &[Board]) -> BTreeSet<&[Square]> {
    starts.iter().map(|start| &start.soldiers[..]).collect()
}

/// The same start every time, or starts that keep to a few squares.
fn unvaried(scout: &mut Scout, starts: &[Board]) -> Option<Fault> {
    let soldiers: usize = distinct(starts).iter().map(|start| start.len()).sum();
    let squares = soldiers_of(starts).collect::<BTreeSet<_>>().len();
    // Eighty fair draws from 32 squares keep to 20 of them once in a hundred million times.
    let reason = if are_all_alike(starts) {
        "Todas las partidas empiezan igual, a cualquier hora. ¿Falta srand(time(NULL)), o la \
         semilla es fija?"
            .into()
    } else if soldiers >= 80 && squares <= 20 {
        format!("El comienzo no es al azar: {soldiers} soldados usan solo {squares} casillas.")
    } else {
        return None;
    };
    let mut fault = fault(scout, reason, &starts[0], None);
    fault.exhibit.figures =
        (0..3).map(|game| (format!("Partida {}", game + 1), starts[game].drawn(None).1)).collect();
    Some(fault)
}

/// One of the last four rows, or one of their columns, where no soldier ever starts.
fn unused_line(scout: &mut Scout, starts: &[Board]) -> Option<String> {
    let mut lines = Vec::new();
    for row in 5..=SIZE {
        lines.push((format!("la fila {row}"), squares_of(&[row])));
    }
    for column in 1..=SIZE {
        let squares = [5, 6, 7, 8].map(|row| Square::new(row, column));
        lines.push((format!("la columna {column}"), squares.into()));
    }
    let unused = lines.into_iter().find(|(_, squares)| !is_ever_seen(scout, starts, squares));
    unused.map(|(line, _)| line)
}
