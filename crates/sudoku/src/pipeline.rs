//! Work on a stream, on several threads, with the results in order and memory flat.
//!
//! Every thread does the same: take a numbered batch, work on it, hand the result in. Whoever hands
//! in the result that is due also delivers it, with any that were waiting behind it. So one thread
//! reads or writes while the others work, and no thread exists only for that. A thread that gets
//! too far ahead of a slow batch waits, which bounds the memory.
//!
//! The calling thread works alone until there is a second batch to share.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use board_cli::Failure;

/// The longest that a batch should take, so that results and progress keep coming.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// With many threads, their batches together hold no more than this many of the largest.
const FULL_BATCHES: usize = 8;

/// Where the items come from.
pub trait Source: Send {
    type Item: Copy + Send;

    /// Appends to `items` until it has about `wanted`. It may wait for input only while `items` is
    /// empty, and leaves it empty only at the end.
    fn fill(&mut self, items: &mut Vec<Self::Item>, wanted: usize);
}

/// How many items make a batch.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Fewer than this are not worth another thread.
    pub least: usize,
    /// The size before any batch has been timed.
    pub first: usize,
    pub most: usize,
}

/// Applies `work` to the items of `source`, and gives the results to `deliver` in order, until it
/// breaks. If it fails the program ends there, since another thread may be waiting for input.
pub fn run<S: Source, R: Send>(
    source: &mut S,
    (threads, pace): (Option<usize>, Pace),
    work: impl Fn(&[S::Item]) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<ControlFlow<()>, Failure> + Send,
) {
    let intake = Mutex::new(Intake {
        source,
        threads,
        pace,
        size: pace.first,
        batches: VecDeque::new(),
        taken: 0,
        is_shared: false,
    });
    let outlet = Mutex::new(Outlet { deliver: &mut deliver, early: BTreeMap::new(), due: Some(0) });
    let advanced = Condvar::new();

    let serve = |call_helpers: &mut dyn FnMut(usize)| {
        let mut last = None;
        loop {
            let mut intake = lock(&intake);
            let Some((number, batch)) = intake.take(last) else { return };
            let (threads, has_more) = (intake.threads.unwrap_or(1), !intake.batches.is_empty());
            drop(intake);
            if has_more {
                call_helpers(threads - 1);
            }

            let start = Instant::now();
            let result = work(&batch);
            last = Some((batch.len(), start.elapsed()));

            let mut outlet = lock(&outlet);
            outlet.hand_in(number, result);
            advanced.notify_all();
            let is_ahead = |outlet: &mut Outlet<R>| {
                outlet.due.is_some_and(|due| number >= due + 2 * threads as u64)
            };
            if advanced.wait_while(outlet, is_ahead).is_ok_and(|outlet| outlet.due.is_none()) {
                return;
            }
        }
    };
    thread::scope(|scope| {
        let mut helpers = 0;
        serve(&mut |wanted| {
            while helpers < wanted {
                helpers += 1;
                // If the system has no thread to give, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || serve(&mut |_| ()));
            }
        });
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Intake<'a, S: Source> {
    source: &'a mut S,
    threads: Option<usize>,
    pace: Pace,
    size: usize,
    batches: VecDeque<Vec<S::Item>>,
    taken: u64,
    /// Whether there has been work for a second thread.
    is_shared: bool,
}

impl<S: Source> Intake<'_, S> {
    /// The next batch and its number. `last` is the size and the time of the caller's last one.
    fn take(&mut self, last: Option<(usize, Duration)>) -> Option<(u64, Vec<S::Item>)> {
        if let Some((items, time)) = last {
            let fitting = (items as f64 * BATCH_TIME.div_duration_f64(time)) as usize;
            self.size = fitting.min(self.size * 4).clamp(self.pace.least, self.pace.most);
        }
        if self.batches.is_empty() {
            self.refill();
        }
        self.taken += 1;
        Some((self.taken - 1, self.batches.pop_front()?))
    }

    /// Reads a batch for every thread at first, and later only the caller's, so that the threads
    /// fall out of step and do not wait for each other's reading. Less than that is shared evenly.
    fn refill(&mut self) {
        let Pace { least, most, .. } = self.pace;
        let mut items = Vec::new();
        self.source.fill(&mut items, 2 * least);
        let mut shares = 1;
        if items.len() >= 2 * least {
            // Counting the cores takes longer than a few puzzles do, so it waits until here.
            let cores = || thread::available_parallelism().map_or(1, usize::from);
            let threads = *self.threads.get_or_insert_with(cores);
            let batch = self.size.min(most * FULL_BATCHES / threads).max(least);
            let wanted = if self.is_shared { batch } else { batch * threads };
            items.reserve(wanted.saturating_sub(items.len()));
            self.source.fill(&mut items, wanted);
            shares = items.len() / batch;
            if items.len() < wanted {
                shares = threads.min(items.len() / least);
            }
        }
        self.is_shared |= shares > 1;
        if shares > 1 {
            self.batches.extend(items.chunks(items.len().div_ceil(shares)).map(<[_]>::to_vec));
        } else if !items.is_empty() {
            self.batches.push_back(items);
        }
    }
}

struct Outlet<'a, R> {
    deliver: &'a mut (dyn FnMut(R) -> Result<ControlFlow<()>, Failure> + Send),
    /// Results that came before their turn.
    early: BTreeMap<u64, R>,
    /// The number of the next result to deliver, while more are wanted.
    due: Option<u64>,
}

impl<R> Outlet<'_, R> {
    fn hand_in(&mut self, number: u64, result: R) {
        self.early.insert(number, result);
        while let Some(due) = self.due
            && let Some(result) = self.early.remove(&due)
        {
            match (self.deliver)(result) {
                Ok(flow) => self.due = flow.is_continue().then_some(due + 1),
                Err(failure) => board_cli::quit(crate::PROGRAM, failure),
            }
        }
    }
}

/// The numbers of a range, as items.
impl Source for std::ops::Range<u64> {
    type Item = u64;

    fn fill(&mut self, items: &mut Vec<u64>, wanted: usize) {
        items.extend(self.take(wanted.saturating_sub(items.len())));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;

    const PACE: Pace = Pace { least: 2, first: 2, most: 4 };

    #[test]
    fn results_keep_their_order_and_a_slow_batch_holds_the_others_back() {
        let (furthest, mut all) = (AtomicU64::new(0), Vec::new());
        let work = |batch: &[u64]| {
            furthest.fetch_max(batch[0], Relaxed);
            if batch.contains(&100) {
                thread::sleep(Duration::from_millis(30));
                assert!(furthest.load(Relaxed) < 200);
            }
            batch.to_vec()
        };
        run(&mut (0..1000), (Some(4), PACE), work, |batch| {
            all.extend(batch);
            Ok(ControlFlow::Continue(()))
        });
        assert!(all.into_iter().eq(0..1000));
    }

    #[test]
    fn an_endless_source_stops_when_told() {
        let mut delivered = 0;
        run(&mut (0..u64::MAX), (Some(3), PACE), <[u64]>::len, |_| {
            delivered += 1;
            Ok(if delivered < 9 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        });
        assert_eq!(delivered, 9);
    }

    #[test]
    fn one_thread_or_one_batch_needs_no_other_thread() {
        let caller = thread::current().id();
        for (items, threads) in [(1000, 1), (2, 8)] {
            let work = |_: &[u64]| thread::current().id();
            run(&mut (0..items), (Some(threads), PACE), work, |worker| {
                assert_eq!(worker, caller);
                Ok(ControlFlow::Continue(()))
            });
        }
    }
}
