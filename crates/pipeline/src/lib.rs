//! Work on a stream, on several threads, with the results in order and memory flat.
//!
//! Every thread does the same: take a numbered batch, work on it, hand the result in. Whoever hands
//! in the result that is due also delivers it, with any that were waiting behind it. So one thread
//! reads or writes while the others work, and no thread exists only for that. A thread that gets
//! too far ahead of a slow batch waits, which bounds the memory.
//!
//! Work that is about to take long may hand in the part of its result that it has so far.
//!
//! The calling thread works alone until there is a second batch to share.

#![forbid(unsafe_code)]

mod intake;
mod progress;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use intake::Intake;
pub use intake::{Pace, Source, numbers};
pub use progress::{Meter, Progress};

/// Applies `work` to the items of `source`, and gives the results to `deliver` in order, until it
/// breaks. `sharing` is the number of threads, or `None` for one per core, and the size of a batch.
pub fn run<T: Copy + Send, R: Send>(
    source: impl Source<T>,
    sharing: (Option<usize>, Pace),
    work: impl Fn(&[T]) -> R + Sync,
    deliver: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    run_in_parts(source, sharing, |batch, _| work(batch), deliver);
}

/// [`run`] for `work` that may hand in parts of its result before it returns the last.
pub fn run_in_parts<T: Copy + Send, R: Send>(
    source: impl Source<T>,
    (threads, pace): (Option<usize>, Pace),
    work: impl Fn(&[T], &mut dyn FnMut(R)) -> R + Sync,
    mut deliver: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let intake = Mutex::new(Intake::new(source, threads, pace));
    let outlet = Mutex::new(Outlet { deliver: &mut deliver, early: Vec::new(), due: Some(0) });
    let advanced = Condvar::new();

    let serve = |call_helpers: &mut dyn FnMut(usize)| {
        let (mut batch, mut time) = (Vec::new(), None);
        loop {
            let mut intake = lock(&intake);
            let Some(number) = intake.take(&mut batch, time) else { return };
            let (threads, has_more) = (intake.threads(), intake.has_more());
            drop(intake);
            if has_more {
                call_helpers(threads - 1);
            }

            // A few items say little about the pace.
            let start = (batch.len() >= pace.least).then(Instant::now);
            let result = work(&batch, &mut |result| {
                lock(&outlet).hand_in(Part { number, result, is_last: false });
            });
            time = start.map(|start| start.elapsed());

            let mut outlet = lock(&outlet);
            outlet.hand_in(Part { number, result, is_last: true });
            if threads > 1 {
                advanced.notify_all();
            }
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

/// All or part of the result of a batch.
struct Part<R> {
    number: u64,
    result: R,
    is_last: bool,
}

struct Outlet<'a, R> {
    deliver: &'a mut (dyn FnMut(R) -> ControlFlow<()> + Send),
    /// Parts that came before their turn, in the order in which they came.
    early: Vec<Part<R>>,
    /// The number of the next batch to deliver, while more are wanted.
    due: Option<u64>,
}

impl<R> Outlet<'_, R> {
    fn hand_in(&mut self, part: Part<R>) {
        let may_unblock = self.due == Some(part.number);
        self.early.push(part);
        while may_unblock
            && let Some(due) = self.due
            && let Some(index) = self.early.iter().position(|part| part.number == due)
        {
            let Part { result, is_last, .. } = self.early.remove(index);
            let flow = (self.deliver)(result);
            self.due = flow.is_continue().then_some(due + u64::from(is_last));
        }
    }
}
