//! Running a program many times, cheaply, with its chance fixed by a seed.
//!
//! A server in the sandbox starts the program once, and forks it for each run. What the run sees
//! of the clock and of the system's entropy depends only on the seed. So the same seed and input
//! give the same output, unless the program finds its chance somewhere else, which is for the
//! caller to check. The servers are in `assets/replay/`.
//!
//! A request is the line `SEED MICROSECONDS SIZE` and then SIZE bytes of input. The answer is the
//! line `STATUS MICROSECONDS SIZE`, with the status as `wait` gives it, and then SIZE bytes of
//! output. In those, [`LINE_MARK`] stands wherever the program asked for a line. A run that asks
//! for a line too many is stopped there.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;
use std::{fs, str};

use sandbox::{Ending, Limits, Outcome, Session};
use tempfile::TempDir;

use crate::project::OURS;
use crate::source::{decode_output, write_files};
use crate::{Program, Run};

const LINE_MARK: &str = "\0\x1e\0";

/// A run that prints this much is stopped.
const MOST_BYTES: usize = 256 * 1024;

/// How Python's server reports an exception that the program did not catch.
const UNCAUGHT_EXCEPTION: u64 = 101 << 8;

/// The signal of the timer that bounds a run's processor time.
const SIGPROF: u64 = 27;

/// The processor time of all the runs of one [`Replay`] together.
const MOST_TIME: Duration = Duration::from_secs(30);

/// A program that is ready to be run again and again, always in the same folder.
pub struct Replay {
    server: BufReader<Session>,
    limit: Duration,
    time_left: Duration,
    program: Program,
    _folder: TempDir,
}

/// One run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// Its stdout and stderr, cut wherever it asked for a line: `pieces[n]` is what it printed
    /// once it had read `n` lines.
    pub pieces: Vec<String>,
    pub stop: Stop,
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program ended by itself, with whatever exit status.
    Ended,
    /// It asked for more input than it was given.
    Waiting,
    /// It died of a signal, or of an exception.
    Crashed,
    /// It went past its time, or would not stop printing.
    Hung,
}

impl Played {
    /// What stands for a run that could not be made.
    pub fn never() -> Self {
        Self { pieces: vec![String::new()], stop: Stop::Hung }
    }
}

/// A run at a terminal. It has real chance, so no seed repeats it.
impl From<Outcome> for Played {
    fn from(Outcome { ending, stdout, stderr, turns, .. }: Outcome) -> Self {
        let (mut pieces, mut shown) = (Vec::new(), 0);
        for turn in turns {
            pieces.push(decode_output(&[&stdout[shown..turn.printed], &turn.asked].concat()));
            shown = turn.printed;
        }
        let errors = decode_output(&stderr);
        let has_trace = errors.contains("Traceback") || errors.contains("Exception in thread");
        let stop = match ending {
            Ending::Waiting => return Self { pieces, stop: Stop::Waiting },
            Ending::Exceeded(_) => Stop::Hung,
            Ending::Exit(status) if status == 0 || !has_trace => Stop::Ended,
            Ending::Exit(_) | Ending::Signal(..) => Stop::Crashed,
        };
        pieces.push(decode_output(&stdout[shown..]) + &errors);
        Self { pieces, stop }
    }
}

impl Program {
    /// Readies it for runs within `limits` each. `None` if its language cannot be replayed here.
    pub fn replay(&self, limits: Limits) -> io::Result<Option<Replay>> {
        let (tools, limits) = (&self.toolchain, self.with_overhead(limits));
        let (mut command, mut environment) = self.command(limits);
        let path = self.build.path().join(OURS).join("replay");
        let server = match self.code.language.family {
            "C" if cfg!(target_os = "linux") => {
                environment.push(("LD_PRELOAD".into(), path.clone().into()));
                // Otherwise each run would look up the same functions again.
                environment.push(("LD_BIND_NOW".into(), "1".into()));
                let text = include_str!("../../assets/replay/server.c");
                tools.ours(&tools.replay_server, text, "-shared -fPIC")?
            }
            "Python" => {
                command.insert(command.len() - 1, path.clone().into());
                include_bytes!("../../assets/replay/server.py")
            }
            _ => return Ok(None),
        };
        // An earlier server may still be running from it.
        if !path.exists() {
            fs::write(path, server)?;
        }
        let folder = tools.new_folder()?;
        write_files(folder.path(), &self.code.data)?;
        let run = Run::new("", Limits { cpu: 2 * MOST_TIME, ..limits });
        let job = run.job(&command, &environment, folder.path(), self.build.path());
        Ok(Some(Replay {
            server: BufReader::new(tools.sandbox.session(&job)?),
            limit: limits.cpu,
            time_left: MOST_TIME,
            program: self.clone(),
            _folder: folder,
        }))
    }
}

impl Replay {
    /// Runs the program on `input`, which is whole lines and under 4,000 bytes. A read past them
    /// stops the run as [`Stop::Waiting`].
    ///
    /// `None` means that there can be no more runs: the server died, or their time is spent.
    pub fn play(&mut self, seed: u64, input: &str) -> io::Result<Option<Played>> {
        if self.time_left.is_zero() {
            return Ok(None);
        }
        let request = format!("{seed} {} {}\n{input}", self.limit.as_micros(), input.len());
        let answer = match self.server.get_mut().write_all(request.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => None,
            written => written.and_then(|()| self.read_answer())?,
        };
        let Some((status, time, output)) = answer else {
            self.time_left = Duration::ZERO;
            return Ok(None);
        };
        self.time_left = self.time_left.saturating_sub(time);

        let text = self.program.legible(&output);
        let mut pieces: Vec<String> = text.split(LINE_MARK).map(String::from).collect();
        let (asked, given) = (pieces.len() - 1, input.lines().count());
        let signal = status & 0x7f;
        let stop = if asked > given {
            pieces.truncate(given + 1);
            Stop::Waiting
        } else if signal == SIGPROF || output.len() == MOST_BYTES {
            Stop::Hung
        } else if signal != 0 || status == UNCAUGHT_EXCEPTION {
            Stop::Crashed
        } else {
            Stop::Ended
        };
        Ok(Some(Played { pieces, stop }))
    }

    /// The status, time and output of a run, unless the server has stopped making sense.
    fn read_answer(&mut self) -> io::Result<Option<(u64, Duration, Vec<u8>)>> {
        let mut line = Vec::new();
        (&mut self.server).take(80).read_until(b'\n', &mut line)?;
        let words = str::from_utf8(&line).unwrap_or_default().split_whitespace();
        let numbers: Vec<u64> = words.map_while(|word| word.parse().ok()).collect();
        let [status, microseconds, size] = numbers[..] else { return Ok(None) };
        let mut output = Vec::new();
        (&mut self.server).take(size.min(MOST_BYTES as u64)).read_to_end(&mut output)?;
        let is_whole = output.len() as u64 == size;
        Ok(is_whole.then_some((status, Duration::from_micros(microseconds), output)))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
