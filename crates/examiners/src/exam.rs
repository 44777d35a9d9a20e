//! What a program is examined on: the cases, and the terms of each run.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use board_check::Case;
use board_check::text::excerpt;
use board_cli::Failure;
use runner::Strictness;
use sandbox::Limits;

use crate::CaseFile;

#[derive(Clone, Copy, Hash)]
pub struct Exam<'a> {
    pub cases: &'a [&'a NamedCase],
    /// Those of one run.
    pub limits: Limits,
    pub strictness: Strictness,
    /// Whether the problem's aspects are wanted too.
    pub with_aspects: bool,
}

/// A case as an assignment lists it.
#[derive(Clone, Hash)]
pub struct NamedCase {
    pub name: String,
    /// The input in a few words.
    pub brief: String,
    pub input: Data,
    /// A right answer.
    pub answer: Data,
}

/// What a case holds.
#[derive(Clone, Hash, PartialEq)]
pub enum Data {
    Text(String),
    File(CaseFile),
    /// An answer that is yet to be written, at this path.
    Missing(PathBuf),
}

impl NamedCase {
    pub fn of(name: String, case: &dyn Case) -> Self {
        let (input, answer) = (Data::Text(case.input().into()), Data::Text(case.answer()));
        Self { name, brief: case.brief(), input, answer }
    }
}

impl Data {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        CaseFile::open(path).map(Self::File)
    }

    /// Its bytes as they are stored.
    pub fn size(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::File(file) => file.size,
            Self::Missing(_) => 0,
        }
    }

    /// Its plain text, however it was saved.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        match self {
            Self::Text(text) => Ok(Box::new(text.as_bytes())),
            Self::File(file) => file.reader(),
            Self::Missing(path) => Err(io::Error::other(format!("falta «{}»", path.display()))),
        }
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// All its text; or none, if it cannot be read.
    pub fn text(&self) -> String {
        self.reader().and_then(io::read_to_string).unwrap_or_default()
    }

    /// Its first `most` characters, to be shown; or none, if it cannot be read.
    pub fn excerpt(&self, most: usize) -> String {
        let mut bytes = Vec::new();
        let enough = 4 * (most as u64 + 1);
        match self.reader().and_then(|text| text.take(enough).read_to_end(&mut bytes)) {
            Ok(_) => excerpt(&String::from_utf8_lossy(&bytes), most),
            Err(_) => String::new(),
        }
    }
}
