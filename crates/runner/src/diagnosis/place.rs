//! The line of a student's that a message names.

use crate::code::{Code, LineNote};
use crate::project::{OURS, file_name};

/// No more of a compiler's or a program's own words than this many characters go in a note.
const LONGEST_QUOTE: usize = 200;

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
