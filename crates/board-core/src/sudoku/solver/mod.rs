//! Finding and counting solutions.
//!
//! The method is the usual one: deduce what can be deduced ([`lanes`]), and when that stops, try a
//! digit ([`guess`]) and backtrack if it fails ([`search`]). What is unusual is that sixteen
//! searches advance together, one in each lane of the processor's vector registers. Deducing is then
//! the same few instructions for all of them, with no branch to mispredict.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod candidates;
mod guess;
mod lanes;
mod matching;
mod search;
#[cfg(test)]
mod tests;
mod vector;

use super::Board;
pub(super) use candidates::Candidates;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// How many solutions there are, up to the limit of the search.
    pub count: u64,
    /// One of them, if there is any. It depends on the puzzle alone.
    pub first: Option<Board>,
}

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
    solve_each(puzzles.iter().map(Candidates::of), limit)
}

/// [`solve_all`] from any candidates, with the best instructions that this processor has.
pub(super) fn solve_each(
    mut puzzles: impl ExactSizeIterator<Item = Candidates>,
    limit: u64,
) -> Vec<Solutions> {
    #[cfg(target_arch = "x86_64")]
    if let Some(found) = avx2::run(&mut puzzles, limit) {
        return found;
    }
    search::run::<vector::Portable>(&mut puzzles, limit)
}
