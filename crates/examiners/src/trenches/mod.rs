//! Trincheras: a random game with a hidden board, graded unchanged and from outside.
//!
//! There is no reference answer. With its seed fixed, the game is replayed with different shots to
//! see where its soldiers are, and each run is chosen from those before it.
//!
//! [`dialect`] finds how to type the shots, [`talk`] types them, [`game`] reads the answers, and
//! [`scout`] turns games into boards. Each criterion has its module, and a program that cannot be
//! replayed goes to [`unreplayed`].

mod ammunition;
mod assessment;
mod dialect;
mod game;
mod integration;
mod movement;
mod placement;
mod scout;
mod talk;
#[cfg(test)]
mod tests;
mod unreplayed;

use std::cell::{Cell, OnceCell};
use std::io;
use std::time::Duration;

use board_check::text::excerpt;
use board_check::{Figure, Label, Style};
use board_core::Square;
use board_core::trenches::SHELLS;
use runner::{LineNote, Played, Program, Run, Source, Stop};
use sandbox::Limits;

use crate::problem::published;
use crate::{Exam, Examination, Exhibit, Problem, Statement};
use assessment::{ASPECTS, Assessed, Assessment, Fault, findings};
use game::{Game, Opponent, statuses};
use integration::{Known, REAR};
use scout::{Board, Scout};

/// It chooses the games. A student gains nothing by knowing it, and with one seed for all, a grade
/// depends only on the program.
const SEED: u64 = 1914;

/// What a run without replay may take to start Java or import numpy, besides its game.
const START_UP: Duration = Duration::from_secs(2);

pub struct Trenches;

impl Problem for Trenches {
    fn name(&self) -> &str {
        "trincheras"
    }

    fn title(&self) -> &str {
        "Trincheras"
    }

    fn words(&self) -> Vec<&str> {
        vec!["trinchera"]
    }

    fn statement(&self) -> Statement {
        Statement::built_in(include_str!("../../assets/statements/trincheras.md"), example())
    }

    fn published(&self) -> Vec<Source> {
        vec![published!("samples/examen/trincheras.c"), published!("samples/examen/trincheras.py")]
    }

    fn aspects(&self) -> &'static [&'static str] {
        &ASPECTS
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        let machine = Machine { program, limits: exam.limits, fault: OnceCell::new() };
        let assessed = machine.by_replay()?;
        let Assessed { assessments, games } =
            assessed.unwrap_or_else(|| unreplayed::examine(&|it| machine.at_a_terminal(it), SEED));
        if let Some(error) = machine.fault.into_inner() {
            return Err(error);
        }
        let findings = findings(assessments);
        let has_a_fault = findings.iter().any(|it| it.score.is_some_and(|score| score < 1.0));
        let diagnosis = diagnose(program, exam.limits, &games, has_a_fault);
        let shown = games.iter().find(|game| game.failure.is_none()).unwrap_or(&games[0]);
        let sample = Some(Exhibit::new("Una de las partidas", excerpt(&shown.transcript, 8_000)));
        Ok(Examination { findings, sample, diagnosis, ..Examination::default() })
    }
}

/// Makes the runs of one program. One that the machine fails looks empty, and then all that was
/// concluded is thrown away. So nothing that plays a game has an error to pass on.
struct Machine<'a> {
    program: &'a Program,
    limits: Limits,
    fault: OnceCell<io::Error>,
}

