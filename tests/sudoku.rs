//! `sudoku` as its users run it.

mod sudoku {
    mod commands;
    mod damage;
    mod hints;
    mod notations;
    mod printing;
    mod short_cuts;
    mod slips;
    mod streams;
    #[cfg(unix)]
    mod terminal;
}

use std::process::Command;

use assert_cmd::assert::Assert;
use board_core::sudoku::{Board, Format, ParseError, Parser};
use proptest::test_runner::{Config, RngSeed};
use testkit::{golden, manners};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sudoku");

/// The puzzle of `tests/data/sudoku`, and its solution.
const PUZZLE: &str =
    "25......787.2....31.3..796...1.3..28..5...1...2.65.7......9.........6........82..";
const SOLUTION: &str =
    "259463817876219453143587962761934528935872146428651739382195674594726381617348295";

/// `sudoku` with the words of `args`.
fn command(args: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args.split_whitespace());
    command
}

fn run(args: &str, input: &str) -> Assert {
    assert_cmd::Command::from(command(args)).write_stdin(input).assert()
}

/// The stdout of a run that must succeed.
fn output(args: &str, input: &str) -> String {
    String::from_utf8(run(args, input).success().get_output().stdout.clone()).unwrap()
}

/// The puzzles of `text`, and the error that came after them.
fn parse(text: &str) -> (Vec<Board>, Option<ParseError>) {
    let (mut parser, mut found) = (Parser::new(), Vec::new());
    let fed = text.lines().try_for_each(|line| parser.feed_buffered(line, &mut found));
    let error = fed.and_then(|()| parser.finish(&mut found)).err();
    (found.iter().map(|entry| entry.board).collect(), error)
}

/// The board of 81 digits and dots, read without the parser.
fn board(line: &str) -> Board {
    let cells: Vec<u8> = line.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect();
    Board::new(cells.try_into().unwrap()).unwrap()
}

/// So many `cases` of a property, the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
fn golden_files() {
    golden::check(PROGRAM, "sudoku");
}

#[test]
fn has_the_manners_of_every_program() {
    manners::check(PROGRAM, &[], &Format::Drawn.text(&board(PUZZLE)));
}
