//! `ubicacion`: five soldiers start at random, on distinct squares of the last four rows.
//!
//! A game may step before the shot, and then its first visible board is one step old. So a soldier
//! in row 4 proves nothing, and a soldier that is missing may be the fault of the step.

use std::collections::BTreeSet;

use board_core::Square;
use board_core::trenches::{SIZE, SOLDIERS};

use super::assessment::{Assessment, Fault, drawn, exhibit_of};
use super::game::Seen;
use super::movement::Gait;
use super::scout::{Board, Extent, Probe, Scout, squares_of};

/// Five draws that may repeat a square do so in 28% of games. This many show it 99.8% of the time.
const GAMES: usize = 19;

/// The first visible boards of some games. Those that end with their first shot show none.
pub fn starts(scout: &mut Scout) -> Seen<Vec<Board>> {
    let mut starts = Vec::new();
    for _ in 0..4 * GAMES {
        // The first two are searched all over, for soldiers that the game does not count.
        let extent = if starts.len() < 2 { Extent::Everywhere } else { Extent::Counted };
        let seed = scout.new_seed();
        starts.extend(scout.look(seed, &[], &[], extent)?);
        if starts.len() == GAMES {
            break;
        }
    }
    Ok(starts)
}

pub fn are_all_alike(starts: &[Board]) -> bool {
    starts.len() >= 3 && starts.iter().all(|start| start.soldiers == starts[0].soldiers)
}

/// The assessment, and whether the soldiers are known to start in the right rows.
pub fn assess(scout: &mut Scout, starts: &[Board], gait: Gait) -> Seen<(Assessment, bool)> {
    if starts.len() < 3 {
        return Ok((
            Assessment::doubtful("No se pudo ver dónde empiezan los soldados.", None),
            false,
        ));
    }
    let mut assessment = Assessment::default();
    check_count(scout, starts, gait, &mut assessment)?;
    let mut misplaced = too_high(scout, starts, gait)?;
    let unvaried = unvaried(scout, starts)?;
    if misplaced.is_none() && unvaried.is_none() && gait != Gait::OneSided {
        misplaced = unused_line(scout, starts)?;
    }
    // One game does not settle which number is the row, unless the prompts agree.
    let is_oriented =
        scout.asks_column_first() == Some(scout.is_column_first) || !are_all_alike(starts);
    let are_rows_right = misplaced.is_none() && is_oriented;
    assessment.faults.extend(misplaced.into_iter().chain(unvaried));
    if assessment.faults.is_empty() && assessment.doubts.is_empty() {
        assessment.notes.insert(0, format!("Se vio el comienzo de {} partidas.", starts.len()));
    }
    Ok((assessment, are_rows_right))
}

fn fault(scout: &mut Scout, reason: String, board: &Board, soldier: Option<Square>) -> Seen<Fault> {
    let shot = soldier.unwrap_or(board.miss);
    let figures = vec![drawn(board, soldier)];
    let exhibit = exhibit_of(scout, "El comienzo de una partida", (board, shot), figures)?;
    Ok(Fault { cost: 0.5, reason, exhibit })
}

/// Five soldiers on five squares.
fn check_count(
    scout: &mut Scout,
    starts: &[Board],
    gait: Gait,
    assessment: &mut Assessment,
) -> Seen<()> {
    let is_wrong = |start: &&Board| start.soldiers.len() != SOLDIERS && start.unsure.is_empty();
    let mut wrong: Vec<&Board> = starts.iter().filter(is_wrong).collect();
    if wrong.is_empty() {
        return Ok(());
    }
    if gait.is_wild() || gait == Gait::Unknown {
        let steps_first = is_ever_seen(scout, starts, &squares_of(&[4]))?;
        // Where the step changes the count, a probe may seem to hit when it misses.
        let always_the_same_count = starts.iter().all(|start| start.counted == starts[0].counted);
        let is_sharp = |start: &Board| match start.counted == SOLDIERS as i32 {
            true => gait != Gait::Dwindling,
            false => always_the_same_count,
        };
        wrong.retain(|start| !steps_first && is_sharp(start));
    }
    let Some(board) = wrong.first() else {
        let seen = "En algunas partidas no se ven cinco soldados al primer disparo";
        match gait {
            Gait::Unknown => assessment.doubts.push(format!("{seen}; puede deberse a su paso.")),
            _ => assessment.notes.push(format!("{seen}; se atribuye al error de movimiento.")),
        }
        return Ok(());
    };
    let found = board.soldiers.len();
    let cause = if found < SOLDIERS { " ¿Caen dos en la misma casilla?" } else { "" };
    let reason = format!(
        "En {} de {} partidas los soldados no ocupan cinco casillas; en esta ocupan {found}.{cause}",
        wrong.len(),
        starts.len()
    );
    assessment.faults.push(fault(scout, reason, board, board.miscounted)?);
    Ok(())
}

