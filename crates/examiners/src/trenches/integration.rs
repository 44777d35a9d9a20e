//! `integracion`: the game runs, and each of its three endings ends it.
//!
//! Blind fire brings the shells to an end, and lets some soldier through. Victory takes aim.
//! The game's own `invadido` cannot be trusted, so an invasion is also held against the boards.

use board_core::Square;
use board_core::trenches::SHELLS;
use runner::Stop;

use super::assessment::{Assessment, Fault};
use super::game::Game;
use super::movement::Movement;
use super::placement::are_all_alike;
use super::scout::{Board, Extent, Probe, Scout, squares_of};
use crate::Exhibit;

/// Blind fire at these rows leaves alone the soldiers that advance.
pub const REAR: [u8; 3] = [6, 7, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOver {
    Victory,
    Invasion,
    NoShells,
}

/// What became of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Ended(GameOver),
    /// It should have ended, and asked for more shots.
    WentOn(GameOver),
    /// It shows nothing: it failed, it ran out of our shots, or two endings came at once.
    Unclear,
}

impl GameOver {
    pub const ALL: [Self; 3] = [Self::Victory, Self::Invasion, Self::NoShells];

    /// When it comes, to follow «cuando».
    pub fn condition(self) -> &'static str {
        match self {
            Self::Victory => "no quedan soldados",
            Self::Invasion => "un soldado llega a la fila 1",
            Self::NoShells => "no quedan bombas",
        }
    }

    /// The fault of a `game` that went on after this ending.
    pub fn missing(self, game: &Game) -> Fault {
        let reason = format!("El juego sigue pidiendo disparos cuando {}.", self.condition());
        let exhibit = game.exhibit("Una partida que no termina", Vec::new());
        Fault { cost: 0.25, reason, exhibit }
    }
}

pub fn course(game: &Game) -> Course {
    if let Some(turn) = game.decisive_turn() {
        let status = game.statuses[turn];
        // A game that steps before the shot may grant one last shot at the invader.
        let (ending, grace) = match status {
            _ if status.soldiers <= 0 => (GameOver::Victory, 0),
            _ if status.shells <= 0 => (GameOver::NoShells, 0),
            _ => (GameOver::Invasion, 1),
        };
        let has_another_cause = match ending {
            GameOver::Victory => status.shells <= 0,
            GameOver::Invasion => status.shells <= 2,
            GameOver::NoShells => status.is_invaded,
        };
        return if game.turns_after(turn) > grace {
            Course::WentOn(ending)
        } else if has_another_cause || game.shots.len() <= turn + 1 + grace {
            Course::Unclear
        } else {
            Course::Ended(ending)
        };
    }

    // Many games leave their loop before they print the last turn's status.
    let Some(last) = game.statuses.last() else { return Course::Unclear };
    if game.failure.is_some() || game.shots.len() < game.statuses.len() + 2 {
        return Course::Unclear;
    }
    let turns = game.statuses.len() + usize::from(game.read_on);
    let ending = match last {
        _ if game.read_on && last.soldiers == 1 => return Course::Unclear,
        _ if turns >= SHELLS || (game.read_on && last.shells == 1) => GameOver::NoShells,
        _ => GameOver::Invasion,
    };
    match game.unanswered {
        0 | 1 => Course::Ended(ending),
        _ if ending == GameOver::NoShells => Course::WentOn(ending),
        _ => Course::Unclear,
    }
}

/// What the other criteria found. An ending that goes wrong because of that is not charged again.
pub struct Known<'a> {
    pub starts: &'a [Board],
    pub movement: Movement,
    pub are_rows_right: bool,
    pub are_shells_right: bool,
    pub are_kills_right: bool,
}

