//! A long count of one puzzle, on every thread that has nothing else to do.
//!
//! The count goes in slices. After each, if a thread is to spare, part of what is left goes to a new
//! one, which does the same. They all add to one total, and stop when it reaches the limit.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread::{self, Scope};

use board_core::sudoku::{Board, Counter};

/// The solutions in a slice: about a millisecond of work.
const SLICE: u64 = 10_000;

/// The threads that may work at once, and how many do.
pub struct Threads {
    allowed: OnceLock<usize>,
    working: AtomicUsize,
}

/// One thread's share of [`Threads`], until it is dropped.
pub(super) struct Permit<'a>(&'a Threads);

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.working.fetch_sub(1, Relaxed);
    }
}

impl Threads {
    /// With no number `allowed`, there is one for each core.
    pub fn new(allowed: Option<usize>) -> Self {
        Self { allowed: allowed.map_or_else(OnceLock::new, OnceLock::from), working: 0.into() }
    }

    /// Notes that the calling thread is at work.
    pub(super) fn enter(&self) -> Permit<'_> {
        self.working.fetch_add(1, Relaxed);
        Permit(self)
    }

    fn spare(&self) -> Option<Permit<'_>> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let allowed = *self.allowed.get_or_init(cores);
        let permit = self.enter();
        (self.working.load(Relaxed) <= allowed).then_some(permit)
    }
}

/// The number of solutions of `puzzle`, up to `limit`. The caller holds a [`Permit`].
pub(super) fn count(puzzle: &Board, limit: u64, threads: &Threads) -> u64 {
    let count = Count { total: AtomicU64::new(0), limit, threads };
    thread::scope(|scope| count.finish(Counter::new(puzzle), scope));
    count.total.into_inner().min(limit)
}

struct Count<'a> {
    total: AtomicU64,
    limit: u64,
    threads: &'a Threads,
}

impl Count<'_> {
    fn left(&self) -> u64 {
        self.limit.saturating_sub(self.total.load(Relaxed))
    }

    fn finish<'scope>(&'scope self, first: Counter, scope: &'scope Scope<'scope, '_>) {
        let mut counters = vec![first];
        while self.left() > 0
            && let Some(counter) = counters.last_mut()
        {
            self.total.fetch_add(counter.advance(self.left().min(SLICE)), Relaxed);
            if counter.is_finished() {
                counters.pop();
            } else if self.left() > SLICE
                && let Some(permit) = self.threads.spare()
                && let Some(part) = counter.split()
            {
                let copy = part.clone();
                let help = move || {
                    self.finish(copy, scope);
                    drop(permit);
                };
                // If the system has no thread to give, this one does that part too.
                if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    counters.push(part);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use board_core::sudoku::solve;

    use super::*;

    #[test]
    fn the_count_does_not_depend_on_the_threads() {
        let rows = ".98....6.8...6...34..8.3..17...2...6.6....28....419............";
        let puzzle = format!("{}{rows}", ".".repeat(18)).parse().unwrap();
        let all = solve(&puzzle, u64::MAX).count;
        assert!(all > 4 * SLICE, "{all}");
        for allowed in [1, 2, 8] {
            for limit in [all / 2, all, u64::MAX] {
                let threads = Threads::new(Some(allowed));
                let _permit = threads.enter();
                assert_eq!(count(&puzzle, limit, &threads), all.min(limit));
                assert_eq!(threads.working.load(Relaxed), 1);
            }
        }
    }
}
