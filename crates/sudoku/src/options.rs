//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use board_cli::{Arg, Args, Failure, quote};
use board_core::sudoku::{Format, Level, Symmetry};

const COMMANDS: [&str; 6] = ["resolver", "contar", "faltantes", "explicar", "nivel", "generar"];
const FORMATS: [(&str, Format); 3] =
    [("tablero", Format::Drawn), ("linea", Format::Line), ("matriz", Format::Matrix)];
const LEVELS: [(&str, Level); 4] = [
    ("facil", Level::Easy),
    ("medio", Level::Medium),
    ("dificil", Level::Hard),
    ("experto", Level::Expert),
];
const SYMMETRIES: [(&str, Symmetry); 4] = [
    ("ninguna", Symmetry::None),
    ("central", Symmetry::Central),
    ("espejo", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];
const MOST_THREADS: u64 = 1024;

/// The options that belong to one command.
const OWNERS: [(&str, &str); 6] = [
    ("--primera", "resolver"),
    ("--limite", "contar"),
    ("--cantidad", "generar"),
    ("--semilla", "generar"),
    ("--nivel", "generar"),
    ("--simetria", "generar"),
];

pub struct Options {
    pub task: Task,
    pub format: Format,
    /// `None` asks for one per core.
    pub threads: Option<usize>,
}

pub enum Task {
    Answer(Question, Vec<PathBuf>),
    Generate(Order),
}

/// What is asked about each puzzle.
#[derive(Clone, Copy)]
pub enum Question {
    Solve { first_only: bool },
    Count { limit: Option<u64> },
    Missing,
    Explain,
    Level,
}

/// The puzzles that `generar` is to make.
pub struct Order {
    pub count: u64,
    pub seed: Option<u64>,
    pub level: Option<Level>,
    pub symmetry: Symmetry,
}

impl Options {
    pub fn parse() -> Result<Self, Failure> {
        let mut args = Args::new(crate::PROGRAM, include_str!("help.txt"));
        let (mut format, mut threads, mut first_only, mut limit) =
            (Format::Drawn, None, false, None);
        let mut order = Order { count: 1, seed: None, level: None, symmetry: Symmetry::None };
        let (mut values, mut owned) = (Vec::new(), Vec::new());
        while let Some(arg) = args.next_arg()? {
            let option = match &arg {
                Arg::Option(option) => option.as_str(),
                Arg::Value(value) => {
                    values.push(value.clone());
                    continue;
                }
            };
            owned.extend(OWNERS.iter().find(|&&(name, _)| name == option));
            match option {
                "--formato" => format = args.choice(&FORMATS)?,
                "--hilos" => threads = Some(args.number(1..=MOST_THREADS)? as usize),
                "--primera" => first_only = true,
                "--limite" => limit = Some(args.number(1..=u64::MAX)?),
                "--cantidad" => order.count = args.number(1..=u64::MAX)?,
                "--semilla" => order.seed = Some(args.number(0..=u64::MAX)?),
                "--nivel" => order.level = Some(args.choice(&LEVELS)?),
                "--simetria" => order.symmetry = args.choice(&SYMMETRIES)?,
                _ => return Err(args.unexpected(&arg)),
            }
        }

        let command = take_command(&mut values, &args)?;
        if let Some((option, owner)) = owned.iter().find(|&&(_, owner)| owner != command) {
            return Err(args.misuse(&format!("{option} es una opción de {owner}, no de {command}")));
        }
        let answer = |question| Task::Answer(question, values.iter().map(PathBuf::from).collect());
        let task = match command {
            "resolver" => answer(Question::Solve { first_only }),
            "contar" => answer(Question::Count { limit }),
            "faltantes" => answer(Question::Missing),
            "explicar" => answer(Question::Explain),
            "nivel" => answer(Question::Level),
            _ if values.is_empty() => Task::Generate(order),
            _ => return Err(args.unexpected(&Arg::Value(values.remove(0)))),
        };
        Ok(Self { task, format, threads })
    }
}

/// Takes the command from the front of `values`. Without one, they are all files to solve.
fn take_command(values: &mut Vec<OsString>, args: &Args) -> Result<&'static str, Failure> {
    let Some(first) = values.first().map(|value| value.to_string_lossy()) else {
        return Ok("resolver");
    };
    if let Some(command) = COMMANDS.into_iter().find(|&command| first == command) {
        values.remove(0);
        return Ok(command);
    }
    if first.chars().all(char::is_alphabetic) && !Path::new(&values[0]).exists() {
        let (word, commands) = (quote(&first), COMMANDS.join(", "));
        return Err(args.misuse(&format!("{word} no es un archivo ni una orden ({commands})")));
    }
    Ok("resolver")
}