/// The assessment, and whether a crash may be the fault of the soldiers' step.
pub fn assess(scout: &mut Scout, games: &mut Vec<Game>, known: &Known) -> (Assessment, bool) {
    let count = |games: &[Game], ending| {
        games.iter().filter(|game| course(game) == Course::Ended(ending)).count()
    };
    // Invasions are rare in the one game of a program without a seed, and its variations.
    let most = if are_all_alike(known.starts) { 300 } else { 100 };
    while games.len() < most
        && (count(games, GameOver::Invasion) < 4 || count(games, GameOver::NoShells) == 0)
    {
        // Fire at other rows makes other kills, and so other games.
        for rows in [[5, 6, 7], [5, 6, 8], [5, 7, 8], REAR].repeat(5) {
            games.push(scout.blind_game(&rows));
        }
    }
    let patrols = if count(games, GameOver::Invasion) == 0 { 250 } else { 40 };
    let won = win(scout, known.starts, known.movement);

    let mut assessment = Assessment::default();
    let mut seen = Vec::new();
    let mostly_fails = mostly_fails(games);
    let mut courses: Vec<(Course, &Game)> = games.iter().map(|game| (course(game), game)).collect();
    courses.extend(won.iter().map(|game| (course_of_victory(game), game)));
    for ending in GameOver::ALL {
        let went_on = courses.iter().find(|(course, _)| *course == Course::WentOn(ending));
        let mut fault = went_on.map(|(_, game)| ending.missing(game));
        let is_excused = match ending {
            GameOver::Victory => !known.are_kills_right,
            GameOver::NoShells => !known.are_shells_right,
            GameOver::Invasion => false,
        };
        if ending == GameOver::Invasion && fault.is_none() && known.are_rows_right {
            if known.movement != Movement::Dwindling {
                fault = ignored_invader(scout, patrols);
            }
            if fault.is_none() && known.movement.is_right() {
                fault = ending_without_cause(scout, games, &mut assessment);
            }
        }
        match fault {
            Some(fault) if is_excused => {
                assessment.doubts.push(fault.reason + " Puede deberse al error de municiones.");
                assessment.exhibits.push(fault.exhibit);
            }
            Some(fault) => assessment.faults.push(fault),
            None if courses.iter().any(|(course, _)| *course == Course::Ended(ending)) => {
                seen.push(ending.condition());
            }
            // The failures account for an ending that never came, and are charged already.
            None if mostly_fails.is_some() => {}
            None => assessment.doubts.push(format!(
                "No se pudo comprobar que termine cuando {}: no ocurrió en ninguna partida.",
                ending.condition()
            )),
        }
    }
    if !seen.is_empty() {
        assessment.notes.push(format!("Termina cuando {}.", seen.join("; cuando ")));
    }
    let failed: Vec<&Game> = won.iter().chain(&*games).filter(|it| it.failure.is_some()).collect();
    let may_be_the_step = !known.movement.is_wild() && fails_whatever_the_shot(scout, &failed);
    if let Some(fault) = mostly_fails {
        assessment.faults.push(fault);
    } else if !failed.is_empty() {
        let played = games.len() + usize::from(won.is_some());
        let (said, exhibit) = failures(&failed, played);
        let is_a_rare_hang = failed.iter().all(|game| game.failure == Some(Stop::Hung))
            && failed.len() * 4 <= games.len()
            && won.as_ref().is_none_or(|game| game.failure.is_none());
        if known.movement.is_wild() {
            assessment.notes.push(format!("{said}; se atribuye al error de movimiento."));
        } else if is_a_rare_hang {
            let note = format!("{said}, quizá con un soldado acorralado; no se descuenta.");
            assessment.notes.push(note);
        } else if may_be_the_step {
            assessment.doubts.push(format!("{said}, quizá porque un soldado sale del tablero."));
        } else {
            assessment.faults.push(Fault { cost: 0.25, reason: format!("{said}."), exhibit });
            return (assessment, false);
        }
        assessment.exhibits.push(exhibit);
        return (assessment, may_be_the_step && !is_a_rare_hang);
    }
    (assessment, may_be_the_step)
}

/// A game in which every soldier is hit, with three more shots on offer.
fn win(scout: &mut Scout, starts: &[Board], movement: Movement) -> Option<Game> {
    for (run, start) in starts.iter().enumerate() {
        let mut board = start.clone();
        while board.counted > 0 && board.shots.len() < 11 {
            // A game that has lost a soldier without counting it cannot be won.
            let is_short = (board.soldiers.len() as i32) < board.counted;
            if is_short && (movement.is_wild() || board.unsure.is_empty()) {
                break;
            }
            // The order varies, for a program whose games are all the same.
            let victim = board.soldiers.get(run % board.soldiers.len().max(1)).copied();
            let shot = victim.unwrap_or(board.miss);
            let game = scout.fire(&board, shot);
            let is_last = game.final_status().map_or(board.counted == 1, |it| it.soldiers <= 0);
            if is_last && victim.is_some() {
                let mut shots = board.shots_and(shot);
                let spare = squares_of(&[2, 3]).into_iter().filter(|it| !game.shots.contains(it));
                shots.extend(spare.take(3));
                return Some(scout.play(board.seed, &shots));
            }
            let Some(next) = scout.next(&board, shot, Extent::Counted) else { break };
            board = next;
        }
    }
    None
}

/// Unlike blind fire, a game from [`win`] is known to have hit its last soldier.
fn course_of_victory(game: &Game) -> Course {
    match game.unanswered {
        _ if game.decisive_turn().is_some() => course(game),
        0 | 1 => Course::Ended(GameOver::Victory),
        _ => Course::WentOn(GameOver::Victory),
    }
}