/// Whether a soldier starts on one of `squares` in `starts`, or in any of 60 more games.
fn is_ever_seen(scout: &mut Scout, starts: &[Board], squares: &[Square]) -> Seen<bool> {
    if soldiers_of(starts).any(|soldier| squares.contains(&soldier)) {
        return Ok(true);
    }
    for _ in 0..60 {
        let seed = scout.new_seed();
        if let Some(board) = scout.approach(seed, &[])?
            && scout.first_hit(&board, squares)?.is_some()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn soldiers_of(starts: &[Board]) -> impl Iterator<Item = Square> + '_ {
    starts.iter().flat_map(|start| start.soldiers.iter().copied())
}

/// Soldiers above the last four rows that one step does not account for.
fn too_high(scout: &mut Scout, starts: &[Board], gait: Gait) -> Seen<Option<Fault>> {
    let Some(highest) = soldiers_of(starts).min().filter(|soldier| soldier.row <= 4) else {
        return Ok(None);
    };
    let above_row_four = soldiers_of(starts).filter(|soldier| soldier.row < 4).count();
    let is_proved = match gait {
        Gait::Still => true,
        // A wild step may carry a few soldiers anywhere.
        Gait::Wild | Gait::Dwindling | Gait::Multiplying | Gait::Unknown => {
            !are_all_alike(starts) && above_row_four * 5 > soldiers_of(starts).count()
        }
        Gait::Right | Gait::Eager | Gait::OneSided => above_row_four > 0,
    };
    let mut reason = format!("Un soldado empieza en {highest}, fuera de las últimas cuatro filas.");
    if !is_proved {
        let is_testable = gait == Gait::Right && distinct(starts).len() == starts.len();
        if !is_testable {
            return Ok(None);
        }
        let Some((high, all)) = row_four_is_too_common(scout, starts)? else { return Ok(None) };
        reason += &format!(
            " En la fila 4 están {high} de {all} soldados; si se movieran antes del primer disparo, \
             serían uno de cada quince."
        );
    }
    let board = starts.iter().find(|start| start.soldiers.contains(&highest));
    fault(scout, reason, board.expect("it was seen there"), Some(highest)).map(Some)
}

/// Wald's sequential test of the share of soldiers in row 4. One step from the last four rows
/// leaves a fifteenth there, and starting in the last five leaves a fifth.
///
/// It finds against a game with a share of up to a tenth less than once in a million times.
fn row_four_is_too_common(scout: &mut Scout, starts: &[Board]) -> Seen<Option<(usize, usize)>> {
    const RIGHT: f64 = 0.1;
    const WRONG: f64 = 0.2;
    let mut high = soldiers_of(starts).filter(|soldier| soldier.row == 4).count();
    let mut all = soldiers_of(starts).count();
    for _ in 0..300 {
        let log_odds = high as f64 * (WRONG / RIGHT).ln()
            + (all as f64 - high as f64) * ((1.0 - WRONG) / (1.0 - RIGHT)).ln();
        if log_odds >= 14.0 {
            return Ok(Some((high, all)));
        }
        if log_odds <= -7.0 {
            break;
        }
        let seed = scout.new_seed();
        let Some(board) = scout.approach(seed, &[])? else { continue };
        for square in squares_of(&[4]) {
            high += usize::from(matches!(scout.probe(&board, square)?, Probe::Hit(_)));
        }
        all += board.counted.max(0) as usize;
    }
    Ok(None)
}

fn distinct(starts: &[Board]) -> BTreeSet<&[Square]> {
    starts.iter().map(|start| &start.soldiers[..]).collect()
}

/// The same start every time, or starts that keep to a few squares.
fn unvaried(scout: &mut Scout, starts: &[Board]) -> Seen<Option<Fault>> {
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
        return Ok(None);
    };
    let mut fault = fault(scout, reason, &starts[0], None)?;
    fault.exhibit.figures = starts[..3].iter().map(|start| drawn(start, None)).collect();
    for (index, (caption, _)) in fault.exhibit.figures.iter_mut().enumerate() {
        *caption = format!("Partida {}", index + 1);
    }
    Ok(Some(fault))
}

/// One of the last four rows, or one of their columns, where no soldier ever starts.
fn unused_line(scout: &mut Scout, starts: &[Board]) -> Seen<Option<Fault>> {
    if distinct(starts).len() < GAMES - 3 {
        return Ok(None);
    }
    let rows = (5..=SIZE).map(|row| (format!("la fila {row}"), squares_of(&[row])));
    let columns = (1..=SIZE).map(|column| {
        (format!("la columna {column}"), (5..=SIZE).map(|row| Square::new(row, column)).collect())
    });
    for (line, squares) in rows.chain(columns) {
        if !is_ever_seen(scout, starts, &squares)? {
            let games = starts.len() + 60;
            let reason = format!("En {games} partidas, ningún soldado empieza en {line}.");
            return fault(scout, reason, &starts[0], None).map(Some);
        }
    }
    Ok(None)
}
