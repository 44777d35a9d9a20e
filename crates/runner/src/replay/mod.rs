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
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, str};

use sandbox::{Job, Limits, Session};
use tempfile::TempDir;

use super::language::Server;
use super::program::Program;
use super::project::OURS;
use crate::source::{decode_output, write_files};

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
    /// The path of the build, which means nothing to a student.
    build: String,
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

impl Program<'_> {
    /// Readies it for runs within `limits` each. `None` if its language cannot be replayed here.
    pub fn replay(&self, limits: Limits) -> io::Result<Option<Replay>> {
        let (mut command, mut environment) = (self.command(limits), self.environment(limits));
        match self.code.language.replay {
            None => return Ok(None),
            Some(Server::Library) => {
                let Some(library) = self.library()? else { return Ok(None) };
                let path = self.install("replay.so", library)?;
                environment.push(("LD_PRELOAD".into(), path.into()));
                // Otherwise each run would look up the same functions again.
                environment.push(("LD_BIND_NOW".into(), "1".into()));
            }
            Some(Server::Script) => {
                let script = include_bytes!("../../assets/replay/server.py");
                command.insert(command.len() - 1, self.install("replay.py", script)?.into());
            }
        }
        let folder = TempDir::new_in(&self.toolchain.scratch)?;
        write_files(folder.path(), &self.code.data)?;
        let session = self.toolchain.sandbox.session(&Job {
            command: &command,
            environment: &environment,
            folder: folder.path(),
            build: self.build.path(),
            input: "",
            most_output: MOST_BYTES,
            at_terminal: false,
            limits: Limits { cpu: 2 * MOST_TIME, ..limits },
        })?;
        Ok(Some(Replay {
            server: BufReader::new(session),
            limit: limits.cpu,
            time_left: MOST_TIME,
            build: format!("{}/", self.build.path().display()),
            _folder: folder,
        }))
    }

    /// Puts a server where the program may read it.
    fn install(&self, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let folder = self.build.path().join(OURS);
        fs::create_dir_all(&folder)?;
        // A rename leaves alone a server that is already running from the same path.
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(bytes)?;
        file.persist(folder.join(name))?;
        Ok(folder.join(name))
    }

    /// `server.c`, compiled once for all programs. It compiles only on Linux.
    fn library(&self) -> io::Result<Option<&'static [u8]>> {
        static LIBRARY: OnceLock<Vec<u8>> = OnceLock::new();
        if let Some(library) = LIBRARY.get() {
            return Ok(Some(library));
        }
        let server = include_str!("../../assets/replay/server.c");
        let Ok(library) = self.toolchain.compile_ours(server, &["-shared", "-fPIC"])? else {
            return Ok(None);
        };
        Ok(Some(LIBRARY.get_or_init(|| library)))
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

        let text = decode_output(&output).replace(&self.build, "");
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
