//! `integracion`: the game runs, and each of its three endings ends it.
//!
//! Blind fire brings the shells to an end, and lets some soldier through. Victory takes aim.

use super::assessment::{Assessment, exhibit};
use super::endings::{Course, Ending, course};
use super::game::{Game, Seen};
use super::movement::Gait;
use super::placement::are_all_alike;
use super::scout::{Board, Extent, Scout, squares_of};
use super::{failures, invasion};

/// What the other criteria found. An ending that goes wrong because of that is not charged again.
pub struct Known<'a> {
    pub starts: &'a [Board],
    pub gait: Gait,
    pub are_rows_right: bool,
    pub are_shells_right: bool,
    pub are_kills_right: bool,
}

/// A game of blind fire at the rear, with more shots on offer than it should take. It leaves alone
/// the soldiers that advance, and the squares that are probed for them.
pub fn blind_game(scout: &mut Scout) -> Seen<Game> {
    let (seed, shots) = (scout.new_seed(), scout.shuffled(&[6, 7, 8]));
    scout.play(seed, &shots)
}

/// The assessment, and whether a crash may be the fault of the soldiers' step.
pub fn assess(scout: &mut Scout, mut games: Vec<Game>, known: &Known) -> Seen<(Assessment, bool)> {
    let count = |games: &[Game], ending| {
        games.iter().filter(|game| course(game) == Course::Ended(ending)).count()
    };
    // Invasions are rare in the one game of a program without a seed, and its variations.
    let most = if are_all_alike(known.starts) { 300 } else { 100 };
    while games.len() < most {
        if count(&games, Ending::Invasion) >= 4 && count(&games, Ending::NoShells) >= 1 {
            break;
        }
        // Fire at other rows makes other kills, and so other games.
        for rows in [[5, 6, 7], [5, 6, 8], [5, 7, 8], [6, 7, 8]].repeat(5) {
            let (seed, shots) = (scout.new_seed(), scout.shuffled(&rows));
            games.push(scout.play(seed, &shots)?);
        }
    }
    let patrols = if count(&games, Ending::Invasion) == 0 { 250 } else { 40 };
    let won = win(scout, known.starts, known.gait)?;

    let mut assessment = Assessment::default();
    let mut seen = Vec::new();
    for ending in Ending::ALL {
        let mut courses: Vec<(Course, &Game)> =
            games.iter().map(|game| (course(game), game)).collect();
        courses.extend(won.iter().map(|game| (course_of_victory(game), game)));
        let went_on = courses.iter().find(|(course, _)| *course == Course::WentOn(ending));
        let mut fault = went_on.map(|(_, game)| ending.missing(scout, game));
        let is_excused = match ending {
            Ending::Victory => !known.are_kills_right,
            Ending::NoShells => !known.are_shells_right,
            Ending::Invasion => false,
        };
        if ending == Ending::Invasion && fault.is_none() && known.are_rows_right {
            if known.gait != Gait::Dwindling {
                fault = invasion::ignored_invader(scout, patrols)?;
            }
            if fault.is_none() && known.gait.is_right() {
                fault = invasion::ending_without_cause(scout, &games)?;
            }
        }
        match fault {
            Some(fault) if is_excused => {
                assessment
                    .doubts
                    .push(format!("{} Puede deberse al error de municiones.", fault.reason));
                assessment.exhibits.push(fault.exhibit);
            }
            Some(fault) => assessment.faults.push(fault),
            None if courses.iter().any(|(course, _)| *course == Course::Ended(ending)) => {
                seen.push(ending.condition());
            }
            None => assessment.doubts.push(format!(
                "No se pudo comprobar que termine cuando {}: no ocurrió en ninguna partida.",
                ending.condition()
            )),
        }
    }
    if !seen.is_empty() {
        assessment.notes.push(format!("Termina cuando {}.", seen.join("; cuando ")));
    }
    let may_be_the_step =
        failures::check(scout, &games, won.as_ref(), known.gait, &mut assessment)?;
    if !assessment.doubts.is_empty() && assessment.exhibits.is_empty() {
        assessment.exhibits.push(exhibit(scout, "Una de las partidas", &games[0], Vec::new()));
    }
    Ok((assessment, may_be_the_step))
}

/// A game in which every soldier is hit, with three more shots on offer.
fn win(scout: &mut Scout, starts: &[Board], gait: Gait) -> Seen<Option<Game>> {
    for (run, start) in starts.iter().enumerate() {
        let mut board = start.clone();
        while board.counted > 0 && board.shots.len() < 11 {
            // A game that has lost a soldier without counting it cannot be won.
            let is_short = (board.soldiers.len() as i32) < board.counted;
            if is_short && (gait.is_wild() || board.unsure.is_empty()) {
                break;
            }
            // The order varies, for a program whose games are all the same.
            let victim = board.soldiers.get(run % board.soldiers.len().max(1)).copied();
            let shot = victim.unwrap_or(board.miss);
            let game = scout.fire(&board, shot)?;
            let is_last = game.final_status().map_or(board.counted == 1, |it| it.soldiers <= 0);
            if is_last && victim.is_some() {
                let mut shots = board.shots_and(shot);
                let spare = squares_of(&[2, 3]).into_iter().filter(|it| !game.shots.contains(it));
                shots.extend(spare.take(3));
                return scout.play(board.seed, &shots).map(Some);
            }
            let Some(next) = scout.next(&board, shot, Extent::Counted)? else { break };
            board = next;
        }
    }
    Ok(None)
}

/// Unlike blind fire, a game from [`win`] is known to have hit its last soldier.
fn course_of_victory(game: &Game) -> Course {
    match game.unanswered {
        _ if game.decisive_turn().is_some() => course(game),
        0 | 1 => Course::Ended(Ending::Victory),
        _ => Course::WentOn(Ending::Victory),
    }
}
