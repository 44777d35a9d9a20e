//! One run of a program on one case, and what it printed.
//!
//! A short input comes through a pipe, as if typed, and a long one is a file, so a program that
//! never reads it holds nothing up. The output goes to a file, which the kernel keeps within its
//! limit.

use std::fs::File;
use std::io::{self, Read, Seek};

use board_check::{Judgement, Verdict};
use board_cli::files;
use runner::{Program, Run};
use sandbox::{Ending, Limit, Limits, Outcome, Redirection};

use super::{Ruling, SHORT};
use crate::{Data, case_run};

/// The most bytes of an input that is typed. With a few keys more, it fits in any pipe.
const MOST_TYPED: u64 = 4_000;

pub struct Attempt {
    /// Its `stdout` is empty.
    pub outcome: Outcome,
    pub output: Output,
    /// Its `file_size` is one more than the most that could be printed.
    limits: Limits,
}

pub enum Output {
    Short(Vec<u8>),
    Long { start: Vec<u8>, file: File },
}

impl Output {
    fn of(mut file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        let mut start = vec![0; size.min(SHORT as u64) as usize];
        file.rewind()?;
        file.read_exact(&mut start)?;
        Ok(if size <= SHORT as u64 { Self::Short(start) } else { Self::Long { start, file } })
    }

    /// All of it, or its first [`SHORT`] bytes.
    pub fn start(&self) -> &[u8] {
        let (Self::Short(start) | Self::Long { start, .. }) = self;
        start
    }

    pub fn whole(&self) -> Option<&[u8]> {
        matches!(self, Self::Short(_)).then(|| self.start())
    }

    /// Only one reader may be in use at a time.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Short(bytes) => Box::new(&bytes[..]),
            Self::Long { file, .. } => {
                let mut file: &File = file;
                file.rewind()?;
                Box::new(file)
            }
        })
    }
}

/// The text of `input`, if it is short enough to be typed.
pub fn typed(input: &Data) -> io::Result<Option<String>> {
    // Saved as UTF-16, the same text is over twice as large.
    if input.size() > 4 * MOST_TYPED {
        return Ok(None);
    }
    let text = String::from_utf8(input.bytes()?).ok();
    Ok(text.filter(|text| text.len() as u64 <= MOST_TYPED))
}

/// Runs `program` with `input`, which then ends.
pub fn run(program: &Program, input: &Data, limits: Limits) -> io::Result<Attempt> {
    let text = typed(input)?;
    let stdin = match input {
        _ if text.is_some() => None,
        Data::File(file) if file.is_plain => Some(File::open(&file.path)?),
        _ => Some(spooled(program, input.reader()?)?),
    };
    let stdout = program.new_file()?;
    let redirection = Redirection { stdin: stdin.as_ref(), stdout: Some(&stdout) };
    let run = Run::new(text.as_deref().unwrap_or_default(), limits);
    let outcome = program.run_in(&program.new_folder()?, &run, redirection)?;
    Ok(Attempt { outcome, output: Output::of(stdout)?, limits })
}

/// Runs `program` with `keys`, and stops it if it waits for more. There is no attempt if it prints
/// more than is short.
pub fn at_a_keyboard(program: &Program, keys: &str, limits: Limits) -> io::Result<Option<Attempt>> {
    let mut outcome = program.run(&Run { keeps_input_open: true, ..Run::new(keys, limits) })?;
    let printed = std::mem::take(&mut outcome.stdout);
    Ok((printed.len() <= SHORT).then_some(Attempt {
        outcome,
        output: Output::Short(printed),
        limits,
    }))
}

/// A file that holds `text`, ready to be read.
pub fn spooled(program: &Program, mut text: impl Read) -> io::Result<File> {
    let mut file = program.new_file()?;
    io::copy(&mut text, &mut file)?;
    file.rewind()?;
    Ok(file)
}

impl Attempt {
    /// Whether its output is all that the program had to say.
    pub fn is_complete(&self, is_strict: bool) -> bool {
        match self.outcome.ending {
            Ending::Exit(0) => true,
            Ending::Exit(_) | Ending::Waiting => !is_strict,
            Ending::Signal(..) | Ending::Exceeded(_) => false,
        }
    }

    /// What went wrong with the run itself, given the `ruling` on its output.
    pub fn mishap(
        &self,
        program: &Program,
        ruling: &Ruling,
        is_strict: bool,
    ) -> Option<(Verdict, String)> {
        let is_wrong = ruling.verdict == Verdict::Invalid;
        let mishap = match self.outcome.ending {
            Ending::Exit(0) => None,
            Ending::Exceeded(Limit::Output) => {
                let megabytes = self.limits.file_size >> 20;
                Some((Verdict::Flood, format!("escribió más de {megabytes} MiB")))
            }
            Ending::Exit(_) | Ending::Waiting if !is_wrong && !is_strict => None,
            _ => {
                let answer = Judgement::invalid(&ruling.reason, None);
                let stdout = files::decode(self.output.start());
                let stderr = files::decode(&self.outcome.stderr);
                case_run::mishap(program, &self.outcome, self.limits, &answer, &stdout, &stderr)
            }
        };
        match self.outcome.ending {
            _ if mishap.is_some() => mishap,
            Ending::Exit(status @ 1..) if is_strict => {
                Some((Verdict::Crash, format!("terminó con estado {status} en vez de 0")))
            }
            _ => None,
        }
    }
}
