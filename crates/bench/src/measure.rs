//! The time and the memory of a process, alone or in turns with others.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use board_core::Random;
use tempfile::NamedTempFile;

use crate::Result;

/// The argument with which the benchmark calls itself for [`report_peak`].
pub const PEAK: &str = "peak";

/// A program and its arguments.
pub type Words = Vec<String>;

pub fn words(program: &str, arguments: &str) -> Words {
    std::iter::once(program).chain(arguments.split_whitespace()).map(String::from).collect()
}

/// The seconds that one command took in each turn.
#[derive(Clone, Default)]
pub struct Times(Vec<f64>);

impl Times {
    pub fn median(&self) -> f64 {
        median(&mut self.0.clone())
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

/// A stdin that holds a short `text`, and then ends.
pub fn typed(text: &str) -> Result<Stdio> {
    let (reader, mut writer) = io::pipe()?;
    writer.write_all(text.as_bytes())?;
    Ok(reader.into())
}

/// The seconds from the start of `command` to its end. Its output is thrown away.
pub fn seconds(command: &[String], stdin: impl Into<Stdio>) -> Result<f64> {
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

pub fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The most memory that `command` holds, in MB.
///
/// Linux counts what a process held before `exec` too, so the command is started by a fresh, small
/// copy of the benchmark. The figure is thus an upper bound.
pub fn peak_megabytes(command: &[String], stdin: impl Into<Stdio>) -> Result<f64> {
    let mut starter = Command::new(std::env::current_exe()?);
    let output = starter.arg(PEAK).args(command).stdin(stdin).stderr(Stdio::inherit()).output()?;
    Ok(String::from_utf8(output.stdout)?.parse::<f64>()? * 1024.0 / 1e6)
}

/// Runs `command`, and prints its peak memory in KiB.
pub fn report_peak(command: &[&str]) -> Result<()> {
    let command: Words = command.iter().map(|&word| word.into()).collect();
    seconds(&command, Stdio::inherit())?;
    print!("{}", children_peak());
    Ok(())
}

#[cfg(target_os = "linux")]
fn children_peak() -> f64 {
    let mut usage = std::mem::MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: the pointer is to a whole `rusage`, which is valid zeroed as well as filled in.
    let usage = unsafe {
        libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
        usage.assume_init()
    };
    usage.ru_maxrss as f64
}

/// Memory is measured on Linux only.
#[cfg(not(target_os = "linux"))]
fn children_peak() -> f64 {
    f64::NAN
}
