//! Finding and counting solutions.
//!
//! Start with [`plain`]: deduce what can be deduced, and when that stops, try a digit and backtrack
//! if it fails. The rest is that same search, made fast in three steps.
//!
//! 1. The deductions become [`rules`] with no branch in them. One instruction can then apply a rule
//!    to 16 or 32 grids, each in a *lane* of a [`vector`]; [`lanes`] takes the grids there and back.
//! 2. The stack becomes [`branches`], and each [`guess`] is chosen well, by the grid and by the
//!    [`merit`] that earlier dead ends have given its cells.
//! 3. A loop keeps the lanes busy: with a puzzle each ([`batch`]), or with many branches
//!    of one puzzle ([`counter`]).
//!
//! Levels use the lanes too, without the search ([`settle`](mod@settle)).

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod branches;
mod candidates;
mod counter;
mod dispatch;
mod endgame;
mod guess;
mod lanes;
mod matching;
mod merit;
mod plain;
mod portable;
mod rules;
mod settle;
mod solutions;
#[cfg(test)]
mod tests;
mod transposed;
mod vector;

use super::Board;
pub(super) use batch::Supply;
use batch::{Batch, List};
pub(super) use candidates::Candidates;
pub use counter::Counter;
pub use plain::solve_plainly;
pub(super) use settle::Rules;
use settle::Settle;
pub use solutions::Solutions;
use solutions::Tally;
pub(super) use vector::{MOST_LANES, Vector};

/// So many puzzles fit in a narrow vector, whose rounds are shorter.
const FEW: usize = 16;

/// Looks for up to `limit` solutions of `puzzle`.
///
/// ```
/// use board_core::sudoku::{Board, solve};
///
/// let found = solve(&Board::EMPTY, 1000);
/// assert_eq!(found.count, 1000);
/// assert_eq!(solve(&found.first.unwrap(), 1000).count, 1);
/// ```
pub fn solve(puzzle: &Board, limit: u64) -> Solutions {
    solve_all(&[*puzzle], limit)[0]
}

/// [`solve`] for each of `puzzles`, in order. Given hundreds at a time, it is many times faster.
pub fn solve_all(puzzles: &[Board], limit: u64) -> Vec<Solutions> {
    solve_each(puzzles, limit)
}

/// [`solve_all`] for puzzles that are not side by side in memory.
///
/// ```
/// use board_core::sudoku::{Board, solve_each};
///
/// let named = [("empty", Board::EMPTY)];
/// assert_eq!(solve_each(named.iter().map(|(_, puzzle)| puzzle), 2)[0].count, 2);
/// ```
pub fn solve_each<'a>(puzzles: impl IntoIterator<Item = &'a Board>, limit: u64) -> Vec<Solutions> {
    solve_list(&mut puzzles.into_iter(), limit)
}

/// The counts that [`solve_each`] gives, which are quicker to find without the boards.
///
/// ```
/// use board_core::sudoku::{Board, count_each};
///
/// assert_eq!(count_each(&[Board::EMPTY; 2], 10), [10, 10]);
/// ```
pub fn count_each<'a>(puzzles: impl IntoIterator<Item = &'a Board>, limit: u64) -> Vec<u64> {
    count_list(&mut puzzles.into_iter(), limit)
}

// These two are not generic, so that the search is compiled once for each, and here.
fn solve_list(puzzles: &mut dyn Iterator<Item = &Board>, limit: u64) -> Vec<Solutions> {
    search(puzzles, limit)
}

fn count_list(puzzles: &mut dyn Iterator<Item = &Board>, limit: u64) -> Vec<u64> {
    search(puzzles, limit)
}

fn search<T: Tally>(puzzles: &mut dyn Iterator<Item = &Board>, limit: u64) -> Vec<T> {
    if limit == 0 {
        return puzzles.map(|_| T::NONE).collect();
    }
    let are_few = puzzles.size_hint().1.is_some_and(|most| most <= FEW);
    let batch = Batch { supply: List::new(puzzles), limit };
    let list = if are_few { dispatch::run_narrow(batch) } else { dispatch::run(batch) };
    list.results
}

/// Looks for up to `limit` solutions of every puzzle that `supply` gives, and hands it back.
pub(super) fn solve_supplied<S: Supply>(supply: S, limit: u64) -> S {
    dispatch::run(Batch { supply, limit })
}

/// Applies `rules` to each of `grids`, which have a solution, until nothing more follows.
pub(super) fn settle(grids: &mut [Candidates], rules: Rules) {
    dispatch::run(Settle { grids, rules });
}
