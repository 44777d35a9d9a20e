//! The time of a process, in turns with others.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use board_core::Random;
use tempfile::NamedTempFile;

use crate::Result;

/// The turns for work that takes a millisecond.
pub const MANY_TURNS: usize = 1001;

/// A program and its arguments.
pub type Words = Vec<String>;

pub fn words(program: &str, arguments: &str) -> Words {
    std::iter::once(program).chain(arguments.split_whitespace()).map(String::from).collect()
}

/// The seconds that one command took in each turn.
#[derive(Clone, Default)]
pub struct Times(Vec<f64>);

impl Times {
    /// The median time.
    pub fn milliseconds(&self) -> f64 {
        1e3 * median(&mut self.0.clone())
    }

    /// How many times as long these runs are as the `other`: the median over the turns.
    pub fn over(&self, other: &Self) -> f64 {
        let mut ratios: Vec<f64> = self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect();
        median(&mut ratios)
    }
}

/// The times of each of `commands` on `input`. They take turns, so that all meet the same
/// conditions, and in a new order each time, since a process is slowed by the one before it.
pub fn take_turns(commands: &[Words], input: &NamedTempFile, turns: usize) -> Result<Vec<Times>> {
    // How a file lies in the system's cache changes its start-up by a third, and depends on how and
    // when it was written. Fresh copies all lie alike.
    let (folder, mut commands) = (tempfile::tempdir_in("target")?, commands.to_vec());
    for (index, command) in commands.iter_mut().enumerate() {
        let copy = folder.path().join(index.to_string());
        fs::copy(&command[0], &copy).map_err(|error| format!("{}: {error}", command[0]))?;
        command[0] = copy.to_string_lossy().into_owned();
    }
    let mut times = vec![Times::default(); commands.len()];
    let (mut order, mut random): (Vec<usize>, _) = ((0..commands.len()).collect(), Random::new(1));
    for _ in 0..turns {
        random.shuffle(&mut order);
        for &index in &order {
            times[index].0.push(seconds(&commands[index], File::open(input)?)?);
        }
    }
    Ok(times)
}

/// What `command` prints for `input`.
pub fn output(command: &[String], input: &NamedTempFile) -> Result<Vec<u8>> {
    let mut process = Command::new(&command[0]);
    process.args(&command[1..]).stdin(File::open(input)?).stderr(Stdio::null());
    Ok(process.output().map_err(|error| format!("{}: {error}", command[0]))?.stdout)
}

pub fn saved(text: &str) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

/// The seconds from the start of `command` to its end. Its output is thrown away.
fn seconds(command: &[String], stdin: File) -> Result<f64> {
    let mut process = Command::new(&command[0]);
    process.args(&command[1..]).stdin(stdin).stdout(Stdio::null());
    let start = Instant::now();
    let status = process.status().map_err(|error| format!("{}: {error}", command[0]))?;
    let seconds = start.elapsed().as_secs_f64();
    // Status 1 reports a puzzle with no solution, which is a result like any other.
    match status.code() {
        Some(0 | 1) => Ok(seconds),
        _ => Err(format!("{command:?} ended with {status}").into()),
    }
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
