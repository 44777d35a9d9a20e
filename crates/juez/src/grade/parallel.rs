//! Sharing work among threads, and cores among programs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::thread;

fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// `work` on each of `items`, with a thread for each core. The results keep their order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(items.len())));
    thread::scope(|scope| {
        for _ in 0..core_count().min(items.len()) {
            scope.spawn(|| {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for index in indices.take_while(|&index| index < items.len()) {
                    let result = work(&items[index]);
                    results.lock().expect("no thread panics").push((index, result));
                }
            });
        }
    });
    let mut results = results.into_inner().expect("no thread panics");
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Lets no more programs run at once than there are cores, however many threads ask.
pub struct Cores {
    free: Mutex<usize>,
    freed: Condvar,
}

impl Cores {
    pub fn all() -> Self {
        Self { free: Mutex::new(core_count()), freed: Condvar::new() }
    }

    pub fn with_one<R>(&self, work: impl FnOnce() -> R) -> R {
        let lock = || self.free.lock().expect("no thread panics");
        *self.freed.wait_while(lock(), |free| *free == 0).expect("no thread panics") -= 1;
        let result = work();
        *lock() += 1;
        self.freed.notify_one();
        result
    }
}
