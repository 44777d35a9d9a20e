//! Cutting a stream into numbered batches, of a size that follows the pace of the work.

use std::collections::VecDeque;
use std::thread;
use std::time::Duration;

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

pub(super) struct Intake<'a, S: Source> {
    source: &'a mut S,
    threads: Option<usize>,
    pace: Pace,
    size: usize,
    batches: VecDeque<Vec<S::Item>>,
    taken: u64,
    /// Whether there has been work for a second thread.
    is_shared: bool,
}

impl<'a, S: Source> Intake<'a, S> {
    pub fn new(source: &'a mut S, threads: Option<usize>, pace: Pace) -> Self {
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

    /// The next batch and its number. `last` is the size and the time of the caller's last one.
    pub fn take(&mut self, last: Option<(usize, Duration)>) -> Option<(u64, Vec<S::Item>)> {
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

/// The numbers of a range, as items.
impl Source for std::ops::Range<u64> {
    type Item = u64;

    fn fill(&mut self, items: &mut Vec<u64>, wanted: usize) {
        items.extend(self.take(wanted.saturating_sub(items.len())));
    }
}
