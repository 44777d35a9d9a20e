//! Trincheras: a random game with a hidden board, graded unchanged and from outside.
//!
//! There is no reference answer. With its seed fixed, the game is replayed with different shots to
//! see where its soldiers are, and each run is chosen from those before it.
//!
//! | Modules | Job |
//! |---|---|
//! | `status`, `dialect` | What the program prints, and how it wants its shots typed |
//! | `game`, `replayed`, `unreplayed` | The program as an opponent that plays a game |
//! | `coordinates`, `scout` | From games to boards |
//! | `placement` | `ubicacion` |
//! | `movement`, `march`, `steps` | `movimiento` |
//! | `ammunition` | `municiones` |
//! | `integration`, `endings`, `invasion`, `failures` | `integracion` |
//! | `examiner`, `assessment` | The order of the criteria, and what each reports |

mod ammunition;
mod assessment;
mod coordinates;
mod dialect;
mod endings;
mod examiner;
mod failures;
mod game;
mod integration;
mod invasion;
mod march;
mod movement;
mod placement;
mod replayed;
mod scout;
mod status;
mod steps;
#[cfg(test)]
mod tests;
mod unreplayed;

use std::io;
use std::time::Duration;

use board_check::{Figure, Label, Style};
use board_core::trenches::SHELLS;
use runner::{Program, Run, Stop};
use sandbox::{Ending, Limits};

use crate::{Exam, Examination, Exhibit, Problem, Statement};
use assessment::Assessment;
use examiner::ASPECTS;
use game::{Halt, Seen};
use replayed::Replayed;
use unreplayed::{Terminal, Unreplayed};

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
        Statement {
            text: include_str!("../../assets/statements/trincheras.md"),
            example: example(),
            hand_in: "Un programa en C, C++ o Python, que lea del teclado y escriba en la pantalla.",
        }
    }

    fn aspects(&self) -> &'static [&'static str] {
        &ASPECTS
    }

    fn examine(&self, program: &Program, exam: &Exam) -> io::Result<Examination> {
        let terminal = |input: &str| run_once(program, input, exam.limits);
        let assessments = match by_replay(program, exam.limits, &terminal) {
            Err(Halt::NoReplay) => unreplayed::examine(&terminal, SEED),
            assessed => assessed,
        };
        let assessments = assessments.map_err(|halt| match halt {
            Halt::Machine(error) => error,
            Halt::NoReplay => unreachable!("plain runs need no replay"),
        })?;
        let findings = assessments.into_iter().zip(ASPECTS).map(|(it, aspect)| it.finding(aspect));
        Ok(Examination { findings: findings.collect(), ..Examination::default() })
    }
}

fn by_replay(program: &Program, limits: Limits, terminal: &Terminal) -> Seen<[Assessment; 4]> {
    let mut replay = program.replay(limits)?.ok_or(Halt::NoReplay)?;
    let mut console = |seed, input: &str| replay.play(seed, input, true);
    let mut opponent = Replayed::meet(&mut console)?.ok_or(Halt::NoReplay)?;
    let plain = Unreplayed { terminal, dialect: opponent.dialect };
    let mut hits_unreplayed = |shot, count| {
        let (statuses, _, _) = plain.run(&[shot])?;
        // A game that pauses after a hit has printed no status yet.
        let is_a_miss =
            |last: &status::Status| last.soldiers >= count && last.shells != SHELLS as i32;
        Ok(!statuses.last().is_some_and(is_a_miss))
    };
    examiner::examine(&mut opponent, SEED, &mut hits_unreplayed)
}

/// All that `program` prints on an `input` that stays open, and why it stopped.
fn run_once(program: &Program, input: &str, limits: Limits) -> io::Result<(String, Stop)> {
    let limits = Limits { cpu: limits.cpu + START_UP, ..limits };
    let run = Run { keeps_input_open: true, files: &program.code.data, ..Run::new(input, limits) };
    let outcome = program.run(&run)?;
    let errors = String::from_utf8_lossy(&outcome.stderr);
    let has_trace = errors.contains("Traceback") || errors.contains("Exception in thread");
    let stop = match outcome.ending {
        Ending::Waiting => Stop::Waiting,
        Ending::Exceeded(_) => Stop::Hung,
        Ending::Exit(status) if status == 0 || !has_trace => Stop::Ended,
        Ending::Exit(_) | Ending::Signal(..) => Stop::Crashed,
    };
    Ok((format!("{}{errors}", String::from_utf8_lossy(&outcome.stdout)), stop))
}

/// The assignment's own first turn.
fn example() -> Exhibit {
    let board = |caption: &str, soldiers: &[(u8, u8)], shot| {
        let labels = soldiers.iter().map(|&cell| Label(cell, "S".into(), Style::Step)).collect();
        (caption.to_owned(), Figure { size: 8, labels, fault: shot, ..Figure::default() })
    };
    Exhibit {
        title: "Ejemplo".into(),
        text: ">> Dispara mortero fila: 6\n>> columna: 4\n\
               >> Quedan: soldados=4 ,\nbombas=14\ninvadido=0\n"
            .into(),
        figures: vec![
            board(
                "La bomba cae en (6, 4)",
                &[(5, 1), (5, 6), (6, 2), (6, 4), (7, 7)],
                Some((6, 4)),
            ),
            board("Los demás dan un paso", &[(4, 1), (5, 5), (7, 2), (7, 8)], None),
        ],
    }
}