/// A soldier that is seen in row 1, and a game that goes on although it is left alive.
fn ignored_invader(scout: &mut Scout, games: usize) -> Option<Fault> {
    for _ in 0..games {
        let (seed, rear, front) = (scout.new_seed(), scout.shuffled(&[8]), scout.shuffled(&[1]));
        let patrol = scout.play(seed, &[&rear[..4], &front].concat());
        for turn in 4..patrol.statuses.len() {
            let count = patrol.statuses[turn - 1].soldiers;
            if patrol.statuses[turn].soldiers >= count {
                continue;
            }
            let spared = scout.play(seed, &[&patrol.shots[..turn], &rear[4..]].concat());
            let is_alive = spared.statuses.get(turn).is_some_and(|it| it.soldiers == count);
            if is_alive
                && spared.turns_after(turn) >= 2
                && let Some(board) =
                    scout.look(seed, &patrol.shots[..turn], &[], Extent::Everywhere)
                && board.is_whole()
            {
                let mut fault = GameOver::Invasion.missing(&spared);
                fault.exhibit.figures.push(board.drawn(Some(patrol.shots[turn])));
                return Some(fault);
            }
        }
    }
    None
}

/// A game that ends with soldiers and shells left, and no soldier near enough to have invaded.
/// One that first read something in unusual words may have ended because of our answer.
fn ending_without_cause(
    scout: &mut Scout,
    games: &[Game],
    assessment: &mut Assessment,
) -> Option<Fault> {
    let early = games.iter().filter(|game| course(game) == Course::Ended(GameOver::Invasion));
    for game in early.take(6) {
        let turns = game.decisive_turn().map_or(game.statuses.len(), |turn| turn + 1);
        // If a last turn went without its status, the invader had one more step.
        let had_another_step = game.read_on && game.decisive_turn().is_none();
        let front = squares_of(if had_another_step { &[2, 3, 1] } else { &[2, 1] });
        // An invasion that comes before the last shot may leave that shot without effect.
        let earlier = &game.shots[..turns.saturating_sub(2)];
        let shots = &game.shots[..turns - 1];
        if may_stand_on(scout, game.seed, shots, &front)
            || may_stand_on(scout, game.seed, earlier, &front)
        {
            continue;
        }
        let Some(board) = scout.look(game.seed, shots, &[], Extent::Everywhere) else { continue };
        let Some(&nearest) = board.soldiers.first().filter(|_| board.is_whole()) else { continue };
        let reason = format!(
            "El juego termina con soldados y bombas, y sin invasión: al caer el disparo {turns}, el \
             soldado más avanzado está en la fila {}.",
            nearest.row
        );
        let figures = vec![board.drawn(Some(nearest))];
        let exhibit = game.exhibit("Una partida que termina antes de tiempo", figures);
        if had_another_step && game.unanswered == 0 {
            assessment.doubts.push(reason + " Antes hizo una pregunta que no se entendió.");
            assessment.exhibits.push(exhibit);
            return None;
        }
        return Some(Fault { cost: 0.25, reason, exhibit });
    }
    None
}

/// False only if, after `shots`, each of `squares` is seen to be empty.
fn may_stand_on(scout: &mut Scout, seed: u64, shots: &[Square], squares: &[Square]) -> bool {
    let Some(board) = scout.approach(seed, shots) else { return true };
    squares.iter().any(|&square| scout.probe(&board, square) != Probe::Miss)
}

/// A program that crashes or hangs in most games does not work, whichever part of it is to blame.
pub fn mostly_fails(games: &[Game]) -> Option<Fault> {
    let failed: Vec<&Game> = games.iter().filter(|game| game.failure.is_some()).collect();
    if failed.len() * 2 <= games.len() {
        return None;
    }
    let (said, exhibit) = failures(&failed, games.len());
    Some(Fault { cost: 0.5, reason: said + ".", exhibit })
}

/// What to say of the games that `failed`, out of those `played`, and the first of them.
fn failures(failed: &[&Game], played: usize) -> (String, Exhibit) {
    let what = |game: &Game| match game.failure {
        Some(Stop::Hung) => "se queda colgado",
        _ => "se cae",
    };
    let first = what(failed[0]);
    let are_alike = failed.iter().all(|game| what(game) == first);
    let all = if are_alike { first } else { "se cae o se queda colgado" };
    let said = format!("El programa {all} en {} de {played} partidas", failed.len());
    (said, failed[0].exhibit(&format!("Una partida en la que {first}"), Vec::new()))
}

/// Whether one of the games that `failed` in mid-game does so too if its last shot is a miss.
fn fails_whatever_the_shot(scout: &mut Scout, failed: &[&Game]) -> bool {
    for game in failed.iter().take(4) {
        let is_last_shell = game.statuses.last().is_some_and(|status| status.shells == 1);
        let turns = game.statuses.len() + game.unanswered;
        if turns > 0 && game.decisive_turn().is_none() && !is_last_shell {
            let shots = [&game.shots[..turns - 1], &[Square::new(1, 8)]].concat();
            if scout.play(game.seed, &shots).failure.is_some() {
                return true;
            }
        }
    }
    false
}
