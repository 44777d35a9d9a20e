//! A game that cannot be replayed: what its transcripts show is checked, and the rest is left to
//! a person.

use board_check::text::without_escapes;
use board_core::Square;
use board_core::trenches::SHELLS;
use runner::Stop;

use super::ammunition::miscounted_shells;
use super::dialogue::{Dialect, TRIAL_SHOTS, typed};
use super::game::{Game, Opponent, Status, abridged, statuses};
use super::integration::{Course, Ending, REAR, course};
use super::scout::Scout;
use super::{Assessment, Fault};
use crate::Exhibit;

/// Runs the program once on an input that stays open. It gives all that was printed.
pub type Terminal<'a> = dyn Fn(&str) -> (String, Stop) + 'a;

/// Each takes a start of the Java machine.
const GAMES: usize = 16;

/// A program with the dialect that it understands. Every game is a new one, whatever the seed.
pub struct Unreplayed<'a> {
    pub terminal: &'a Terminal<'a>,
    pub dialect: Dialect,
}

impl Unreplayed<'_> {
    /// Every status that `shots` bring, with the transcript.
    pub fn run(&self, shots: &[Square]) -> (Vec<Status>, String, Stop) {
        let (output, stop) = (self.terminal)(&typed(&self.dialect.lines(shots, &[]).0));
        (statuses(&output), without_escapes(&output), stop)
    }

    /// Whether the statuses are seen to follow the shots one for one.
    fn is_understood(&mut self, is_plainest: bool) -> bool {
        let shells: Vec<i32> =
            self.play(0, &TRIAL_SHOTS).statuses.iter().map(|it| it.shells).collect();
        if shells == [14, 13, 12] {
            return true;
        }
        // A wrong count is believed only from a game that starts with its first shot.
        if !is_plainest || shells.len() != TRIAL_SHOTS.len() {
            return false;
        }
        let before = self.run(&[]).0.len();
        let after = self.run(&TRIAL_SHOTS[..1]).0;
        after.len() == before + 1 && after[before].shells != SHELLS as i32
    }
}

impl Opponent for Unreplayed<'_> {
    /// Without replay, only a change in the shells tells one turn from the next.
    fn play(&mut self, _seed: u64, shots: &[Square]) -> Game {
        let (printed, transcript, stop) = self.run(shots);
        let mut statuses: Vec<Status> = Vec::new();
        for status in printed.into_iter().skip_while(|status| status.shells == SHELLS as i32) {
            match statuses.last_mut() {
                Some(last) if status.restarts(*last) => break,
                Some(last) if last.shells == status.shells => *last = status,
                _ => statuses.push(status),
            }
        }
        statuses.truncate(shots.len());
        let failure = matches!(stop, Stop::Crashed | Stop::Hung).then_some(stop);
        Game { statuses, read_on: true, failure, transcript, ..Game::default() }
    }
}

/// The four assessments, in the order of the criteria.
pub fn examine(terminal: &Terminal, seed: u64) -> [Assessment; 4] {
    let (output, stop) = terminal("");
    if stop == Stop::Crashed {
        let text = abridged(&without_escapes(&output));
        let exhibit = Exhibit { title: "Lo que imprime".into(), text, figures: Vec::new() };
        let mut all = unseen("El programa no llega a jugar.", &exhibit);
        let reason = "El programa se cae antes de pedir el primer disparo.".into();
        all[3] = Assessment::default();
        all[3].faults.push(Fault { cost: 1.0, reason, exhibit });
        return all;
    }
    let is_likely = |dialect: &Dialect| {
        dialect.opening.len() <= 2 && dialect.opening.iter().all(|&it| it == "1")
    };
    let dialects: Vec<Dialect> = Dialect::all().into_iter().filter(is_likely).collect();
    // A program that hangs before it reads would only do so again for each dialect.
    for (index, &dialect) in dialects.iter().enumerate().filter(|_| stop != Stop::Hung) {
        let mut program = Unreplayed { terminal, dialect };
        if program.is_understood(index == 0) {
            return assess(&mut Scout::new(&mut program, seed));
        }
    }
    let mut program = Unreplayed { terminal, dialect: dialects[0] };
    let text = abridged(&program.play(0, &TRIAL_SHOTS).transcript);
    let title = "Lo que imprime al recibir 1, 2, 2, 1, 2 y 2, un número por línea".into();
    let doubt = "No se logró que el programa respondiera a cada disparo con soldados y bombas.";
    unseen(doubt, &Exhibit { title, text, figures: Vec::new() })
}

/// Four pending criteria. The exhibit is shown once, with the last.
fn unseen(doubt: &str, exhibit: &Exhibit) -> [Assessment; 4] {
    let mut all = [doubt; 4].map(Assessment::doubtful);
    all[3].exhibits.push(exhibit.clone());
    all
}

fn assess(scout: &mut Scout) -> [Assessment; 4] {
    let games: Vec<Game> = (0..GAMES).map(|_| scout.blind_game(&REAR)).collect();
    let sample = games[0].exhibit("Una de las partidas", Vec::new());
    let doubt = "Este programa no permite repetir una partida, y sin eso no se ven sus soldados.";
    let [placing, moving, _, _] = unseen(doubt, &sample);

    let mut counting = Assessment::default();
    counting.faults.extend(miscounted_shells(&games));
    let are_shells_right = counting.faults.is_empty();
    let falls_by_one = |game: &Game| {
        game.statuses.windows(2).all(|pair| matches!(pair[0].soldiers - pair[1].soldiers, 0 | 1))
    };
    if let Some(odd) = games.iter().find(|game| !falls_by_one(game)) {
        counting.doubts.push("En un turno, los soldados suben o bajan en más de uno.".into());
        counting.exhibits.push(odd.exhibit("Una cuenta extraña", Vec::new()));
    } else if !games.iter().any(Game::has_a_hit) {
        counting.doubts.push(format!("En {GAMES} partidas a ciegas no se vio ningún acierto."));
    } else if are_shells_right {
        counting
            .notes
            .push("Cada disparo gasta una bomba, y los soldados bajan de uno en uno.".into());
    }

    let mut whole = Assessment::default();
    for ending in Ending::ALL {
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
    whole.exhibits.push(sample);
    [placing, moving, counting, whole]
}
