//! The command line of `juez calificar`.

use std::path::PathBuf;
use std::time::Duration;

use board_cli::{Args, Failure, quote};

use crate::command;
use crate::problem::Problem;
use crate::process::Limits;

pub struct Settings {
    pub problem: Problem,
    pub submissions: PathBuf,
    pub cases: Option<PathBuf>,
    pub output: PathBuf,
    pub time: Duration,
    pub megabytes: u64,
    pub all_or_nothing: bool,
}

impl Settings {
    pub fn read(mut args: Args) -> Result<Self, Failure> {
        args.set_help(include_str!("../help/calificar.txt"));
        let (mut cases, mut output) = (None, PathBuf::from("resultados"));
        let (mut time, mut megabytes, mut all_or_nothing) = (Duration::from_secs(2), 512, false);
        let names = ["PROBLEMA", "ENTREGAS"];
        let [problem, submissions] = command::operands(&mut args, names, |name, args| {
            match name {
                "--casos" => cases = Some(args.value()?.into()),
                "--salida" => output = args.value()?.into(),
                "--tiempo" => time = seconds(&args.value()?.to_string_lossy())?,
                "--memoria" => megabytes = args.number(16..=65_536)?,
                "--todo-o-nada" => all_or_nothing = true,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        let (problem, submissions) = (Problem::named(&problem)?, submissions.into());
        Ok(Self { problem, submissions, cases, output, time, megabytes, all_or_nothing })
    }

    /// The limits of one run on one case.
    pub fn limits(&self) -> Limits {
        Limits { cpu: self.time, idle: self.time, memory: self.megabytes << 20 }
    }
}

/// A time with a decimal point or a decimal comma. No legal time has a thousands separator.
fn seconds(text: &str) -> Result<Duration, Failure> {
    let seconds = text.replace(',', ".").parse().ok().filter(|time| (0.05..=600.0).contains(time));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        let legal = "debe estar entre 0.05 y 600 segundos";
        Failure::BadInput(format!("--tiempo no admite {}: {legal}", quote(text)))
    })
}
