//! Writing pages to stdout and their warnings to stderr, around the progress bar.

use std::io::{self, IsTerminal, Write};

use board_cli::sudoku::Page;
use board_cli::{Failure, print};
use pipeline::Progress;

pub struct Printer {
    progress: Option<Progress>,
    answers: u64,
}

impl Printer {
    pub fn new(progress: Option<Progress>) -> Self {
        Self { progress, answers: 0 }
    }

    /// Writes `page`. If that fails the program ends here, since another thread may be waiting for
    /// input.
    pub fn print(&mut self, page: &Page) {
        let answers = self.answers + page.answers;
        let written = match &self.progress {
            None => self.write(page),
            Some(progress) => {
                let mut meter = progress.meter();
                let is_in_the_way =
                    meter.has_bar() && (!page.warnings.is_empty() || shares_screen());
                let written = if is_in_the_way {
                    meter.suspend(|| self.write(page))
                } else {
                    self.write(page)
                };
                match written {
                    Ok(()) => meter.advance(page.done, answers),
                    Err(_) => meter.finish(),
                }
                written
            }
        };
        self.answers = answers;
        if let Err(failure) = written {
            board_cli::quit(crate::PROGRAM, failure);
        }
    }

    fn write(&self, page: &Page) -> Result<(), Failure> {
        if page.style.spaced && self.answers > 0 && page.answers > 0 {
            print("\n")?;
        }
        // Off the screen, the warnings of a page go out together, after it.
        let (mut written, mut warnings) = (0, String::new());
        let is_order_seen = !page.warnings.is_empty() && shares_screen();
        for (end, message) in &page.warnings {
            warnings.extend([crate::PROGRAM, ": ", message, "\n"]);
            if is_order_seen {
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

/// Whether stdout and stderr show on one screen, where their order matters.
fn shares_screen() -> bool {
    io::stderr().is_terminal() && io::stdout().is_terminal()
}

fn flush(warnings: &mut String) {
    // If stderr fails there is nowhere left to say so.
    let _ = io::stderr().write_all(warnings.as_bytes());
    warnings.clear();
}
