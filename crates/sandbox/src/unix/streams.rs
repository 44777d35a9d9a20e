//! A program's stdout and stderr, read as they come so that it never blocks on them.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::Turn;

/// How much of stderr is kept. The rest is read and dropped, since debugging output is no fault.
const STDERR_KEPT: usize = 8 * 1024;

pub struct Streams<'a> {
    both: [Stream; 2],
    /// The file that stands for stdout, and the size at which it is flooded.
    file: Option<(&'a File, u64)>,
}

struct Stream {
    /// `None` once it has closed.
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    most: usize,
}

impl<'a> Streams<'a> {
    /// The streams of a program that prints to `stdout`, and the end that becomes its stderr.
    pub fn open(stdout: PipeReader, most_output: usize) -> io::Result<(Self, PipeWriter)> {
        let (stderr, stderr_end) = io::pipe()?;
        let stream = |pipe, most| Stream { pipe: Some(pipe), bytes: Vec::new(), most };
        let streams = [stream(stdout, most_output + 1), stream(stderr, STDERR_KEPT)];
        Ok((Self { both: streams, file: None }, stderr_end))
    }

    /// Takes note that stdout goes to `file`. Some runtimes ignore the signal that says it is full.
    pub fn watch_file(&mut self, file: &'a File, full: u64) {
        self.file = Some((file, full));
    }

    pub fn are_closed(&self) -> bool {
        self.both.iter().all(|stream| stream.pipe.is_none())
    }

    pub fn is_flooded(&self) -> bool {
        match self.file {
            Some((file, full)) => file.metadata().is_ok_and(|about| about.len() >= full),
            None => self.both[0].bytes.len() == self.both[0].most,
        }
    }

    /// Waits up to `patience` for either stream, and says whether any had something to read.
    pub fn read_some(&mut self, patience: Duration) -> io::Result<bool> {
        let pipes = self.both.iter().filter_map(|stream| stream.pipe.as_ref());
        let mut polled: Vec<_> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut polled, Some(&timeout)) {
            Ok(0) => return Ok(false),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready: Vec<bool> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = self.both.iter_mut().filter(|stream| stream.pipe.is_some());
        for (stream, is_ready) in open.zip(ready) {
            if is_ready {
                stream.read()?;
            }
        }
        Ok(true)
    }

    /// Reads what a program that is dead, or waits, has left in the pipes.
    pub fn drain(&mut self) -> io::Result<()> {
        while !self.are_closed() && !self.is_flooded() && self.read_some(Duration::ZERO)? {}
        Ok(())
    }

    pub fn stdout(&self) -> &[u8] {
        &self.both[0].bytes
    }

    /// The turn at which the program has `typed` for an answer.
    pub fn turn(&mut self, typed: &str) -> Turn {
        let asked = std::mem::take(&mut self.both[1].bytes);
        Turn { printed: self.both[0].bytes.len(), asked, typed: typed.into() }
    }

    /// Stdout and stderr.
    pub fn into_bytes(self) -> [Vec<u8>; 2] {
        self.both.map(|stream| stream.bytes)
    }
}

impl Stream {
    fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let mut buffer = [0; 16 * 1024];
        let count = pipe.read(&mut buffer)?;
        let room = self.most - self.bytes.len();
        self.bytes.extend(&buffer[..count.min(room)]);
        if count == 0 {
            self.pipe = None;
        }
        Ok(())
    }
}
