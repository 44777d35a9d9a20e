//! Writing pages to stdout and their warnings to stderr, around the progress bar.

use std::io::{self, IsTerminal, Write};

use board_cli::{Failure, print};

use crate::page::Page;
use crate::progress::Progress;

pub struct Printer {
    progress: Option<Progress>,
    /// Whether stdout and stderr show on one screen, where their order matters.
    shares_screen: bool,
    answers: u64,
}

impl Printer {
    pub fn new(progress: Option<Progress>) -> Self {
        let shares_screen = io::stderr().is_terminal() && io::stdout().is_terminal();
        Self { progress, shares_screen, answers: 0 }
    }

    /// Writes `page`, with which `done` of the progress bar's total is done.
    pub fn print(&mut self, page: &Page, done: u64) -> Result<(), Failure> {
        let mut bar = self.progress.as_ref().map(Progress::bar);
        if let Some(bar) = &mut bar
            && (self.shares_screen || !page.warnings.is_empty())
        {
            bar.erase();
        }
        let written = self.write(page);
        self.answers += page.answers;
        match &mut bar {
            Some(bar) if written.is_err() => bar.finish(),
            Some(bar) => bar.advance(done, self.answers),
            None => {}
        }
        written
    }

    fn write(&self, page: &Page) -> Result<(), Failure> {
        if page.style.spaced && self.answers > 0 && page.answers > 0 {
            print("\n")?;
        }
        // Off the screen, the warnings of a page go out together, after it.
        let (mut written, mut warnings) = (0, String::new());
        for (end, message) in &page.warnings {
            warnings.extend([crate::PROGRAM, ": ", message, "\n"]);
            if self.shares_screen {
                print(&page.text[written..*end])?;
                written = *end;
                flush(&mut warnings);
            }
        }
        print(&page.text[written..])?;
        flush(&mut warnings);
        Ok(())
    }
}

fn flush(warnings: &mut String) {
    // If stderr fails there is nowhere left to say so.
    let _ = io::stderr().write_all(warnings.as_bytes());
    warnings.clear();
}
