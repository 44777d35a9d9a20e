//! The knights against an empty Rust program: on their examples, and `malasZZ` on its worst input.

use std::hint::black_box;
use std::time::{Duration, Instant};

use board_core::knight::{Board, longest_walk};

use crate::measure::{MANY_TURNS, Times, saved, take_turns, words};
use crate::{Result, table};

/// `N R C M`.
type Input = [i64; 4];

/// A run may be slow by chance. So the search is timed on every input, and each stage times again
/// so many of the slowest, as the best of so many runs.
const STAGES: [(usize, usize); 3] = [(usize::MAX, 1), (8000, 3), (200, 15)];
/// The slowest few are then timed as whole processes.
const FINALISTS: usize = 12;
const FINALISTS_TURNS: usize = 101;

pub fn run(empty: &str, baseline: &str) -> Result<()> {
    let time = |name: &str, input: &str, turns: usize| -> Result<Vec<Times>> {
        let paths = [&format!("bin/{name}"), &format!("{baseline}/{name}"), empty];
        take_turns(&paths.map(|path| words(path, "")), &saved(&format!("{input}\n"))?, turns)
    };
    let mut worst = (0.0, String::new());
    for [size, row, column, modulus] in slowest_searches() {
        let input = format!("{size} {row} {column} {modulus}");
        let times = time("malasZZ", &input, FINALISTS_TURNS)?;
        if times[0].over(&times[2]) > worst.0 {
            worst = (times[0].over(&times[2]), input);
        }
    }
    table::heading();
    for (name, kind, input, target) in [
        ("malasZZ", "worst input", worst.1.as_str(), 1.5),
        ("malasZZ", "example", "4 1 3 3", 1.1),
        ("flojoZZ", "example", "4 2 2", 1.1),
    ] {
        let (work, times) =
            (format!("`{name}`'s {kind}, `{input}`"), time(name, input, MANY_TURNS)?);
        table::time_row(
            &work,
            "an empty Rust program",
            [&times[0], &times[1], &times[2]],
            Some(target),
        );
    }
    Ok(())
}

/// The legal inputs of `malasZZ` whose search takes longest.
fn slowest_searches() -> Vec<Input> {
    let mut boards = legal_boards();
    for (kept, runs) in STAGES {
        boards.truncate(kept);
        boards.sort_by_cached_key(|(_, board)| {
            std::cmp::Reverse((0..runs).map(|_| search_time(board)).min())
        });
    }
    boards[..FINALISTS].iter().map(|(input, _)| *input).collect()
}

fn search_time(board: &Board) -> Duration {
    let start = Instant::now();
    black_box(longest_walk(board));
    start.elapsed()
}

fn legal_boards() -> Vec<(Input, Board)> {
    let mut boards = Vec::new();
    for size in 1..=20 {
        for row in 1..=size {
            for column in 1..=size {
                for modulus in 2..=2 * size {
                    let board =
                        Board::new(size, row, column).and_then(|it| it.with_unlucky(modulus));
                    boards.extend(board.map(|board| ([size, row, column, modulus], board)));
                }
            }
        }
    }
    boards
}
