//! `generar`.
//!
//! A seed names an endless sequence of puzzles, and `--nivel` keeps those of one level. Threads
//! take stretches of the sequence, and their results are printed in its order, so their number
//! changes nothing.

use std::ops::ControlFlow;
use std::process::ExitCode;

use board_cli::sudoku::{Page, Style, booklet};
use board_cli::{Failure, print};
use board_core::sudoku::{Board, generate, levels};
use pipeline::{Pace, Progress};

use crate::options::{Options, Order};
use crate::printer::Printer;

const PACE: Pace = Pace { least: 64, first: 64, most: 256 };

pub fn run(order: &Order, options: &Options) -> Result<ExitCode, Failure> {
    let progress = Progress::new("sudokus", Some(order.count));
    if order.is_booklet {
        let mut all = Vec::new();
        make(order, options, |puzzles, made| {
            all.extend_from_slice(puzzles);
            if let Some(progress) = &progress {
                progress.meter().advance(made, made);
            }
        })?;
        drop(progress);
        print(booklet::page(&all))?;
    } else {
        let (style, mut printer) = (Style::of_boards(options.notation), Printer::new(progress));
        make(order, options, |puzzles, made| {
            let mut page = Page::new(style, puzzles.len());
            let earlier = made - puzzles.len() as u64;
            for (puzzle, number) in puzzles.iter().zip(earlier + 1..) {
                page.start_answer(number, number);
                page.puzzle(puzzle);
            }
            page.done = made;
            printer.print(&page);
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Gives the puzzles of `order` to `deliver`, a batch at a time, with how many those bring it to.
fn make(
    order: &Order,
    options: &Options,
    mut deliver: impl FnMut(&[Board], u64) + Send,
) -> Result<(), Failure> {
    let seed = order.seed.map_or_else(board_cli::fresh_seed, Ok)?;
    let indices = 0..if order.level.is_some() { u64::MAX } else { order.count };
    let work = |batch: &[u64]| {
        let mut puzzles = generate(seed, batch[0]..batch[0] + batch.len() as u64, order.symmetry);
        if let Some(wanted) = order.level {
            let mut levels = levels(&puzzles).into_iter();
            puzzles.retain(|_| levels.next() == Some(Ok(wanted)));
        }
        puzzles
    };

    let mut made = 0;
    pipeline::run(
        pipeline::numbers(indices),
        (options.threads, PACE),
        work,
        |puzzles: Vec<Board>| {
            let wanted = (order.count - made).min(puzzles.len() as u64);
            made += wanted;
            deliver(&puzzles[..wanted as usize], made);
            if made < order.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    Ok(())
}
