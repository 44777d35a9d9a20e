//! The time and the memory of one process.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

/// The argument with which the benchmark calls itself for [`report_peak`].
pub const PEAK: &str = "peak";

/// A stdin that holds a short `text`, and then ends.
pub fn typed(text: &str) -> Result<Stdio> {
    let (reader, mut writer) = io::pipe()?;
    writer.write_all(text.as_bytes())?;
    Ok(reader.into())
}

/// The seconds from the start of `command` to its end. Its output is thrown away.
pub fn seconds(command: &[&str], stdin: impl Into<Stdio>) -> Result<f64> {
    let mut process = Command::new(command[0]);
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
pub fn peak_megabytes(command: &[&str], stdin: impl Into<Stdio>) -> Result<f64> {
    let mut starter = Command::new(std::env::current_exe()?);
    let output = starter.arg(PEAK).args(command).stdin(stdin).stderr(Stdio::inherit()).output()?;
    Ok(String::from_utf8(output.stdout)?.parse::<f64>()? * 1024.0 / 1e6)
}

/// Runs `command`, and prints its peak memory in KiB.
pub fn report_peak(command: &[&str]) -> Result<()> {
    seconds(command, Stdio::inherit())?;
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
