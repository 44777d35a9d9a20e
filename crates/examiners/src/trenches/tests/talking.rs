//! The search for a dialect, against simulated games that read and print lines as programs do.
//!
//! Every combination of opening question, pause, prompts and way of reading is a right game.

use board_core::{Random, Square};
use runner::{Played, Stop};

use super::super::dialect::meet;
use super::super::game::Opponent;
use super::super::{assess, findings};
use super::simulation::{Mistake, Reading, Simulation};

/// Something that a game reads besides its shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Enter,
    /// A pause that an empty line does not end.
    Key,
    Name,
    Menu,
    GoOn,
}

/// When a turn asks its question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Moment {
    BeforeTheShot,
    BeforeTheStatus,
    AfterTheStatus,
    AfterAHit,
    AfterAMiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Prompts {
    RowFirst,
    ColumnFirst,
    /// The column first, with no word that says so.
    Unnamed,
    OneLine(char),
}

#[derive(Clone, Copy, Debug)]
struct Manner {
    opening: &'static [Question],
    pauses: &'static [(Moment, Question)],
    prompts: Prompts,
    /// It reads as `scanf` and `getchar` do, and not whole lines that must hold a number.
    is_like_c: bool,
}

fn all_manners() -> Vec<Manner> {
    use Moment::{AfterAHit, AfterAMiss, AfterTheStatus, BeforeTheShot, BeforeTheStatus};
    use Prompts::{ColumnFirst, OneLine, RowFirst, Unnamed};
    use Question::{Enter, GoOn, Key, Menu, Name};
    const OPENINGS: [&[Question]; 7] =
        [&[], &[Enter], &[Name], &[Menu], &[GoOn], &[Name, Enter], &[Enter, Name, Menu, GoOn]];
    const PAUSES: [&[(Moment, Question)]; 11] = [
        &[],
        &[(AfterTheStatus, Enter)],
        &[(AfterTheStatus, Key)],
        &[(AfterTheStatus, GoOn)],
        &[(BeforeTheStatus, Enter)],
        &[(BeforeTheShot, Enter)],
        &[(BeforeTheShot, Menu)],
        &[(BeforeTheStatus, Enter), (AfterTheStatus, Enter)],
        &[(AfterAHit, Enter)],
        &[(AfterAHit, GoOn)],
        &[(AfterAMiss, Enter)],
    ];
    let mut all = Vec::new();
    for opening in OPENINGS {
        for pauses in PAUSES {
            for prompts in [RowFirst, ColumnFirst, Unnamed, OneLine(' '), OneLine(',')] {
                for is_like_c in [true, false] {
                    all.push(Manner { opening, pauses, prompts, is_like_c });
                }
            }
        }
    }
    all
}

/// A program's stdin and stdout. An error is the end of the run.
struct Screen<'a> {
    manner: Manner,
    input: &'a str,
    is_at_line_start: bool,
    pieces: Vec<String>,
}

impl Screen<'_> {
    fn print(&mut self, text: &str) {
        self.pieces.last_mut().unwrap().push_str(text);
    }

    fn peek(&mut self) -> Result<char, Stop> {
        let next = self.input.chars().next().ok_or(Stop::Waiting)?;
        if std::mem::take(&mut self.is_at_line_start) {
            self.pieces.push(String::new());
        }
        Ok(next)
    }

    fn getchar(&mut self) -> Result<char, Stop> {
        let next = self.peek()?;
        (self.input, self.is_at_line_start) = (&self.input[1..], next == '\n');
        Ok(next)
    }

    fn take_while(&mut self, is_wanted: fn(char) -> bool) -> Result<String, Stop> {
        let mut text = String::new();
        while is_wanted(self.peek()?) {
            text.push(self.getchar()?);
        }
        Ok(text)
    }

    /// What is typed at `prompt`: the next word for C, and otherwise the next line.
    fn word(&mut self, prompt: &str) -> Result<String, Stop> {
        self.print(prompt);
        if self.manner.is_like_c {
            self.take_while(char::is_whitespace)?;
            return self.take_while(|c| !c.is_whitespace());
        }
        let line = self.take_while(|c| c != '\n')?;
        self.getchar().map(|_| line)
    }

    fn number(&mut self, prompt: &str) -> Result<u8, Stop> {
        let failure = if self.manner.is_like_c { Stop::Hung } else { Stop::Crashed };
        self.word(prompt)?.parse().map_err(|_| failure)
    }

    fn ask(&mut self, question: Question) -> Result<(), Stop> {
        let pause = "Presione ENTER para continuar...";
        match question {
            Question::Enter if self.manner.is_like_c => {
                self.print(pause);
                if !self.is_at_line_start {
                    self.take_while(|c| c != '\n')?;
                    self.getchar()?;
                }
                self.getchar().map(drop)
            }
            Question::Enter => self.word(pause).map(drop),
            Question::Key => self.word("Pulsa una tecla: ").map(drop),
            Question::Name => self.word("¿Quién juega? ").map(drop),
            Question::Menu if self.number("1. Jugar\n2. Salir\nOpción: ")? == 1 => Ok(()),
            Question::GoOn if self.word("¿Seguir? (s/n) ")? == "s" => Ok(()),
            Question::Menu | Question::GoOn => Err(Stop::Ended),
        }
    }

    fn pause(&mut self, now: Moment) -> Result<(), Stop> {
        for &(moment, question) in self.manner.pauses {
            if moment == now {
                self.ask(question)?;
            }
        }
        Ok(())
    }

    fn shot(&mut self) -> Result<Square, Stop> {
        let [first, second] = match self.manner.prompts {
            Prompts::RowFirst => ["Dispara mortero fila: ", "columna: "],
            Prompts::ColumnFirst => ["Columna: ", "Fila: "],
            Prompts::Unnamed => ["x: ", "y: "],
            Prompts::OneLine(' ') if self.manner.is_like_c => ["Fila y columna: ", ""],
            Prompts::OneLine(separator) => {
                let text = self.word("Fila y columna: ")?;
                let (row, column) = text.split_once(separator).ok_or(Stop::Crashed)?;
                let numbers = row.parse().ok().zip(column.parse().ok()).ok_or(Stop::Crashed)?;
                return Ok(Square::new(numbers.0, numbers.1));
            }
        };
        Ok(Square::new(self.number(first)?, self.number(second)?))
    }

    fn play(&mut self, simulation: &Simulation, seed: u64) -> Result<(), Stop> {
        let mut war = simulation.start(seed);
        self.print("TRINCHERAS\nHay 5 soldados y tienes 15 bombas.\n");
        for &question in self.manner.opening {
            self.ask(question)?;
        }
        while !war.is_over() {
            self.pause(Moment::BeforeTheShot)?;
            let target = loop {
                match war.target(self.shot()?) {
                    Some(target) => break target,
                    None => self.print("No vale.\n"),
                }
            };
            if war.crashes() {
                return Err(Stop::Crashed);
            }
            let (before, status) = (war.count(), war.turn(target));
            self.pause(if war.count() < before { Moment::AfterAHit } else { Moment::AfterAMiss })?;
            self.pause(Moment::BeforeTheStatus)?;
            if let Some(it) = status {
                let (soldiers, shells, flag) = (it.soldiers, it.shells, u8::from(it.is_invaded));
                self.print(&format!("soldados={soldiers} bombas={shells} invadido={flag}\n"));
            }
            self.pause(Moment::AfterTheStatus)?;
        }
        Ok(())
    }
}

