//! A game that cannot be replayed, and is played at a terminal.
//!
//! No two games are alike, so no soldier can be seen. What the statuses of blind games show is
//! checked, and the rest is left to a person.

use board_check::text::without_escapes;
use runner::{Played, Stop};

use super::ammunition::miscounted_shells;
use super::assessment::{Assessed, Assessment, Fault};
use super::dialect::{self, TRIAL_SHOTS};
use super::game::{Game, Opponent, abridged};
use super::integration::{Course, GameOver, REAR, course, mostly_fails};
use super::scout::Scout;
use super::talk::{Dialect, Talk};
use crate::Exhibit;

/// Runs the program once, typing these lines.
pub type Terminal<'a> = dyn Fn(&str) -> Played + 'a;

/// Each takes a start of the Java machine.
const GAMES: usize = 16;

pub fn examine(terminal: &Terminal, seed: u64) -> Assessed {
    let Played { pieces, stop } = terminal("");
    if stop == Stop::Crashed && (0..4).all(|_| terminal("").stop == Stop::Crashed) {
        let transcript = without_escapes(&pieces.concat());
        let exhibit = Exhibit::new("Lo que imprime", abridged(&transcript));
        let reason = "El programa se cae antes de pedir el primer disparo.".into();
        let mut assessments = ["El programa no llega a jugar."; 4].map(Assessment::doubtful);
        assessments[3] = Assessment::default();
        assessments[3].faults.push(Fault { cost: 1.0, reason, exhibit });
        let game = Game { failure: Some(stop), transcript, ..Game::default() };
        return Assessed { assessments, games: vec![game] };
    }
    let mut console = |_seed, input: &str| terminal(input);
    // A program that hangs before it reads would only do so again for each dialect.
    if stop != Stop::Hung
        && let Some(mut talk) = dialect::meet(&mut console, false)
    {
        return assess(&mut Scout::new(&mut talk, seed));
    }
    let dialect = Dialect { separator: "\n", ..Dialect::default() };
    let game = Talk { console: &mut console, dialect, is_replayed: false }.play(0, &TRIAL_SHOTS);
    let title = "Lo que imprime al recibir 1, 2, 2, 1, 2 y 2, un número por línea";
    let doubt = "No se logró que el programa respondiera a cada disparo con soldados y bombas.";
    unseen(doubt, title, game)
}

/// Four pending criteria. The `game` is shown once, with the last.
fn unseen(doubt: &str, title: &str, game: Game) -> Assessed {
    let mut assessments = [doubt; 4].map(Assessment::doubtful);
    assessments[3].exhibits.push(Exhibit::new(title, abridged(&game.transcript)));
    Assessed { assessments, games: vec![game] }
}

fn assess(scout: &mut Scout) -> Assessed {
    let mut games: Vec<Game> = (0..GAMES).map(|_| scout.blind_game(&REAR)).collect();
    // Only a hit shows that the program could read our shots.
    if !games.iter().any(Game::has_a_hit) {
        let doubt = format!(
            "En {GAMES} partidas a ciegas no se vio ningún acierto: o no los cuenta, o pide los \
             disparos de otra manera."
        );
        return unseen(&doubt, "Una de las partidas", games.swap_remove(0));
    }
    let doubt =
        "No se pudo repetir una partida con otros disparos, y sin eso no se ven los soldados.";
    let [placing, moving] = [doubt; 2].map(Assessment::doubtful);

    let mut counting = Assessment::default();
    counting.faults.extend(miscounted_shells(&games));
    let are_shells_right = counting.faults.is_empty();
    let falls_by_one = |game: &Game| {
        game.statuses.windows(2).all(|pair| matches!(pair[0].soldiers - pair[1].soldiers, 0 | 1))
    };
    if let Some(odd) = games.iter().find(|game| !falls_by_one(game)) {
        counting.doubts.push("En un turno, los soldados suben o bajan en más de uno.".into());
        counting.exhibits.push(odd.exhibit("Una cuenta extraña", Vec::new()));
    } else if are_shells_right {
        let note = "Cada disparo gasta una bomba, y los soldados bajan de uno en uno.";
        counting.notes.push(note.into());
    }

    let mut whole = Assessment::default();
    for ending in GameOver::ALL {
        let condition = ending.condition();
        // An ending without its status cannot be told from an early one.
        let is_shown =
            |game: &Game| game.decisive_turn().is_some() && course(game) == Course::Ended(ending);
        match games.iter().find(|game| course(game) == Course::WentOn(ending)) {
            Some(game) if are_shells_right => whole.faults.push(ending.missing(game)),
            None if games.iter().any(is_shown) => {
                whole.notes.push(format!("Termina cuando {condition}."));
            }
            _ => whole.doubts.push(format!("No se pudo comprobar que termine cuando {condition}.")),
        }
    }
    if whole.doubts.is_empty() {
        whole.doubts.push("Falta comprobar que cada final llegue cuando debe.".into());
    }
    whole.faults.extend(mostly_fails(&games));
    whole.exhibits.push(games[0].exhibit("Una de las partidas", Vec::new()));
    Assessed { assessments: [placing, moving, counting, whole], games }
}