impl Machine<'_> {
    fn unless_failed<T>(&self, result: io::Result<T>) -> Option<T> {
        result.map_err(|error| self.fault.set(error)).ok()
    }

    fn at_a_terminal(&self, input: &str) -> Played {
        let limits = Limits { cpu: self.limits.cpu + START_UP, ..self.limits };
        let run = Run { files: &self.program.code.data, ..Run::typed(input, limits) };
        self.unless_failed(self.program.run(&run)).map_or_else(Played::never, Played::from)
    }

    /// `None` if the program cannot be replayed, or not to the end.
    fn by_replay(&self) -> io::Result<Option<Assessed>> {
        let Some(mut replay) = self.program.replay(self.limits)? else { return Ok(None) };
        let is_cut_short = Cell::new(false);
        let mut console = |seed, input: &str| {
            let played = self.unless_failed(replay.play(seed, input)).flatten();
            is_cut_short.set(is_cut_short.get() || played.is_none());
            played.unwrap_or_else(Played::never)
        };
        let Some(mut opponent) = dialect::meet(&mut console, true) else { return Ok(None) };
        let dialect = opponent.dialect.clone();
        let hits_unreplayed = |shot, count| {
            // A game that pauses after a hit has printed no status yet.
            let last = statuses(&self.at_a_terminal(&dialect.input(&[shot])).pieces.concat()).pop();
            !last.is_some_and(|it| it.soldiers >= count && it.shells != SHELLS as i32)
        };
        Ok(assess(&mut opponent, SEED, &hits_unreplayed).filter(|_| !is_cut_short.get()))
    }
}

/// What goes wrong in the first of `games` that crashes. In C and C++ a broken rule may also come
/// from a step outside the matrix that goes unnoticed, so there the others are checked too.
fn diagnose(
    program: &Program,
    limits: Limits,
    games: &[Game],
    has_a_fault: bool,
) -> Option<LineNote> {
    let crashed = games.iter().find(|game| game.failure == Some(Stop::Crashed));
    if !program.has_checks() {
        return program.explain(&crashed?.transcript);
    }
    if crashed.is_none() && !has_a_fault {
        return None;
    }
    let copy = program.checked().ok()?;
    let mut replay = copy.replay(limits).ok()??;
    for game in crashed.into_iter().chain(games).take(8) {
        let played = replay.play(game.seed, &game.input).ok()??;
        if let Some(note) = copy.explain(played.pieces.last()?) {
            return Some(note);
        }
    }
    None
}

/// `None` if the seed does not decide the game. `hits_unreplayed` says whether
/// one typed shot leaves fewer soldiers than some count, in a run that is not replayed.
///
/// Movement comes first. What it finds tells the other criteria which oddities it accounts for, so
/// that one mistake costs points in one criterion only.
fn assess(
    opponent: &mut dyn Opponent,
    seed: u64,
    hits_unreplayed: &dyn Fn(Square, i32) -> bool,
) -> Option<Assessed> {
    let scout = &mut Scout::new(opponent, seed);
    if !is_repeatable(scout) {
        return None;
    }
    let from_zero = scout::find_coordinates(scout);
    let mut games: Vec<Game> = (0..20).map(|_| scout.blind_game(&REAR)).collect();
    let sample = games[0].exhibit("Una de las partidas", Vec::new());
    let shells_fault = ammunition::miscounted_shells(&games);
    let uncounted = ammunition::hits_are_not_counted(scout);
    let starts = &if uncounted.is_some() { Vec::new() } else { placement::starts(scout) };
    // Replay also freezes chance that it knows nothing of, such as a variable's address.
    let is_there = |&soldier: &Square| hits_unreplayed(scout.typed(soldier), starts[0].counted);
    if placement::are_all_alike(starts) && !starts[0].soldiers.iter().all(is_there) {
        return None;
    }
    if let Some(board) = placement::contradiction(scout, starts) {
        return Some(Assessed { assessments: lost(scout, board, &games), games });
    }
    let (mut moving, movement) = movement::assess(scout, starts);
    let (placing, are_rows_right) = placement::assess(scout, starts, movement);
    let kills_fault =
        uncounted.or_else(|| ammunition::miscounted_soldiers(scout, starts, movement));
    let (are_shells_right, are_kills_right) = (shells_fault.is_none(), kills_fault.is_none());

    let mut counting = Assessment::default();
    counting.faults.extend(shells_fault.into_iter().chain(kills_fault));
    if counting.faults.is_empty() && starts.is_empty() {
        counting.doubts.push("No se pudo ver ningún acierto.".into());
    } else if counting.faults.is_empty() {
        let note = "Cada disparo gasta una bomba, y cada acierto quita un soldado.";
        counting.notes.push(note.into());
    }

    let known = Known { starts, movement, are_rows_right, are_shells_right, are_kills_right };
    let (mut whole, may_be_the_step) = integration::assess(scout, &mut games, &known);
    if let Some(game) = from_zero {
        let reason = "Cuenta las filas y las columnas de 0 a 7, y no de 1 a 8: un disparo a la \
                      columna 0 destruye un soldado, y ninguno a la fila 8 lo hace.";
        let exhibit = game.exhibit("Un disparo a la columna 0", Vec::new());
        whole.faults.push(Fault { cost: 0.25, reason: reason.into(), exhibit });
    }
    if may_be_the_step && moving.faults.is_empty() {
        let doubt = "El programa falla a media partida, quizá porque un soldado sale del tablero.";
        moving = Assessment::doubtful(doubt);
        moving.exhibits.extend(whole.exhibits.last().cloned());
    }
    let mut assessments = [placing, moving, counting, whole];
    for assessment in &mut assessments {
        if !assessment.doubts.is_empty() && assessment.exhibits.is_empty() {
            assessment.exhibits.push(sample.clone());
        }
    }
    Some(Assessed { assessments, games })
}