fn run(manner: Manner, simulation: &Simulation, seed: u64, input: &str) -> Played {
    let mut screen = Screen { manner, input, is_at_line_start: true, pieces: vec![String::new()] };
    let stop = screen.play(simulation, seed).err().unwrap_or(Stop::Ended);
    Played { pieces: screen.pieces, stop }
}

fn simulation(manner: Manner, mistake: Option<Mistake>, seed: u64) -> Simulation {
    let mut reading = Reading::random(&mut Random::new(seed));
    reading.is_column_first = matches!(manner.prompts, Prompts::ColumnFirst | Prompts::Unnamed);
    Simulation::new(reading, mistake, seed)
}

/// The marks of a game that talks in this `manner`, and why.
fn grade(manner: Manner, mistake: Option<Mistake>, seed: u64) -> (Vec<Option<f64>>, String) {
    let simulation = simulation(manner, mistake, seed);
    let mut console = |seed, input: &str| run(manner, &simulation, seed, input);
    let mut program =
        meet(&mut console, true).unwrap_or_else(|| panic!("no dialect for {manner:?}"));
    let findings = findings(assess(&mut program, seed, &|_, _| true).unwrap().assessments);
    let reasons: Vec<&str> = findings.iter().map(|finding| finding.reason.as_str()).collect();
    let why = format!("seed {seed}, {manner:?}: {reasons:?}");
    (findings.iter().map(|finding| finding.score).collect(), why)
}

/// `make test-judges` grades them all.
#[test]
fn a_sample_of_the_manners_of_talking_is_understood() {
    for (seed, manner) in (0..).zip(all_manners()).step_by(53) {
        let (talking, mut direct) =
            (simulation(manner, None, seed), simulation(manner, None, seed));
        let mut console = |seed, input: &str| run(manner, &talking, seed, input);
        let mut program =
            meet(&mut console, true).unwrap_or_else(|| panic!("no dialect for {manner:?}"));
        let mut shots: Vec<Square> =
            Square::all(8).filter(|it| it.row.min(it.column) > 4).collect();
        Random::new(seed).shuffle(&mut shots);
        let (heard, played) = (program.play(seed, &shots), direct.play(seed, &shots));
        assert_eq!(heard.statuses, played.statuses, "{manner:?}\n{}", heard.transcript);
        assert_eq!(heard.failure, None, "{manner:?}\n{}", heard.transcript);
    }
}

#[test]
fn a_game_that_crashes_in_nine_games_of_ten_is_met_and_loses_points() {
    let (marks, why) = grade(all_manners()[11], Some(Mistake::CrashesAtOnce), 0);
    assert_eq!(marks, [Some(1.0), None, Some(1.0), Some(0.5)], "{why}");
}

#[test]
fn hits_that_depend_on_only_one_of_our_numbers_confirm_nothing() {
    let manner = Manner { opening: &[], pauses: &[], prompts: Prompts::RowFirst, is_like_c: false };
    let simulation = simulation(manner, None, 0);
    let mut always_in_column_one = |seed, input: &str| {
        let mut lines: Vec<&str> = input.split_inclusive('\n').collect();
        for column in lines.iter_mut().skip(1).step_by(2) {
            *column = "1\n";
        }
        run(manner, &simulation, seed, &lines.concat())
    };
    assert!(meet(&mut always_in_column_one, true).is_none());
}

#[cfg(feature = "test-judges")]
mod judges {
    #[test]
    fn every_manner_of_talking_gets_every_point() {
        for (seed, manner) in (0..).zip(super::all_manners()) {
            let (marks, why) = super::grade(manner, None, seed);
            assert_eq!(marks, [Some(1.0); 4], "{why}");
        }
    }
}
