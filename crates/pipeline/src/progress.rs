//! A progress bar on stderr, for work that takes long enough to need one.
//!
//! Until then there is no bar at all, only the time at which the work started.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// The progress of one run. Dropping it erases its bar.
pub struct Progress(Arc<Mutex<Meter>>);

impl Progress {
    /// Progress through items that the bar calls `noun`, complete at `total` if that is known. There
    /// is none without a terminal.
    pub fn new(noun: &'static str, total: Option<u64>) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let meter = Meter {
            noun,
            total,
            done: 0,
            items: 0,
            start: Instant::now(),
            bar: None,
            is_over: false,
        };
        Some(Self(Arc::new(Mutex::new(meter))))
    }

    /// Keeps the bar's clock running from another thread, for when one item may take long.
    pub fn keep_ticking(&self) {
        let meter = Arc::clone(&self.0);
        // Without the thread, the bar still moves with each result.
        let _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(REDRAW);
                meter.lock().unwrap_or_else(PoisonError::into_inner).draw();
            }
        });
    }

    /// The bar, which no other thread draws while this is held.
    pub fn meter(&self) -> MutexGuard<'_, Meter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.meter().finish();
    }
}

/// How far the work has come, and its bar once there is one.
pub struct Meter {
    noun: &'static str,
    total: Option<u64>,
    done: u64,
    items: u64,
    start: Instant,
    bar: Option<ProgressBar>,
    is_over: bool,
}

impl Meter {
    /// Notes that `done` of the total is done, with so many `items`.
    pub fn advance(&mut self, done: u64, items: u64) {
        (self.done, self.items) = (done, items);
        self.draw();
    }

    /// Whether the bar is on the screen.
    pub fn has_bar(&self) -> bool {
        self.bar.is_some()
    }

    /// Runs `write` with the bar off the screen.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Erases the bar for good.
    pub fn finish(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        self.is_over = true;
    }

    fn draw(&mut self) {
        let elapsed = self.start.elapsed();
        if elapsed < DELAY || self.is_over {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| new_bar(self.total).with_position(self.done));
        bar.set_message(format!("{}: {}, {} s", self.noun, self.items, elapsed.as_secs()));
        bar.set_position(self.done);
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let template =
        if total.is_some() { "[{bar:30}] {percent:>3} %, {msg}" } else { "{spinner} {msg}" };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr_with_hz(10))
        .with_style(style.progress_chars("# ").tick_chars(r"|/-\ "))
}
