//! A run in progress: collect its output, type its input, stop it at a limit, and name its ending.

use std::io;
use std::time::{Duration, Instant};

use super::faults::Disk;
use super::group::Group;
use super::interrupt::check_interrupt;
use super::streams::Streams;
use super::system;
use super::terminal::Terminal;
use crate::{Ending, Job, Limit, MOST_PROCESSES, Outcome, Turn};

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(10);

/// The first wait for something that is about to happen. Each one after it is twice as long.
const FIRST_NAP: Duration = Duration::from_micros(40);

pub struct Watch<'a> {
    job: &'a Job<'a>,
    streams: Streams<'a>,
    terminal: Option<Terminal<'a>>,
    turns: Vec<Turn>,
    disk: Disk<'a>,
    nap: Duration,
}

impl<'a> Watch<'a> {
    pub fn new(job: &'a Job, streams: Streams<'a>, terminal: Option<Terminal<'a>>) -> Self {
        let disk = Disk::of(job.folder);
        Self { job, streams, terminal, turns: Vec::new(), disk, nap: FIRST_NAP }
    }

    /// Watches `group`, and leaves none of it alive.
    pub fn until_the_end(mut self, group: Group) -> io::Result<Outcome> {
        let watched = self.until_it_must_stop(&group);
        let remains = group.end();
        let stopped = watched?;
        self.streams.drain()?;
        self.disk.check()?;

        let limits = self.job.limits;
        let ending = match stopped {
            Some(Ending::Exceeded(limit)) => Ending::Exceeded(limit),
            _ if self.streams.is_flooded() => Ending::Exceeded(Limit::Output),
            _ if remains.peak_memory > limits.memory => Ending::Exceeded(Limit::Memory),
            _ if remains.cpu > limits.cpu => Ending::Exceeded(Limit::Time),
            _ => stopped.unwrap_or(remains.ending),
        };
        if matches!(ending, Ending::Signal(libc::SIGKILL, _)) && system::has_run_out_of_memory() {
            return Err(io::Error::other("esta máquina se quedó sin memoria"));
        }
        let [stdout, stderr] = self.streams.into_bytes();
        let left_processes = remains.left_processes && stopped.is_none();
        Ok(Outcome { ending, stdout, stderr, turns: self.turns, cpu: remains.cpu, left_processes })
    }

    /// Collects output until the program ends, or must be stopped with the ending that is returned.
    fn until_it_must_stop(&mut self, group: &Group) -> io::Result<Option<Ending>> {
        let limits = self.job.limits;
        let (mut measured, mut elapsed, mut idle) =
            (Instant::now(), Duration::ZERO, Duration::ZERO);
        while !group.leader_has_ended() {
            check_interrupt()?;
            if self.terminal.is_some() {
                if self.listen_and_type(group)? {
                    return Ok(Some(Ending::Waiting));
                }
            } else if self.streams.are_closed() {
                // A program's pipes close a moment before it ends.
                system::sleep_while_alive(group.id(), self.next_nap());
            } else {
                self.streams.read_some(TICK)?;
            }
            if self.streams.is_flooded() {
                return Ok(Some(Ending::Exceeded(Limit::Output)));
            }
            if measured.elapsed() < TICK {
                continue;
            }

            // Time that we spent suspended is not held against the program.
            let interval = measured.elapsed().min(10 * TICK);
            let usage = system::measure(group.id(), limits.memory);
            self.disk.check()?;
            measured = Instant::now();
            elapsed += interval;
            if usage.is_idle && !(self.terminal.is_some() && usage.waits_for_input) {
                idle += interval;
            }
            // The last resort, for a system on which the group cannot be measured.
            let is_overdue = elapsed > Duration::from_secs(10) + 20 * limits.cpu + 5 * limits.idle;
            let stops = [
                (usage.memory > limits.memory, Ending::Exceeded(Limit::Memory)),
                (usage.processes > MOST_PROCESSES, Ending::Exceeded(Limit::Processes)),
                (usage.cpu > limits.cpu || is_overdue, Ending::Exceeded(Limit::Time)),
                (idle > limits.idle, Ending::Exceeded(Limit::Idle)),
            ];
            for (applies, ending) in stops {
                if applies {
                    return Ok(Some(ending));
                }
            }
        }
        Ok(None)
    }

    /// Reads the screen and, once it is still, types a line if the program waits for one. Gives
    /// whether it waits and none is left.
    fn listen_and_type(&mut self, group: &Group) -> io::Result<bool> {
        let nap = self.next_nap();
        if self.streams.read_some(nap)? {
            self.nap = FIRST_NAP;
            return Ok(false);
        }
        let terminal = self.terminal.as_mut().expect("the caller has one");
        if !terminal.is_drained()? || !system::measure(group.id(), u64::MAX).waits_for_input {
            return Ok(false);
        }
        self.streams.drain()?;
        if terminal.answers_a_question(self.streams.stdout())? {
            return Ok(false);
        }
        let line = terminal.type_a_line()?;
        self.turns.push(self.streams.turn(line));
        self.nap = FIRST_NAP;
        Ok(line.is_empty())
    }

    fn next_nap(&mut self) -> Duration {
        self.nap = TICK.min(2 * self.nap);
        self.nap
    }
}
