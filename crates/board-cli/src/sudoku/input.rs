//! The puzzles of the files named, or of stdin, one file after another.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use board_core::sudoku::{Board, Entry, Parser};

use super::feeder::{Feeder, read_one};
use crate::{Failure, io_cause, printable};

const FEW: usize = 32;

/// A file, or stdin.
pub struct Origin {
    path: Option<PathBuf>,
    /// The path as it is safe to show.
    name: String,
    /// Known for a regular file, which is also the one kind that never keeps a reader waiting.
    size: Option<u64>,
}

impl Origin {
    /// Those of `paths`, or stdin if there are none.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        if paths.is_empty() {
            vec![Self::new(Path::new("-"))]
        } else {
            paths.iter().map(|path| Self::new(path)).collect()
        }
    }

    /// The file at `path`, or stdin for `-`.
    pub fn new(path: &Path) -> Self {
        let name = printable(&path.to_string_lossy());
        let path = (path != Path::new("-")).then(|| path.to_owned());
        let metadata = path.as_ref().map_or_else(stdin_metadata, fs::metadata);
        Self { path, name, size: metadata.ok().filter(Metadata::is_file).map(|file| file.len()) }
    }

    /// The bytes of all `origins`, if each is a regular file.
    pub fn total_size(origins: &[Self]) -> Option<u64> {
        origins.iter().map(|origin| origin.size).sum()
    }

    /// Whether someone types the puzzles.
    pub fn is_keyboard(&self) -> bool {
        self.path.is_none() && self.size.is_none() && io::stdin().is_terminal()
    }

    /// `message`, after the name of the file if it has one.
    pub fn label(&self, message: impl std::fmt::Display) -> String {
        match &self.path {
            Some(_) => format!("{}: {message}", self.name),
            None => message.to_string(),
        }
    }

    /// Reads the puzzle of a file that must have exactly one.
    pub fn only_puzzle(&self) -> Result<Board, Failure> {
        self.open().and_then(read_one).map_err(|failure| Failure::BadInput(self.label(failure)))
    }

    fn open(&self) -> Result<Box<dyn Read + Send>, Failure> {
        let Some(path) = &self.path else { return Ok(Box::new(io::stdin())) };
        match File::open(path) {
            Ok(file) => Ok(Box::new(file)),
            Err(error) => Err(Failure::BadInput(format!("no se pudo abrir: {}", io_cause(&error)))),
        }
    }

    fn feeder(&self) -> Result<Feeder<Box<dyn Read + Send>>, Failure> {
        let parser = if self.is_keyboard() { Parser::interactive() } else { Parser::new() };
        let feeder = Feeder::new(self.open()?, parser);
        Ok(if self.size.is_some() { feeder.never_waiting() } else { feeder })
    }
}

#[cfg(unix)]
fn stdin_metadata() -> io::Result<Metadata> {
    File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?).metadata()
}

#[cfg(windows)]
fn stdin_metadata() -> io::Result<Metadata> {
    let stdin = io::stdin();
    File::from(std::os::windows::io::AsHandle::as_handle(&stdin).try_clone_to_owned()?).metadata()
}

#[cfg(not(any(unix, windows)))]
fn stdin_metadata() -> io::Result<Metadata> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A puzzle, with what a message or the progress bar needs to know of it.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    pub(super) entry: Entry,
    pub(super) origin: &'a Origin,
    /// Its place among the puzzles of all the files, from 1.
    pub(super) number: u64,
    /// How many bytes of input had been read when it was handed on.
    pub(super) position: u64,
}

/// The puzzles of several origins, as one stream.
pub struct Input<'a> {
    /// The origin being read, and those after it.
    origins: &'a [Origin],
    feeder: Option<Feeder<Box<dyn Read + Send>>>,
    found: Vec<Entry>,
    earlier_bytes: u64,
    earlier_puzzles: u64,
    /// What ended the input early.
    pub failure: Option<Failure>,
}

impl<'a> Input<'a> {
    /// The stream at its start.
    pub fn new(origins: &'a [Origin]) -> Self {
        Self {
            origins,
            feeder: None,
            found: Vec::new(),
            earlier_bytes: 0,
            earlier_puzzles: 0,
            failure: None,
        }
    }

    /// Reads from `origin` as [`Self::fill`] may, and says whether it came to its end.
    fn read(
        &mut self,
        origin: &'a Origin,
        puzzles: &mut Vec<Puzzle<'a>>,
        wanted: usize,
    ) -> Result<bool, Failure> {
        let may_wait = |found: usize| origin.size.is_some() || found == 0;
        let feeder = match &mut self.feeder {
            Some(feeder) => feeder,
            None if may_wait(puzzles.len()) => self.feeder.insert(origin.feeder()?),
            None => return Ok(false),
        };
        let mut has_more = Ok(true);
        while matches!(has_more, Ok(true))
            && puzzles.len() < wanted
            && (may_wait(puzzles.len()) || feeder.is_ready())
        {
            // Puzzles are moved a few at a time, which is quicker than one by one.
            let few = FEW.min(wanted - puzzles.len());
            loop {
                has_more = feeder.read_line(&mut self.found);
                if has_more != Ok(true) {
                    break;
                }
                feeder.read_bare_puzzles(&mut self.found, few);
                if self.found.len() >= few || origin.size.is_none() {
                    break;
                }
            }
            let position = self.earlier_bytes + feeder.position();
            let numbered = self.found.iter().zip(self.earlier_puzzles + 1..);
            puzzles.extend(numbered.map(|(&entry, number)| Puzzle {
                entry,
                origin,
                number,
                position,
            }));
            self.earlier_puzzles += self.found.len() as u64;
            self.found.clear();
        }
        let position = self.earlier_bytes + feeder.position();
        let has_ended = !has_more?;
        if has_ended {
            (self.feeder, self.earlier_bytes) = (None, position);
        }
        Ok(has_ended)
    }

    /// Appends to `puzzles` until it has about `wanted`. It waits for a pipe only while `puzzles` is
    /// empty, and leaves it empty only at the end.
    pub fn fill(&mut self, puzzles: &mut Vec<Puzzle<'a>>, wanted: usize) {
        while let [origin, rest @ ..] = self.origins {
            match self.read(origin, puzzles, wanted) {
                Ok(true) => self.origins = rest,
                Ok(false) => return,
                Err(failure) => {
                    self.failure = Some(Failure::BadInput(origin.label(failure)));
                    self.origins = &[];
                }
            }
        }
    }
}
