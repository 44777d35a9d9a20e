//! Cutting a stream into numbered batches, of a size that follows the pace of the work.

use std::collections::VecDeque;
use std::ops::Range;
use std::thread;
use std::time::Duration;

/// The longest that a batch should take, so that results and progress keep coming.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// With many threads, their batches together hold no more than this many of the largest.
const FULL_BATCHES: usize = 8;

/// Where the items come from: a function that appends to a list until it has about so many. It may
/// wait for input only while the list is empty, and leaves it empty only at the end.
pub trait Source<T>: FnMut(&mut Vec<T>, usize) + Send {}

impl<T, F: FnMut(&mut Vec<T>, usize) + Send> Source<T> for F {}

/// The numbers of `range`, as items.
pub fn numbers(mut range: Range<u64>) -> impl Source<u64> {
    move |items: &mut Vec<u64>, wanted: usize| {
        items.extend(range.by_ref().take(wanted.saturating_sub(items.len())));
    }
}

/// How many items make a batch.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Fewer than this are not worth another thread.
    pub least: usize,
    /// The size before any batch has been timed.
    pub first: usize,
    /// The largest size.
    pub most: usize,
}

pub(super) struct Intake<T, S> {
    source: S,
    threads: Option<usize>,
    pace: Pace,
    size: usize,
    /// Those that were read for other threads.
    batches: VecDeque<Vec<T>>,
    taken: u64,
    /// Whether there has been work for a second thread.
    is_shared: bool,
}

impl<T: Copy, S: Source<T>> Intake<T, S> {
    pub fn new(source: S, threads: Option<usize>, pace: Pace) -> Self {
        let (size, batches) = (pace.first, VecDeque::new());
        Self { source, threads, pace, size, batches, taken: 0, is_shared: false }
    }

    /// How many threads work: one, until there has been a reason to count the cores.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    /// Whether a batch is waiting for a thread.
    pub fn has_more(&self) -> bool {
        !self.batches.is_empty()
    }

    /// Puts the next batch in the room of the caller's last `batch`, and gives its number. `time` is
    /// how long that last one took.
    pub fn take(&mut self, batch: &mut Vec<T>, time: Option<Duration>) -> Option<u64> {
        if let Some(time) = time {
            let fitting = (batch.len() as f64 * BATCH_TIME.div_duration_f64(time)) as usize;
            self.size = fitting.min(self.size * 4).clamp(self.pace.least, self.pace.most);
        }
        batch.clear();
        match self.batches.pop_front() {
            Some(waiting) => *batch = waiting,
            None => self.refill(batch),
        }
        self.taken += 1;
        (!batch.is_empty()).then_some(self.taken - 1)
    }

    /// Reads a batch for every thread at first, and later only the caller's, so that the threads
    /// fall out of step and do not wait for each other's reading. Less than that is shared evenly.
    fn refill(&mut self, items: &mut Vec<T>) {
        let Pace { least, most, .. } = self.pace;
        (self.source)(items, 2 * least);
        let mut shares = 1;
        if items.len() >= 2 * least {
            // Counting the cores takes longer than a few puzzles do, so it waits until here.
            let cores = || thread::available_parallelism().map_or(1, usize::from);
            let threads = *self.threads.get_or_insert_with(cores);
            let batch = self.size.min(most * FULL_BATCHES / threads).max(least);
            let wanted = if self.is_shared { batch } else { batch * threads };
            items.reserve(wanted.saturating_sub(items.len()));
            (self.source)(items, wanted);
            shares = items.len() / batch;
            if items.len() < wanted {
                shares = threads.min(items.len() / least);
            }
        }
        self.is_shared |= shares > 1;
        if shares > 1 {
            let share = items.len().div_ceil(shares);
            self.batches.extend(items[share..].chunks(share).map(<[T]>::to_vec));
            items.truncate(share);
        }
    }
}
