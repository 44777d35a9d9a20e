//! The line of a student's that a message names, and the cause that it tells.

use crate::code::{Code, LineNote};
use crate::project::{OURS, file_name};

/// No more of a compiler's or a program's own words than this many characters go in a note.
const LONGEST_QUOTE: usize = 200;

pub const RECURSION: &str = "recursión sin fin, o demasiado profunda";

/// A line of one of the student's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place<'a> {
    pub file: &'a str,
    /// From 1, as `column` is, unless it is not known.
    pub line: usize,
    pub column: usize,
    pub text: &'a str,
}

impl<'a> Place<'a> {
    /// The place that `message` names as `PATH:LINE` or `PATH:LINE:COLUMN`, if it is in `code`.
    pub fn find(code: &'a Code, message: &str) -> Option<Self> {
        for (source, file) in code.sources.iter().zip(&code.files) {
            // Java names a file without its folder, and a header may be compiled from our copy.
            let name = file_name(&source.path);
            let spellings = [source.path.clone(), format!("({name}"), format!("{OURS}/{name}")];
            for spelling in spellings {
                let Some((before, after)) = message.split_once(&format!("{spelling}:")) else {
                    continue;
                };
                let before = before.trim_end_matches("./");
                if !(before.is_empty() || before.ends_with(' ') || spelling.starts_with('(')) {
                    continue;
                }
                let mut numbers = after.split([':', ')', ' ', '\n']).map(str::parse::<usize>);
                let line = numbers.next()?.ok()?;
                let text = source.text.lines().nth(line.checked_sub(1)?)?;
                let column = numbers.next().and_then(Result::ok).unwrap_or(0);
                return Some(Self { file, line, column, text });
            }
        }
        None
    }

    pub fn note(self, text: impl Into<String>) -> LineNote {
        LineNote { file: self.file.into(), line: self.line, text: text.into() }
    }
}

pub fn quote(message: &str) -> String {
    message.trim().chars().take(LONGEST_QUOTE).collect()
}

/// The signs that a message must all have, with `|` between those of which one will do; and what
/// such a message means.
pub type Cause = (&'static [&'static str], &'static str);

/// What the first of `causes` that fits `message` means.
pub fn cause(causes: &[Cause], message: &str) -> Option<&'static str> {
    let is_there = |signs: &&str| signs.split('|').any(|sign| message.contains(sign));
    causes.iter().find(|(signs, _)| signs.iter().all(is_there)).map(|(_, meaning)| *meaning)
}
