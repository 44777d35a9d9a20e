//! The commands that read puzzles, and ask one question about each.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use board_cli::Failure;
use board_cli::sudoku::{Answerer, Input, Origin, Page, Puzzle, Question};
use pipeline::{Pace, Progress};

use crate::options::Options;
use crate::printer::Printer;

const PROMPT: &str = "escriba 9 filas de 9 cifras, con 0 o . en los huecos; Ctrl-D termina";

pub fn run(question: Question, files: &[PathBuf], options: &Options) -> Result<ExitCode, Failure> {
    let origins = Origin::all(files);
    let progress = if origins.iter().any(Origin::is_keyboard) {
        let end_key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        board_cli::warn(crate::PROGRAM, PROMPT.replace("Ctrl-D", end_key));
        None
    } else {
        Progress::new("sudokus", Origin::total_size(&origins))
    };
    if let Some(progress) = progress.as_ref().filter(|_| may_be_slow(question))
        && options.threads != Some(1)
    {
        progress.keep_ticking();
    }

    let answerer = Answerer::new(question, question.style(options.notation), options.threads);
    let work =
        |puzzles: &[Puzzle], hand_in: &mut dyn FnMut(Page)| answerer.answer(puzzles, hand_in);
    let (mut input, mut printer) = (Input::new(&origins), Printer::new(progress));
    let mut has_unsolvable = false;
    let source = |puzzles: &mut Vec<_>, wanted| input.fill(puzzles, wanted);
    pipeline::run_in_parts(source, (options.threads, pace(question)), work, |page| {
        has_unsolvable |= page.has_unsolvable;
        printer.print(&page);
        ControlFlow::Continue(())
    });
    input.failure.map_or(Ok(ExitCode::from(u8::from(has_unsolvable))), Err)
}

/// Whether one puzzle alone may take a noticeable time.
fn may_be_slow(question: Question) -> bool {
    matches!(question, Question::Count { limit } if limit.is_none_or(|limit| limit > 1000))
}

fn pace(question: Question) -> Pace {
    match question {
        _ if may_be_slow(question) => Pace { least: 1, first: 8, most: 1024 },
        Question::Solve { .. } | Question::Count { .. } => {
            // A larger batch would cost more in fresh memory than it saves in idle lanes.
            Pace { least: 16, first: 512, most: 512 }
        }
        Question::Missing => Pace { least: 16, first: 256, most: 256 },
        Question::Level => Pace { least: 16, first: 512, most: 512 },
        Question::Explain | Question::Hint(_) => Pace { least: 4, first: 32, most: 32 },
    }
}
