//! A game that cannot be replayed: what its transcripts show is checked, and the rest is left to
//! a person.

use board_check::text::without_escapes;
use board_core::Square;
use board_core::trenches::SHELLS;
use runner::Stop;

use super::ammunition::miscounted_shells;
use super::dialect::{SEPARATORS, TRIAL_SHOTS};
use super::dialogue::Dialect;
use super::game::{Game, Opponent, Status, abridged, statuses};
use super::integration::{Course, Ending, REAR, course, mostly_fails};
use super::scout::Scout;
use super::{Assessment, Fault, Outcome};
use crate::Exhibit;

/// Runs the program once on an input that stays open. It gives all that was printed.
pub type Terminal<'a> = dyn Fn(&str) -> (String, Stop) + 'a;

/// Each takes a start of the Java machine.
const GAMES: usize = 16;

/// How libraries say that there is no window, or that stdin is no terminal.
const NEEDS_A_SCREEN: [&str; 5] =
    ["Inappropriate ioctl", "no display name", "curses.error", "HeadlessException", "video device"];

/// A program with the dialect that it understands. Every game is a new one, whatever the seed.
pub struct Unreplayed<'a> {
    pub terminal: &'a Terminal<'a>,
    pub dialect: Dialect,
}

impl Unreplayed<'_> {
    /// Every status that `shots` bring, with the transcript.
    pub fn run(&self, shots: &[Square]) -> (Vec<Status>, String, Stop) {
        let (output, stop) = (self.terminal)(&self.dialect.input(shots));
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
        let input = self.dialect.input(shots);
        let mut game = Game { statuses, read_on: true, input, transcript, ..Game::default() };
        // Once the game is over, or may be, our spare shots may be what it chokes on.
        let is_mid_game = game.decisive_turn().is_none() && game.statuses.len() < SHELLS - 1;
        game.failure = (stop == Stop::Crashed && is_mid_game).then_some(stop);
        game
    }
}

pub fn examine(terminal: &Terminal, seed: u64) -> Outcome {
    let (output, stop) = terminal("");
    let plainest = Dialect { separator: "\n", ..Dialect::default() };
    if stop == Stop::Crashed && (0..4).all(|_| terminal("").1 == Stop::Crashed) {
        let transcript = without_escapes(&output);
        let game = Game { failure: Some(stop), transcript, ..Game::default() };
        if NEEDS_A_SCREEN.iter().any(|sign| output.contains(sign)) {
            let doubt = "El programa necesita una ventana o una terminal, y aquí no las hay.";
            return unseen(doubt, "Lo que imprime", game);
        }
        let mut outcome = unseen("El programa no llega a jugar.", "Lo que imprime", game);
        let exhibit = outcome.assessments[3].exhibits.remove(0);
        let reason = "El programa se cae antes de pedir el primer disparo.".into();
        let faults = vec![Fault { cost: 1.0, reason, exhibit }];
        outcome.assessments[3] = Assessment { faults, ..Assessment::default() };
        return outcome;
    }
    // A program that hangs before it reads would only do so again for each dialect.
    for dialect in likely_dialects().into_iter().filter(|_| stop != Stop::Hung) {
        let is_plainest = dialect == plainest;
        let mut program = Unreplayed { terminal, dialect };
        if program.is_understood(is_plainest) {
            return assess(&mut Scout::new(&mut program, seed));
        }
    }
    let game = Unreplayed { terminal, dialect: plainest }.play(0, &TRIAL_SHOTS);
    let title = "Lo que imprime al recibir 1, 2, 2, 1, 2 y 2, un número por línea";
    let doubt = "No se logró que el programa respondiera a cada disparo con soldados y bombas.";
    unseen(doubt, title, game)
}

/// The plainest first. A `1` does for a name, a menu or a pause.
fn likely_dialects() -> Vec<Dialect> {
    let mut all = Vec::new();
    for pauses in [vec![], vec!["1"], vec!["s"]] {
        for questions in 0..=2 {
            for separator in SEPARATORS {
                let (opening, pauses) = (vec!["1"; questions], pauses.clone());
                all.push(Dialect { opening, separator, pauses, ..Dialect::default() });
            }
        }
    }
    all
}

/// Four pending criteria. The `game` is shown once, with the last.
fn unseen(doubt: &str, title: &str, game: Game) -> Outcome {
    let mut assessments = [doubt; 4].map(Assessment::doubtful);
    let text = abridged(&game.transcript);
    assessments[3].exhibits.push(Exhibit { title: title.into(), text, figures: Vec::new() });
    Outcome { assessments, games: vec![game] }
}

fn assess(scout: &mut Scout) -> Outcome {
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
    whole.faults.extend(mostly_fails(&games));
    whole.exhibits.push(games[0].exhibit("Una de las partidas", Vec::new()));
    Outcome { assessments: [placing, moving, counting, whole], games }
}
