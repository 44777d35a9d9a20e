//! `generar`.
//!
//! A seed names an endless sequence of puzzles, and `--nivel` keeps those of one level. Threads
//! take stretches of the sequence, and their results are printed in its order, so their number
//! changes nothing.

use std::ops::ControlFlow;
use std::process::ExitCode;

use board_cli::Failure;
use board_core::sudoku::{Board, generate, level};

use crate::options::{Options, Order};
use crate::page::{Page, Style};
use crate::pipeline::{self, Pace};
use crate::printer::Printer;
use crate::progress::Progress;

const PACE: Pace = Pace { least: 64, first: 64, most: 256 };

pub fn run(order: &Order, options: &Options) -> Result<ExitCode, Failure> {
    let seed = order.seed.map_or_else(board_cli::fresh_seed, Ok)?;
    let mut indices = 0..if order.level.is_some() { u64::MAX } else { order.count };
    let work = |batch: &[u64]| {
        let mut puzzles = generate(seed, batch[0]..batch[0] + batch.len() as u64, order.symmetry);
        puzzles.retain(|puzzle| order.level.is_none_or(|wanted| level(puzzle) == Ok(wanted)));
        puzzles
    };

    let style = Style::of_boards(options.format);
    let (mut printer, mut made) = (Printer::new(Progress::new(Some(order.count))), 0);
    pipeline::run(&mut indices, (options.threads, PACE), work, |puzzles: Vec<Board>| {
        let mut page = Page::new(style, puzzles.len());
        for (puzzle, _) in puzzles.iter().zip(made..order.count) {
            page.start_answer();
            page.board(puzzle, puzzle);
        }
        made += page.answers;
        printer.print(&page, made)?;
        Ok(if made < order.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    });
    Ok(ExitCode::SUCCESS)
}