/// The assessments of a program whose `board` is not what it says: only its failures are sure.
fn lost(scout: &mut Scout, board: &Board, games: &[Game]) -> [Assessment; 4] {
    let (counted, found) = (board.counted, board.soldiers.len());
    let doubt = format!(
        "El programa dice soldados={counted}, pero los disparos aciertan en {found} de las 64 \
         casillas. No se sabe si el error es suyo, o si los disparos no caen donde se apuntan."
    );
    let mut assessments = [doubt.as_str(); 4].map(Assessment::doubtful);
    let (game, figures) = (scout.fire(board, board.miss), vec![board.drawn(None)]);
    assessments[0].exhibits.push(game.exhibit("El comienzo de una partida", figures));
    if let Some(fault) = integration::mostly_fails(games) {
        assessments[3] = Assessment { faults: vec![fault], ..Assessment::default() };
    }
    assessments
}

/// Two games that only chance tells apart have the same hits about one time in twenty.
fn is_repeatable(scout: &mut Scout) -> bool {
    let mut games = Vec::new();
    for _ in 0..16 {
        // Soldiers start on these squares whichever number is the row, and from wherever it counts.
        let mut shots = scout.shuffled(&[4, 5, 6, 7]);
        shots.retain(|shot| (4..8).contains(&shot.column));
        let seed = scout.new_seed();
        games.push(scout.play(seed, &shots));
    }
    games.iter().all(|game| scout.play(game.seed, &game.shots).statuses == game.statuses)
}

/// The assignment's own first turn.
fn example() -> Exhibit {
    let board = |caption: &str, soldiers: &[(u8, u8)], shot| {
        let labels = soldiers.iter().map(|&cell| Label(cell, "S".into(), Style::Step)).collect();
        (caption.to_owned(), Figure { size: 8, labels, fault: shot, ..Figure::default() })
    };
    let text = ">> Dispara mortero fila: 6\n>> columna: 4\n\
        >> Quedan: soldados=4 ,\nbombas=14\ninvadido=0\n";
    let figures = vec![
        board("La bomba cae en (6, 4)", &[(5, 1), (5, 6), (6, 2), (6, 4), (7, 7)], Some((6, 4))),
        board("Los demás dan un paso", &[(4, 1), (5, 5), (7, 2), (7, 8)], None),
    ];
    Exhibit { title: "Ejemplo".into(), text: text.into(), figures }
}
