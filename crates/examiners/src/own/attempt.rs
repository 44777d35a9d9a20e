//! One run of a program on one case: fed the file, or at a terminal.
//!
//! Fed, a short input comes through a pipe and a long one is a file, so a program that never reads
//! it holds nothing up. The output goes to a file, which the kernel keeps within its limit. At a
//! terminal, what counts is the *reply*: what the program prints after the last line is typed.

use std::fs::File;
use std::io::{self, Read, Seek};

use board_check::{Judgement, Verdict};
use board_cli::files;
use runner::{Program, Run};
use sandbox::{END_OF_INPUT, Ending, Limit, Limits, Outcome, Redirection};

use super::ruling::Ruling;
use crate::dialogue::is_a_line;
use crate::{Data, case_run};

/// The most bytes of a text that is held in memory and looked at whole.
pub const SHORT: usize = 64 << 10;

/// The most bytes of an input that is typed. It fits in any pipe, and in a terminal's line.
const MOST_TYPED: u64 = 4_000;

pub struct Attempt {
    pub outcome: Outcome,
    /// All that it printed if it was fed, and otherwise its reply.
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

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.read_to_end(&mut bytes)?;
        Ok(bytes)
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

/// Runs `program` at a terminal with the lines of `text`. Only if the input `ends` does it get more
/// than that: one that is not ready for the end is stopped when it asks.
pub fn talk(program: &Program, text: &str, ends: bool, limits: Limits) -> io::Result<Attempt> {
    let keys = if ends { format!("{text}{END_OF_INPUT}{END_OF_INPUT}") } else { text.into() };
    let outcome = program.run(&Run::typed(&keys, limits))?;
    let last = outcome.turns.iter().rfind(|turn| is_a_line(&turn.typed));
    let reply = outcome.stdout[last.map_or(0, |turn| turn.printed)..].to_vec();
    let limits = Limits { file_size: sandbox::MOST_OUTPUT as u64, ..limits };
    Ok(Attempt { outcome, output: Output::Short(reply), limits })
}

/// `text` without its last line, which may be unfinished or empty.
pub fn finished_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr(b'\n', text).map_or(0, |end| end + 1)]
}

/// What comes before the last line of `text` that is not blank, and that line.
pub fn split_last_line(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_end();
    text.split_at(finished_lines(text).len())
}

/// A file that holds `text`, ready to be read.
pub fn spooled(program: &Program, mut text: impl Read) -> io::Result<File> {
    let mut file = program.new_file()?;
    io::copy(&mut text, &mut file)?;
    file.rewind()?;
    Ok(file)
}

impl Attempt {
    /// The reply of a program that answers at the end, even in the words of its closing pause.
    pub fn at_the_end(&self) -> Output {
        let pause = self.outcome.turns.last().filter(|turn| !is_a_line(&turn.typed));
        match (self.output.start(), pause) {
            (reply, Some(pause)) if reply.trim_ascii().is_empty() => {
                Output::Short(pause.asked.clone())
            }
            (reply, _) => Output::Short(reply.into()),
        }
    }

    /// The reply of a program that answers between its reads: all that it printed after the first
    /// line was typed, less its prompts. One is the unfinished line at which it waited or, if there
    /// was none, the line before, if that `is_a_prompt`.
    pub fn between_reads(&self, is_a_prompt: fn(&[u8]) -> bool) -> Output {
        let Outcome { stdout, turns, .. } = &self.outcome;
        let mut reply = Vec::new();
        for pair in turns.windows(2) {
            let printed = &stdout[pair[0].printed..pair[1].printed];
            let (before, last) = split_last_line(printed);
            let asks_by_a_line = printed.ends_with(b"\n") && pair[1].asked.is_empty();
            let is_dropped = asks_by_a_line && is_a_line(&pair[1].typed) && is_a_prompt(last);
            reply.extend(if is_dropped { before } else { finished_lines(printed) });
        }
        reply.extend(&stdout[turns.last().map_or(0, |turn| turn.printed)..]);
        Output::Short(reply)
    }

    /// Whether it wrote anything at a terminal besides `reply`.
    pub fn has_prompts(&self, reply: &Output) -> bool {
        let Outcome { stdout, turns, .. } = &self.outcome;
        stdout.trim_ascii().len() > reply.start().trim_ascii().len()
            || turns.iter().any(|turn| !turn.asked.is_empty())
    }

    /// Whether it went on reading after the last line, or failed as it may on a line that it did
    /// not expect.
    pub fn may_want_other_lines(&self) -> bool {
        self.outcome.turns.last().is_some_and(|turn| !is_a_line(&turn.typed)) || self.has_failed()
    }

    /// Whether it ended by itself, with no complaint. Only such a program is ready for the end of its input.
    pub fn has_ended_well(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exit(_)) && !self.has_failed()
    }

    /// Whether it ended with a complaint.
    pub fn has_failed(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exit(1..)) && !self.outcome.stderr.is_empty()
    }

    /// Whether a signal ended it, or the limit on memory, as a recursion without end does.
    pub fn was_killed(&self) -> bool {
        matches!(self.outcome.ending, Ending::Signal(..) | Ending::Exceeded(Limit::Memory))
    }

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
        // A doubt about no part of the output is none, if the program did not get to answer.
        let is_no_answer = ruling.verdict == Verdict::NotGraded && ruling.lacks_a_result;
        let is_wrong = ruling.verdict == Verdict::Invalid || (is_no_answer && self.has_failed());
        let mishap = match self.outcome.ending {
            Ending::Exit(0) => None,
            Ending::Exceeded(Limit::Output) => {
                let megabytes = self.limits.file_size >> 20;
                Some((Verdict::Flood, format!("escribió más de {megabytes} MiB")))
            }
            Ending::Exit(_) | Ending::Waiting if !is_wrong && !is_strict => None,
            Ending::Waiting if !ruling.result.is_empty() => None,
            _ if self.was_killed() && !ruling.result.is_empty() => None,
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
